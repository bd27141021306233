#include "matchers/Archive.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

void ArchiveWriter::writeNumber(uint64_t Value) {
  uint8_t Encoded[10];
  Bytes.append(Encoded, Encoded + llvm::encodeULEB128(Value, Encoded));
}

void ArchiveWriter::write(const std::string &Text) {
  writeNumber(Text.size());
  Bytes += Text;
}

void ArchiveWriter::write(Symbol Name) {
  const auto [Entry, IsNew] =
      Symbols.try_emplace(Name.str().data(), Symbols.size());
  writeNumber(Entry->second);
  if (!IsNew)
    return;
  llvm::StringRef Rest = Name.str();
  const bool IsBelowRoot = !Root.empty() && Rest.consume_front(Root) &&
                           (Rest.empty() || Rest.starts_with("/"));
  (*this)(IsBelowRoot, (IsBelowRoot ? Rest : Name.str()).str());
}

uint64_t ArchiveReader::readNumber() {
  unsigned Size = 0;
  const char *Error = nullptr;
  const uint64_t Value = llvm::decodeULEB128(Bytes.bytes_begin(), &Size,
                                             Bytes.bytes_end(), &Error);
  Failed |= Error != nullptr;
  Bytes = Bytes.substr(Size);
  return Failed ? 0 : Value;
}

size_t ArchiveReader::readCount() {
  const uint64_t Count = readNumber();
  Failed |= Count > Bytes.size();
  return Failed ? 0 : Count;
}

void ArchiveReader::read(std::string &Text) {
  const size_t Size = readCount();
  Text = Bytes.take_front(Size);
  Bytes = Bytes.drop_front(Size);
}

void ArchiveReader::read(Symbol &Name) {
  const uint64_t Index = readNumber();
  if (Index == Symbols.size()) {
    bool IsBelowRoot = false;
    std::string Text;
    (*this)(IsBelowRoot, Text);
    Symbols.emplace_back(IsBelowRoot ? Root.str() + Text : Text);
  }
  Failed |= Index >= Symbols.size();
  if (!Failed)
    Name = Symbols[Index];
}

} // namespace cudatidy
