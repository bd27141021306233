// What a check reports: plain data that outlives the syntax tree.

#ifndef CUDA_TIDY_MATCHERS_BASE_FINDING_H
#define CUDA_TIDY_MATCHERS_BASE_FINDING_H

#include "matchers/base/Check.h"
#include "matchers/base/Symbol.h"
#include <string>
#include <tuple>
#include <vector>

namespace cudatidy {

/// A stretch of a source file, as the user wrote it.
struct Location {
  /// Absolute, with symbolic links resolved.
  Symbol File;
  /// In bytes from the start of the file, a byte-order mark included.
  unsigned Offset = 0;
  /// In bytes: the name or macro that stands there. Within one line.
  unsigned Length = 0;
  /// From 1.
  unsigned Line = 0;
  /// From 1, in bytes.
  unsigned Column = 0;

  bool isValid() const { return !File.empty(); }
  auto operator<=>(const Location &) const = default;
  void fields(auto &Visit) { Visit(File, Offset, Length, Line, Column); }
};

struct Note {
  Location Loc;
  std::string Message;
  /// Whether it is a step of the path that shows the fault, and on which side
  /// of the finding. Steps are in the order in which they run.
  enum Role : uint8_t { Remark, StepBefore, StepAfter } Is = Remark;

  void fields(auto &Visit) { Visit(Loc, Message, Is); }
};

inline void markAll(std::vector<Note> &Notes, Note::Role As) {
  for (Note &Each : Notes)
    Each.Is = As;
}

/// Which of its check's faults a finding is. A check that knows several has an
/// enumeration of them.
class FindingKind {
public:
  FindingKind() = default;
  template <class Enum>
    requires std::is_enum_v<Enum>
  FindingKind(Enum Kind) : Value(static_cast<uint8_t>(Kind)) {}

  template <class Enum> Enum as() const { return static_cast<Enum>(Value); }
  auto operator<=>(const FindingKind &) const = default;
  void fields(auto &Visit) { Visit(Value); }

private:
  uint8_t Value = 0;
};

/// What tells the findings of one run apart: the file, the offset, the check,
/// the kind and the argument.
using FindingPlace = std::tuple<Symbol, unsigned, Check, FindingKind, unsigned>;

struct Finding {
  Check Id = Check::UncheckedCall;
  Location Loc;
  std::string Message;
  std::vector<Note> Notes;
  /// The qualified name of the enclosing function, without template arguments.
  /// With Subject it identifies a finding whose line has moved.
  std::string Function;
  /// What the finding is about, such as the name of the call or the kernel.
  std::string Subject;
  FindingKind Kind;
  /// Where a call can have one kind of fault several times, which argument has
  /// it.
  unsigned Argument = 0;
  Severity Level = Severity::Warning;
  /// If it is valid, one edit there mends all findings of this check and kind
  /// that name it.
  Location Cause;

  // From a judge to the fix. These are not stored.
  /// The function or enumerator that is right, if the fix depends on that.
  Symbol Replacement;
  std::string WhyNoFix;

  FindingPlace place() const {
    return {Loc.File, Loc.Offset, Id, Kind, Argument};
  }
  void fields(auto &Visit) {
    Visit(Id, Loc, Message, Notes, Function, Subject, Kind, Argument, Level,
          Cause);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_FINDING_H
