// JSON-RPC on standard input and output. LLVM's own transport blocks on half a
// message, ends at a malformed one, and knows no lifecycle.

#ifndef CUDA_TIDY_TOOL_LSP_CONNECTION_H
#define CUDA_TIDY_TOOL_LSP_CONNECTION_H

#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Protocol.h"

namespace cudatidy {

/// A request, or a notification if it has no id.
struct EditorMessage {
  std::string Method;
  llvm::json::Value Parameters = nullptr;
  std::optional<llvm::json::Value> Id;
};

class Connection {
public:
  /// The next that has come whole, after waiting so long for more bytes. It
  /// answers malformed ones itself, and passes over replies.
  std::optional<EditorMessage> receive(int Milliseconds);
  bool isClosed() const { return IsClosed; }

  void send(llvm::StringRef Method, llvm::json::Value Parameters,
            std::optional<int> Id = std::nullopt);
  void reply(llvm::json::Value Id, llvm::json::Value Result);
  void refuse(llvm::json::Value Id, llvm::lsp::ErrorCode Code,
              const llvm::Twine &Why);

private:
  std::optional<std::string> takeBody();
  std::optional<EditorMessage> decode(llvm::StringRef Body);
  void write(llvm::json::Object Message);

  std::string Pending;
  /// How much of that has been dealt with.
  size_t Taken = 0;
  /// From the headers so far, and whether they have ended.
  size_t Length = 0;
  bool IsInBody = false;
  bool IsClosed = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_CONNECTION_H
