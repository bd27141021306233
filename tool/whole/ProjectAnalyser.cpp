#include "tool/whole/ProjectAnalyser.h"
#include "tool/config/HeaderLocator.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "tool/whole/Unread.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudatidy {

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

Expected<std::unique_ptr<ProjectAnalyser>>
ProjectAnalyser::create(const ProjectOptions &Input, SessionOptions Run,
                        SettingsFinder &Finder) {
  Expected<Project> Loaded = loadProject(Input);
  if (!Loaded)
    return Loaded.takeError();

  Run.Root = Loaded->Root;
  auto Made = std::make_unique<ProjectAnalyser>(std::move(*Loaded),
                                                std::move(Run), Finder);
  Made->AllBranches = Input.AllBranches;
  Made->WithinProject = Input.WithinProject;
  Made->HasFlags = Input.Flags.has_value();
  for (const std::string &Path : Input.Paths)
    Made->Named.push_back(resolvePath(Path));
  return Made;
}

ProjectAnalyser::ProjectAnalyser(Project Loaded, SessionOptions Run,
                                 SettingsFinder &Finder)
    : Loaded(std::move(Loaded)), CacheFolder(Run.CacheFolder), Jobs(Run.Jobs),
      Finder(Finder), Engine(std::move(Run)) {}

Expected<AnalysedUnit> ProjectAnalyser::prepare(const Unit &Source) {
  Expected<bool> IsExcluded = Finder.isExcluded(Source.File);
  if (!IsExcluded)
    return IsExcluded.takeError();
  Expected<const Settings &> Configured = Finder.settingsFor(Source.File);
  if (Configured)
    return AnalysedUnit{{&Source, Configured->Analysis},
                        !*IsExcluded || !Source.OnlyFor.empty()};
  if (!*IsExcluded)
    return Configured.takeError();
  // Vendored code's own .cuda-tidy is not this project's to mend.
  consumeError(Configured.takeError());
  return AnalysedUnit{{&Source}, false};
}

Expected<AnalysedProject> ProjectAnalyser::select() {
  AnalysedProject Known{findRepository(Loaded)};
  Known.Named = Named;
  Known.Threads = Jobs;
  Known.CacheFolder = CacheFolder;
  Known.Build = {Symbol(Loaded.Root), !Loaded.Database.empty(), HasFlags,
                 Loaded.OtherLanguages};
  Finder.enterProject(Known.Root,
                      WithinProject ? std::vector<std::string>() : Named);
  for (const Unit &Source : concat<const Unit>(Loaded.Units, Loaded.LeftOut))
    Known.AllSources.push_back(Source.File);
  sort(Known.AllSources);

  for (const Unit &Source : Loaded.Units) {
    Expected<AnalysedUnit> Prepared = prepare(Source);
    if (!Prepared)
      return Prepared.takeError();
    // Excluded code that the build compiles may hold checkers and callers.
    if (Prepared->IsReported || !Source.Command.CommandLine.empty())
      Known.Units.push_back(std::move(*Prepared));
  }
  auto Reported = make_filter_range(
      Known.Units, [](const AnalysedUnit &Unit) { return Unit.IsReported; });
  if (Reported.empty())
    return createStringError(
        std::make_error_code(NothingToAnalyse),
        Finder.passedOver().empty()
            ? "nothing to analyse: .cuda-tidy excludes every file"
            : "nothing to analyse: every file is excluded or is other people's "
              "code; name a path inside it, or list it under Include");
  if (all_of(Reported, [](const AnalysedUnit &Unit) {
        return Unit.Job.Settings.Checks.empty();
      }))
    return createStringError("nothing to analyse: every check is turned off");
  return Known;
}

static std::vector<Task> tasksOf(ArrayRef<AnalysedUnit> Units) {
  std::vector<Task> Tasks;
  for (const AnalysedUnit &Unit : Units)
    Tasks.push_back(Unit.Job);
  return Tasks;
}

void ProjectAnalyser::analyse(MutableArrayRef<AnalysedUnit> Units,
                              StringRef Activity, const Overlay &Unsaved) {
  ProgressLine Line(Activity, Units.size());
  std::vector<Outcome> Outcomes = Engine.analyse(
      tasksOf(Units), Unsaved,
      [&](size_t, size_t, const Unit &Source) { Line.advance(Source.File); });
  for (auto [Unit, Analysis] : zip_equal(Units, Outcomes))
    Unit.Analysis = std::move(Analysis);
}

void ProjectAnalyser::addBranches(std::vector<AnalysedUnit> &Units) {
  std::map<std::pair<const AnalysedUnit *, std::vector<std::string>>, Unit *>
      Planned;
  std::vector<AnalysedUnit> Added;
  for (const auto &[Owner, Call] : findUnreadCalls(Units, Finder)) {
    if (Call->Flags.empty() || !(AllBranches || Call->IsDeviceSide))
      continue;
    Unit *&Variant = Planned[{Owner, Call->Flags}];
    if (!Variant) {
      Variant = &ForBranches.emplace_back(Owner->source());
      append_range(Variant->Arguments, Call->Flags);
      Variant->MustReach.clear();
      Added.push_back({{Variant, Owner->Job.Settings}});
    }
    if (const Location Stretch = {Call->Loc.File, Call->Begin,
                                  Call->End - Call->Begin};
        !is_contained(Variant->Branches, Stretch))
      Variant->Branches.push_back(Stretch);
  }
  if (Added.empty())
    return;
  analyse(Added, "Analysing other branches");
  // What such a unit could not read is then said to be unread.
  copy_if(Added, std::back_inserter(Units), [](const AnalysedUnit &Each) {
    return Each.Analysis.Result != nullptr;
  });
}

void ProjectAnalyser::recordFullRun(const AnalysedProject &Known) {
  std::vector<Task> Tasks = tasksOf(Known.Units);
  erase_if(Tasks,
           [](const Task &Each) { return !Each.Source->Branches.empty(); });
  Engine.recordFullRun(Tasks, Loaded.Database);
}

Expected<AnalysedProject> ProjectAnalyser::analyseSelection() {
  Expected<AnalysedProject> Known = select();
  if (!Known)
    return Known;
  analyse(Known->Units, "Analysing");
  if (Loaded.isWhole())
    recordFullRun(*Known);
  else
    Known->borrowSummaries();
  addBranches(Known->Units);
  return Known;
}

Error ProjectAnalyser::widen(AnalysedProject &Known) {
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
