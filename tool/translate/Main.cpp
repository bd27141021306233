// Writes a compile database that stock Clang tools can read. The benchmark
// gives it to clang-tidy, and tests read it to see how a build was understood.

#include "tool/project/Dialect.h"
#include "tool/project/Paths.h"
#include "tool/project/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"

using namespace cudatidy;
namespace cl = llvm::cl;
namespace json = llvm::json;

static json::Value entryFor(const Unit &Source, const std::string &Root,
                            const std::string &DialectFolder) {
  json::Array Arguments{"clang"};
  for (std::string Argument : Source.Arguments) {
    if (const size_t At = Argument.find(BuiltinDialectFolder);
        At != std::string::npos)
      Argument.replace(At, BuiltinDialectFolder.size(), DialectFolder);
    Arguments.push_back(std::move(Argument));
  }
  Arguments.push_back(Source.OpenedAs);
  return json::Object{{"directory", Root},
                      {"file", Source.OpenedAs},
                      {"arguments", std::move(Arguments)}};
}

int main(int Count, char **Words) {
  const llvm::InitLLVM Init(Count, Words);
  cl::ResetCommandLineParser();
  cl::opt<std::string> Database("p", cl::desc("The build's compile database"));
  cl::opt<std::string> CudaPath("cuda-path", cl::desc("The toolkit's root"));
  cl::opt<std::string> Output("o", cl::Required,
                              cl::desc("The folder for the new database"));
  cl::list<std::string> Paths(cl::Positional, cl::desc("[files or folders]"));
  cl::ParseCommandLineOptions(Count, Words);

  const llvm::ExitOnError Check("cuda-tidy-translate: ", 2);
  const Project Loaded = Check(loadProject(
      {.Database = Database, .Paths = Paths, .CudaPath = CudaPath}));
  const std::string DialectFolder = resolvePath(Output + "/dialect");
  Check(writeDialectHeaders(DialectFolder));

  json::Array Entries;
  for (const Unit &Source : Loaded.Units)
    if (Source.Problem.empty())
      Entries.push_back(entryFor(Source, Loaded.Root, DialectFolder));
  Check(llvm::writeToOutput(Output + "/compile_commands.json",
                            [&](llvm::raw_ostream &Out) {
                              json::OStream(Out, 1).value(std::move(Entries));
                              return llvm::Error::success();
                            }));
}
