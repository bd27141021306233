#include "matchers/ast/Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace cudatidy {

using llvm::StringRef;

using CompiledRules = std::vector<std::pair<llvm::GlobPattern, Trait>>;

static llvm::GlobPattern compileGlob(StringRef Glob) {
  return llvm::cantFail(
      llvm::GlobPattern::create(Glob, /*MaxSubPatterns=*/128));
}

static CompiledRules compileRules() {
  CompiledRules Compiled;
  const auto Add = [&](const std::vector<CallRule> &Rules) {
    for (const CallRule &Rule : Rules)
      for (const StringRef Glob : llvm::split(Rule.Names, ' '))
        Compiled.emplace_back(compileGlob(Glob), Rule.Traits);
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

Intrinsic intrinsicNamed(StringRef Name) {
  static const auto Rules = [] {
    std::vector<std::pair<llvm::GlobPattern, Intrinsic>> Compiled;
    for (const IntrinsicRule &Rule : intrinsicRules())
      for (const StringRef Glob : llvm::split(Rule.Names, ' '))
        Compiled.emplace_back(compileGlob(Glob), Rule.Is);
    return Compiled;
  }();
  for (const auto &[Glob, Is] : Rules)
    if (Glob.match(Name))
      return Is;
  return Intrinsic::Harmless;
}

const MemoryRule *memoryRuleOf(StringRef Name) {
  static const auto Rules = [] {
    std::vector<std::pair<llvm::GlobPattern, const MemoryRule *>> Compiled;
    for (const MemoryRule &Rule : memoryRules())
      for (const StringRef Glob : llvm::split(Rule.Calls, ' '))
        Compiled.emplace_back(compileGlob(Glob), &Rule);
    return Compiled;
  }();
  for (const auto &[Glob, Rule] : Rules)
    if (Glob.match(Name))
      return Rule;
  return nullptr;
}

bool matchesAny(StringRef Globs, StringRef Name) {
  return llvm::any_of(llvm::split(Globs, ' '), [&](StringRef Glob) {
    // Most names differ before the first wildcard, which spares compiling it.
    return !Glob.empty() &&
           Name.starts_with(Glob.substr(0, Glob.find_first_of("*?[{"))) &&
           compileGlob(Glob).match(Name);
  });
}

static const CallbackRule *findCallbackRule(StringRef CallbackRule::*Globs,
                                            StringRef Name) {
  for (const CallbackRule &Rule : callbackRules())
    if (matchesAny(Rule.*Globs, Name))
      return &Rule;
  return nullptr;
}

const CallbackRule *callbacksRegisteredBy(StringRef Name) {
  return findCallbackRule(&CallbackRule::Register, Name);
}

const CallbackRule *callbacksRunBy(StringRef Name) {
  return findCallbackRule(&CallbackRule::Run, Name);
}

} // namespace cudatidy
