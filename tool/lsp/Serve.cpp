// The protocol's messages. There is one thread: it reads whatever the editor
// has sent, and analyses only when nothing is waiting, so that a burst of
// keystrokes costs one analysis.

#include "tool/lsp/Serve.h"

#include "tool/apply/FileWriter.h"
#include "tool/lsp/CodeActions.h"
#include "tool/lsp/Workspace.h"
#include "tool/support/Console.h"
#include "tool/support/InputLimits.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Transport.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

/// How long the editor must be silent before slow work starts.
static constexpr int PauseMilliseconds = 1500;

static bool inputComesWithin(int Milliseconds) {
  pollfd Input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&Input, 1, Milliseconds) != 0;
}

static json::Value registrationOfWatchers() {
  json::Object Options{
      {"watchers",
       json::Array{json::Object{{"globPattern", "**/.cuda-tidy"}},
                   json::Object{{"globPattern", "**/compile_commands.json"}}}}};
  return json::Object{
      {"registrations",
       json::Array{json::Object{{"id", "settings"},
                                {"method", "workspace/didChangeWatchedFiles"},
                                {"registerOptions", std::move(Options)}}}}};
}

namespace {

struct InitializeRequest {
  bool CanWatchFiles = false;

  friend bool fromJSON(const json::Value &Value, InitializeRequest &Request,
                       json::Path) {
    const json::Object *Part = Value.getAsObject();
    for (const StringRef Key :
         {"capabilities", "workspace", "didChangeWatchedFiles"})
      Part = Part ? Part->getObject(Key) : nullptr;
    Request.CanWatchFiles =
        Part && Part->getBoolean("dynamicRegistration") == true;
    return true;
  }
};

struct CommandRequest {
  std::string Command;
  std::vector<std::string> Arguments;

  friend bool fromJSON(const json::Value &Value, CommandRequest &Request,
                       json::Path Path) {
    json::ObjectMapper Fields(Value, Path);
    return Fields && Fields.map("command", Request.Command) &&
           Fields.map("arguments", Request.Arguments);
  }
};

/// Standard input, with the workspace's work done in its pauses.
class IdleInput : public lsp::JSONTransportInput {
public:
  explicit IdleInput(Workspace &Files) : Files(Files) {
    // poll() cannot see what stdio has buffered.
    std::setvbuf(stdin, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return Input.hasError(); }
  bool isEndOfInput() const override {
    return IsRefused || Input.isEndOfInput();
  }
  LogicalResult readDelimitedMessage(std::string &Json) override {
    return Input.readDelimitedMessage(Json);
  }
  LogicalResult readStandardMessage(std::string &Json) override {
    do {
      while (Files.hasWork() && !inputComesWithin(0))
        Files.work();
    } while (!inputComesWithin(PauseMilliseconds) && Files.settleOne());
    size_t Length = 0;
    std::array<char, 1024> Line{};
    while (std::fgets(Line.data(), Line.size(), stdin)) {
      StringRef Header = StringRef(Line.data()).trim();
      if (Header.consume_front_insensitive("Content-Length:") &&
          Header.trim().getAsInteger(10, Length))
        Length = 0;
      if (!MessageLimit.admits(Length)) {
        printError("a message from the editor " + MessageLimit.complaint());
        IsRefused = true;
        break;
      }
      if (Header.empty() && Length != 0) {
        Json.resize(Length);
        return success(std::fread(Json.data(), 1, Length, stdin) == Length);
      }
    }
    return failure();
  }

private:
  Workspace &Files;
  lsp::JSONTransportInputOverFile Input{stdin};
  bool IsRefused = false;
};

class Server {
public:
  explicit Server(const ServerOptions &Options)
      : Files(Options, [this](json::Value Parameters) {
          Transport.notify("textDocument/publishDiagnostics",
                           std::move(Parameters));
        }) {
    Handler.method("initialize", this, &Server::initialize);
    Handler.notification("initialized", this, &Server::initialized);
    Handler.method("shutdown", this, &Server::shutdown);
    Handler.notification("textDocument/didOpen", this, &Server::didOpen);
    Handler.notification("textDocument/didChange", this, &Server::didChange);
    Handler.notification("textDocument/didSave", this, &Server::didSave);
    Handler.notification("textDocument/didClose", this, &Server::didClose);
    Handler.notification("workspace/didChangeWatchedFiles", this,
                         &Server::didChangeWatchedFiles);
    Handler.method("textDocument/codeAction", this, &Server::codeAction);
    Handler.method("workspace/executeCommand", this, &Server::executeCommand);
  }

  int run() {
    logAllUnhandledErrors(Transport.run(Handler), errs(),
                          "cuda-tidy: the editor left without `exit`: ");
    return IsShutDown ? 0 : 1;
  }

private:
  using Reply = lsp::Callback<json::Value>;

  void initialize(const InitializeRequest &Request, Reply Answer) {
    CanWatchFiles = Request.CanWatchFiles;
    json::Object Capabilities{
        {"textDocumentSync",
         json::Object{
             {"openClose", true},
             {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
             {"save", true}}},
        {"codeActionProvider",
         json::Object{{"codeActionKinds", {QuickFixKind, FixAllKind}}}},
        {"executeCommandProvider",
         json::Object{{"commands", json::Array{WriteHeaderCommand}}}}};
    Answer(json::Object{
        {"capabilities", std::move(Capabilities)},
        {"serverInfo",
         json::Object{{"name", "cuda-tidy"}, {"version", CUDA_TIDY_VERSION}}}});
  }

  void initialized(const lsp::NoParams &) {
    if (CanWatchFiles)
      Handler.outgoingRequest<json::Value, lsp::NoParams>(
          "client/registerCapability",
          [](const json::Value &, Expected<lsp::NoParams> Result) {
            logAllUnhandledErrors(Result.takeError(), errs());
          })(registrationOfWatchers(), 1);
  }

  void shutdown(const lsp::NoParams &, Reply Answer) {
    IsShutDown = true;
    Answer(nullptr);
  }

  void didOpen(const lsp::DidOpenTextDocumentParams &Notice) {
    const lsp::TextDocumentItem &Document = Notice.textDocument;
    Files.edit({Document.uri, Document.version}, Document.text);
  }

  void didChange(const lsp::DidChangeTextDocumentParams &Notice) {
    if (!Notice.contentChanges.empty())
      Files.edit(Notice.textDocument, Notice.contentChanges.back().text);
  }

  // LLVM has no type for this notice, which starts as that of closing does.
  void didSave(const lsp::DidCloseTextDocumentParams &Notice) {
    Files.save(pathOf(Notice.textDocument.uri));
  }

  void didClose(const lsp::DidCloseTextDocumentParams &Notice) {
    Files.close(pathOf(Notice.textDocument.uri));
  }

  void didChangeWatchedFiles(const lsp::NoParams &) { Files.invalidateAll(); }

  void codeAction(const lsp::CodeActionParams &Request, Reply Answer) {
    EditorView Texts(Files.buffers());
    Answer(codeActions(
        Request, Files.currentDiagnostics(pathOf(Request.textDocument.uri)),
        Texts));
  }

  void executeCommand(const CommandRequest &Request, Reply Answer) {
    for (const std::string &Path : Request.Arguments) {
      if (Request.Command != WriteHeaderCommand ||
          Files.offeredHeader(Path).empty())
        return Answer(make_error<lsp::LSPError>(
            "no code action gave this command", lsp::ErrorCode::InvalidParams));
      if (sys::fs::exists(Path))
        continue;
      if (Error Problem = saveFile(Path, Files.offeredHeader(Path)))
        return Answer(std::move(Problem));
    }
    Files.invalidateAll();
    Answer(nullptr);
  }

  Workspace Files;
  lsp::JSONTransport Transport{std::make_unique<IdleInput>(Files), outs()};
  lsp::MessageHandler Handler{Transport};
  bool CanWatchFiles = false;
  bool IsShutDown = false;
};

} // namespace

int serveEditor(const ServerOptions &Options) { return Server(Options).run(); }

} // namespace cudatidy
