#include "matchers/ast/Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace cudatidy {

using llvm::StringRef;

static llvm::GlobPattern compileGlob(StringRef Glob) {
  return llvm::cantFail(
      llvm::GlobPattern::create(Glob, /*MaxSubPatterns=*/128));
}

namespace {

/// Compiled globs, each with what its rule says of a name.
template <class T> struct GlobTable {
  void add(StringRef Globs, T Said) {
    for (const StringRef Glob : llvm::split(Globs, ' '))
      Entries.emplace_back(compileGlob(Glob), Said);
  }
  T firstFor(StringRef Name, T Otherwise) const {
    for (const auto &[Glob, Said] : Entries)
      if (Glob.match(Name))
        return Said;
    return Otherwise;
  }

  std::vector<std::pair<llvm::GlobPattern, T>> Entries;
};

} // namespace

Trait traitsOf(StringRef Name) {
  static const auto Rules = [] {
    GlobTable<Trait> Compiled;
    for (const CallRule &Rule : hostRules())
      Compiled.add(Rule.Names, Rule.Traits);
    for (const Library &Lib : builtinLibraries())
      for (const CallRule &Rule : Lib.Rules)
        Compiled.add(Rule.Names, Rule.Traits);
    return Compiled;
  }();
  Trait Traits = Trait::None;
  for (const auto &[Glob, Added] : Rules.Entries)
    if (Glob.match(Name))
      Traits |= Added;
  return Traits;
}

Intrinsic intrinsicNamed(StringRef Name) {
  static const auto Rules = [] {
    GlobTable<Intrinsic> Compiled;
    for (const IntrinsicRule &Rule : intrinsicRules())
      Compiled.add(Rule.Names, Rule.Is);
    return Compiled;
  }();
  return Rules.firstFor(Name, Intrinsic::Harmless);
}

const MemoryRule *memoryRuleOf(StringRef Name) {
  static const auto Rules = [] {
    GlobTable<const MemoryRule *> Compiled;
    for (const MemoryRule &Rule : memoryRules())
      Compiled.add(Rule.Calls, &Rule);
    return Compiled;
  }();
  return Rules.firstFor(Name, nullptr);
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
