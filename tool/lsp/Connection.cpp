#include "tool/lsp/Connection.h"
#include "tool/support/Console.h"
#include "tool/support/InputLimits.h"
#include "llvm/Support/FormatVariadic.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

std::optional<std::string> Connection::takeBody() {
  constexpr StringRef Key = "Content-Length:";
  while (!IsInBody) {
    const size_t End = Pending.find('\n', Taken);
    const StringRef Header = StringRef(Pending).slice(Taken, End).trim();
    // After a message with a wrong length, the rest of it comes first.
    if (const size_t At = Header.rfind_insensitive(Key);
        End != StringRef::npos && At != StringRef::npos &&
        Header.substr(At + Key.size()).trim().getAsInteger(10, Length))
      Length = 0;
    if (!MessageLimit.admits(std::max(Length, Header.size()))) {
      printError("a message from the editor " + MessageLimit.complaint());
      IsClosed = true;
    }
    if (End == StringRef::npos || IsClosed)
      return std::nullopt;
    IsInBody = Header.empty() && Length != 0;
    Taken = End + 1;
  }
  if (Pending.size() - Taken < Length)
    return std::nullopt;
  std::string Body = Pending.substr(Taken, Length);
  Taken += std::exchange(Length, 0);
  IsInBody = false;
  return Body;
}

std::optional<EditorMessage> Connection::decode(StringRef Body) {
  Expected<json::Value> Parsed = json::parse(json::fixUTF8(Body));
  if (!Parsed) {
    refuse(nullptr, lsp::ErrorCode::ParseError, toString(Parsed.takeError()));
    return std::nullopt;
  }
  json::Object *Fields = Parsed->getAsObject();
  json::Value *Id = Fields ? Fields->get("id") : nullptr;
  const bool HasGoodId = Id && (Id->getAsInteger() || Id->getAsString());
  const std::optional<StringRef> Method =
      Fields ? Fields->getString("method") : std::nullopt;
  if (!Method && Id && (Fields->get("result") || Fields->get("error")))
    return std::nullopt;
  if (!Method || Fields->getString("jsonrpc") != "2.0" || (Id && !HasGoodId)) {
    refuse(HasGoodId ? *Id : nullptr, lsp::ErrorCode::InvalidRequest,
           "this is no request or notification of JSON-RPC 2.0");
    return std::nullopt;
  }
  EditorMessage Message = {Method->str()};
  if (Id)
    Message.Id = std::move(*Id);
  if (json::Value *Given = Fields->get("params"))
    Message.Parameters = std::move(*Given);
  return Message;
}

std::optional<EditorMessage> Connection::receive(int Milliseconds) {
  while (!IsClosed) {
    if (const std::optional<std::string> Body = takeBody()) {
      if (std::optional<EditorMessage> Message = decode(*Body))
        return Message;
      continue;
    }
    pollfd Input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (IsClosed || poll(&Input, 1, Milliseconds) <= 0)
      break;
    std::array<char, 1 << 16> More;
    const ssize_t Count = read(STDIN_FILENO, More.data(), More.size());
    IsClosed = Count <= 0;
    Pending.erase(0, std::exchange(Taken, 0))
        .append(More.data(), std::max<ssize_t>(Count, 0));
  }
  return std::nullopt;
}

void Connection::write(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  const std::string Body = formatv("{0}", json::Value(std::move(Message)));
  outs() << "Content-Length: " << Body.size() << "\r\n\r\n" << Body;
  outs().flush();
}

void Connection::send(StringRef Method, json::Value Parameters,
                      std::optional<int> Id) {
  json::Object Message{{"method", Method}, {"params", std::move(Parameters)}};
  if (Id)
    Message["id"] = *Id;
  write(std::move(Message));
}

void Connection::reply(json::Value Id, json::Value Result) {
  write(json::Object{{"id", std::move(Id)}, {"result", std::move(Result)}});
}

void Connection::refuse(json::Value Id, lsp::ErrorCode Code, const Twine &Why) {
  write(json::Object{
      {"id", std::move(Id)},
      {"error", json::Object{{"code", static_cast<int>(Code)},
                             {"message", json::fixUTF8(Why.str())}}}});
}

} // namespace cudatidy
