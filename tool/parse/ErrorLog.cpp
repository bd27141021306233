#include "tool/parse/ErrorLog.h"
#include "matchers/ast/ForeignBodies.h"
#include "matchers/ast/Ownership.h"
#include "matchers/ast/StatusTypes.h"
#include "matchers/base/RawLexer.h"
#include "tool/parse/BodySkipper.h"
#include "tool/support/Paths.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

/// Errors for what nvcc accepts, after which the syntax tree is still whole.
static bool isHarmless(unsigned Id) {
  switch (Id) {
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_capture_bad_target:
  case diag::err_cuda_grid_constant_not_allowed:
  case diag::err_cuda_vla:
  case diag::err_dynamic_var_init:
  case diag::err_missing_dependent_template_keyword:
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_invalid_argument_type:
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_ref_bad_target:
  case diag::err_ref_bad_target_global_initializer:
  case diag::err_shared_var_init:
    return true;
  default:
    return false;
  }
}

/// The functions whose bodies are being parsed or instantiated, innermost
/// first.
static SmallVector<const FunctionDecl *> openBodies(const Sema &Semantics) {
  SmallVector<const FunctionDecl *> Functions;
  const auto AddEnclosing = [&](const DeclContext *Scope) {
    for (; Scope; Scope = Scope->getParent())
      if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
        Functions.push_back(Function);
  };
  AddEnclosing(Semantics.CurContext);
  for (const auto &Context : llvm::reverse(Semantics.CodeSynthesisContexts))
    if (Context.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
      AddEnclosing(dyn_cast_or_null<DeclContext>(Context.Entity));
  return Functions;
}

/// Whether the unknown name at Loc may be one of nvcc's builtins.
static bool mayBeBuiltin(SourceLocation Loc, const Sema &Semantics) {
  const SourceManager &Sources = Semantics.getSourceManager();
  const SourceLocation Spelling = Sources.getSpellingLoc(Loc);
  const std::optional<Token> Next =
      Lexer::findNextToken(Spelling, Sources, Semantics.getLangOpts());
  return *Sources.getCharacterData(Spelling) == '_' || !Next ||
         Next->isOneOf(tok::l_paren, tok::less);
}

/// In device code Clang lacks builtins and resolves overloads otherwise, but it
/// has the same grammar as nvcc.
bool ErrorLog::isExcusable(const clang::Diagnostic &Info,
                           const FunctionDecl &Function) const {
  const unsigned Id = Info.getID();
  // One error brings others of any kind.
  if (Excused.contains(&Function))
    return true;
  if (Id == diag::err_undeclared_var_use)
    return mayBeBuiltin(Info.getLocation(), *Semantics);
  // nvcc needs no comma between the operands of an asm statement.
  if (Id == diag::err_expected &&
      *Semantics->getSourceManager().getCharacterData(Info.getLocation()) ==
          '"')
    return true;
  // A loop pragma with nothing after it.
  if (Id == diag::err_expected_statement)
    return true;
  return Id >= diag::DIAG_START_AST;
}

/// The preprocessor runs ahead of the parser, so its errors have nothing to do
/// with the function that is open.
static bool isFromPreprocessor(unsigned Id) {
  return (Id >= diag::DIAG_START_LEX && Id < diag::DIAG_START_PARSE) ||
         Id == diag::err_cannot_open_file;
}

static Location locate(SourceLocation Loc, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return {};
  return {Symbol(resolvePath(Entry->getName())), Offset, 0,
          Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const clang::Diagnostic &Info) {
  if (Info.getID() == diag::note_constexpr_this)
    UsesOfThis.push_back(locate(Info.getLocation(), Info.getSourceManager()));
  // A pragma can turn a warning into an error.
  if (Level < DiagnosticsEngine::Error || isHarmless(Info.getID()) ||
      Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(Info.getID()))
    return;

  SmallVector<const FunctionDecl *> Open;
  if (Semantics && !isFromPreprocessor(Info.getID()))
    Open = openBodies(*Semantics);
  const FunctionDecl *Innermost = nullptr;
  bool IsOnDevice = false;
  for (const FunctionDecl *Function : Open) {
    const bool IsOpaque = Owners->isOpaque(Function->getLocation());
    // With shortcuts on, Clang would never have come here.
    if ((IsOpaque || Foreign->isUnread(*Function)) &&
        isBodyDispensable(*Function))
      return;
    if (!IsOpaque && !Innermost)
      Innermost = Function;
    IsOnDevice |= isMarkedForDevice(*Function);
  }

  HasClashOfSpaces |= Info.getID() == diag::err_cuda_ovl_target;
  HasErrorOfConstexpr |= llvm::is_contained<unsigned>(
      {diag::err_constexpr_local_var_non_literal_type,
       diag::err_constexpr_non_literal_param,
       diag::err_constexpr_non_literal_return, diag::err_expr_not_cce,
       diag::err_constexpr_var_requires_const_init,
       diag::err_static_assert_expression_is_not_constant},
      Info.getID());
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Errors.push_back({std::string(Message), Info.getLocation(),
                    Innermost ? Innermost->getLocation() : Info.getLocation()});
  if (Innermost && IsOnDevice && isExcusable(Info, *Innermost)) {
    Errors.back().Excuse = Innermost;
    Excused.insert(Innermost);
  }
}

/// The text is searched too, since an error may have dropped a statement.
bool ErrorLog::couldHaveFinding(const FunctionDecl &Function,
                                StatusTypes &Statuses) const {
  DeviceCode Code(*Owners);
  Code.addFunction(Function);
  if (Code.hasStatusOrLaunch(Statuses))
    return true;

  ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef Text =
      Lexer::getSourceText(Sources.getExpansionRange(Function.getSourceRange()),
                           Sources, Context.getLangOpts());
  const auto ReturnsStatus = [&](const NamedDecl *Named) {
    const FunctionDecl *Callee = Named->getAsFunction();
    return Callee && Statuses.statusOf(Callee->getReturnType());
  };
  for (RawLexer Tokens(Text); !Tokens.atEnd(); Tokens.advance())
    if (Tokens.is(tok::raw_identifier) &&
        llvm::any_of(Context.getTranslationUnitDecl()->lookup(
                         &Context.Idents.get(Tokens.spelling())),
                     ReturnsStatus))
      return true;
  return Text.contains("<<<");
}

void ErrorLog::settle(StatusTypes &Statuses) {
  Excused.remove_if([&](const FunctionDecl *Function) {
    return couldHaveFinding(*Function, Statuses);
  });
  for (Error &Logged : Errors)
    if (!Excused.contains(Logged.Excuse))
      Logged.Excuse = nullptr;
}

bool ErrorLog::isWholeAfter(const FunctionDecl &Function,
                            llvm::function_ref<void()> Read) {
  const size_t Before = Errors.size();
  const llvm::SaveAndRestore KeepsClash(HasClashOfSpaces);
  const llvm::SaveAndRestore KeepsConstexpr(HasErrorOfConstexpr);
  const llvm::SaveAndRestore KeepsUses(UsesOfThis);
  Read();
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const bool IsWhole = Errors.size() == Before &&
                       !Excused.contains(Function.getDefinition()) &&
                       !Excused.contains(Pattern);
  Errors.resize(Before);
  return IsWhole;
}

std::optional<IncompleteCause> ErrorLog::failure() const {
  std::optional<IncompleteCause> First;
  for (const Error &Logged : Errors) {
    if (Logged.Excuse)
      continue;
    if (!First) {
      First = IncompleteCause{Logged.Message};
      if (Semantics && Logged.Loc.isValid())
        First->Loc = locate(Logged.Loc, Semantics->getSourceManager());
    }
    ++First->Errors;
  }
  return First;
}

std::vector<SourceRange> ErrorLog::places() const {
  std::vector<SourceRange> Places;
  for (const Error &Logged : Errors)
    if (!Logged.Excuse && Logged.Loc.isValid())
      Places.emplace_back(Logged.Function, Logged.Loc);
  return Places;
}

bool ErrorLog::hasErrorInHeader() const {
  const SourceManager &Sources = Semantics->getSourceManager();
  return llvm::any_of(Errors, [&](const Error &Logged) {
    return !Logged.Excuse &&
           !Sources.isWrittenInMainFile(Sources.getExpansionLoc(Logged.Loc));
  });
}

} // namespace cudatidy
