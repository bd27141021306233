// Asks whether an argument of a call is wrong on every path to it, there or in
// the light of one chain of callers.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_ARGUMENTS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_ARGUMENTS_H

#include "matchers/base/Verdict.h"
#include "matchers/failure/FailureSolver.h"
#include "matchers/resources/ResourceSolver.h"

namespace cudatidy {

/// One path to a call.
struct ArgumentsOnPath {
  Values &Table;
  Memory &Known;
  /// The function whose terms these are in.
  FunctionId Function;
  /// The operands Of and With of the access that is asked about.
  ValueId Of;
  ValueId With;
};

/// What a check says of one path.
struct PathFault {
  enum Answer : uint8_t { Sound, Faulty, UpToCaller } Is = Sound;
  /// All paths must have the same fault.
  std::string Message;
  std::vector<Note> Notes;
  /// See Finding. It holds only if no caller is involved, and all paths agree.
  Symbol Replacement;
  std::optional<Severity> Level;

  /// For a path that has no fault by itself.
  static PathFault unlessGiven(const ArgumentsOnPath &Path) {
    return {Path.Table.hasInput(Path.Of) || Path.Table.hasInput(Path.With)
                ? UpToCaller
                : Sound};
  }
};

class ArgumentJudge {
public:
  ArgumentJudge(ResourceSolver &Resources, FailureSolver &Failures)
      : Resources(Resources), Failures(Failures) {}

  using Question = llvm::function_ref<PathFault(const ArgumentsOnPath &)>;
  /// Asked has operands of the node Call, or is null. A caller counts only if
  /// the call is unavoidable from there, or with AnyCaller: a condition may be
  /// meant for other callers. Through is the note for the caller's call.
  Verdict judge(NodeRef Call, const Access *Asked, Question Ask,
                llvm::StringRef Through, Finding &Found,
                bool AnyCaller = false);

private:
  struct Path {
    ResourceFacts Known;
    Doubt Doubted;
    bool HasFailed;
    bool operator<(const Path &Other) const {
      return std::tie(Known, Doubted, HasFailed) <
             std::tie(Other.Known, Other.Doubted, Other.HasFailed);
    }
  };
  /// All paths to a node, in terms of its function.
  using Context = std::pair<NodeRef, std::set<Path>>;

  Path pathOf(StateId Id, const Access *Asked);
  PathFault ask(Question Ask, NodeRef At, Path Each);
  Context contextAt(NodeRef Call, const Access *Asked);
  Context contextInCaller(const Context &Inside, NodeRef Call);
  bool isUnavoidable(NodeRef At);

  ResourceSolver &Resources;
  FailureSolver &Failures;
  llvm::DenseMap<FunctionId, llvm::BitVector> Unavoidable;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_ARGUMENTS_H
