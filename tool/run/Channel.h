// One end of the connection between a session and one of its processes.

#ifndef CUDA_TIDY_TOOL_RUN_CHANNEL_H
#define CUDA_TIDY_TOOL_RUN_CHANNEL_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <utility>

namespace cudatidy {

class Channel {
public:
  Channel() = default;
  Channel(Channel &&Other) noexcept : Socket(std::exchange(Other.Socket, -1)) {}
  Channel &operator=(Channel Other) noexcept {
    std::swap(Socket, Other.Socket);
    return *this;
  }
  ~Channel();

  /// Two connected ends. If the system has none to give, both are closed.
  static std::pair<Channel, Channel> open();
  bool isOpen() const { return Socket >= 0; }
  int descriptor() const { return Socket; }
  /// Whether the other end is open too.
  bool isConnected() const;

  /// Safe in a signal handler. A closed end shows when the answer is awaited.
  void send(llvm::StringRef Message) const;
  /// Waits. Nothing if the other end is closed.
  std::optional<std::string> receive() const;

  /// Gives the other process an end of its own.
  void sendChannel(const Channel &End) const;
  /// Waits. Closed if the other end is.
  Channel receiveChannel() const;

  /// Closes the connection even where a forked process holds a copy of it.
  void hangUp() const;

private:
  explicit Channel(int Socket) : Socket(Socket) {}

  int Socket = -1;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_CHANNEL_H
