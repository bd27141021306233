// cuda-clang-tidy: runs stock clang-tidy with libCudaTidy.so loaded, and with
// nvcc's commands translated.

#include "tool/nvcc/ClangHome.h"
#include "tool/plugins/TidyCommandLine.h"
#include "tool/plugins/TranslatedDatabase.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace cudatidy;
using namespace llvm;

static std::string modulePath(const char *Argv0) {
  static char Anchor;
  const std::string Self = sys::fs::getMainExecutable(Argv0, &Anchor);
  const StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Self));
  return (Prefix + "/lib/libCudaTidy.so").str();
}

static Expected<int> runClangTidy(const TidyCommandLine &Line) {
  // A module loads only into the clang-tidy whose libraries it shares.
  const std::string Program = clangPrefix() + "/bin/clang-tidy";
  const std::vector<std::string> Rendered = Line.render();
  std::vector<StringRef> Arguments = {Program};
  append_range(Arguments, Rendered);

  // Ctrl-C ends clang-tidy, and we stay to clean up.
  std::signal(SIGINT, [](int) {});
  std::string Cause;
  const int Status =
      sys::ExecuteAndWait(Program, Arguments, {}, {}, 0, 0, &Cause);
  if (Status < 0)
    return createStringError(Program + ": " + Cause);
  return Status;
}

static Expected<int> runTranslated(TidyCommandLine Line, ArrayRef<Unit> Units) {
  SmallString<128> Folder;
  if (const auto Failure =
          sys::fs::createUniqueDirectory("cuda-clang-tidy", Folder))
    return createStringError("cannot make a temporary folder: " +
                             Failure.message());
  const scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(Folder); });
  if (Error Failure = writeTranslatedDatabase(Units, Folder))
    return Failure;
  Line.Inputs.Database = Folder.str();
  Line.Inputs.Flags.reset();
  return runClangTidy(Line);
}

static Expected<int> run(ArrayRef<const char *> Argv) {
  BumpPtrAllocator Allocator;
  SmallVector<const char *> Arguments(Argv.drop_front());
  if (Error Failure =
          cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
              .expandResponseFiles(Arguments))
    return Failure;
  TidyCommandLine Line = TidyCommandLine::parse(Arguments);
  Line.Options.insert(Line.Options.begin(), "-load=" + modulePath(Argv[0]));
  if (Line.IsQuery || Line.Inputs.Paths.empty())
    return runClangTidy(Line);

  Expected<Project> Loaded = loadProject(Line.Inputs);
  if (!Loaded)
    return Loaded.takeError();
  if (none_of(Loaded->Units, needsTranslation))
    return runClangTidy(Line);
  return runTranslated(std::move(Line), Loaded->Units);
}

int main(int Argc, const char **Argv) {
  Expected<int> Status = run({Argv, Argv + Argc});
  if (Status)
    return *Status;
  WithColor::error(errs(), "cuda-clang-tidy")
      << toString(Status.takeError()) << '\n';
  return 1;
}
