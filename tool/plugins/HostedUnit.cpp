#include "tool/plugins/HostedUnit.h"
#include "tool/cache/Summaries.h"
#include "tool/partial/DiagnoseFile.h"
#include "tool/project/Project.h"
#include "tool/support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace llvm;

namespace cudatidy {

static std::string mainFileOf(const SourceManager &Sources) {
  const OptionalFileEntryRef Main =
      Sources.getFileEntryRefForID(Sources.getMainFileID());
  SmallString<256> Path(Main ? Main->getName() : "-");
  Sources.getFileManager().makeAbsolutePath(Path);
  return resolvePath(Path);
}

Expected<std::vector<Diagnostic>>
diagnoseHostedUnit(ASTContext &Context, Preprocessor &PP, CheckSet Allowed) {
  const std::string File = mainFileOf(Context.getSourceManager());
  SettingsFinder Finder;
  Expected<const Settings &> Configured = Finder.settingsFor(File);
  if (!Configured)
    return Configured.takeError();
  Config Analysis = Configured->Analysis;
  Analysis.Checks.intersect(Allowed);

  // The host has its own flags, so a project that cannot be loaded is no error.
  const std::optional<Project> Owner =
      expectedToOptional(loadProject({.Paths = {File}}));
  return diagnoseFile(
      analyseUnit(Context, PP, Analysis),
      {.File = File,
       .Owner = Owner ? &*Owner : nullptr,
       .Others = loadOtherUnits(defaultCacheFolder(), File),
       .IsIncomplete = PP.getDiagnostics().hasUncompilableErrorOccurred()},
      Finder);
}

} // namespace cudatidy
