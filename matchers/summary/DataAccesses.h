// Says what each part of a function does to the data in buffers.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_DATAACCESSES_H
#define CUDA_TIDY_MATCHERS_SUMMARY_DATAACCESSES_H

#include "matchers/summary/Operands.h"

namespace clang {
class CUDAKernelCallExpr;
} // namespace clang

namespace cudatidy {

using Accesses = llvm::SmallVector<Access, 0>;

class DataAccesses {
public:
  DataAccesses(FlowBuilder &Builder, const Body &Source, Operands &Values);

  Accesses ofLaunch(const clang::CUDAKernelCallExpr &Launch);
  /// For a library's call.
  Accesses ofCall(const clang::CallExpr &Call, const CallInfo &Info);
  Access use(const clang::Expr *Pointer, Space Side, bool IsWrite);

  struct HostAccesses {
    /// Where they are reported: the element, the callee or the `delete`.
    const clang::Expr *Place = nullptr;
    Accesses Made;
  };
  /// What the host reads, writes or releases by itself at E.
  HostAccesses ofHost(const clang::Expr *E);

private:
  Access about(Access::Action Kind, const clang::Expr *Pointer);
  OperandId pointerOf(const clang::Expr *Argument);
  bool mayBeShared(const clang::Expr *Pointer);

  FlowBuilder &Builder;
  ParsedUnit &U;
  const Body &Source;
  Operands &Values;
  /// The pointers that the function gives to a library or a kernel.
  llvm::SmallPtrSet<const clang::ValueDecl *, 16> Given;
};

/// Whether destroying an object of the type may wait for the device.
bool mayWaitInDestructor(clang::QualType Type);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_DATAACCESSES_H
