#include "tool/project/Includes.h"
#include "matchers/base/RawLexer.h"
#include "tool/project/Tree.h"
#include "tool/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace path = llvm::sys::path;

namespace cudatidy {

static std::optional<Include> includeIn(const Directive &Line) {
  StringRef Name = Line.Operand;
  const bool IsAngled = Name.consume_front("<") && Name.consume_back(">");
  if (Line.Kind != "include" ||
      !(IsAngled || (Name.consume_front("\"") && Name.consume_back("\""))) ||
      Name.empty() || Name.find_first_of("\\\"<>") != StringRef::npos)
    return std::nullopt;
  return Include{Name.str(), IsAngled};
}

/// Consumes a directive, or else a token, for which the result has no kind.
static Directive takeNext(RawLexer &Tokens) {
  if (const std::optional<Directive> Line = Tokens.takeDirective())
    return *Line;
  Tokens.advance();
  return {};
}

std::vector<Include> allIncludes(StringRef Source) {
  std::vector<Include> Includes;
  for (RawLexer Tokens(Source); !Tokens.atEnd();)
    if (std::optional<Include> Found = includeIn(takeNext(Tokens)))
      Includes.push_back(std::move(*Found));
  return Includes;
}

/// Whether a macro of this name is either set by the build or not at all.
static bool isSwitch(StringRef Name) {
  static constexpr StringRef Platforms[] = {"WIN32",     "_WIN32", "__WIN32__",
                                            "WIN64",     "_WIN64", "_MSC_VER",
                                            "__APPLE__", "MACOSX"};
  return llvm::is_contained(Platforms, Name) ||
         (!Name.starts_with("_") &&
          (Name.contains("USE_") || Name.contains("WITH_")));
}

/// The outcome of a line like `#if defined(_WIN32) || defined(USE_HIP)`, with
/// its presumptions added to Result. Nothing for any other line.
static std::optional<bool>
decideSwitches(const Directive &Line,
               llvm::function_ref<bool(StringRef)> IsDefined, Opening &Result) {
  if (Line.Kind != "if" && Line.Kind != "ifdef" && Line.Kind != "ifndef")
    return std::nullopt;
  bool Holds = false;
  for (StringRef Test : llvm::split(Line.Operand, "||")) {
    Test = Test.trim();
    const bool AsksIfDefined =
        Line.Kind != "if" || Test.consume_front("defined");
    Test = Test.trim(" \t()");
    if (!isSwitch(Test) || !llvm::all_of(Test, [](char C) {
          return llvm::isAlnum(C) || C == '_';
        }))
      return std::nullopt;
    Result.DependsOnFlags = true;
    if (IsDefined(Test) && !AsksIfDefined)
      return std::nullopt;
    Holds |= IsDefined(Test);
    (IsDefined(Test) ? Result.Present : Result.Absent).push_back(Test.str());
  }
  return Holds != (Line.Kind == "ifndef");
}

/// Whether it is `#define NAME` or `#define NAME 1`, as configures a header.
static bool definesFlag(const Directive &Line) {
  const auto [Name, Value] = llvm::getToken(Line.Operand);
  return Line.Kind == "define" && !Name.contains('(') && !Name.contains('\\') &&
         llvm::all_of(Value.trim(), llvm::isDigit);
}

/// Consumes the lines of a branch that is not taken. Returns the keyword that
/// ends it.
static StringRef skipBranch(RawLexer &Tokens) {
  for (unsigned Depth = 0; !Tokens.atEnd();) {
    const Directive Line = takeNext(Tokens);
    if (Depth == 0 && (Line.closesBranch() || Line.changesBranch()))
      return Line.Kind;
    Depth += Line.opensBranch();
    Depth -= Line.closesBranch();
  }
  return "";
}

Opening readOpening(StringRef Source,
                    llvm::function_ref<bool(StringRef)> IsDefined) {
  Opening Result;
  // What comes after the last include bears on none.
  struct {
    size_t Lines = 0, Absent = 0, Present = 0;
  } Needed;
  unsigned Open = 0;
  RawLexer Tokens(Source);
  for (bool GoesOn = true; GoesOn && !(Result.IsAll = Tokens.atEnd());) {
    const Directive Line = takeNext(Tokens);
    if (std::optional<Include> Found = includeIn(Line)) {
      Result.Lines.push_back({std::move(*Found)});
      Needed = {Result.Lines.size(), Result.Absent.size(),
                Result.Present.size()};
    } else if (Line.Kind == "pragma" && Line.Operand == "once") {
      Result.HasPragmaOnce = true;
    } else if (definesFlag(Line)) {
      Result.Lines.push_back({.Definition = Line.Operand.str()});
      Result.Present.push_back(llvm::getToken(Line.Operand).first.str());
    } else if (const std::optional<bool> Holds =
                   decideSwitches(Line, IsDefined, Result)) {
      const StringRef End = *Holds ? "else" : skipBranch(Tokens);
      GoesOn = End == "endif" || End == "else";
      Open += End == "else";
    } else if (Line.Kind == "ifndef" && Result.Guard.empty() &&
               Result.Lines.empty() && !Result.DependsOnFlags) {
      const Directive Next = takeNext(Tokens);
      if ((GoesOn = Next.Kind == "define" && Next.Operand == Line.Operand))
        Result.Guard = Line.Operand;
    } else {
      GoesOn = Open-- != 0 &&
               (Line.Kind == "endif" ||
                (Line.Kind == "else" && skipBranch(Tokens) == "endif"));
    }
  }
  if (!Result.IsAll) {
    Result.Lines.resize(Needed.Lines);
    Result.Absent.resize(Needed.Absent);
    Result.Present.resize(Needed.Present);
  }
  return Result;
}

IncludePath::IncludePath(llvm::ArrayRef<std::string> Arguments) {
  for (StringRef Argument : Arguments) {
    if (Argument.consume_front("-iquote"))
      Quoted.push_back(Argument);
    else if (Argument.consume_front("-I"))
      Angled.push_back(Argument);
  }
}

IncludePath::Match
IncludePath::find(const Include &Wanted, StringRef Includer,
                  llvm::function_ref<bool(StringRef)> IsFile) const {
  const auto Search = [&](llvm::ArrayRef<StringRef> Folders) -> std::string {
    for (const StringRef Folder : Folders) {
      llvm::SmallString<256> Path(Wanted.Name);
      path::make_absolute(Folder, Path);
      if (IsFile(Path))
        return resolveFolderOf(Path);
    }
    return "";
  };
  if (!Wanted.IsAngled) {
    std::string Path = Search(path::parent_path(Includer));
    if (Path.empty())
      Path = Search(Quoted);
    if (!Path.empty())
      return {Path, /*IsAsIfAngled=*/false};
  }
  return {Search(Angled)};
}

llvm::ArrayRef<Include> IncludeGraph::includesOf(StringRef File) {
  const auto [Entry, IsNew] = ByFile.try_emplace(File);
  if (IsNew)
    Entry->second = allIncludes(sourceText(File));
  return Entry->second;
}

bool IncludeGraph::follow(
    StringRef Source, const IncludePath &Search,
    llvm::function_ref<bool(const Include &, StringRef)> Visit) {
  llvm::StringSet<> Seen;
  for (std::vector<std::string> Pending = {Source.str()}; !Pending.empty();) {
    const std::string File = std::move(Pending.back());
    Pending.pop_back();
    for (const Include &Wanted : includesOf(File)) {
      const std::string Found =
          Search
              .find(Wanted, File,
                    [](StringRef Path) {
                      return llvm::sys::fs::is_regular_file(Path);
                    })
              .Path;
      if (!Found.empty() && !Seen.insert(Found).second)
        continue;
      if (!Visit(Wanted, Found))
        return false;
      if (!Found.empty())
        Pending.push_back(Found);
    }
  }
  return true;
}

} // namespace cudatidy
