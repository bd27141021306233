// Applies fixes in memory, round after round, until none is left that compiles.

#ifndef CUDA_TIDY_TOOL_FIX_FIXROUNDS_H
#define CUDA_TIDY_TOOL_FIX_FIXROUNDS_H

#include "tool/apply/EditedFiles.h"
#include "tool/report/Baseline.h"
#include "tool/whole/ProjectAnalyser.h"

namespace cudatidy {

struct FixedProject {
  EditedFiles Files;
  /// The findings in the original files.
  std::vector<IdentifiedDiagnostic> Before;
  /// The project with Files in place, its texts, and the findings that remain.
  AnalysedProject Fixed;
  SourceTexts Texts;
  std::vector<IdentifiedDiagnostic> After;
};

class FixRounds {
public:
  /// Findings that Accepted lists are left alone.
  FixRounds(ProjectAnalyser &Analyser, SettingsFinder &Finder,
            const Baseline &Accepted, bool UnsafeFixes)
      : Analyser(Analyser), Finder(Finder), Accepted(Accepted),
        UnsafeFixes(UnsafeFixes) {}

  bool wantsFixed(const IdentifiedDiagnostic &Item) const;

  /// The last round is what a second run would do, and it changes nothing. A
  /// fix that is withheld leaves a note on its finding.
  llvm::Expected<FixedProject> run(const AnalysedProject &Original,
                                   FrozenFiles Frozen);

  /// Its Files and Before, for those who write nothing. They come from the
  /// cache if the project and its findings are as they were.
  llvm::Expected<FixedProject> preview(const AnalysedProject &Original);

private:
  std::string keyOf(const AnalysedProject &Original,
                    llvm::ArrayRef<IdentifiedDiagnostic> Found) const;

  using Findings = std::vector<IdentifiedDiagnostic *>;

  /// A launch's fix depends on which others are applied, so this makes the
  /// wanted fixes in Result.After again, for just that set.
  llvm::Error refit(FixedProject &Result);
  /// Returns the edits that it made in Result, and leaves in Result.After the
  /// findings that it started from.
  llvm::Expected<EditSet> playRound(FixedProject &Result,
                                    const FrozenFiles &Frozen);
  /// Readers, analysed again with Edits made on top of Result.
  std::vector<AnalysedUnit> tryEdits(FixedProject &Result, const EditSet &Edits,
                                     std::vector<AnalysedUnit> Readers);
  struct Bisection {
    /// The fixes with which the reader is known to compile.
    EditSet Sound;
    /// How many did not, by their title.
    llvm::StringMap<unsigned> Failures;
  };
  /// Withholds those of Suspects that break Reader when they are added to the
  /// sound ones, and adds the others to these.
  void bisect(FixedProject &Result, const AnalysedUnit &Reader,
              llvm::ArrayRef<IdentifiedDiagnostic *> Suspects,
              Bisection &SoFar);
  /// An include that breaks Reader takes all its fixes along, for one parse
  /// where bisect() would need two for each of them.
  void tryIncludes(FixedProject &Result, const AnalysedUnit &Reader,
                   Findings &Suspects);
  void withholdCulprits(FixedProject &Result, const AnalysedUnit &Reader,
                        const Findings &Applied);

  ProjectAnalyser &Analyser;
  SettingsFinder &Finder;
  const Baseline &Accepted;
  bool UnsafeFixes;
  /// How many parses have crashed or timed out.
  unsigned Unrepeatable = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_FIX_FIXROUNDS_H
