// A finding with its fix: all that a front end shows or applies.

#ifndef CUDA_TIDY_FIXITS_DIAGNOSTIC_H
#define CUDA_TIDY_FIXITS_DIAGNOSTIC_H

#include "matchers/base/Finding.h"
#include <optional>

namespace cudatidy {

/// Replaces Length bytes at Offset.
struct Edit {
  Symbol File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  /// Whether it only clears the last error beside a call of the runtime's, and
  /// so compiles wherever that call does.
  bool OnlyClears = false;

  auto operator<=>(const Edit &) const = default;
  void fields(auto &Visit) { Visit(File, Offset, Length, Text, OnlyClears); }
};

enum class Safety : uint8_t {
  /// Applied by --fix.
  Safe,
  /// Compiles, but may change what the program does. Needs --unsafe-fixes.
  Unsafe,
};

struct Fix {
  Safety Level = Safety::Safe;
  /// An imperative for a menu, such as "Check the call with CUDA_CHECK".
  std::string Title;
  /// What OnFailure: auto has the check do, and why. Empty if it had no say.
  Symbol Policy;
  /// Why it does not use the checker that .cuda-tidy names, if it does not.
  Symbol Remark;
  /// Sorted, disjoint, and no two at one offset. Fixes that need the same edit,
  /// such as an include, each hold an equal copy, to be applied once.
  std::vector<Edit> Edits;
  /// Where cuda_check.h must be written for the edits to compile, if it is not
  /// there yet, and its text.
  Symbol NewHeader;
  Symbol NewHeaderText;
  /// If not empty, what to do in place of Edits when no other fix is applied.
  std::vector<Edit> EditsAlone;

  /// For a front end where the user picks single fixes.
  Fix alone() const {
    Fix Single = *this;
    if (!EditsAlone.empty())
      Single.Edits = EditsAlone;
    return Single;
  }
  void fields(auto &Visit) {
    Visit(Level, Title, Policy, Remark, Edits, NewHeader, NewHeaderText,
          EditsAlone);
  }
};

struct Diagnostic : Finding {
  /// Where this is absent or unsafe for a check that has fixes, the last note
  /// says why.
  std::optional<Fix> Remedy;
  /// The units, as indices of diagnose()'s argument, that hold this place.
  std::vector<unsigned> Units;
  /// It is not to be reported, and has no fix.
  bool IsBelowLevel = false;

  /// Reason says why Made is unsafe or absent, unless it is empty.
  void offer(std::optional<Fix> Made, const std::string &Reason) {
    Remedy = std::move(Made);
    if (Reason.empty())
      return;
    Notes.push_back(
        {Loc, (Remedy ? "not fixed without --unsafe-fixes: " : "not fixed: ") +
                  Reason});
    if (Remedy)
      Remedy->Level = Safety::Unsafe;
  }
  void fields(auto &Visit) {
    Finding::fields(Visit);
    Visit(Remedy, Units, IsBelowLevel);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_DIAGNOSTIC_H
