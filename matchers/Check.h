// The registry of checks, which every front end reads.

#ifndef CUDA_TIDY_MATCHERS_CHECK_H
#define CUDA_TIDY_MATCHERS_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace cudatidy {

enum class Check : uint8_t {
  UncheckedCall,
  UnreadStatus,
  UncheckedLaunch,
  SwitchDefault,
  StatusMismatch,
  FaultyCheck,
  StaleError,
  FatalCheck,
  ForbiddenCall,
  HandleLifetime,
  LibraryArgument,
};

struct CheckInfo {
  Check Id;
  /// The public name. Its page is docs/checks/NAME.md.
  llvm::StringRef Name;
  /// One sentence on what it reports.
  llvm::StringRef Summary;
};

/// Every check, in the order of the enumeration.
llvm::ArrayRef<CheckInfo> allChecks();
const CheckInfo &checkInfo(Check Id);
std::optional<Check> checkNamed(llvm::StringRef Name);

struct CheckSet {
  uint32_t Bits = 0;

  static CheckSet all() { return {(1U << allChecks().size()) - 1}; }
  bool contains(Check Id) const { return (Bits & bit(Id)) != 0; }
  void insert(Check Id) { Bits |= bit(Id); }
  void erase(Check Id) { Bits &= ~bit(Id); }
  static uint32_t bit(Check Id) { return 1U << static_cast<unsigned>(Id); }

  void fields(auto &Visit) { Visit(Bits); }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECK_H
