// Follows one value through a function, and keeps what holds on every path.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_TRACE_H
#define CUDA_TIDY_MATCHERS_RESOURCES_TRACE_H

#include "matchers/resources/Blocks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy {

struct Value {
  enum State : uint8_t {
    /// Also where the paths disagree.
    Unknown,
    /// Declared without an initialiser.
    Unset,
    Assigned,
    /// A library has stored something in it other than a new handle.
    Filled,
    Created,
    Released,
  };

  State Is = Unknown;
  /// What was assigned, or the call that did the rest.
  const clang::Expr *Origin = nullptr;
  /// What was assigned, if that is a constant.
  std::optional<int64_t> Number;
  /// Whether other paths have another origin.
  bool HasRivals = false;
  /// A test that has shown that it is not zero.
  const clang::Expr *NotZeroBy = nullptr;

  bool operator==(const Value &) const = default;
};

/// A place that changes the value or where someone wants to know it.
struct TraceStep {
  Position At;
  /// By which the value before the step is asked for.
  const void *Key;
  std::optional<Value> Sets;
  /// The program looks at the value, and may keep a null from what follows.
  bool Inspects = false;
};

using BlockSet = llvm::DenseSet<const clang::CFGBlock *>;

/// The blocks from whose start a path leads to one of Targets without passing
/// through one of Barriers. Nothing if the budget is spent.
std::optional<BlockSet> blocksLeadingTo(Blocks &Graph, const BlockSet &Targets,
                                        const BlockSet &Barriers);

/// Visits only the blocks between the first step and the others.
class Trace {
public:
  /// Knows nothing.
  Trace() = default;
  /// The first step begins the value's life. Variable, if not null, is what
  /// conditions call it.
  Trace(Blocks &Graph, llvm::ArrayRef<TraceStep> All,
        const clang::VarDecl *Variable);

  Value before(const void *Key) const { return Before.lookup(Key); }
  Value atEndOf(const clang::CFGBlock &Block) const {
    return AtEnd.lookup(&Block);
  }

  /// The steps of each block that has any, in the order in which they run.
  const auto &steps() const { return Steps; }

private:
  Value pass(const clang::CFGBlock &Block, Value Now);

  llvm::MapVector<const clang::CFGBlock *, llvm::SmallVector<TraceStep, 1>>
      Steps;
  llvm::DenseMap<const void *, Value> Before;
  llvm::DenseMap<const clang::CFGBlock *, Value> AtEnd;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_TRACE_H
