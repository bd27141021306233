// Turns a function's expressions into the operands of its graph.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_OPERANDS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_OPERANDS_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/ast/Pointers.h"
#include "matchers/summary/Graph.h"

namespace cudatidy {

class FlowBuilder;

class Operands {
public:
  Operands(FlowBuilder &Builder, const Body &Source);

  const Operand &operator[](OperandId Id) const { return All[Id]; }
  /// Whether a value of the type can be a handle, a pointer or a flag.
  static bool isFollowed(clang::QualType Type);

  // The caller must put what these return into an Access. Any mention of a
  // variable that ends in none lets the variable escape.

  OperandId valueOf(const clang::Expr *E);
  OperandId addressOf(const clang::Expr *E);
  /// The one or the other, for a parameter, variable or result of that type.
  OperandId bind(clang::QualType Type, const clang::Expr *E);
  /// As valueOf(), and it tells the type of the elements.
  OperandId typedValueOf(const clang::Expr *Pointer);
  OperandId conditionOf(const clang::Expr *E);
  OperandId compare(OperandId Value, Relation How, int64_t Number);
  /// As valueOf(), and it follows arithmetic. For an index or a size.
  OperandId indexOf(const clang::Expr *E);
  OperandId number(int64_t Value);
  OperandId apply(llvm::StringRef Operator, OperandId Left, OperandId Right);
  OperandId buffer(const Storage &Made, const clang::Expr *At);
  OperandId globalOf(const clang::VarDecl &Variable);
  /// Empty unless the argument is a variable, a part of one or a call.
  Symbol textOf(const clang::Expr *Argument) const;

  OperandId localOf(const clang::VarDecl &Variable);
  OperandId temporaryOf(const clang::Stmt *S);
  OperandId unset(const clang::VarDecl &Variable);
  OperandId memberOfThis(const clang::FieldDecl &Field);
  OperandId load(OperandId Address, clang::QualType Type);
  /// Whether the call only picks an element of a container or a smart pointer.
  bool isAccessor(const clang::Expr *Call);
  /// Whether the condition is Access::Free.
  bool isFree(const clang::Expr *Condition);
  /// Whether S is in an instantiation, under a condition that is decided at run
  /// time. That may pick the branch which suits the template's arguments.
  bool mayBeForOtherTypes(const clang::Stmt *S) const;

  /// Takes out of Graph's accesses what nothing needs, and gives it the rest of
  /// the operands.
  void finish(FlowGraph &Graph);

private:
  OperandId add(Operand New);
  OperandId share(Operand New);
  OperandId translateValue(const clang::Expr *E);
  OperandId translateAddress(const clang::Expr *E);
  OperandId translateCast(const clang::CastExpr &Cast);
  OperandId translateName(const clang::DeclRefExpr &Name);
  OperandId translateAccessor(const clang::Expr *Call);
  OperandId inside(const clang::Expr *Pointer);
  OperandId fieldOf(OperandId Object, const clang::FieldDecl &Field);
  OperandId typed(OperandId Pointer, const clang::Expr *Written,
                  unsigned Levels);
  bool isAllocatedAsOther(const clang::Expr *Pointer,
                          const ElementType &Element);
  bool isInspected(const clang::Expr *Name) const;
  llvm::BitVector findEscapes();

  FlowBuilder &Builder;
  ParsedUnit &U;
  const Body &Source;
  std::vector<Operand> All = {{}};
  std::map<std::tuple<Operand::Sort, Relation, OperandId, OperandId, int64_t,
                      const void *>,
           OperandId>
      Shared;
  /// By variable or by statement.
  llvm::DenseMap<const void *, OperandId> Locals;
  /// The mentions of variables that have become operands, and those of them
  /// that are in a condition.
  std::vector<const clang::Expr *> Followed;
  llvm::DenseSet<const clang::Expr *> Tested;
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallVector<const clang::DeclRefExpr *, 2>>
      Mentions;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_OPERANDS_H
