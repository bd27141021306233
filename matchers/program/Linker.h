// Does for graphs what a linker does for code: finds the definition behind each
// name, and keeps one of the copies that units have of a header's function.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_LINKER_H
#define CUDA_TIDY_MATCHERS_PROGRAM_LINKER_H

#include "matchers/summary/UnitFlow.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy {

using FunctionId = unsigned;

class Linker {
public:
  explicit Linker(llvm::ArrayRef<const UnitFlow *> Units);

  struct Copy {
    const Definition *Is;
    unsigned Unit;
  };
  /// By FunctionId, the first of the copies that have equal graphs and call the
  /// same functions.
  llvm::ArrayRef<Copy> functions() const { return Functions; }

  FunctionId idOf(unsigned Unit, unsigned Local) const {
    return Ids[FirstOfUnit[Unit] + Local];
  }
  /// Nothing for a virtual call or one through a pointer.
  std::optional<FunctionId> resolve(unsigned Unit, const Callee &Called) const;

private:
  std::optional<unsigned> findCopy(unsigned Unit, const Callee &Called) const;
  std::vector<unsigned> findTwins() const;

  llvm::ArrayRef<const UnitFlow *> Units;
  std::vector<Copy> Copies;
  std::vector<unsigned> FirstOfUnit;
  /// By the identity of their link name.
  llvm::DenseMap<const void *, llvm::SmallVector<unsigned, 1>> Exports;
  /// The choices among several exports of one name, by calling unit.
  mutable llvm::DenseMap<std::pair<const void *, unsigned>, unsigned> Nearest;
  /// By copy.
  std::vector<FunctionId> Ids;
  std::vector<Copy> Functions;
};

/// How near two paths are: the length of the start that they share.
size_t sharedPrefix(llvm::StringRef A, llvm::StringRef B);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_LINKER_H
