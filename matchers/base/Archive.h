// A compact binary form for plain data. A struct takes part by listing its
// members: `void fields(auto &Visit) { Visit(A, B); }`.
//
// An archive is a table of symbols, and bytes that refer to it. A Shared value
// is an archive within the archive, so a reader that already holds the value
// steps over it.

#ifndef CUDA_TIDY_MATCHERS_BASE_ARCHIVE_H
#define CUDA_TIDY_MATCHERS_BASE_ARCHIVE_H

#include "matchers/base/Sharing.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace cudatidy {

template <class T>
concept ArchivedList =
    requires(T List) { List.resize(0); } && !std::is_same_v<T, std::string>;

class ArchiveWriter {
public:
  template <class... Ts> void operator()(const Ts &...Values) {
    (write(Values), ...);
  }

  llvm::ArrayRef<Symbol> symbols() const { return Symbols; }
  llvm::StringRef bytes() const { return Bytes; }
  /// The whole archive. Symbols that are paths below Root are stored relative
  /// to it.
  std::string finish(llvm::StringRef Root) const;

private:
  void writeNumber(uint64_t Value);
  void write(const std::string &Text);
  void write(Symbol Name);
  template <ArchivedList T> void write(const T &Values) {
    writeNumber(Values.size());
    for (const auto &Value : Values)
      write(Value);
  }
  template <class K, class V> void write(const std::map<K, V> &Values) {
    writeNumber(Values.size());
    for (const auto &[Key, Value] : Values)
      (*this)(Key, Value);
  }
  template <class T> void write(const std::optional<T> &Value) {
    writeNumber(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <class T> void write(const Shared<T> &Value) {
    ArchiveWriter Inner;
    Inner(*Value);
    (*this)(Inner.Symbols, Inner.Bytes);
  }
  template <class T> void write(const T &Value) {
    if constexpr (std::is_class_v<T>)
      const_cast<T &>(Value).fields(*this);
    else
      writeNumber(static_cast<uint64_t>(Value));
  }

  std::vector<Symbol> Symbols;
  llvm::SmallDenseMap<const void *, unsigned, 16> Indices;
  std::string Bytes;
};

class ArchiveReader {
public:
  /// Reads what ArchiveWriter::finish() returned.
  ArchiveReader(llvm::StringRef Whole, llvm::StringRef Root);

  template <class... Ts> void operator()(Ts &...Values) { (read(Values), ...); }
  /// Whether the input held exactly what was read.
  bool succeeded() const { return !Failed && Bytes.empty(); }

private:
  ArchiveReader() = default;

  uint64_t readNumber() {
    if (Bytes.empty() || Bytes.bytes_begin()[0] >= 0x80)
      return readLongNumber();
    const uint8_t Value = Bytes.front();
    Bytes = Bytes.drop_front();
    return Value;
  }
  uint64_t readLongNumber();
  /// A count of things that take at least a byte each.
  size_t readCount();
  llvm::StringRef readText();
  void read(std::string &Text) { Text = readText(); }
  void read(Symbol &Name);
  template <ArchivedList T> void read(T &Values) {
    Values.resize(readCount());
    for (auto &Value : Values)
      read(Value);
  }
  template <class K, class V> void read(std::map<K, V> &Values) {
    for (size_t Left = readCount(); Left != 0; --Left) {
      K Key{};
      read(Key);
      read(Values[Key]);
    }
  }
  template <class T> void read(std::optional<T> &Value) {
    if (readNumber() != 0)
      read(Value.emplace());
  }
  template <class T> void read(Shared<T> &Value) {
    ArchiveReader Inner;
    read(Inner.Symbols);
    Inner.Bytes = readText();
    Value = findOrMake<T>(Inner.Symbols, Inner.Bytes, [&] {
      auto Made = std::make_shared<T>();
      Inner(*Made);
      return Inner.succeeded() ? Made : nullptr;
    });
    Failed |= !Value;
  }
  template <class T> void read(T &Value) {
    if constexpr (std::is_class_v<T>)
      Value.fields(*this);
    else
      Value = static_cast<T>(readNumber());
  }

  llvm::SmallVector<Symbol, 16> Symbols;
  llvm::StringRef Bytes;
  bool Failed = false;
};

/// The form holds for one build of cuda-tidy only, and has no checksum: whoever
/// stores it guards both.
template <class T> std::string archive(const T &Value, llvm::StringRef Root) {
  ArchiveWriter Writer;
  Writer(Value);
  return Writer.finish(Root);
}

/// Root may differ from the writer's: paths below it move along.
template <class T>
std::optional<T> unarchive(llvm::StringRef Bytes, llvm::StringRef Root) {
  T Value;
  ArchiveReader Reader(Bytes, Root);
  Reader(Value);
  if (!Reader.succeeded())
    return std::nullopt;
  return Value;
}

/// The one object in this process that is equal to Value.
template <class T> Shared<T> share(T Value) {
  ArchiveWriter Writer;
  Writer(Value);
  return findOrMake<T>(Writer.symbols(), Writer.bytes(),
                       [&] { return std::make_shared<T>(std::move(Value)); });
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_ARCHIVE_H
