#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {

std::string validUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string printable(StringRef Text) {
  if (all_of(Text, isPrint))
    return Text.str();
  std::string Result;
  for (const UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const UTF8 *Start = Next;
    UTF32 Character = 0;
    if (convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                            strictConversion) != conversionOK) {
      Result += "<" + utohexstr(*Start) + ">";
      Next = Start + 1;
    } else if (isPrint(*Start) || sys::unicode::isPrintable(Character)) {
      Result.append(Start, Next);
    } else {
      const unsigned Width = Character > 0xFFFF ? 0 : 4;
      Result += "<U+" + utohexstr(Character, /*LowerCase=*/false, Width) + ">";
    }
  }
  return Result;
}

std::string percentEncode(StringRef Text, function_ref<bool(char)> IsPlain) {
  std::string Result;
  for (const char Byte : Text)
    if (IsPlain(Byte))
      Result += Byte;
    else
      Result += "%" + toHex(StringRef(&Byte, 1));
  return Result;
}

std::string shellWord(llvm::StringRef Text) {
  if (!Text.empty() && llvm::all_of(Text, [](char Byte) {
        return llvm::isAlnum(Byte) ||
               llvm::StringRef("+,-./:=_").contains(Byte);
      }))
    return Text.str();
  return "'" + llvm::join(llvm::split(printable(Text), '\''), "'\\''") + "'";
}

std::string displayPath(StringRef Path) {
  Path = relativeTo(currentFolder(), Path);
  // A line of a CI log that starts with "::" is a workflow command.
  return (Path.ltrim().starts_with(":") ? "./" : "") + printable(Path);
}

} // namespace cudatidy
