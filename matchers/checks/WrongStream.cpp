// cuda-wrong-stream: work on a tensor's data that bypasses the stream on which
// PyTorch orders its own.

#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/resources/Buffers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

static void findDefaultStreams(Finder &F) {
  for (const auto &[E, N] : F.accessNodes())
    if (const Access *Queue = N->find(Access::Enqueue);
        Queue && Queue->Of != NoOperand && N->find(Access::Use))
      F.report({.Culprit = E, .Subject = N->Name, .Judged = E});
}

/// Whether the function waits for the whole device before the node, which
/// orders it after any stream.
static bool isFenced(const Program &Whole, NodeRef At) {
  return walk<NodeId>(
             At.Id,
             [&](NodeId Id, auto &Way) {
               if (Whole.node({At.Function, Id})
                       .is(Trait::WaitsForDevice | Trait::WaitsForArgument) &&
                   Id < At.Id)
                 Way.stop();
               Way.follow(Whole.before({At.Function, Id}));
             })
      .wasStopped();
}

static Verdict judgeStream(ProjectFlow &Project, NodeRef At, Finding &Found) {
  const Node &Work = Project.program().node(At);
  if (isFenced(Project.program(), At))
    return Verdict::Dismissed;
  return anyConfirmed(Work.Accesses, [&](const Access &Use) {
    if (Use.Kind != Access::Use || Use.Side != Space::Device ||
        Use.Of == NoOperand)
      return Verdict::Dismissed;
    const auto Ask = [&](const ArgumentsOnPath &Path) -> PathFault {
      const Allocation Given = allocationOf(Path.Table, Path.Of);
      const bool IsTensor = Given.In == Space::Tensor;
      const bool IsDefault = isDefaultStream(Path.Table, Path.With);
      if (IsTensor && IsDefault)
        return {PathFault::Faulty,
                llvm::formatv(
                    "'{0}' works on a tensor's data on the default stream, so "
                    "it races with PyTorch's work whenever another stream is "
                    "current; put it on at::cuda::getCurrentCUDAStream()",
                    Found.Subject),
                {{Given.Loc, "the data is taken from a tensor here"}}};
      const bool IsOpen = (IsTensor || Given.isUpToCaller(Path.Table)) &&
                          (IsDefault || Path.Table.hasInput(Path.With));
      return {IsOpen ? PathFault::UpToCaller : PathFault::Sound};
    };
    const Access Both = {.Of = Use.Of, .With = Work.find(Access::Enqueue)->Of};
    return Project.arguments().judge(At, &Both, Ask,
                                     "it gets there through this call", Found,
                                     /*AnyCaller=*/true);
  });
}

static Judge judgeStreams(ProjectFlow &Project) {
  const Program &Whole = Project.program();
  llvm::BitVector NearTensors(Whole.size());
  for (FunctionId Id = 0; Id != Whole.size(); ++Id)
    NearTensors[Id] =
        llvm::any_of(Whole.graph(Id).Operands, [](const Operand &Each) {
          return Each.In == Space::Tensor;
        });
  // A helper may return the data.
  for (const FunctionId Id : llvm::to_vector(NearTensors.set_bits()))
    for (const NodeRef Call : Whole.callers(Id))
      NearTensors.set(Call.Function);
  Whole.addCallees(NearTensors);
  return [&Project, NearTensors](FindingKind, NodeRef At, Finding &Found) {
    return NearTensors.test(At.Function) ? judgeStream(Project, At, Found)
                                         : Verdict::Dismissed;
  };
}

const CheckDefinition WrongStreamCheck = {
    .Name = "cuda-wrong-stream",
    .Summary = "Work on a PyTorch tensor's data goes to the default stream, "
               "and not to the current one.",
    .Level = Severity::Warning,
    .Find = findDefaultStreams,
    .MakeJudge = judgeStreams};

} // namespace cudatidy
