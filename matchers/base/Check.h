// The names of the checks, which every front end reads.

#ifndef CUDA_TIDY_MATCHERS_BASE_CHECK_H
#define CUDA_TIDY_MATCHERS_BASE_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>

namespace cudatidy {

enum class Check : uint8_t {
#define CHECK(Id) Id,
#include "matchers/Checks.def"
};

inline constexpr Check EveryCheck[] = {
#define CHECK(Id) Check::Id,
#include "matchers/Checks.def"
};

/// What the manual calls a finding's level.
enum class Severity : uint8_t {
  /// Hygiene: little or nothing is lost.
  Note,
  /// A failure would be lost.
  Warning,
  /// The code is wrong as it stands.
  Error,
};

inline constexpr llvm::StringRef SeverityNames[] = {"note", "warning", "error"};

inline llvm::StringRef nameOf(Severity Level) {
  return SeverityNames[size_t(Level)];
}

struct CheckInfo {
  Check Id;
  /// The public name. Its page is docs/checks/NAME.md.
  llvm::StringRef Name;
  /// One sentence on what it reports.
  llvm::StringRef Summary;
  /// The level of most of its findings.
  Severity Level;
  /// Whether it judges kernels by running them.
  bool IsOfKernels;
};

/// Every check, in the order of the enumeration.
llvm::ArrayRef<CheckInfo> allChecks();
const CheckInfo &checkInfo(Check Id);
std::optional<Check> checkNamed(llvm::StringRef Name);

class CheckSet {
public:
  static CheckSet all() {
    CheckSet Every;
    Every.Members.fill(true);
    return Every;
  }
  bool contains(Check Id) const { return Members[size_t(Id)]; }
  void insert(Check Id) { Members[size_t(Id)] = true; }
  void erase(Check Id) { Members[size_t(Id)] = false; }

  bool empty() const { return !llvm::is_contained(Members, true); }
  void unite(const CheckSet &Other) {
    for (const Check Id : EveryCheck)
      if (Other.contains(Id))
        insert(Id);
  }
  void intersect(const CheckSet &Other) {
    for (const Check Id : EveryCheck)
      if (!Other.contains(Id))
        erase(Id);
  }

  void fields(auto &Visit) { std::apply(Visit, Members); }

private:
  std::array<bool, std::size(EveryCheck)> Members = {};
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_CHECK_H
