// Builds the graph of one use of a would-be wrapper.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_USEBUILDER_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_USEBUILDER_H

#include "matchers/summary/FlowBuilder.h"
#include "matchers/wrappers/MacroExpansion.h"
#include "matchers/wrappers/Wrapper.h"

namespace cudatidy {

/// The part that macros and functions share: nodes, and calls of functions
/// whose overload has to be picked without a syntax tree.
class UseBuilder {
public:
  /// The use is given a status of Lib or, if IsLaunch, none.
  UseBuilder(FlowBuilder &Builder, const Library &Lib, bool IsLaunch);

  struct Argument {
    Term Value;
    bool IsMessage = false;
  };

  bool isLaunch() const { return IsLaunch; }
  Term status() const { return Term::value(Graph.Parameters.front()); }
  bool isStatus(const Term &Value) const {
    return Value.Kind == Relation::Value && Graph.Slots[Value.Of].Success;
  }
  void emit(Node N);
  /// Calls the first of the functions that takes the arguments.
  Term call(llvm::ArrayRef<const clang::FunctionDecl *> Overloads,
            llvm::ArrayRef<Argument> Arguments);
  /// Makes the use `if (Value != Success) return false;`.
  void returnFalseUnless(Term Value, bool Success);
  /// Notes that the status meets a type: as a variable, a cast or a constant.
  void meet(clang::QualType Type);
  /// What a name such as "a::b" means where the wrapper may be used. Notes what
  /// such a place must offer.
  llvm::SmallVector<const clang::NamedDecl *, 2> resolve(llvm::StringRef Name);
  /// Notes a `return` in a macro.
  void addReturn(const Returned &Value);
  bool mayReadLastError(const clang::FunctionDecl &Function,
                        unsigned Depth = 0);
  /// Nothing if the use was rejected, or never looks at a status.
  std::optional<Wrapper> finish();
  /// For a use whose graph was made elsewhere.
  Wrapper finish(FunctionSummary Use);

  FlowBuilder &Builder;
  ParsedUnit &U;
  const Library &Lib;
  FlowGraph Graph;
  Wrapper Result;
  /// The nodes that the next one follows.
  llvm::SmallVector<NodeId, 4> Open = {0};
  bool IsRejected = false;

private:
  enum class Fit : uint8_t { No, Generic, Typed };
  Fit fitOf(const clang::FunctionDecl &Function, unsigned Index,
            unsigned Depth = 0);
  Fit fitOfTemplate(const clang::FunctionDecl &Pattern, unsigned Index,
                    unsigned Depth);
  bool takes(const clang::FunctionDecl &Function,
             llvm::ArrayRef<Argument> Arguments);

  bool IsLaunch;
  bool Looks = false;
  /// The calls of the project's functions, by node.
  std::vector<std::pair<NodeId, const clang::FunctionDecl *>> Calls;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_USEBUILDER_H
