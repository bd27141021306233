// Turns the plans of all units into one fix for each finding.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_FIXCHOOSER_H
#define CUDA_TIDY_FIXITS_CHOOSING_FIXCHOOSER_H

#include "fixits/choosing/HeaderCopies.h"

namespace cudatidy {

class FixChooser {
public:
  /// Plans holds those of findings and of dismissed candidates alike: an edit
  /// in a macro or a template reaches them all.
  FixChooser(ProjectFlow &Project, llvm::ArrayRef<Instance> Plans,
             Hazards::UsedWrappers Used, const DiagnoseOptions &Options);

  /// See Clears::Plans.
  void offerClear(NodeRef At, const FixPlan &Planned) {
    if (!Planned.Edits.empty() &&
        (!Options.MayEdit || Options.MayEdit(Planned.Edits.front().File)))
      AtHandlers[At] = &Planned;
  }

  /// Every finding, each with the instances that confirmed it.
  using Confirmed = std::pair<Diagnostic, std::vector<Instance>>;
  void attach(llvm::MutableArrayRef<Confirmed> Findings);

private:
  using Place = std::tuple<Symbol, unsigned, PlannedCheck::Position>;
  struct Outcome {
    std::optional<Fix> Remedy;
    std::string Reason;
  };

  static Place placeOf(const PlannedCheck &Check) {
    return {Check.Where.File, Check.Where.Begin, Check.How};
  }
  Hazards &hazards() {
    return Risks ? *Risks : Risks.emplace(Project, Used, AtHandlers);
  }
  const HeaderAccess &accessAt(const Place &At);
  std::optional<HeaderCopies::Use> headerUseAt(const Place &At);
  void choose(const Place &At);
  Fix write(const Place &At, const Choice &Chosen);
  void commit(const Place &At);
  const Outcome &outcomeAt(const PlannedCheck &Check);
  Outcome outcomeOf(const Finding &Found, llvm::ArrayRef<Instance> Instances);
  void allowForMendedChecker(llvm::ArrayRef<Instance> Instances, Outcome &Made);

  ProjectFlow &Project;
  Hazards::UsedWrappers Used;
  Clears::Plans AtHandlers;
  const DiagnoseOptions &Options;
  std::optional<Hazards> Risks;
  HeaderCopies Copies{Options};
  std::map<Place, std::vector<Instance>> Sharers;
  std::map<std::pair<Symbol, bool>, HeaderAccess> Headers;
  std::map<Place, Choice> Choices;
  std::set<Place> Committed;
  std::map<Place, Outcome> Outcomes;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_FIXCHOOSER_H
