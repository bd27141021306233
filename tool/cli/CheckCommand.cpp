#include "tool/cli/Commands.h"
#include "tool/cli/Console.h"
#include "tool/cli/Fixer.h"
#include "tool/cli/Publish.h"
#include "tool/report/Escape.h"

using namespace llvm;

namespace cudatidy {

static void announceFixes(const FixPlan &Plan) {
  size_t Edited = 0;
  for (const auto &[Path, File] : Plan.Files)
    if (File.Original)
      ++Edited;
    else
      errs() << "Wrote " << displayPath(Path.str()) << ".\n";
  const size_t Gone =
      Plan.Before.size() - std::min(Plan.Before.size(), Plan.After.size());
  if (Edited != 0)
    errs() << "Fixed " << counted(Gone, "finding") << " in "
           << counted(Edited, "file") << ".\n";
}

Expected<ExitStatus> runCheck(const Options &Given) {
  Expected<BaselineFiles> Baselines = BaselineFiles::read(Given);
  if (!Baselines)
    return Baselines.takeError();
  SettingsFinder Finder(Given.Checks);
  std::unique_ptr<Surveyor> Analyser;
  if (Error Failure = Surveyor::create(Given, Finder).moveInto(Analyser))
    return Failure;
  if (Given.Verify && Analyser->project().Database.empty())
    return createStringError("--verify needs a compile_commands.json");
  Expected<Survey> Known = Analyser->survey();
  if (!Known)
    return Known.takeError();

  SourceTexts Texts;
  if (!Given.plansFixes()) {
    auto Findings = Known->findings(Finder, Texts);
    if (!Findings)
      return Findings.takeError();
    return publish(Given, *Known, Texts, std::move(*Findings), *Baselines,
                   Finder);
  }

  Expected<FixPlan> Plan =
      carryOutFixes(Given, *Analyser, Finder, Baselines->accepted(), *Known);
  if (!Plan)
    return Plan.takeError();
  if (!Given.Fix)
    return publish(Given, *Known, Texts, std::move(Plan->Before), *Baselines,
                   Finder);
  announceFixes(*Plan);
  return publish(Given, Plan->Fixed, Plan->Texts, std::move(Plan->After),
                 *Baselines, Finder);
}

} // namespace cudatidy
