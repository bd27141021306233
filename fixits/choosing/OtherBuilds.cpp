#include "fixits/choosing/OtherBuilds.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/ParsedUnit.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

/// For `NAME(x, ...) body`: whether the body has x other than in `#x`, and has
/// no `assert` or `sizeof` before it.
static bool evaluatesFirstParameter(StringRef Definition) {
  RawLexer Text(Definition);
  Text.advance();
  if (!Text.is(tok::l_paren))
    return false;
  Text.advance();
  const std::string Parameter =
      Text.is(tok::ellipsis) ? "__VA_ARGS__" : Text.spelling().str();
  while (!Text.atEnd() && !Text.is(tok::r_paren))
    Text.advance();
  for (bool IsQuoted = false; !Text.atEnd(); Text.advance()) {
    if (Text.spelling() == "assert" || Text.spelling() == "sizeof")
      return false;
    if (!std::exchange(IsQuoted, Text.is(tok::hash)) &&
        Text.spelling() == Parameter)
      return true;
  }
  return false;
}

bool OtherBuilds::mayLoseArgument(const Wrapper &Own) {
  const auto [Entry, IsNew] = Loses.try_emplace(&Own);
  if (IsNew)
    Entry->second = llvm::any_of(Own.Carriers, [&](SourceLocation Macro) {
      return !llvm::all_of(otherDefinitions(U, Macro), evaluatesFirstParameter);
    });
  return Entry->second;
}

/// Whether Name is Prefix and then a capital, as cudaMalloc is.
static bool hasPrefix(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) && !Name.empty() &&
         isUppercase(Name.front());
}

static void addHipAlias(const Directive &Line, std::set<std::string> &Aliases) {
  const StringRef Name = leadingName(Line.Operand);
  StringRef Body = Line.Operand.drop_front(Name.size());
  if (Body.starts_with("("))
    Body = Body.split(')').second;
  if (Line.Kind == "define" && hasPrefix(Body.ltrim(" \t\r\n\\"), "hip"))
    Aliases.emplace(Name);
}

/// The mapping may have a header of its own, which this configuration skips.
void OtherBuilds::addHipAliasesOf(FileID File) {
  const Outline &Text = U.outlineOf(File);
  for (const Outline::Directive &Each : Text.Directives) {
    addHipAlias(Each, *Aliases);
    if (Each.Kind != "include" || Each.Until == Text.Text.size() ||
        !Each.Operand.starts_with("\""))
      continue;
    FileManager &Disk = U.Sources.getFileManager();
    const OptionalFileEntryRef Included = Disk.getOptionalFileRef(
        (U.Sources.getFileEntryRefForID(File)->getDir().getName() + "/" +
         Each.Operand.trim('"'))
            .str());
    if (!Included || U.Sources.hasFileInfo(*Included))
      continue;
    const auto Skipped = Disk.getBufferForFile(*Included);
    for (RawLexer Tokens(Skipped ? (*Skipped)->getBuffer() : "");
         !Tokens.atEnd();) {
      if (const std::optional<Directive> Line = Tokens.takeDirective())
        addHipAlias(*Line, *Aliases);
      else
        Tokens.advance();
    }
  }
}

const std::set<std::string> &OtherBuilds::hipAliases() {
  if (Aliases)
    return *Aliases;
  Aliases.emplace();
  // A file that has or chooses such a mapping has one of these words.
  static constexpr StringRef Signs[] = {"hipSuccess", "hipMalloc", "_HIP",
                                        "_ROCM"};
  for (const FileEntryRef Entry :
       llvm::to_vector(llvm::make_first_range(llvm::make_range(
           U.Sources.fileinfo_begin(), U.Sources.fileinfo_end())))) {
    if (SrcMgr::isSystem(U.PP.getHeaderSearchInfo().getFileDirFlavor(Entry)))
      continue;
    const auto Buffer = U.Sources.getMemoryBufferForFileOrNone(Entry);
    if (!Buffer || llvm::none_of(Signs, [&](StringRef Word) {
          return Buffer->getBuffer().contains(Word);
        }))
      continue;
    if (const FileID File = U.idOf(Entry);
        File.isValid() &&
        U.Owners.isProject(U.Sources.getLocForStartOfFile(File)))
      addHipAliasesOf(File);
  }
  return *Aliases;
}

std::string OtherBuilds::callOf(StringRef Function, SourceLocation Place) {
  if (!buildsForHip() || hipAliases().contains(Function.str()) ||
      U.PP.isMacroDefined(HipifyMacro))
    return Function.str() + "()";
  for (const StringRef Name : hipAliases()) {
    const MacroInfo *Here =
        U.PP.getMacroDefinitionAtLoc(U.PP.getIdentifierInfo(Name), Place)
            .getMacroInfo();
    if (Here && Here->getNumParams() == 0 && !Here->tokens_empty() &&
        nameOf(Here->tokens().front()) == Function &&
        Files.isVisible(Here->getDefinitionLoc(), Place))
      return Name.str() +
             (Here->isObjectLike() && Here->getNumTokens() > 1 ? "" : "()");
  }
  return "";
}

} // namespace cudatidy
