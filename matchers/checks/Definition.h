// What a check consists of. Its finder looks at one function of one unit, and
// proposes candidates. If it has a judge, that sees the whole project and
// confirms or dismisses each of them. A check of kernels has a watcher instead.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_DEFINITION_H
#define CUDA_TIDY_MATCHERS_CHECKS_DEFINITION_H

#include "matchers/base/Verdict.h"
#include "matchers/checks/Candidate.h"
#include "matchers/program/Program.h"
#include "llvm/ADT/FunctionExtras.h"

namespace cudatidy {

struct Finder;
class ProjectFlow;
namespace kernel {
class LinkedCode;
class Watcher;
struct KernelLaunch;
} // namespace kernel

/// May add the finding's message and notes, and change its level.
using Judge = llvm::unique_function<Verdict(FindingKind, NodeRef, Finding &)>;

struct CheckDefinition {
  /// See CheckInfo for all three.
  llvm::StringRef Name;
  llvm::StringRef Summary;
  Severity Level;
  void (*Find)(Finder &) = nullptr;
  Judge (*MakeJudge)(ProjectFlow &) = nullptr;
  /// Whether the judge asks what a library call's arguments hold. That is then
  /// worked out beforehand, which is quicker.
  bool AsksForArguments = false;
  /// A check whose fixes borrow this one's. While that is on, this one's
  /// candidates are planned even if they are not to be reported.
  std::optional<Check> Serves;
  /// What else, in a function that has compile errors, must have none for a
  /// candidate to stand.
  enum class Reach : uint8_t { Function, Rest, NextOperation };
  Reach RestsOn = Reach::Function;
  std::unique_ptr<kernel::Watcher> (*Watch)(
      const kernel::LinkedCode &, const kernel::KernelLaunch &) = nullptr;
};

#define CHECK(Id) extern const CheckDefinition Id##Check;
#include "matchers/Checks.def"

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_DEFINITION_H
