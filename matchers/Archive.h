// A compact binary form for plain data. A struct takes part by listing its
// members: `void fields(auto &Visit) { Visit(A, B); }`.

#ifndef CUDA_TIDY_MATCHERS_ARCHIVE_H
#define CUDA_TIDY_MATCHERS_ARCHIVE_H

#include "matchers/Symbol.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace cudatidy {

class ArchiveWriter {
public:
  /// Symbols that are paths below Root are stored relative to it.
  explicit ArchiveWriter(llvm::StringRef Root) : Root(Root) {}

  template <class... Ts> void operator()(const Ts &...Values) {
    (write(Values), ...);
  }
  std::string take() { return std::move(Bytes); }

private:
  void writeNumber(uint64_t Value);
  void write(const std::string &Text);
  void write(Symbol Name);
  template <class T> void write(const std::vector<T> &Values) {
    writeNumber(Values.size());
    for (const T &Value : Values)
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
  template <class T> void write(const T &Value) {
    if constexpr (std::is_class_v<T>)
      const_cast<T &>(Value).fields(*this);
    else
      writeNumber(static_cast<uint64_t>(Value));
  }

  llvm::StringRef Root;
  std::string Bytes;
  llvm::DenseMap<const char *, unsigned> Symbols;
};

class ArchiveReader {
public:
  ArchiveReader(llvm::StringRef Bytes, llvm::StringRef Root)
      : Bytes(Bytes), Root(Root) {}

  template <class... Ts> void operator()(Ts &...Values) { (read(Values), ...); }
  /// Whether the input held exactly what was read.
  bool succeeded() const { return !Failed && Bytes.empty(); }

private:
  uint64_t readNumber();
  /// A count of things that take at least a byte each.
  size_t readCount();
  void read(std::string &Text);
  void read(Symbol &Name);
  template <class T> void read(std::vector<T> &Values) {
    Values.resize(readCount());
    for (T &Value : Values)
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
  template <class T> void read(T &Value) {
    if constexpr (std::is_class_v<T>)
      Value.fields(*this);
    else
      Value = static_cast<T>(readNumber());
  }

  llvm::StringRef Bytes;
  llvm::StringRef Root;
  std::vector<Symbol> Symbols;
  bool Failed = false;
};

/// The form holds for one build of cuda-tidy only, and has no checksum: whoever
/// stores it guards both.
template <class T> std::string archive(const T &Value, llvm::StringRef Root) {
  ArchiveWriter Writer(Root);
  Writer(Value);
  return Writer.take();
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

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_ARCHIVE_H
