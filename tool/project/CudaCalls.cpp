#include "tool/project/CudaCalls.h"
#include "matchers/ast/Rules.h"
#include "matchers/base/RawLexer.h"

using llvm::StringRef;
namespace tok = clang::tok;

namespace cudatidy {

bool looksLikeStatusCall(StringRef Name) {
  return llvm::any_of(
             builtinLibraries(),
             [&](const Library &Lib) { return matchesAny(Lib.Calls, Name); }) &&
         !hasAny(traitsOf(Name), Trait::Describes | Trait::ReadsLastError);
}

std::vector<CudaCall>
findCudaCalls(StringRef Text, llvm::function_ref<bool(StringRef)> IsWanted) {
  std::vector<CudaCall> Found;
  for (RawLexer Tokens(Text); !Tokens.atEnd();) {
    if (Tokens.takeDirective())
      continue;
    const CudaCall Here = {
        static_cast<unsigned>(Tokens.offset()),
        Text.substr(Tokens.offset(), Tokens.spelling().size())};
    const bool IsName = Tokens.is(tok::raw_identifier);
    const bool IsLaunch =
        Here.Name.starts_with("<<") &&
        Text.substr(Here.Offset + 2).ltrim().starts_with("<") &&
        !Text.take_front(Here.Offset).rtrim().ends_with("operator");
    Tokens.advance();
    if (IsLaunch)
      Found.push_back({Here.Offset});
    else if (IsName && Tokens.is(tok::l_paren) && IsWanted(Here.Name))
      Found.push_back(Here);
  }
  return Found;
}

} // namespace cudatidy
