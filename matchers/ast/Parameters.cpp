#include "matchers/ast/Parameters.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

// By the spelling and not the canonical type, which for cufftHandle is int.
const HandleRule *handleRuleOf(const CallInfo &Info, unsigned Parameter) {
  if (!isLibraryCall(Info) || Parameter >= Info.Callee->getNumParams())
    return nullptr;
  const QualType Type = Info.Callee->getParamDecl(Parameter)->getType();
  const auto *Alias = Type->getAs<TypedefType>();
  if (!Alias && Type->isPointerType())
    Alias = Type->getPointeeType()->getAs<TypedefType>();
  if (!Alias || Alias->isEnumeralType())
    return nullptr;
  // cuSOLVER takes cuSPARSE's descriptors.
  for (const Library &Lib : builtinLibraries())
    for (const HandleRule &Rule : Lib.Handles)
      if (matchesAny(Rule.Types, Alias->getDecl()->getName()))
        return &Rule;
  return nullptr;
}

bool takesHandleItself(const CallInfo &Info, unsigned Parameter) {
  return Info.Callee->getParamDecl(Parameter)->getType()->getAs<TypedefType>();
}

std::optional<unsigned> parameterNamed(const FunctionDecl &Function,
                                       StringRef Name) {
  for (const auto [Index, Parameter] : llvm::enumerate(Function.parameters()))
    if (Parameter->getName().equals_insensitive(Name))
      return Index;
  return std::nullopt;
}

static std::optional<Requirement> apply(const ArgumentRule &Rule,
                                        const FunctionDecl &Function,
                                        unsigned Pointer) {
  const ParmVarDecl &Parameter = *Function.getParamDecl(Pointer);
  if (!Parameter.getType()->isPointerType() ||
      !matchesAny(Rule.Parameters, Parameter.getName()))
    return std::nullopt;
  if (Rule.Partners.empty())
    return Requirement{Rule.Asks, Pointer};
  for (const StringRef Path : llvm::split(Rule.Partners, ' ')) {
    const auto [Pattern, OfCreator] = Path.split('.');
    std::string Name = Pattern.str();
    if (const size_t Hole = Name.find('%'); Hole != std::string::npos)
      Name.replace(Hole, 1, Parameter.getName());
    if (const std::optional<unsigned> Partner = parameterNamed(Function, Name))
      return Requirement{Rule.Asks, Pointer, Partner, OfCreator};
  }
  return std::nullopt;
}

llvm::SmallVector<Requirement, 4> requirementsOf(const CallInfo &Info) {
  llvm::SmallVector<Requirement, 4> Found;
  if (!isLibraryCall(Info) || Info.is(Trait::SizesWorkspace))
    return Found;
  for (const ArgumentRule &Rule : Info.Status->Arguments) {
    if (matchesAny(Rule.Except, Info.Name.str()))
      continue;
    for (const unsigned Pointer : llvm::seq(Info.Callee->getNumParams()))
      if (const auto Applied = apply(Rule, *Info.Callee, Pointer))
        Found.push_back(*Applied);
  }
  return Found;
}

} // namespace cudatidy
