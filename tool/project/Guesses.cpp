#include "tool/project/Guesses.h"
#include "tool/project/Extension.h"
#include "tool/project/Tree.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cudatidy {

StringRef Guesses::folderWith(StringRef Name, StringRef Source) {
  if (!Name.contains('.') ||
      llvm::any_of(SystemFolders, [&](const std::string &Folder) {
        return llvm::sys::fs::exists(Folder + "/" + Name);
      }))
    return "";
  if (!Files) {
    Files.emplace();
    for (const std::string &File : codeBelow(Root))
      (*Files)[path::filename(File)].push_back(File);
  }
  StringRef Best;
  for (StringRef Folder : (*Files)[path::filename(Name)])
    if (Folder.consume_back(("/" + Name).str()) &&
        (Best.empty() || commonFolder(Folder, Source).size() >
                             commonFolder(Best, Source).size()))
      Best = Folder;
  return Best;
}

void Guesses::complete(StringRef Source, BuildFlags &Flags) {
  bool IsExtension = false;
  for (bool HasGrown = true; std::exchange(HasGrown, false);) {
    llvm::SmallVector<std::string> Arguments;
    for (const std::string &Folder : Flags.IncludeFolders)
      Arguments.push_back("-I" + Folder);
    Includes.follow(Source, IncludePath(Arguments),
                    [&](const Include &Wanted, StringRef Found) {
                      const bool IsPythons =
                          Found.empty() && isExtensionHeader(Wanted.Name);
                      IsExtension |= IsPythons;
                      const StringRef Folder =
                          Found.empty() && !IsPythons
                              ? folderWith(Wanted.Name, Source)
                              : "";
                      if (!Folder.empty() &&
                          !llvm::is_contained(Flags.IncludeFolders, Folder)) {
                        Flags.IncludeFolders.push_back(Folder.str());
                        HasGrown = true;
                      }
                      return true;
                    });
  }
  if (!IsExtension || llvm::any_of(Flags.Options, [](StringRef Option) {
        return Option.starts_with("-DTORCH_EXTENSION_NAME");
      }))
    return;
  if (!ForExtension)
    ForExtension = extensionFlags(Root);
  llvm::append_range(Flags.SystemFolders, ForExtension->SystemFolders);
  llvm::append_range(Flags.Options, ForExtension->Options);
  Flags.CudaMacros.insert(ForExtension->CudaMacros.begin(),
                          ForExtension->CudaMacros.end());
  if (Flags.Standard.empty())
    Flags.Standard = ForExtension->Standard;
}

} // namespace cudatidy
