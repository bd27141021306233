#include "tool/plugins/TranslatedDatabase.h"
#include "tool/nvcc/BuildFlags.h"
#include "tool/nvcc/ClangHome.h"
#include "tool/nvcc/Dialect.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

bool needsTranslation(const Unit &Source) {
  if (!Source.Problem.empty() || is_contained(Source.Arguments, "-xcuda"))
    return true;
  if (Source.Command.CommandLine.empty())
    return false;
  const std::optional<BuildFlags> Flags =
      expectedToOptional(readBuildFlags(Source.Command));
  return Flags && Flags->IsNvcc;
}

static json::Object translatedEntry(const Unit &Source, StringRef File,
                                    StringRef Folder) {
  json::Array Arguments{clangPrefix() + "/bin/clang"};
  for (std::string Argument : Source.Arguments) {
    if (const size_t At = Argument.find(BuiltinDialectFolder);
        At != std::string::npos)
      Argument.insert(At, Folder);
    Arguments.push_back(std::move(Argument));
  }
  Arguments.push_back(File);
  return json::Object{{"directory", sys::path::parent_path(File)},
                      {"file", File},
                      {"arguments", std::move(Arguments)}};
}

static json::Object originalEntry(const Unit &Source) {
  return json::Object{{"directory", Source.Command.Directory},
                      {"file", Source.Command.Filename},
                      {"arguments", Source.Command.CommandLine}};
}

Error writeTranslatedDatabase(ArrayRef<Unit> Units, StringRef Folder) {
  json::Array Entries;
  StringSet<> Headers;
  for (const Unit &Source : Units) {
    if (!Source.Problem.empty())
      return createStringError(Source.File + ": " + Source.Problem);
    // clang-tidy parses a named header alone, here with an includer's flags.
    for (const std::string &Header : Source.OnlyFor)
      if (Headers.insert(Header).second)
        Entries.push_back(translatedEntry(Source, Header, Folder));
    Entries.push_back(needsTranslation(Source) ||
                              Source.Command.CommandLine.empty()
                          ? translatedEntry(Source, Source.OpenedAs, Folder)
                          : originalEntry(Source));
  }
  if (Error Failure =
          writeDialectHeaders((Folder + BuiltinDialectFolder).str()))
    return Failure;
  return writeToOutput((Folder + "/compile_commands.json").str(),
                       [&](raw_ostream &Out) {
                         Out << json::Value(std::move(Entries));
                         return Error::success();
                       });
}

} // namespace cudatidy
