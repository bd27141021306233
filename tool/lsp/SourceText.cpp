#include "tool/lsp/SourceText.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cudatidy {

SourceText::SourceText(std::string Text, bool IsBuffer)
    : Bytes(std::move(Text)) {
  constexpr StringLiteral Mark = "\xEF\xBB\xBF";
  LineStarts = {!IsBuffer && bytes().starts_with(Mark) ? Mark.size() : 0};
  for (size_t At = 0; At < Bytes.size(); ++At)
    if (Bytes[At] == '\n' || (Bytes[At] == '\r' && Bytes[At + 1] != '\n'))
      LineStarts.push_back(At + 1);
}

lsp::Position SourceText::positionOf(size_t Offset) const {
  const auto Line = std::prev(upper_bound(drop_begin(LineStarts), Offset));
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(json::fixUTF8(bytes().slice(*Line, Offset)), Units);
  return lsp::Position(Line - LineStarts.begin(), Units.size());
}

} // namespace cudatidy
