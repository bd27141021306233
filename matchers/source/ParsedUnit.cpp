#include "matchers/source/ParsedUnit.h"
#include "matchers/source/Macros.h"
#include "matchers/source/Names.h"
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

} // namespace cudatidy
