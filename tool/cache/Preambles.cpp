#include "tool/cache/Preambles.h"
#include "matchers/base/Archive.h"
#include "matchers/base/RealPath.h"
#include "llvm/ADT/StringExtras.h"
#include <future>

namespace cudatidy {

using llvm::StringRef;

std::string Preambles::nameOf(llvm::ArrayRef<std::string> Identity,
                              const Config &Settings) const {
  // A precompiled header holds absolute paths, so it serves one checkout.
  return "preamble " + Store.root().str() +
         Store.commandKey("", Identity, Settings);
}

std::optional<StoredPreamble> Preambles::find(StringRef Name,
                                              FileView &View) const {
  const std::optional<std::string> Home = Store.read(Name);
  const std::optional<std::string> Bytes =
      Home ? Store.read("record of " + *Home) : std::nullopt;
  std::optional<StoredPreamble> Found =
      Bytes ? unarchive<StoredPreamble>(*Bytes, "") : std::nullopt;
  if (!Found || !Store.has(Found->Key))
    return std::nullopt;
  // A framework has thousands of headers to read.
  const llvm::ArrayRef<Observation> All = Found->Record.Evidence;
  auto FirstHalf = std::async(std::launch::async, [&] {
    const PathMemo Paths;
    return View.confirms(All.take_front(All.size() / 2));
  });
  const bool SecondHolds = View.confirms(All.drop_front(All.size() / 2));
  return FirstHalf.get() && SecondHolds ? std::move(Found) : std::nullopt;
}

void Preambles::store(StringRef Name, const PreambleRecord &Record,
                      StringRef Bytes) const {
  if (Bytes.size() > Cache::sizeCap().value_or(0) / 4)
    return;
  const std::string RecordKey = "record of " + Name.str();
  const StoredPreamble New = {
      Name.str() + llvm::utohexstr(hashContents(archive(Record, ""))), Record};
  if (const auto Old =
          unarchive<StoredPreamble>(Store.read(RecordKey).value_or(""), ""))
    Store.remove(Old->Key);
  Store.write(New.Key, Bytes);
  Store.write(RecordKey, archive(New, ""));
  refer(Name, Name);
  Store.prune();
}

bool Preambles::isWantedAgain(StringRef Name) const {
  if (Store.has(Name))
    return true;
  refer(Name, "");
  return false;
}

void Preambles::refer(StringRef Name, StringRef Shorter) const {
  Store.write(Name, Shorter);
}

} // namespace cudatidy
