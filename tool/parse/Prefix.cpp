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

/// A library that is large has a folder of its own.
static bool mayBeHeavy(StringRef Header) {
  static constexpr StringRef OfSystem[] = {"GL",    "X11",     "arpa",
                                           "linux", "netinet", "sys"};
  return Header.consume_front("<") && Header.contains('/') &&
         !llvm::is_contained(OfSystem, Header.split('/').first);
}

const PrefixFinder::Scanned &
PrefixFinder::scan(StringRef Path, llvm::ArrayRef<std::string> Arguments) {
  const auto IsDefined = [&](StringRef Name) {
    return llvm::any_of(Arguments, [&](StringRef Flag) {
      return Flag.consume_front("-D") && Flag.split('=').first == Name;
    });
  };
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  Scanned &File = Entry->second;
  if (IsNew)
    if (auto Text = View.read(Path))
      File.Text = std::move(*Text);
  if (File.Text && (IsNew || File.Start.DependsOnFlags))
    File.Start = readOpening(File.Text->getBuffer(), IsDefined);
  return File;
}

class PrefixFinder::Walk {
public:
  Walk(PrefixFinder &Finder, const Unit &Source)
      : Finder(Finder), Arguments(Source.Arguments), Search(Source.Arguments),
        IsCuda(llvm::is_contained(Source.Arguments, "-xcuda")) {
    Seen.insert(Source.OpenedAs);
    enter(Source.OpenedAs);
    if (!llvm::is_contained(Source.Arguments, "-xc"))
      orderStandardHeaders(Result, IsCuda);
    for (const auto [Index, Each] : llvm::enumerate(Result.Steps))
      if (mayBeHeavy(Each.Header)) {
        Result.HeavySteps = Index + 1;
        Result.Weight += 1'000'000;
      }
  }

  Prefix Result;

private:
  enum Progress : uint8_t {
    GoesOn,
    /// The header is no step, but one that includes it may be.
    Skips,
    Ends
  };

  Progress enter(StringRef Path);
  Progress follow(const Include &Wanted, StringRef Includer);

  PrefixFinder &Finder;
  llvm::ArrayRef<std::string> Arguments;
  const IncludePath Search;
  const bool IsCuda;
  llvm::StringSet<> Seen;
  /// Those of them that were taken as steps. The others are still open.
  llvm::StringSet<> Taken;
};

auto PrefixFinder::Walk::enter(StringRef Path) -> Progress {
  const Scanned &File = Finder.scan(Path, Arguments);
  Result.Weight += File.Text ? File.Text->getBufferSize() : 0;
  const unsigned First = Result.Steps.size();
  Progress Last = GoesOn;
  for (const Opening::Line &Each : File.Start.Lines) {
    if (Each.Definition.empty())
      Last = follow(Each.Wanted, Path);
    else if (Result.Steps.size() < MaxSteps)
      Result.Steps.push_back({Each.Definition, "#define " + Each.Definition});
    else
      Last = Ends;
    if (Last != GoesOn)
      break;
  }
  if (const unsigned End = Result.Steps.size(); End != First)
    Result.Enclosures.push_back({resolvePath(Path), File.Start.Guard,
                                 File.Start.Absent, File.Start.Present, First,
                                 End});
  // A header with no guard would be parsed twice, which shows unless it is all
  // steps.
  const bool IsStep = File.Start.HasPragmaOnce || !File.Start.Guard.empty() ||
                      (File.Start.IsAll && Last == GoesOn);
  return Last == Ends ? Ends : IsStep ? GoesOn : Skips;
}

auto PrefixFinder::Walk::follow(const Include &Wanted, StringRef Includer)
    -> Progress {
  if (std::max<size_t>(Seen.size(), Result.Steps.size()) >= MaxSteps)
    return Ends;
  const IncludePath::Match Found =
      Search.find(Wanted, Includer, [&](StringRef Path) {
        return Finder.View.kindOf(Path) == FileKind::File;
      });
  const std::string Angled = "<" + Wanted.Name + ">";
  const bool IsSystem = Found.Path.empty();
  const std::string &Header = IsSystem ? Angled : Found.Path;
  if (IsSystem && IsCuda && isImplicitInCuda(Wanted.Name))
    return GoesOn;
  if (!Seen.insert(Header).second)
    return IsSystem || Taken.contains(Header) ? GoesOn : Ends;

  if (const Progress Inside = IsSystem ? GoesOn : enter(Header);
      Inside != GoesOn)
    return Inside;
  Taken.insert(Header);
  if (StringRef(Header).find_first_of("\"\\\n") != StringRef::npos)
    return Ends;
  Result.Steps.push_back(
      {Header,
       "#include " + (Found.IsAsIfAngled ? Angled : '"' + Header + '"')});
  return GoesOn;
}

Prefix PrefixFinder::prefixOf(const Unit &Source) {
  return Walk(*this, Source).Result;
}

} // namespace cudatidy
