#include "tool/run/Channel.h"
#include "llvm/Support/Errno.h"
#include <cstring>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace cudatidy {

Channel::~Channel() {
  if (isOpen())
    close(Socket);
}

std::pair<Channel, Channel> Channel::open() {
  int Ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends);
  return {Channel(Ends[0]), Channel(Ends[1])};
}

bool Channel::isConnected() const {
  pollfd State = {.fd = Socket};
  return isOpen() && poll(&State, 1, 0) <= 0;
}

void Channel::hangUp() const { shutdown(Socket, SHUT_RDWR); }

static void sendAll(int Socket, llvm::StringRef Bytes) {
  while (!Bytes.empty()) {
    const ssize_t Sent = RetryAfterSignal(-1, ::send, Socket, Bytes.data(),
                                          Bytes.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return;
    Bytes = Bytes.drop_front(Sent);
  }
}

static bool receiveAll(int Socket, char *Bytes, size_t Size) {
  while (Size != 0) {
    const ssize_t Received = RetryAfterSignal(-1, recv, Socket, Bytes, Size, 0);
    if (Received <= 0)
      return false;
    Bytes += Received;
    Size -= Received;
  }
  return true;
}

void Channel::send(llvm::StringRef Message) const {
  const size_t Size = Message.size();
  sendAll(Socket, {reinterpret_cast<const char *>(&Size), sizeof Size});
  sendAll(Socket, Message);
}

std::optional<std::string> Channel::receive() const {
  size_t Size = 0;
  if (!receiveAll(Socket, reinterpret_cast<char *>(&Size), sizeof Size))
    return std::nullopt;
  std::string Message(Size, '\0');
  if (!receiveAll(Socket, Message.data(), Size))
    return std::nullopt;
  return Message;
}

namespace {

/// A message of one byte, with room for a descriptor.
struct Envelope {
  char Byte = 0;
  iovec Data = {&Byte, 1};
  alignas(cmsghdr) char Control[CMSG_SPACE(sizeof(int))] = {};
  msghdr Header = {.msg_iov = &Data,
                   .msg_iovlen = 1,
                   .msg_control = Control,
                   .msg_controllen = sizeof Control};
};

} // namespace

void Channel::sendChannel(const Channel &End) const {
  Envelope Message;
  cmsghdr *Rights = CMSG_FIRSTHDR(&Message.Header);
  Rights->cmsg_len = CMSG_LEN(sizeof(int));
  Rights->cmsg_level = SOL_SOCKET;
  Rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(Rights), &End.Socket, sizeof(int));
  RetryAfterSignal(-1, sendmsg, Socket, &Message.Header, MSG_NOSIGNAL);
}

Channel Channel::receiveChannel() const {
  Envelope Message;
  Channel End;
  if (RetryAfterSignal(-1, recvmsg, Socket, &Message.Header, 0) > 0)
    if (cmsghdr *Rights = CMSG_FIRSTHDR(&Message.Header))
      std::memcpy(&End.Socket, CMSG_DATA(Rights), sizeof(int));
  return End;
}

} // namespace cudatidy
