// Turns a function's expressions into the terms and slots of its graph.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_TERMS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_TERMS_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/summary/Graph.h"
#include "llvm/ADT/FoldingSet.h"
#include <map>

namespace cudatidy {

/// The slot for a status of one library.
SlotInfo slotFor(const Library &Status, const StatusTypes &Libraries);

/// `Subject How Number`.
struct Comparison {
  const clang::Expr *Subject = nullptr;
  Relation How = Relation::Unknown;
  int64_t Number = 0;
};
/// Nothing unless Binary compares something with a constant.
std::optional<Comparison> comparisonOf(const clang::BinaryOperator &Binary,
                                       const clang::ASTContext &Context);

class Terms {
public:
  Terms(ParsedUnit &U, const clang::FunctionDecl &Function, FlowGraph &Graph)
      : U(U), Function(Function), Graph(Graph) {}

  /// NoSlot if the variable or lvalue is not followed.
  Slot slotOf(const clang::VarDecl &Variable);
  Slot slotOf(const clang::Expr *LValue);
  /// Holds the value of a call, a conditional or a logical operator.
  Slot temporaryOf(const clang::Expr *E);
  /// Whether S takes the code from a status that is a struct.
  bool selectsCode(const clang::Stmt *S);
  /// Stands for all the lvalues that are not followed.
  Slot elsewhere();

  /// The caller must put the term into a node, since from now on that node
  /// counts as the reader of the slot in it.
  Term read(const clang::Expr *E);
  /// Whether a term that read() returned came from E.
  bool wasRead(const clang::Expr *E) const { return Read.contains(E); }

private:
  bool isFollowed(clang::QualType Type);
  SlotInfo describe(const Library *Status, bool Escapes) const;
  Term readSlot(const clang::Expr *E, Slot From);
  Term readCast(const clang::CastExpr &Cast);
  Term readBinary(const clang::BinaryOperator &Binary);

  ParsedUnit &U;
  const clang::FunctionDecl &Function;
  FlowGraph &Graph;
  /// By variable or by expression.
  llvm::DenseMap<const void *, Slot> Slots;
  std::map<Fingerprint, Slot> Paths;
  Slot Elsewhere = NoSlot;
  llvm::DenseSet<const clang::Expr *> Read;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_TERMS_H
