#include "tool/project/Includes.h"
#include "tool/project/Paths.h"
#include "tool/project/RawLexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace tok = clang::tok;
namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

struct Directive {
  StringRef Keyword;
  /// From the next token to the last one on the line.
  StringRef Operand;

  std::optional<Include> asInclude() const {
    StringRef Name = Operand;
    const bool IsAngled = Name.consume_front("<") && Name.consume_back(">");
    if (Keyword != "include" ||
        !(IsAngled || (Name.consume_front("\"") && Name.consume_back("\""))) ||
        Name.empty() || Name.find_first_of("\\\"<>") != StringRef::npos)
      return std::nullopt;
    return Include{Name.str(), IsAngled};
  }
};

} // namespace

/// Consumes a line. The keyword is empty unless that is a directive.
static Directive takeLine(RawLexer &Tokens, StringRef Source) {
  const bool IsDirective = Tokens.is(tok::hash);
  llvm::SmallVector<StringRef> Words;
  for (Tokens.advance(); !Tokens.atEnd() && !Tokens.startsLine();
       Tokens.advance())
    Words.push_back(Source.substr(Tokens.offset(), Tokens.spelling().size()));
  if (!IsDirective || Words.empty())
    return {};
  if (Words.size() == 1)
    return {Words[0]};
  return {Words[0],
          StringRef(Words[1].begin(), Words.back().end() - Words[1].begin())};
}

std::vector<Include> allIncludes(StringRef Source) {
  std::vector<Include> Includes;
  for (RawLexer Tokens(Source); !Tokens.atEnd();)
    if (std::optional<Include> Found = takeLine(Tokens, Source).asInclude())
      Includes.push_back(std::move(*Found));
  return Includes;
}

/// The macros of a line like `#if defined(_WIN32) || defined(__APPLE__)`, which
/// holds only on other platforms. Nothing for any other line.
static std::vector<std::string> otherPlatformsOf(const Directive &Line) {
  static constexpr StringRef Platforms[] = {"WIN32",     "_WIN32", "__WIN32__",
                                            "WIN64",     "_WIN64", "_MSC_VER",
                                            "__APPLE__", "MACOSX"};
  if (Line.Keyword != "if" && Line.Keyword != "ifdef")
    return {};
  std::vector<std::string> Macros;
  for (StringRef Test : llvm::split(Line.Operand, "||")) {
    Test = Test.trim();
    if (Test.consume_front("defined"))
      Test = Test.trim(" \t()");
    if (!llvm::is_contained(Platforms, Test))
      return {};
    Macros.push_back(Test.str());
  }
  return Macros;
}

/// Consumes the lines of a branch that is not taken. Returns the keyword that
/// ends it.
static StringRef skipBranch(RawLexer &Tokens, StringRef Source) {
  for (unsigned Depth = 0; !Tokens.atEnd();) {
    const StringRef Keyword = takeLine(Tokens, Source).Keyword;
    if (Depth == 0 && (Keyword == "endif" || Keyword.starts_with("el")))
      return Keyword;
    Depth += Keyword.starts_with("if");
    Depth -= Keyword == "endif";
  }
  return "";
}

Opening readOpening(StringRef Source) {
  Opening Result;
  unsigned OpenElses = 0;
  for (RawLexer Tokens(Source); !Tokens.atEnd();) {
    const Directive Line = takeLine(Tokens, Source);
    if (std::optional<Include> Found = Line.asInclude()) {
      Result.Includes.push_back(std::move(*Found));
    } else if (Line.Keyword == "pragma" && Line.Operand == "once") {
      Result.HasPragmaOnce = true;
    } else if (Line.Keyword == "ifndef" && Result.Guard.empty() &&
               Result.Includes.empty() && Result.Absent.empty()) {
      const Directive Next = takeLine(Tokens, Source);
      if (Next.Keyword != "define" || Next.Operand != Line.Operand)
        break;
      Result.Guard = Line.Operand;
    } else if (const auto Macros = otherPlatformsOf(Line); !Macros.empty()) {
      llvm::append_range(Result.Absent, Macros);
      const StringRef End = skipBranch(Tokens, Source);
      if (End != "endif" && End != "else")
        break;
      OpenElses += End == "else";
    } else if (Line.Keyword == "endif" && OpenElses != 0) {
      --OpenElses;
    } else {
      break;
    }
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

} // namespace cudatidy
