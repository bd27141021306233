#include "matchers/ast/ParsedUnit.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

CallInfo ParsedUnit::callNamed(StringRef Name) {
  if (Name.empty())
    return {};
  // The toolkit renames many functions, some twice: cuMemcpy to
  // __CUDA_API_PTDS(cuMemcpy). The identifier that comes last is the function.
  if (const MacroInfo *Alias = PP.getMacroInfo(PP.getIdentifierInfo(Name));
      Alias && Alias->isObjectLike())
    for (const Token &Tok : Alias->tokens())
      if (!nameOf(Tok).empty())
        Name = nameOf(Tok);
  for (const StringRef Suffix : {"", "_ptds", "_ptsz"})
    for (const NamedDecl *Found : lookUp(Context, (Name + Suffix).str()))
      if (const FunctionDecl *Function = Found->getAsFunction())
        return Callees.of(*Function);
  return {};
}

FileID ParsedUnit::idOf(FileEntryRef File) const {
  return FindFile ? FindFile(File) : Sources.translateFile(File);
}

bool ParsedUnit::hasEffect(const CallInfo &Info) {
  if (Info.IsOpaque)
    return !Info.is(Trait::Describes) &&
           (!Info.is(Trait::ReadsLastError) || Info.is(Trait::ResetsLastError));
  const Body *Known = bodyOf(Info);
  return !Known || !Known->all<CallExpr>().empty();
}

/// An instantiation that nothing has demanded yet is like its template.
const Body *ParsedUnit::bodyOf(const CallInfo &Info) {
  if (!Info.Callee || Info.IsOpaque)
    return nullptr;
  std::optional<unsigned> Index = Bodies.indexOf(*Info.Callee);
  if (const FunctionDecl *Pattern =
          Info.Callee->getTemplateInstantiationPattern();
      !Index && Pattern)
    Index = Bodies.indexOf(*Pattern);
  return Index ? &Bodies[*Index] : nullptr;
}

bool ParsedUnit::mayDo(const CallInfo &Info, Trait Wanted) {
  const auto Visit = [&](const Body *Source, auto &Way) {
    for (const CallExpr *Call : Source->all<CallExpr>()) {
      const CallInfo Inner = Callees.of(*Call);
      if (Inner.is(Wanted))
        Way.stop();
      if (const Body *Called = bodyOf(Inner))
        Way.follow(Called);
    }
  };
  const Body *First = bodyOf(Info);
  return First ? walk<const Body *>(First, Visit, limits::NearbyNodes)
                     .wasStopped()
               : Info.is(Wanted);
}

ArrayRef<StatusCall> ParsedUnit::statusCallsOf(const Body &Source) {
  const auto [Entry, IsNew] = StatusCalls.try_emplace(&Source);
  if (!IsNew)
    return Entry->second;
  for (const CallExpr *Call : Source.all<CallExpr>()) {
    if (isa<CUDAKernelCallExpr>(Call) || Source.configuresLaunch(Call))
      continue;
    const CallInfo Info = Callees.of(*Call);
    if (Info.Status && !isa_and_nonnull<CXXConversionDecl>(Info.Callee))
      Entry->second.push_back({Call, Info});
  }
  return Entry->second;
}

} // namespace cudatidy
