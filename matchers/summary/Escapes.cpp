// The part of Operands that asks what else a function does with its variables.

#include "matchers/base/Walk.h"
#include "matchers/summary/Operands.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// Whether the mention helps to work out a truth, other than that of a status.
bool Operands::isInspected(const Expr *Name) const {
  const Stmt *Part = Name;
  for (; isa_and_nonnull<Expr>(Part); Part = Source.parent(Part)) {
    const auto *E = cast<Expr>(Part);
    if (isa<CallExpr>(E) &&
        (isa<CUDAKernelCallExpr>(E) || U.Callees.of(*E).Status))
      return false;
    if (!E->getType().isNull() && E->getType()->isBooleanType() && E != Name)
      return true;
    const Stmt *Whole = Source.parent(E);
    if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Whole);
        Choice && Choice->getCond() == E)
      return true;
    if (isa_and_nonnull<IfStmt, SwitchStmt, WhileStmt, ForStmt, DoStmt>(Whole))
      return !Source.isStatement(E);
  }
  return false;
}

/// Whether the mention cannot be used to change its variable.
static bool onlyReads(const Body &Source, const Expr *Name) {
  const Expr *Outer = Source.wrapped(Name);
  return !Outer->isGLValue() || Outer->getType().isConstQualified() ||
         Source.useOf(Name) != ValueUse::Used;
}

bool Operands::isFree(const Expr *Condition) {
  const auto Visit = [&](const Stmt *S, auto &Way) {
    const auto *E = cast<Expr>(S);
    if (constantOf(E, U.Context) || isa<FloatingLiteral>(E))
      return;
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      const auto *Parameter = dyn_cast<ParmVarDecl>(Name->getDecl());
      const auto &Uses = Mentions[Parameter];
      if (!Parameter || !Parameter->getType()->isScalarType() ||
          Name->refersToEnclosingVariableOrCapture() ||
          llvm::any_of(Uses, [&](const Expr *Use) {
            return !onlyReads(Source, Use) || (Use != Name && isInspected(Use));
          }))
        Way.stop();
      return;
    }
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    if (Unary ? Unary->getOpcode() == UO_Deref
              : !isa<ParenExpr, CastExpr, BinaryOperator>(E))
      Way.stop();
    else
      Way.follow(E->children());
  };
  return !walk<const Stmt *>(static_cast<const Stmt *>(Condition), Visit)
              .wasStopped();
}

/// Marks the variables that have mentions which were not followed. Returns
/// those that the program looks at in such a way, and so may keep a null from
/// its uses.
llvm::BitVector Operands::findEscapes() {
  llvm::BitVector Inspected(All.size());
  const llvm::DenseSet<const Expr *> Seen(llvm::from_range, Followed);
  for (const auto &[Variable, Names] : Mentions) {
    const OperandId Id = Locals.lookup(Variable);
    if (Id == NoOperand)
      continue;
    for (const Expr *Name : Names) {
      if ((Variable->getType()->isPointerType() || !All[Id].Name.empty()) &&
          !Tested.contains(Name) && isInspected(Name))
        Inspected.set(Id);
      const auto *User = dyn_cast_or_null<Expr>(Source.user(Name));
      if (Seen.contains(Name) || Source.useOf(Name) != ValueUse::Used ||
          (User && Source.configuresLaunch(User)))
        continue;
      All[Id].IsCopied = true;
      All[Id].IsInMemory |=
          !Variable->getType()->isReferenceType() && !onlyReads(Source, Name);
    }
  }
  return Inspected;
}

static void forEachAccess(FlowGraph &Graph,
                          llvm::function_ref<void(Access &)> Visit) {
  for (Node &N : Graph.Nodes)
    llvm::for_each(N.Accesses, Visit);
}

/// The pointer, whatever its type and offset.
static OperandId bareOf(ArrayRef<Operand> All, OperandId Id) {
  while (All[Id].Kind == Operand::Typed || All[Id].Kind == Operand::Inside)
    Id = All[Id].First;
  return Id;
}

/// The operands of the accesses that do more than set a variable, and what is
/// stored in the variables among them.
static llvm::BitVector findNeeded(FlowGraph &Graph, ArrayRef<Operand> All) {
  llvm::BitVector Needed(All.size());
  std::vector<llvm::SmallVector<OperandId, 1>> Stored(All.size());
  Needed.set(NoOperand);
  forEachAccess(Graph, [&](const Access &Each) {
    const Operand &Target = All[Each.Of];
    // A handle that is never used again may leak.
    if (Each.writes() && !Each.does(Effect::Creates) &&
        Target.Kind == Operand::Local && Target.Name.empty())
      return Stored[Each.Of].push_back(Each.With);
    Needed.set(Each.Of);
    Needed.set(Each.With);
  });
  spread(Needed, [&](OperandId Id, auto &Way) {
    Way.follow(std::array{All[Id].First, All[Id].Second});
    Way.follow(Stored[Id]);
  });
  return Needed;
}

void Operands::finish(FlowGraph &Graph) {
  const llvm::BitVector Inspected = findEscapes();
  // An address that is kept anywhere may be written through unseen.
  forEachAccess(Graph, [&](const Access &Each) {
    if (Operand &Kept = All[bareOf(All, Each.With)];
        Each.Kind == Access::Store && Kept.Kind == Operand::Local)
      Kept.IsInMemory = true;
  });
  forEachAccess(Graph, [&](Access &Each) {
    const Operand &Value = All[bareOf(All, Each.With)];
    const bool IsEmpty = Value.Kind == Operand::Unset ||
                         (Value.Kind == Operand::Number && Value.Value == 0);
    const bool MayBeFilledUnseen = All[Each.Of].IsInMemory && Each.IsHandle;
    if (Each.Kind == Access::Store && IsEmpty &&
        (Inspected.test(Each.Of) || MayBeFilledUnseen))
      Each.With = NoOperand;
  });

  const llvm::BitVector Needed = findNeeded(Graph, All);
  for (Node &N : Graph.Nodes)
    llvm::erase_if(N.Accesses, [&](const Access &Each) {
      if (Needed.test(Each.Of))
        return false;
      if (const Operand &Lost = All[bareOf(All, Each.With)];
          Lost.Kind == Operand::Load)
        All[Lost.First].IsCopied = true;
      return true;
    });

  std::vector<OperandId> NewIds(All.size());
  for (const OperandId Id : Needed.set_bits()) {
    NewIds[Id] = Graph.Operands.size();
    Operand &Kept = Graph.Operands.emplace_back(All[Id]);
    assert(Id == NoOperand || (Kept.First < Id && Kept.Second < Id));
    Kept.First = NewIds[Kept.First];
    Kept.Second = NewIds[Kept.Second];
  }
  forEachAccess(Graph, [&](Access &Each) {
    Each.Of = NewIds[Each.Of];
    Each.With = NewIds[Each.With];
  });
}

} // namespace cudatidy
