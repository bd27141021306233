#include "fixits/text/HeaderAccess.h"
#include "fixits/text/CheckHeader.h"
#include "matchers/ast/Names.h"
#include "matchers/base/RealPath.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

/// Where a file without directives has its first blank line after its opening
/// comment, or else where it starts.
static unsigned endOfOpeningComment(const Outline &File) {
  const StringRef Top = File.Text.take_front(
      File.Directives.empty()
          ? File.StartOfCode
          : std::min(File.StartOfCode, File.Directives.front().Begin));
  bool InComment = false;
  for (size_t Line = 0, Next = 0;
       (Next = Top.find('\n', Line)) != StringRef::npos; Line = Next + 1) {
    const StringRef Text = Top.slice(Line, Next).trim();
    if (Text.empty() && !InComment && Line != 0)
      return Line;
    if (!Text.starts_with("//") && (Text.contains("/*") || Text.contains("*/")))
      InComment = Text.rfind("/*") + 1 > Text.rfind("*/") + 1;
  }
  return Top.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// After the last leading include that every configuration sees. Failing that,
/// after the leading definitions, which may configure the C library.
static void placeInclude(const Outline &File, HeaderAccess &Access) {
  const Outline::Directive *Include = nullptr;
  const Outline::Directive *Other = nullptr;
  bool IsChoosing = false;
  for (const Outline::Directive &Next : File.directivesIn(0, File.EndOfHead)) {
    if (Next.Until != File.Text.size()) {
      IsChoosing |= Next.Kind == "include" || Next.Kind == "define";
      continue;
    }
    // The header has to come after the choice between CUDA and HIP.
    const bool EndsChoice = Next.closesBranch() &&
                            std::exchange(IsChoosing, false) && Access.IsPorted;
    if ((Next.Kind == "include" || EndsChoice) &&
        (!Include || Next.Begin < File.StartOfCode ||
         Include->Begin > File.StartOfCode))
      Include = &Next;
    else if (Next.Begin < File.StartOfCode &&
             (Next.Kind != "pragma" || Next.Operand.starts_with("once")))
      Other = &Next;
  }
  if (Include || Other)
    Access.Offset = (Include ? Include : Other)->End;
  else
    Access.Offset = endOfOpeningComment(File);
  Access.Newline = newlineAt(File.Text, Access.Offset ? Access.Offset - 1 : 0);
  Access.BlankBefore = !Include && Access.Offset > 3;
  Access.BlankAfter =
      !Include && !File.Text.substr(Access.Offset).starts_with(Access.Newline);
}

/// A quoted include is looked for beside the name that the file was opened by,
/// which may be a link.
static Symbol folderOf(ParsedUnit &U, FileID File) {
  llvm::SmallString<256> Folder(
      U.Sources.getFileEntryRefForID(File)->getDir().getName());
  U.Sources.getFileManager().makeAbsolutePath(Folder);
  return Symbol(resolvePath(Folder));
}

/// Where the project first gives Name a meaning of its own.
static SourceLocation findOwnMeaning(ParsedUnit &U, StringRef Name) {
  SourceLocation First;
  for (const MacroDirective *Step =
           U.PP.getLocalMacroDirectiveHistory(U.PP.getIdentifierInfo(Name));
       Step; Step = Step->getPrevious())
    if (isa<DefMacroDirective>(Step) &&
        !U.Owners.isCheckHeader(Step->getLocation()))
      First = Step->getLocation();
  return First;
}

static void findTakenNames(const Site &S, FileID File, SourceLocation Include,
                           HeaderAccess &Access) {
  const Outline &Text = S.U.outlineOf(File);
  llvm::DenseSet<StringRef> Functions;
  for (const FunctionDecl *Function : S.U.Bodies.freeFunctions())
    if (Function->getIdentifier() && Function->getName().contains("_CHECK"))
      Functions.insert(Function->getName());
  for (const std::string &Name : shortNames()) {
    const SourceLocation Macro = findOwnMeaning(S.U, Name);
    const bool IsDeclared =
        Functions.contains(Name) || !lookUp(S.U.Context, Name).empty();
    // Another configuration of this file may define it.
    const bool IsDefinedBelow = llvm::any_of(
        Text.directivesIn(Access.Offset, Text.Text.size()),
        [&](const Outline::Directive &Next) {
          return Next.Kind == "define" && Next.Operand.take_until([](char C) {
            return !isAsciiIdentifierContinue(C);
          }) == Name;
        });
    const MacroInfo *Current =
        S.U.PP.getMacroDefinitionAtLoc(S.U.PP.getIdentifierInfo(Name), Include)
            .getMacroInfo();
    // The header may not have grown to that library yet.
    const bool MayGetIt =
        !S.U.PP.isMacroDefined("CUDATIDY_" + Name) &&
        findOwnMeaning(S.U, "CUDATIDY_NO_SHORT_NAMES").isInvalid();
    if (Macro.isValid() || IsDeclared || IsDefinedBelow ||
        (Access.IsIncluded && !Current && !MayGetIt))
      Access.Taken.emplace_back(Name);
    // The header leaves alone a macro that is already defined.
    Access.OptsOut |=
        IsDeclared || IsDefinedBelow ||
        (Macro.isValid() && !(Current && S.P.Files.isVisible(Macro, Include)));
  }
}

HeaderAccess accessHeader(const Site &S, const Span &Text) {
  const MacroInfo *Guard =
      S.U.PP.getMacroInfo(S.U.PP.getIdentifierInfo("CUDATIDY_CHECK_H"));
  const bool IsIncluded =
      Guard &&
      S.P.Files.isVisible(Guard->getDefinitionLoc(), startOf(S.U, Text));
  const auto [Entry, IsNew] =
      S.P.HeaderAccesses.try_emplace({Text.File, IsIncluded});
  if (IsNew) {
    HeaderAccess &Access = Entry->second;
    Access.IsIncluded = IsIncluded;
    Access.IsPorted = S.P.Others.buildsForHip();
    Access.IsReadByNvrtc =
        S.U.outlineOf(Text.File).Text.contains("__CUDACC_RTC__");
    Access.Folder = folderOf(S.U, Text.File);
    if (Guard)
      Access.Copy =
          S.U.Where.pathOf(S.U.Sources.getFileID(Guard->getDefinitionLoc()));
    placeInclude(S.U.outlineOf(Text.File), Access);
    findTakenNames(S, Text.File,
                   IsIncluded
                       ? startOf(S.U, Text)
                       : S.U.Sources.getComposedLoc(Text.File, Access.Offset),
                   Access);
  }
  HeaderAccess Access = Entry->second;
  const FunctionDecl &Function = S.Source.function();
  if (S.Found.Lib->InHeader.MacroPrefix.empty())
    Access.Obstacle =
        ("no checker for " + S.Found.Lib->StatusType + " is visible here")
            .str();
  else if (!S.U.Context.getLangOpts().CPlusPlus &&
           Function.isInlineSpecified() && Function.isExternallyVisible())
    Access.Obstacle =
        "C does not let an inline function that is not static use cuda_check.h";
  else if (Function.isConstexprSpecified() &&
           !isLambdaCallOperator(&Function) && !Function.isTemplated() &&
           !Function.isTemplateInstantiation())
    Access.Obstacle =
        "not every compiler lets a constexpr function use cuda_check.h";
  else if (!S.U.Context.getLangOpts().LineComment)
    Access.Obstacle = "cuda_check.h needs C99";
  else if (S.P.Rules.wouldShadow("cudatidy_status", S.Source, S.Found.Culprit))
    Access.Obstacle =
        "under -Wshadow, one check cannot stand in the argument of another";
  else if (Access.IsPorted && S.Source.runsOnDevice())
    Access.Obstacle = "the file is also built for HIP, for which cuda_check.h "
                      "has no check on the device";
  else if (Access.IsReadByNvrtc && S.Source.runsOnDevice())
    Access.Obstacle =
        "NVRTC may compile this function, and cannot compile cuda_check.h";
  return Access;
}

} // namespace cudatidy
