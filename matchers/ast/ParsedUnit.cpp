#include "matchers/ast/ParsedUnit.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Names.h"
#include "clang/AST/ExprCXX.h"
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

bool ParsedUnit::hasEffect(const CallInfo &Info) {
  if (Info.IsOpaque)
    return !Info.is(Trait::Describes) &&
           (!Info.is(Trait::ReadsLastError) || Info.is(Trait::ResetsLastError));
  const std::optional<unsigned> Known =
      Info.Callee ? Bodies.indexOf(*Info.Callee) : std::nullopt;
  return !Known || !Bodies[*Known].all<CallExpr>().empty();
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
