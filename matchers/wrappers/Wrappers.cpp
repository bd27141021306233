#include "matchers/wrappers/Wrappers.h"
#include "matchers/ast/Names.h"
#include "matchers/wrappers/ExpansionReader.h"
#include "matchers/wrappers/MacroReader.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

Wrappers::Wrappers(FlowBuilder &Builder)
    : Builder(Builder), U(Builder.unit()) {}

ArrayRef<Wrapper> Wrappers::forLaunch() {
  return find(U.Libraries.runtime(), true);
}

/// Whether Text with a semicolon after it is other than exactly one statement.
static bool isLoose(Words Text) {
  return llvm::is_contained({tok::l_brace, tok::kw_if, tok::kw_switch,
                             tok::kw_for, tok::kw_while, tok::kw_try},
                            Text.front().Kind) ||
         findOutside(Text, tok::semi) != Text.size();
}

std::optional<Wrapper> Wrappers::tryMacro(StringRef Name,
                                          const MacroInfo &Macro,
                                          const Library &Lib, bool IsLaunch) {
  llvm::SmallVector<Word::Role, 2> Arguments;
  if (!IsLaunch)
    Arguments.push_back(Word::Status);
  const size_t Named = Macro.getNumParams() - Macro.isVariadic();
  const bool TakesMessage = Named == Arguments.size() + 1;
  if (TakesMessage)
    Arguments.push_back(Word::Message);
  if (Named > Arguments.size() || Macro.getNumParams() < Arguments.size())
    return std::nullopt;

  UseBuilder Use(Builder, Lib, IsLaunch);
  Use.Result = {
      .Name = Name.str(), .Macro = &Macro, .TakesMessage = TakesMessage};
  const std::optional<std::vector<Word>> Text =
      expandMacro(U.PP, Name, Arguments, Use.Result.Needs, Use.Result.Carriers);
  if (!Text || Text->empty())
    return std::nullopt;
  Use.Result.IsLoose = isLoose(*Text);
  Use.Result.SplicesText =
      std::ranges::adjacent_find(*Text, [](const Word &A, const Word &B) {
        return A.is(tok::string_literal) && B.is(tok::string_literal) &&
               (A.Is == Word::TextOfArgument || B.Is == Word::TextOfArgument);
      }) != Text->end();
  if (const std::optional<MacroUse> Written =
          Uses->find(Name, Macro, IsLaunch ? nullptr : &Lib, TakesMessage))
    if (ExpansionReader Reader(*Written, Use); Reader.canRead())
      return Reader.read();
  readMacro(*Text, Use);
  return Use.finish();
}

std::optional<Wrapper> Wrappers::tryFunction(const FunctionDecl &Function,
                                             const Library &Lib, bool IsLaunch,
                                             std::optional<bool> Success) {
  const QualType Result = Function.getReturnType();
  if (Success && (IsLaunch || !Result->isBooleanType()))
    return std::nullopt;
  if (!Function.getIdentifier() || Function.isMain() ||
      Function.hasAttr<CUDAGlobalAttr>() ||
      (Function.hasAttr<WarnUnusedResultAttr>() && !Success) ||
      Function.isDeprecated())
    return std::nullopt;
  // An integer parameter does not make a wrapper without a macro to vouch for
  // it.
  const bool Fits =
      IsLaunch || (Function.getNumParams() != 0 && !Function.getParamDecl(0)
                                                        ->getType()
                                                        .getNonReferenceType()
                                                        ->isBuiltinType());
  if (!Fits ||
      (!Result->isVoidType() && (IsLaunch || !Result->isBooleanType()) &&
       !U.Libraries.statusOf(Result) && !Result->isDependentType()))
    return std::nullopt;
  UseBuilder Use(Builder, Lib, IsLaunch);
  llvm::SmallVector<UseBuilder::Argument, 2> Arguments;
  if (!IsLaunch)
    Arguments.push_back({Use.status()});
  Use.Result = {.Name = plainName(Function),
                .Home = Function.getDeclContext(),
                .TakesMessage =
                    Function.getMostRecentDecl()->getMinRequiredArguments() >
                    Arguments.size()};
  if (Use.Result.TakesMessage)
    Arguments.push_back({.IsMessage = true});
  // Nothing would give a template's arguments.
  if (IsLaunch && Function.getDescribedFunctionTemplate())
    return std::nullopt;
  const Term Given = Use.call(Function.getMostRecentDecl(), Arguments);
  if (Success && !Use.IsRejected)
    Use.returnFalseUnless(Given, *Success);
  Use.Result.IsDefinedElsewhere = !Function.isDefined();
  if (!IsLaunch && !Use.Result.IsTyped && !Function.isDefined())
    return std::nullopt;
  return Use.finish();
}

ArrayRef<Wrapper> Wrappers::find(const Library &Lib, bool IsLaunch) {
  const auto [Entry, IsNew] = Known.try_emplace({&Lib, IsLaunch});
  std::vector<Wrapper> &Found = Entry->second;
  if (!IsNew)
    return Found;
  const auto IsOwn = [&](SourceLocation Loc) {
    return !U.Owners.isOpaque(Loc) && !U.Owners.isCheckHeader(Loc);
  };
  if (!Macros) {
    Macros.emplace();
    Uses.emplace(U);
    for (const IdentifierInfo *Name :
         llvm::to_vector(llvm::make_first_range(U.PP.macros())))
      if (const MacroInfo *Macro = U.PP.getMacroInfo(Name);
          Macro && Macro->getNumTokens() >= 3 &&
          IsOwn(Macro->getDefinitionLoc()))
        Macros->emplace(Name->getName(), Macro);
  }
  for (const auto &[Name, Macro] : *Macros)
    if (std::optional<Wrapper> Read = tryMacro(Name, *Macro, Lib, IsLaunch))
      Found.push_back(std::move(*Read));
  for (const FunctionDecl *Function : U.Bodies.freeFunctions())
    if (Function->isFirstDecl() &&
        Function->getNumParams() <= limits::WrapperParameters)
      for (const std::optional<bool> Success :
           {std::optional(true), std::optional(false), std::optional<bool>()})
        if (std::optional<Wrapper> Read =
                tryFunction(*Function, Lib, IsLaunch, Success))
          Found.push_back(std::move(*Read));
  llvm::stable_sort(Found, [](const Wrapper &A, const Wrapper &B) {
    return A.Name < B.Name;
  });
  return Found;
}

} // namespace cudatidy
