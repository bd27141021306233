#include "tool/cli/Commands.h"
#include "tool/explain/Explain.h"
#include "tool/lsp/Serve.h"
#include "tool/support/Console.h"
#include "llvm/Support/InitLLVM.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace cudatidy;
using namespace llvm;

static void chooseColors(Color When, raw_ostream &Stream) {
  const bool IsWanted = StringRef(std::getenv("NO_COLOR")).empty();
  Stream.enable_colors(When == Color::Auto ? IsWanted && Stream.has_colors()
                                           : When == Color::Always);
}

/// A commit may well change only files that are not to be analysed.
static Expected<ExitStatus> allowingNothing(const ProjectOptions &Input,
                                            Expected<ExitStatus> Status) {
  if (Status || !Input.WithinProject || Input.Paths.empty())
    return Status;
  if (Error Failure = handleErrors(
          Status.takeError(), [](std::unique_ptr<StringError> Cause) -> Error {
            if (Cause->convertToErrorCode() != NothingToAnalyse)
              return {std::move(Cause)};
            printNote("nothing was analysed: the named files are excluded, "
                      "other people's or not in the build");
            return Error::success();
          }))
    return Failure;
  return ExitStatus::Clean;
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  Expected<Options> Given = parseOptions(Arguments);
  if (!Given)
    return Given.takeError();
  chooseColors(Given->Colors, outs());
  chooseColors(Given->Colors, errs());

  const ProjectOptions &Input = Given->Input;
  switch (Given->Action) {
  case Command::Check:
    return Given->Shard ? runShard(*Given)
                        : allowingNothing(Input, runCheck(*Given));
  case Command::Merge:
    return runMerge(*Given);
  case Command::Init:
    return runInit(*Given);
  case Command::Explain:
    if (Error Failure = explain(Input.Paths, Input.CudaPath, outs()))
      return Failure;
    return ExitStatus::Clean;
  case Command::Lsp:
    serveEditor({Input.Database, Given->Checks, Input.CudaPath,
                 Given->Run.CacheFolder,
                 Input.Flags.value_or(std::vector<std::string>()), Given->Level,
                 Given->ClientProcessId});
  }
  llvm_unreachable("each command returns");
}

int main(int Count, const char **Arguments) {
  const InitLLVM Runtime(Count, Arguments);
  // A limit on file size is then an error of the write, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  // So is a reader that has gone.
  std::signal(SIGPIPE, SIG_IGN);
  chooseColors(Color::Auto, errs());
  // The next file to be opened would take its place.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) {
    printError("cannot write the results: stdout is closed");
    return static_cast<int>(ExitStatus::BadInput);
  }

  Expected<ExitStatus> Status = run(ArrayRef(Arguments, Count));
  outs().flush();
  if (Status && outs().has_error())
    Status = createStringError("cannot write the results: " +
                               outs().error().message());
  outs().clear_error();
  if (Status)
    return static_cast<int>(*Status);
  printError(toString(Status.takeError()));
  return static_cast<int>(ExitStatus::BadInput);
}
