#include "matchers/resources/CurrentDevice.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Tells the calls that are sure to leave the current device as it is.
class DeviceKeepers {
public:
  explicit DeviceKeepers(ParsedUnit &U) : U(U) {}

  bool includes(const CFGElement &Element, unsigned Depth = 0);

private:
  bool includes(const FunctionDecl *Callee, unsigned Depth);

  ParsedUnit &U;
  llvm::DenseMap<const FunctionDecl *, bool> Known;
};

} // namespace

bool DeviceKeepers::includes(const CFGElement &Element, unsigned Depth) {
  if (const auto Destructor = Element.getAs<CFGImplicitDtor>())
    return includes(Destructor->getDestructorDecl(U.Context), Depth);
  const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
  const Stmt *S = Statement ? Statement->getStmt() : nullptr;
  return !isa_and_nonnull<CallExpr, CXXConstructExpr>(S) ||
         isa<CUDAKernelCallExpr>(S) ||
         includes(U.Callees.of(*cast<Expr>(S)).Callee, Depth);
}

bool DeviceKeepers::includes(const FunctionDecl *Callee, unsigned Depth) {
  constexpr unsigned DeepestCall = 8;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (!Callee || Depth == DeepestCall || (Method && Method->isVirtual()))
    return false;
  const CallInfo Info = U.Callees.of(*Callee);
  // A template of the standard library may run the project's code.
  if (Info.IsOpaque)
    return !Info.is(Trait::ChangesDevice) &&
           (Info.Status || Info.is(Trait::Prints) || Callee->isTrivial() ||
            !Callee->isTemplateInstantiation());
  if (Callee->isTrivial())
    return true;
  if (const auto [Entry, IsNew] = Known.try_emplace(Callee, false); !IsNew)
    return Entry->second;
  const std::optional<unsigned> Index = U.Bodies.indexOf(*Callee);
  const CFG *Graph = Index ? U.Bodies[*Index].cfg() : nullptr;
  // A block that ends the program does not bring its device back to the caller.
  const bool Keeps =
      Graph && llvm::all_of(*Graph, [&](const CFGBlock *Block) {
        return Block->hasNoReturnElement() ||
               llvm::all_of(*Block, [&](const CFGElement &Element) {
                 return includes(Element, Depth + 1);
               });
      });
  return Known[Callee] = Keeps;
}

Trace traceCurrentDevice(ParsedUnit &U, const Body &Source, Locals &Values) {
  const auto Selects = [&](const CallExpr *Call) {
    return Call && Call->getNumArgs() != 0 &&
           U.Callees.of(*Call).is(Trait::SelectsDevice);
  };
  if (llvm::none_of(Source.all<CallExpr>(), Selects))
    return {};
  Blocks &Graph = Values.blocks();
  DeviceKeepers Keepers(U);
  std::vector<TraceStep> Steps = {{{&Graph.graph().getEntry(), 0}, &Source}};
  for (const CFGBlock *Block : Graph.inOrder())
    for (const auto [Index, Element] : llvm::enumerate(*Block)) {
      const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
      const auto *Call =
          Statement ? dyn_cast<CallExpr>(Statement->getStmt()) : nullptr;
      TraceStep Next = {{Block, unsigned(Index)}, Call};
      if (Selects(Call))
        Next.Sets = {Value::Assigned, Call,
                     Values.valueOf(Call->getArg(0)).Number};
      else if (!Keepers.includes(Element))
        Next.Sets = Value();
      if (Call || Next.Sets)
        Steps.push_back(Next);
    }
  return {Graph, Steps, nullptr};
}

} // namespace cudatidy
