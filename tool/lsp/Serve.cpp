// The protocol's messages. There is one thread, since analysing forks. It
// starts an analysis only when no message is waiting, so that a burst of
// keystrokes costs one, and goes on answering while the workers parse.

#include "tool/lsp/Serve.h"

#include "tool/apply/FileWriter.h"
#include "tool/lsp/CodeActions.h"
#include "tool/lsp/Connection.h"
#include "tool/lsp/Workspace.h"
#include "tool/support/Console.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

/// How long the editor must be silent before slow work starts.
static constexpr int PauseMilliseconds = 1500;

static bool isRunning(int Process) {
  return Process > 0 && (kill(Process, 0) == 0 || errno == EPERM);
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
  int ProcessId = 0;

  friend bool fromJSON(const json::Value &Value, InitializeRequest &Request,
                       json::Path) {
    const json::Object *Part = Value.getAsObject();
    if (!Part)
      return false;
    Request.ProcessId = Part->getInteger("processId").value_or(0);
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

class Server {
public:
  explicit Server(const ServerOptions &Options)
      : Files(Options, {STDIN_FILENO, [this] { answerAll(); }},
              [this](json::Value Parameters) {
                Link.send("textDocument/publishDiagnostics",
                          std::move(Parameters));
              }) {
    watch(Options.ClientProcessId);
  }

  [[noreturn]] void run();

private:
  /// A process that cannot be seen from the start is in another container.
  void watch(int Process) {
    if (isRunning(Process))
      Client = Process;
  }
  /// At once, also in the middle of an analysis. The workers end with it.
  [[noreturn]] void leave() const { _exit(Stage == ShutDown ? 0 : 1); }
  bool answerAll(int Milliseconds = 0);
  void dispatch(const EditorMessage &Message);
  void dispatchNotification(const EditorMessage &Message);
  void answerWaiting();
  void refuseWaiting(
      lsp::ErrorCode Code, StringRef Why,
      function_ref<bool(const json::Value &Id, StringRef File)> IsMeant);
  void initialize(const json::Value &Id, const InitializeRequest &Request);
  void executeCommand(const json::Value &Id, const CommandRequest &Request);

  /// Nothing if they do not fit, which a request is told.
  template <class T>
  std::optional<T> parametersOf(const EditorMessage &Message) {
    T Parameters;
    json::Path::Root Complaint;
    if (fromJSON(Message.Parameters, Parameters, Complaint))
      return Parameters;
    const std::string Why =
        Message.Method + ": " + toString(Complaint.getError());
    if (Message.Id)
      Link.refuse(*Message.Id, lsp::ErrorCode::InvalidParams, Why);
    else
      printWarning(Why);
    return std::nullopt;
  }

  Connection Link;
  Workspace Files;
  enum : uint8_t { Starting, Serving, ShutDown } Stage = Starting;
  bool CanWatchFiles = false;
  int Client = 0;
  /// The requests for code actions whose files are still to be analysed.
  std::vector<std::pair<json::Value, lsp::CodeActionParams>> Waiting;
};

} // namespace

void Server::initialize(const json::Value &Id,
                        const InitializeRequest &Request) {
  Stage = Serving;
  CanWatchFiles = Request.CanWatchFiles;
  watch(Request.ProcessId);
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
  Link.reply(Id, json::Object{{"capabilities", std::move(Capabilities)},
                              {"serverInfo",
                               json::Object{{"name", "cuda-tidy"},
                                            {"version", CUDA_TIDY_VERSION}}}});
}

void Server::executeCommand(const json::Value &Id,
                            const CommandRequest &Request) {
  for (const std::string &Path : Request.Arguments) {
    if (Request.Command != WriteHeaderCommand ||
        Files.offeredHeader(Path).empty())
      return Link.refuse(Id, lsp::ErrorCode::InvalidParams,
                         "no code action gave this command");
    if (sys::fs::exists(Path))
      continue;
    if (Error Problem = saveFile(Path, Files.offeredHeader(Path)))
      return Link.refuse(Id, lsp::ErrorCode::RequestFailed,
                         toString(std::move(Problem)));
  }
  Files.invalidateAll();
  Link.reply(Id, nullptr);
}

void Server::answerWaiting() {
  erase_if(Waiting, [&](const auto &Each) {
    const auto Found =
        Files.currentDiagnostics(pathOf(Each.second.textDocument.uri));
    EditorView Texts(Files.buffers());
    if (Found)
      Link.reply(Each.first, codeActions(Each.second, *Found, Texts));
    return Found.has_value();
  });
}

void Server::refuseWaiting(
    lsp::ErrorCode Code, StringRef Why,
    function_ref<bool(const json::Value &, StringRef)> IsMeant) {
  erase_if(Waiting, [&](const auto &Each) {
    const bool Goes = IsMeant(Each.first, pathOf(Each.second.textDocument.uri));
    if (Goes)
      Link.refuse(Each.first, Code, Why);
    return Goes;
  });
}

void Server::dispatchNotification(const EditorMessage &Message) {
  const StringRef Method = Message.Method;
  if (Method == "initialized" && CanWatchFiles) {
    Link.send("client/registerCapability", registrationOfWatchers(), 1);
  } else if (Method == "textDocument/didOpen") {
    if (const auto Notice =
            parametersOf<lsp::DidOpenTextDocumentParams>(Message))
      Files.edit({Notice->textDocument.uri, Notice->textDocument.version},
                 Notice->textDocument.text);
  } else if (Method == "textDocument/didChange") {
    if (const auto Notice =
            parametersOf<lsp::DidChangeTextDocumentParams>(Message);
        Notice && !Notice->contentChanges.empty()) {
      Files.edit(Notice->textDocument, Notice->contentChanges.back().text);
      refuseWaiting(lsp::ErrorCode::ContentModified, "the file has changed",
                    [&](const json::Value &, StringRef File) {
                      return File == pathOf(Notice->textDocument.uri);
                    });
    }
  } else if (Method == "textDocument/didSave") {
    // LLVM has no type for this notice, which starts as that of closing does.
    if (const auto Notice =
            parametersOf<lsp::DidCloseTextDocumentParams>(Message))
      Files.save(pathOf(Notice->textDocument.uri));
  } else if (Method == "textDocument/didClose") {
    if (const auto Notice =
            parametersOf<lsp::DidCloseTextDocumentParams>(Message))
      Files.close(pathOf(Notice->textDocument.uri));
  } else if (Method == "workspace/didChangeWatchedFiles") {
    Files.invalidateAll();
  } else if (const json::Object *Fields = Message.Parameters.getAsObject();
             Method == "$/cancelRequest" && Fields && Fields->get("id")) {
    refuseWaiting(lsp::ErrorCode::RequestCancelled, "it was cancelled",
                  [&](const json::Value &Id, StringRef) {
                    return Id == *Fields->get("id");
                  });
  }
}

void Server::dispatch(const EditorMessage &Message) {
  using enum lsp::ErrorCode;
  const StringRef Method = Message.Method;
  if (Method == "exit")
    leave();
  if (!Message.Id) {
    if (Stage == Serving)
      dispatchNotification(Message);
  } else if (Stage == Starting && Method != "initialize") {
    Link.refuse(*Message.Id, ServerNotInitialized,
                "'initialize' must come first");
  } else if (Stage == Starting) {
    if (const auto Request = parametersOf<InitializeRequest>(Message))
      initialize(*Message.Id, *Request);
  } else if (Stage == ShutDown || Method == "initialize") {
    Link.refuse(*Message.Id, InvalidRequest,
                Stage == ShutDown ? "the server has been shut down"
                                  : "the server is initialized already");
  } else if (Method == "shutdown") {
    Stage = ShutDown;
    refuseWaiting(RequestCancelled, "the server is shutting down",
                  [](const json::Value &, StringRef) { return true; });
    Link.reply(*Message.Id, nullptr);
  } else if (Method == "textDocument/codeAction") {
    if (auto Request = parametersOf<lsp::CodeActionParams>(Message)) {
      Files.hurry(pathOf(Request->textDocument.uri));
      Waiting.emplace_back(*Message.Id, std::move(*Request));
    }
    answerWaiting();
  } else if (Method == "workspace/executeCommand") {
    if (const auto Request = parametersOf<CommandRequest>(Message))
      executeCommand(*Message.Id, *Request);
  } else {
    Link.refuse(*Message.Id, MethodNotFound,
                "there is no method '" + Method + "'");
  }
}

/// Waits so long for the first message. Returns whether there was one.
bool Server::answerAll(int Milliseconds) {
  bool Any = false;
  for (; const std::optional<EditorMessage> Message =
             Link.receive(Any ? 0 : Milliseconds);
       Any = true)
    dispatch(*Message);
  if (Link.isClosed() || (Client != 0 && !isRunning(Client)))
    leave();
  return Any;
}

void Server::run() {
  while (true) {
    const bool HasWork = Stage == Serving && Files.hasWork();
    const bool WasAsked = answerAll(HasWork ? 0 : PauseMilliseconds);
    if (Stage == Serving && Files.hasWork())
      Files.work();
    else if (!WasAsked)
      Files.settleOne();
    answerWaiting();
  }
}

void serveEditor(const ServerOptions &Options) { Server(Options).run(); }

} // namespace cudatidy
