// Applies fixes in memory, round after round, until none is left that compiles.

#ifndef CUDA_TIDY_TOOL_CLI_FIXPLANNER_H
#define CUDA_TIDY_TOOL_CLI_FIXPLANNER_H

#include "tool/apply/Draft.h"
#include "tool/cli/Surveyor.h"
#include "tool/report/Baseline.h"

namespace cudatidy {

struct FixPlan {
  Draft Files;
  /// The findings in the original files.
  std::vector<IdentifiedDiagnostic> Before;
  /// The project with Files in place, its texts, and the findings that remain.
  Survey Fixed;
  SourceTexts Texts;
  std::vector<IdentifiedDiagnostic> After;
};

class FixPlanner {
public:
  /// Findings that Accepted lists are left alone.
  FixPlanner(Surveyor &Analyser, SettingsFinder &Finder,
             const Baseline &Accepted, bool UnsafeFixes)
      : Analyser(Analyser), Finder(Finder), Accepted(Accepted),
        UnsafeFixes(UnsafeFixes) {}

  bool wantsFixed(const IdentifiedDiagnostic &Item) const;

  /// The last round is what a second run would do, and it changes nothing. A
  /// fix that is withheld leaves a note on its finding.
  llvm::Expected<FixPlan> plan(const Survey &Original, FrozenFiles Frozen);

private:
  using Findings = std::vector<IdentifiedDiagnostic *>;

  /// A launch's fix depends on which others are applied, so this makes the
  /// wanted fixes in Plan.After again, for just that set.
  llvm::Error refit(FixPlan &Plan);
  /// Returns the edits that it made in Plan, and leaves in Plan.After the
  /// findings that it started from.
  llvm::Expected<EditSet> playRound(FixPlan &Plan, const FrozenFiles &Frozen);
  /// Readers, analysed again with Edits made on top of Plan.
  std::vector<SurveyedUnit> tryEdits(FixPlan &Plan, const EditSet &Edits,
                                     std::vector<SurveyedUnit> Readers);
  struct Bisection {
    /// The fixes with which the reader is known to compile.
    EditSet Sound;
    /// How many did not, by their title.
    llvm::StringMap<unsigned> Failures;
  };
  /// Withholds those of Suspects that break Reader when they are added to the
  /// sound ones, and adds the others to these.
  void bisect(FixPlan &Plan, const SurveyedUnit &Reader,
              llvm::ArrayRef<IdentifiedDiagnostic *> Suspects,
              Bisection &SoFar);
  /// An include that breaks Reader takes all its fixes along, for one parse
  /// where bisect() would need two for each of them.
  void tryIncludes(FixPlan &Plan, const SurveyedUnit &Reader,
                   Findings &Suspects);
  void withholdCulprits(FixPlan &Plan, const SurveyedUnit &Reader,
                        const Findings &Applied);

  Surveyor &Analyser;
  SettingsFinder &Finder;
  const Baseline &Accepted;
  bool UnsafeFixes;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_FIXPLANNER_H
