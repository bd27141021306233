#include "matchers/base/Archive.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"

namespace cudatidy {

static constexpr size_t LongestNumber = 10;

void ArchiveWriter::writeNumber(uint64_t Value) {
  uint8_t Encoded[LongestNumber];
  for (const uint8_t Byte :
       llvm::ArrayRef(Encoded, llvm::encodeULEB128(Value, Encoded)))
    Bytes.push_back(static_cast<char>(Byte));
}

void ArchiveWriter::write(const std::string &Text) {
  writeNumber(Text.size());
  Bytes += Text;
}

void ArchiveWriter::write(Symbol Name) {
  const auto [Entry, IsNew] =
      Indices.try_emplace(Name.identity(), Symbols.size());
  if (IsNew)
    Symbols.push_back(Name);
  writeNumber(Entry->second);
}

std::string ArchiveWriter::finish(llvm::StringRef Root) const {
  ArchiveWriter Table;
  Table(Symbols.size());
  for (const Symbol Name : Symbols) {
    llvm::StringRef Rest = Name.str();
    const bool IsBelowRoot = !Root.empty() && Rest.consume_front(Root) &&
                             (Rest.empty() || Rest.starts_with("/"));
    Table(IsBelowRoot, (IsBelowRoot ? Rest : Name.str()).str());
  }
  return std::move(Table.Bytes) + Bytes;
}

ArchiveReader::ArchiveReader(llvm::StringRef Whole, llvm::StringRef Root)
    : Bytes(Whole) {
  Symbols.resize(readCount());
  for (Symbol &Name : Symbols) {
    const bool IsBelowRoot = readNumber() != 0;
    const llvm::StringRef Text = readText();
    Name = IsBelowRoot ? Symbol(llvm::SmallString<256>({Root, Text}))
                       : Symbol(Text);
  }
}

uint64_t ArchiveReader::readLongNumber() {
  unsigned Size = 0;
  const char *Error = nullptr;
  // LLVM would shift past the end of a number that is padded with zeros.
  const llvm::StringRef Longest = Bytes.take_front(LongestNumber);
  const uint64_t Value = llvm::decodeULEB128(Longest.bytes_begin(), &Size,
                                             Longest.bytes_end(), &Error);
  Failed |= Error != nullptr;
  Bytes = Bytes.substr(Size);
  return Value;
}

size_t ArchiveReader::readCount() {
  const uint64_t Count = readNumber();
  Failed |= Count > Bytes.size();
  return Failed ? 0 : Count;
}

llvm::StringRef ArchiveReader::readText() {
  const size_t Size = readCount();
  const llvm::StringRef Text = Bytes.take_front(Size);
  Bytes = Bytes.drop_front(Size);
  return Text;
}

void ArchiveReader::read(Symbol &Name) {
  const uint64_t Index = readNumber();
  Failed |= Index >= Symbols.size();
  if (!Failed)
    Name = Symbols[Index];
}

} // namespace cudatidy
