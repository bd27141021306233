#include "tool/report/SourceTexts.h"
#include "tool/support/Escape.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {

SourceTexts::Source &SourceTexts::load(Symbol File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew)
    if (const auto Buffer = MemoryBuffer::getFile(File.str()))
      Entry->second.Text = (*Buffer)->getBuffer();
  return Entry->second;
}

static std::vector<unsigned> findLineStarts(StringRef Text) {
  std::vector<unsigned> Starts(1, Text.starts_with(ByteOrderMark) ? 3 : 0);
  for (size_t End = Text.find_first_of("\r\n"); End != StringRef::npos;
       End = Text.find_first_of("\r\n", Starts.back()))
    Starts.push_back(End + (Text.substr(End).starts_with("\r\n") ? 2 : 1));
  return Starts;
}

static unsigned utf16Length(StringRef Text) {
  SmallVector<UTF16, 128> Units;
  convertUTF8ToUTF16String(validUTF8(Text), Units);
  return Units.size();
}

TextPosition SourceTexts::position(Symbol File, unsigned Offset) {
  Source &Found = load(File);
  std::vector<unsigned> &Starts = Found.LineStarts;
  if (Starts.empty())
    Starts = findLineStarts(Found.Text);
  Offset = std::max(Offset, Starts.front());
  const unsigned Line = upper_bound(Starts, Offset) - Starts.begin();
  return {Line, 1 + utf16Length(
                        StringRef(Found.Text).slice(Starts[Line - 1], Offset))};
}

} // namespace cudatidy
