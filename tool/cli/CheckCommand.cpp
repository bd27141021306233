#include "tool/apply/FileWriter.h"
#include "tool/cli/Commands.h"
#include "tool/cli/Fixer.h"
#include "tool/cli/Publish.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

static void announceFixes(const FixedProject &Result) {
  size_t Edited = 0;
  for (const auto &[Path, File] : Result.Files)
    if (File.Original)
      ++Edited;
    else
      errs() << "Wrote " << displayPath(Path.str()) << ".\n";
  const size_t Gone = Result.Before.size() -
                      std::min(Result.Before.size(), Result.After.size());
  if (Edited != 0)
    errs() << "Fixed " << counted(Gone, "finding") << " in "
           << counted(Edited, "file") << ".\n";
}

/// With its value forgotten, --export-fixes takes a source for its file.
static Error requireRoomForFixes(StringRef Path) {
  const std::string Old =
      sys::fs::is_regular_file(Path) ? readFile(Path).value_or("") : "";
  if (!languageOfSource(Path) && !isHeader(Path) &&
      (Old.empty() || StringRef(Old).starts_with("---")))
    return Error::success();
  return createStringError("--export-fixes will not write to '" + Path +
                           "', which is not a file of fixes");
}

Expected<ExitStatus> runCheck(const Options &Given) {
  Expected<BaselineFiles> Baselines = BaselineFiles::read(Given);
  if (!Baselines)
    return Baselines.takeError();
  if (Error Failure = requireRoomForFixes(Given.ExportFixes))
    return Failure;
  SettingsFinder Finder(Given.Checks, Given.Level);
  std::unique_ptr<ProjectAnalyser> Analyser;
  if (Error Failure = ProjectAnalyser::create(Given.Input, Given.Run, Finder)
                          .moveInto(Analyser))
    return Failure;
  if (Given.Verify && Analyser->project().Database.empty())
    return createStringError("--verify needs a compile_commands.json");
  Expected<AnalysedProject> Known = Analyser->analyseSelection();
  if (!Known)
    return Known.takeError();

  Known->OffersSingleFixes = Given.Output == Format::Sarif;
  SourceTexts Texts;
  if (!Given.plansFixes()) {
    auto Findings = Known->findings(Finder, Texts);
    if (!Findings)
      return Findings.takeError();
    return publish(Given, *Known, Texts, std::move(*Findings), *Baselines,
                   Finder);
  }

  Expected<FixedProject> Result =
      carryOutFixes(Given, *Analyser, Finder, Baselines->accepted(), *Known);
  if (!Result)
    return Result.takeError();
  if (!Given.Fix)
    return publish(Given, *Known, Texts, std::move(Result->Before), *Baselines,
                   Finder);
  announceFixes(*Result);
  return publish(Given, Result->Fixed, Result->Texts, std::move(Result->After),
                 *Baselines, Finder);
}

} // namespace cudatidy
