#include "tool/project/Includes.h"
#include "tool/project/Paths.h"
#include "tool/project/RawLexer.h"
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
  if (!IsDirective || Words.size() < 2)
    return {};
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

Opening readOpening(StringRef Source) {
  Opening Result;
  for (RawLexer Tokens(Source); !Tokens.atEnd();) {
    const Directive Line = takeLine(Tokens, Source);
    if (std::optional<Include> Found = Line.asInclude()) {
      Result.Includes.push_back(std::move(*Found));
    } else if (Line.Keyword == "pragma" && Line.Operand == "once") {
      Result.HasPragmaOnce = true;
    } else if (Line.Keyword == "ifndef" && Result.Guard.empty() &&
               Result.Includes.empty()) {
      const Directive Next = takeLine(Tokens, Source);
      if (Next.Keyword != "define" || Next.Operand != Line.Operand)
        break;
      Result.Guard = Line.Operand;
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
