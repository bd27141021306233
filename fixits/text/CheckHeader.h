// cuda_check.h, the header of checking macros that fixes add to a project. A
// copy holds only the parts that were needed, and grows by insertions.

#ifndef CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H
#define CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H

#include "fixits/Diagnostic.h"
#include <set>

namespace cudatidy {

/// What fixes use of the header.
struct HeaderNeeds {
  /// Values of HeaderEntry::MacroPrefix.
  std::set<Symbol> Libraries;
  /// Those of them that must also compile for HIP.
  std::set<Symbol> Ported;
  bool OnDevice = false;

  /// Every library, for CUDA.
  static HeaderNeeds all();
  void merge(const HeaderNeeds &Other);
  auto operator<=>(const HeaderNeeds &) const = default;
};

std::string checkHeaderText(const HeaderNeeds &Needs);

/// What a copy of any version, which has Text, lacks of Needs. Nothing if it
/// lacks something and has lost the lines that mark the places for it.
std::optional<std::vector<Edit>>
growCheckHeader(Symbol Path, llvm::StringRef Text, const HeaderNeeds &Needs);

/// Whether Text is a copy of the header, of any version, and not a file of the
/// user's that has the same name.
bool isCheckHeader(llvm::StringRef Text);

/// The names that the header can define unless a project opts out of them.
const std::vector<std::string> &shortNames();

/// The other header that users get, cuda_guards.h.
llvm::StringRef guardsHeaderText();

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H
