#include "tool/config/PathPattern.h"
#include "matchers/base/Symbol.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

Expected<PathPattern> PathPattern::create(StringRef Text) {
  if (Text.starts_with("!"))
    return createStringError("a pattern cannot be negated");
  PathPattern Pattern;
  if (!Text.rtrim('/').contains('/'))
    Pattern.Parts.emplace_back();
  // A GlobPattern refers to its text, so that has to stay.
  for (const StringRef Name : split(Symbol(Text).str(), '/')) {
    if (Name.empty() || Name == ".")
      continue;
    if (Name == "..")
      return createStringError("a pattern cannot leave the folder with '..'");
    if (Name == "**") {
      Pattern.Parts.emplace_back();
      continue;
    }
    Expected<GlobPattern> Glob = GlobPattern::create(Name);
    if (!Glob)
      return Glob.takeError();
    Pattern.Parts.emplace_back(std::move(*Glob));
  }
  if (Text.trim('/').empty())
    return createStringError("the pattern is empty");
  return Pattern;
}

bool PathPattern::matches(StringRef Path) const {
  const SmallVector<StringRef> Names(split(Path, '/'));
  // Bit N: the parts so far can match the first N names.
  SmallBitVector Reached(Names.size() + 1);
  Reached.set(0);
  for (const std::optional<GlobPattern> &Part : Parts) {
    SmallBitVector Next(Reached.size());
    for (const unsigned Count : Reached.set_bits()) {
      if (!Part)
        Next.set(Count, Next.size());
      else if (Count < Names.size() && Part->match(Names[Count]))
        Next.set(Count + 1);
    }
    Reached = std::move(Next);
  }
  return Reached.any();
}

} // namespace cudatidy
