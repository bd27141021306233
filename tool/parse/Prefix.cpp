#include "tool/parse/Prefix.h"
#include "tool/parse/HeaderOrder.h"
#include "tool/support/Paths.h"
#include "llvm/ADT/StringSet.h"

using llvm::StringRef;

namespace cudatidy {

/// Each step nests in the last, and Clang limits the depth of includes.
static constexpr size_t MaxSteps = 100;

/// Every CUDA file has these already, so their place among the steps would only
/// keep units apart.
static bool isImplicitInCuda(StringRef Name) {
  static constexpr StringRef Names[] = {
      "climits",        "cmath",
      "cstdlib",        "cuda.h",
      "cuda_runtime.h", "cuda_runtime_api.h",
      "stdlib.h",       "device_launch_parameters.h",
      "string.h",       "vector_types.h"};
  return llvm::is_contained(Names, Name);
}

static uint64_t weightOfSystemHeader(StringRef Name) {
  const bool IsHeavy = Name.starts_with("thrust/") ||
                       Name.starts_with("cub/") || Name.starts_with("cuda/");
  return IsHeavy ? 1'000'000 : 0;
}

const PrefixFinder::Scanned &PrefixFinder::scan(StringRef Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (const auto Text = View.read(Path))
      Entry->second = {readOpening((*Text)->getBuffer()),
                       (*Text)->getBufferSize()};
  return Entry->second;
}

class PrefixFinder::Walk {
public:
  Walk(PrefixFinder &Finder, const Unit &Source)
      : Finder(Finder), Search(Source.Arguments),
        IsCuda(llvm::is_contained(Source.Arguments, "-xcuda")) {
    Seen.insert(Source.OpenedAs);
    enter(Source.OpenedAs);
    if (!llvm::is_contained(Source.Arguments, "-xc"))
      orderStandardHeaders(Result, IsCuda);
  }

  Prefix Result;

private:
  /// These return false where the prefix must end.
  bool enter(StringRef Path);
  bool follow(const Include &Wanted, StringRef Includer);

  PrefixFinder &Finder;
  const IncludePath Search;
  const bool IsCuda;
  llvm::StringSet<> Seen;
  /// Those of them that were taken as steps. The others are still open.
  llvm::StringSet<> Taken;
};

bool PrefixFinder::Walk::enter(StringRef Path) {
  const Scanned &File = Finder.scan(Path);
  Result.Weight += File.Size;
  const unsigned First = Result.Steps.size();
  const bool CanGoOn =
      llvm::all_of(File.Start.Includes,
                   [&](const Include &Wanted) { return follow(Wanted, Path); });
  if (const unsigned End = Result.Steps.size(); End != First)
    Result.Enclosures.push_back(
        {resolvePath(Path), File.Start.Guard, File.Start.Absent, First, End});
  // A header with no guard would be parsed twice.
  return CanGoOn && (File.Start.HasPragmaOnce || !File.Start.Guard.empty());
}

bool PrefixFinder::Walk::follow(const Include &Wanted, StringRef Includer) {
  if (Seen.size() >= MaxSteps)
    return false;
  const IncludePath::Match Found =
      Search.find(Wanted, Includer, [&](StringRef Path) {
        return Finder.View.kindOf(Path) == FileKind::File;
      });
  const std::string Angled = "<" + Wanted.Name + ">";
  const bool IsSystem = Found.Path.empty();
  const std::string &Header = IsSystem ? Angled : Found.Path;
  if (IsSystem && IsCuda && isImplicitInCuda(Wanted.Name))
    return true;
  if (!Seen.insert(Header).second)
    return IsSystem || Taken.contains(Header);

  if (IsSystem)
    Result.Weight += weightOfSystemHeader(Wanted.Name);
  else if (enter(Header))
    Taken.insert(Header);
  else
    return false;
  if (StringRef(Header).find_first_of("\"\\\n") != StringRef::npos)
    return false;
  Result.Steps.push_back(
      {Header,
       "#include " + (Found.IsAsIfAngled ? Angled : '"' + Header + '"')});
  return true;
}

Prefix PrefixFinder::prefixOf(const Unit &Source) {
  return Walk(*this, Source).Result;
}

} // namespace cudatidy
