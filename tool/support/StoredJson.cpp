#include "tool/support/StoredJson.h"

using namespace llvm;

namespace cudatidy {

static constexpr int MaxDepth = 100;

Expected<json::Value> parseStoredJson(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char Byte = Text[At];
    if (Byte == '"')
      IsInString = !IsInString;
    else if (IsInString)
      At += Byte == '\\';
    else if (Byte == ']' || Byte == '}')
      --Depth;
    else if ((Byte == '[' || Byte == '{') && ++Depth > MaxDepth)
      return createStringError("it is nested more than " + Twine(MaxDepth) +
                               " deep");
  }
  return json::parse(Text);
}

} // namespace cudatidy
