// Says what each part of a function does to values.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_ACCESSBUILDER_H
#define CUDA_TIDY_MATCHERS_SUMMARY_ACCESSBUILDER_H

#include "matchers/summary/DataAccesses.h"

namespace clang {
class CFGBlock;
class CXXCtorInitializer;
} // namespace clang

namespace cudatidy {

class AccessBuilder {
public:
  AccessBuilder(FlowBuilder &Builder, const Body &Source);

  Accesses ofDeclaration(const clang::VarDecl &Variable);
  Accesses ofInitializer(const clang::CXXCtorInitializer &Initializer);
  /// For what is no call or declaration. A constructor call gives what comes
  /// before it.
  Accesses ofStatement(const clang::Stmt *S);
  /// For a function that a graph may describe.
  Accesses ofCall(const clang::Expr *E, const CallInfo &Info);
  Accesses ofDestructor(const clang::VarDecl &Object,
                        const clang::FunctionDecl &Destructor);
  Accesses ofOpaqueCall(const clang::Expr *E, const CallInfo &Info);
  /// For the node that ends the function after Return.
  Accesses ofReturn(const clang::ReturnStmt &Return);
  /// For the edge to To, which is taken if `Subject How Number`.
  Accesses ofBranch(const clang::Expr *Subject, Relation How, int64_t Number,
                    const clang::CFGBlock &To);

  DataAccesses &data() { return Data; }
  void finish(FlowGraph &Graph) { Values.finish(Graph); }

private:
  Access store(const clang::Expr *Target, const clang::Expr *Value);
  void addEffect(const clang::CallExpr &Call, const CallInfo &Info,
                 const ArgumentEffect &Rule, Accesses &Found);
  OperandId queriedSizeFor(const clang::CallExpr &Call, const CallInfo &Info);
  const clang::VarDecl *constructedBy(const clang::Expr *E) const;

  bool complains(const clang::CFGBlock &Block);

  FlowBuilder &Builder;
  ParsedUnit &U;
  const Body &Source;
  Operands Values;
  DataAccesses Data{Builder, Source, Values};
  /// The latest size query for each family of functions.
  llvm::StringMap<const clang::CallExpr *> Queries;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_ACCESSBUILDER_H
