#include "matchers/ast/Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace cudatidy {

using llvm::StringRef;

using CompiledRules = std::vector<std::pair<llvm::GlobPattern, Trait>>;

static CompiledRules compileRules() {
  constexpr size_t MaxAlternatives = 128;
  CompiledRules Compiled;
  const auto Add = [&](const std::vector<CallRule> &Rules) {
    for (const CallRule &Rule : Rules)
      for (const StringRef Glob : llvm::split(Rule.Names, ' '))
        Compiled.emplace_back(
            llvm::cantFail(llvm::GlobPattern::create(Glob, MaxAlternatives)),
            Rule.Traits);
  };
  Add(hostRules());
  for (const Library &Lib : builtinLibraries())
    Add(Lib.Rules);
  return Compiled;
}

Trait traitsOf(StringRef Name) {
  static const CompiledRules Rules = compileRules();
  Trait Traits = Trait::None;
  for (const auto &[Glob, Added] : Rules)
    if (Glob.match(Name))
      Traits |= Added;
  return Traits;
}

bool matchesAny(StringRef Globs, StringRef Name) {
  return llvm::any_of(llvm::split(Globs, ' '), [&](StringRef Glob) {
    return !Glob.empty() &&
           llvm::cantFail(llvm::GlobPattern::create(Glob)).match(Name);
  });
}

} // namespace cudatidy
