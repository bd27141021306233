#include "tool/cli/Surveyor.h"
#include "tool/cli/Console.h"
#include "tool/config/HeaderLocator.h"
#include "tool/report/Escape.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudatidy {

static StringRef checkoutHolding(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = path::parent_path(Folder);
  return Folder;
}

/// The checkout, or failing that the likeliest top of the project.
static std::string findRepository(const Project &Loaded) {
  const StringRef Here = currentFolder();
  for (const StringRef Folder :
       {checkoutHolding(Here), checkoutHolding(Loaded.Root),
        projectFolder(Here), Here})
    if (any_of(Loaded.Units, [&](const Unit &Source) {
          return isBelow(Source.File, Folder);
        }))
      return Folder.str();
  return Loaded.Root;
}

Expected<std::unique_ptr<Surveyor>> Surveyor::create(const Options &Given,
                                                     SettingsFinder &Finder) {
  Expected<Project> Loaded = loadProject(Given.Input);
  if (!Loaded)
    return Loaded.takeError();
  SessionOptions Run = Given.Run;
  Run.Root = Loaded->Root;
  return std::make_unique<Surveyor>(std::move(*Loaded), std::move(Run), Finder);
}

Surveyor::Surveyor(Project Loaded, SessionOptions Run, SettingsFinder &Finder)
    : Loaded(std::move(Loaded)), CacheFolder(Run.CacheFolder), Finder(Finder),
      Engine(std::move(Run)) {}

Expected<SurveyedUnit> Surveyor::prepare(const Unit &Source) {
  Expected<bool> IsExcluded = Finder.isExcluded(Source.File);
  if (!IsExcluded)
    return IsExcluded.takeError();
  Expected<const Settings &> Configured = Finder.settingsFor(Source.File);
  if (Configured)
    return SurveyedUnit{{&Source, Configured->Analysis},
                        !*IsExcluded || !Source.OnlyFor.empty()};
  if (!*IsExcluded)
    return Configured.takeError();
  // Vendored code's own .cuda-tidy is not this project's to mend.
  consumeError(Configured.takeError());
  return SurveyedUnit{{&Source}, false};
}

Expected<Survey> Surveyor::select() {
  Survey Known{findRepository(Loaded)};
  for (const Unit &Source : concat<const Unit>(Loaded.Units, Loaded.LeftOut))
    Known.AllSources.push_back(Source.File);
  sort(Known.AllSources);

  for (const Unit &Source : Loaded.Units) {
    Expected<SurveyedUnit> Prepared = prepare(Source);
    if (!Prepared)
      return Prepared.takeError();
    // Excluded code that the build compiles may hold checkers and callers.
    if (Prepared->IsReported || !Source.Command.CommandLine.empty())
      Known.Units.push_back(std::move(*Prepared));
  }
  auto Reported = make_filter_range(
      Known.Units, [](const SurveyedUnit &Unit) { return Unit.IsReported; });
  if (Reported.empty())
    return createStringError(
        "nothing to analyse: .cuda-tidy excludes every file");
  if (all_of(Reported, [](const SurveyedUnit &Unit) {
        return Unit.Job.Settings.Checks.Bits == 0;
      }))
    return createStringError("nothing to analyse: every check is turned off");
  return Known;
}

static std::vector<Task> tasksOf(ArrayRef<SurveyedUnit> Units) {
  std::vector<Task> Tasks;
  for (const SurveyedUnit &Unit : Units)
    Tasks.push_back(Unit.Job);
  return Tasks;
}

void Surveyor::analyse(MutableArrayRef<SurveyedUnit> Units, StringRef Activity,
                       const Overlay &Unsaved) {
  ProgressLine Line(Activity, Units.size());
  std::vector<Outcome> Outcomes = Engine.analyse(
      tasksOf(Units), Unsaved,
      [&](size_t, size_t, const Unit &Source) { Line.advance(Source.File); });
  for (auto [Unit, Analysis] : zip_equal(Units, Outcomes))
    Unit.Analysis = std::move(Analysis);
}

void Surveyor::recordFullRun(const Survey &Known) {
  Engine.recordFullRun(tasksOf(Known.Units), Loaded.Database);
}

Expected<Survey> Surveyor::survey() {
  Expected<Survey> Known = select();
  if (!Known)
    return Known;
  analyse(Known->Units, "Analysing");
  if (Loaded.isWhole())
    recordFullRun(*Known);
  else
    Known->borrowSummaries(CacheFolder);
  return Known;
}

Error Surveyor::widen(Survey &Known) {
  if (Loaded.isWhole())
    return Error::success();
  for (const Unit &Source : Loaded.LeftOut) {
    if (Error Failure = prepare(Source).moveInto(Known.Units.emplace_back()))
      return Failure;
    Known.Units.back().IsReported = false;
  }
  analyse(MutableArrayRef(Known.Units).take_back(Loaded.LeftOut.size()),
          "Analysing the rest of the project");
  Known.Borrowed = {.WholeProject = true};
  recordFullRun(Known);
  return Error::success();
}

} // namespace cudatidy
