// cuda-switch-default: a switch that some statuses pass straight through.

#include "matchers/ast/Macros.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/summary/Terms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace cudatidy {

static auto labelsOf(const SwitchStmt &Switch) {
  llvm::SmallVector<const SwitchCase *, 16> Labels;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    Labels.push_back(Label);
  return Labels;
}

/// One name for each value that has no case.
static std::vector<StringRef> missingCodes(const SwitchStmt &Switch,
                                           const EnumDecl &Codes,
                                           const ASTContext &Context) {
  std::set<int64_t> Listed;
  for (const SwitchCase *Label : labelsOf(Switch))
    if (const std::optional<int64_t> Value =
            constantOf(cast<CaseStmt>(Label)->getLHS(), Context))
      Listed.insert(*Value);
  std::vector<StringRef> Missing;
  for (const EnumConstantDecl *Code : Codes.enumerators())
    if (Listed.insert(Code->getInitVal().getExtValue()).second)
      Missing.push_back(Code->getName());
  return Missing;
}

static std::string describe(ArrayRef<StringRef> Missing) {
  constexpr size_t Shown = 6;
  if (Missing.empty())
    return "a code that a later version adds";
  std::string Text = llvm::join(Missing.take_front(Shown), ", ");
  if (Missing.size() > Shown)
    Text += llvm::formatv(" and {0} more", Missing.size() - Shown);
  return Text;
}

static void findMissingDefaults(Finder &F) {
  for (const SwitchStmt *Switch : F.Source.all<SwitchStmt>()) {
    const Library *Lib =
        Switch->getCond()
            ? F.U.Libraries.statusOf(*Switch->getCond()->IgnoreParenCasts())
            : nullptr;
    if (!Lib || llvm::any_of(labelsOf(*Switch), llvm::IsaPred<DefaultStmt>))
      continue;
    const ArrayRef<const Stmt *> Rest = F.Source.following(Switch);
    const bool HasFallback = !Rest.empty() && isa<ReturnStmt>(Rest.front());
    if (F.U.Settings.AllowFallbackReturn && HasFallback)
      continue;
    const EnumDecl *Codes = F.U.Libraries.codesOf(*Lib);
    const std::string Missing =
        Codes ? describe(missingCodes(*Switch, *Codes, F.U.Context))
              : "any other code";
    F.report({.Culprit = Switch,
              .Subject = Symbol(Lib->StatusType),
              .Message = llvm::formatv("this switch on a '{0}' has no default, "
                                       "so nothing handles {1}; add one",
                                       Lib->StatusType, Missing),
              .Lib = Lib,
              .Level = HasFallback ? Severity::Note : Severity::Warning,
              .Cause = inOwnMacro(F.U, Switch->getSwitchLoc())});
  }
}

const CheckDefinition SwitchDefaultCheck = {
    .Name = "cuda-switch-default",
    .Summary = "A switch on a status has no default.",
    .Level = Severity::Warning,
    .Find = findMissingDefaults};

} // namespace cudatidy
