#include "tool/explain/Messages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

/// The words, with one space around each.
static std::string wordsOf(StringRef Text) {
  std::string Words = " ";
  for (const char Byte : Text)
    if (isAlnum(Byte) || Words.back() != ' ')
      Words += isAlnum(Byte) ? toLower(Byte) : ' ';
  return Words.back() == ' ' ? Words : Words + ' ';
}

SmallVector<StringRef, 1> statusesSaying(StringRef Pasted) {
  static constexpr char Table[] = {
#include "tool/explain/messages.inc"
  };
  const std::string Given = wordsOf(Pasted);
  SmallVector<StringRef, 1> Found;
  size_t Longest = 0;
  for (const StringRef Line : split(StringRef(Table, sizeof Table), '\n')) {
    const auto [Name, Text] = Line.split('\t');
    // People leave out the advice that follows some texts.
    for (const StringRef Part :
         {Text, Text.split(" (run ").first, Text.split(" - ").first}) {
      const std::string Words = wordsOf(Part);
      if (Text.empty() || Words.size() < Longest ||
          !StringRef(Given).contains(Words))
        continue;
      if (std::exchange(Longest, Words.size()) < Longest)
        Found.clear();
      if (!is_contained(Found, Name))
        Found.push_back(Name);
    }
  }
  return Found;
}

} // namespace cudatidy
