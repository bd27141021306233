// Writes a compile database that stock Clang tools can read. The benchmark
// gives it to clang-tidy.

#include "tool/plugins/TranslatedDatabase.h"
#include "tool/support/Paths.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace cudatidy;
namespace cl = llvm::cl;

int main(int Count, char **Words) {
  const llvm::InitLLVM Init(Count, Words);
  cl::ResetCommandLineParser();
  cl::opt<std::string> Database("p", cl::desc("The build's compile database"));
  cl::opt<std::string> Output("o", cl::Required,
                              cl::desc("The folder for the new database"));
  cl::list<std::string> Paths(cl::Positional, cl::desc("[files or folders]"));
  cl::ParseCommandLineOptions(Count, Words);

  const llvm::ExitOnError Check("cuda-tidy-translate: ", 2);
  Project Loaded = Check(loadProject({.Database = Database, .Paths = Paths}));
  llvm::erase_if(Loaded.Units,
                 [](const Unit &Source) { return !Source.Problem.empty(); });
  Check(writeTranslatedDatabase(Loaded.Units, resolvePath(Output)));
}
