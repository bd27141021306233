#include "matchers/ast/Effects.h"
#include "matchers/base/Walk.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

/// By the spelling and not the canonical type, which for cufftHandle is int.
static const HandleRule *handleRuleOf(QualType Type) {
  const auto *Alias = Type.isNull() ? nullptr : Type->getAs<TypedefType>();
  if (!Alias || Alias->isEnumeralType())
    return nullptr;
  // cuSOLVER takes cuSPARSE's descriptors.
  for (const Library &Lib : builtinLibraries())
    for (const HandleRule &Rule : Lib.Handles)
      if (matchesAny(Rule.Types, Alias->getDecl()->getName()))
        return &Rule;
  return nullptr;
}

std::optional<unsigned> parameterNamed(const FunctionDecl &Function,
                                       StringRef Name) {
  for (const auto [Index, Parameter] : llvm::enumerate(Function.parameters()))
    if (Parameter->getName().equals_insensitive(Name))
      return Index;
  return std::nullopt;
}

static std::optional<ArgumentEffect> apply(const ArgumentRule &Rule,
                                           const FunctionDecl &Function,
                                           unsigned Pointer) {
  const ParmVarDecl &Parameter = *Function.getParamDecl(Pointer);
  if (!Parameter.getType()->isPointerType() ||
      !matchesAny(Rule.Parameters, Parameter.getName()))
    return std::nullopt;
  if (Rule.Partners.empty())
    return ArgumentEffect{Rule.Asks, Pointer};
  for (const StringRef Path : llvm::split(Rule.Partners, ' ')) {
    const auto [Pattern, OfCreator] = Path.split('.');
    std::string Name = Pattern.str();
    if (const size_t Hole = Name.find('%'); Hole != std::string::npos)
      Name.replace(Hole, 1, Parameter.getName());
    if (const std::optional<unsigned> Partner = parameterNamed(Function, Name))
      return ArgumentEffect{.Does = Rule.Asks,
                            .Parameter = Pointer,
                            .Partner = Partner,
                            .OfCreator = OfCreator};
  }
  return std::nullopt;
}

/// Whether some rule asks for this argument of the call that created a handle.
static bool isRemembered(const Library &Lib, StringRef Parameter) {
  return matchesAny(Lib.CreationFlags, Parameter) ||
         llvm::any_of(Lib.Arguments, [&](const ArgumentRule &Rule) {
           return llvm::any_of(llvm::split(Rule.Partners, ' '),
                               [&](StringRef Path) {
                                 return !Parameter.empty() &&
                                        Path.split('.').second == Parameter;
                               });
         });
}

/// What the call does to one parameter, by a rule or by the parameter's type.
static std::optional<ArgumentEffect> effectOn(const CallInfo &Info,
                                              unsigned Index) {
  const QualType Type = Info.Callee->getParamDecl(Index)->getType();
  const QualType Target = Type->getPointeeType();
  ArgumentEffect Found = {Effect::Uses, Index, handleRuleOf(Type)};
  if (!Found.Handle && !Type->getAs<TypedefType>()) {
    Found.Handle = handleRuleOf(Target);
    Found.IsPointerToHandle = Found.Handle != nullptr;
  }
  for (const EffectRule &Rule : Info.Status->Effects) {
    const std::optional<unsigned> Named =
        Rule.Parameter.empty() ? std::nullopt
                               : parameterNamed(*Info.Callee, Rule.Parameter);
    const bool IsMeant = Rule.On == EffectRule::PointerToHandle
                             ? Found.IsPointerToHandle
                         : Rule.On == EffectRule::Named
                             ? Index == Named
                             : Index == (Rule.On == EffectRule::First
                                             ? 0
                                             : Info.Callee->getNumParams() - 1);
    if (IsMeant &&
        (Found.Handle ||
         (Rule.Does != Effect::Destroys && Rule.Does != Effect::Keeps)) &&
        matchesAny(Rule.Calls, Info.Name.str())) {
      Found.Does = Rule.Does;
      if (Rule.On != EffectRule::Named)
        Found.Partner = Named;
      return Found;
    }
  }
  if (Found.Handle && !Found.IsPointerToHandle) {
    if (Found.Handle->IsCommon &&
        llvm::none_of(Info.Status->Handles, std::mem_fn(&HandleRule::IsCommon)))
      Found.Does = Effect::Keeps;
    return Found;
  }
  if (Target.isNull() || Target.isConstQualified() ||
      Target->isFunctionType() ||
      (Target->isRecordType() && Type->getAs<TypedefType>()))
    return std::nullopt;
  Found.Does = Effect::Writes;
  return Found;
}

ArrayRef<ArgumentEffect> Effects::of(const CallInfo &Info) {
  if (!isLibraryCall(Info))
    return {};
  const auto [Entry, IsNew] = ByCallee.try_emplace(Info.Callee);
  std::vector<ArgumentEffect> &Found = Entry->second;
  if (!IsNew)
    return Found;
  const auto Indices = llvm::seq(Info.Callee->getNumParams());
  std::vector<ArgumentEffect> Done;
  for (const unsigned Index : Indices)
    if (const std::optional<ArgumentEffect> Does = effectOn(Info, Index))
      Done.push_back(*Does);
  const auto Any = [&](Effect Wanted) {
    return llvm::any_of(
        Done, [&](const ArgumentEffect &Each) { return Each.Does == Wanted; });
  };
  for (const ArgumentRule &Rule : Info.Status->Arguments)
    if (!Any(Effect::SizesWorkspace) &&
        matchesAny(Rule.Calls, Info.Name.str()) &&
        !matchesAny(Rule.Except, Info.Name.str()))
      for (const unsigned Index : Indices)
        if (const auto Applied = apply(Rule, *Info.Callee, Index))
          Found.push_back(*Applied);
  llvm::append_range(Found, Done);
  for (const unsigned Index : Indices)
    if (Any(Effect::Creates) &&
        isRemembered(*Info.Status, Info.Callee->getParamDecl(Index)->getName()))
      Found.push_back({Effect::Describes, Index});
  return Found;
}

static bool namesHandle(QualType Type) {
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (handleRuleOf(QualType(Alias, 0)))
      return true;
  return false;
}

bool Effects::isHandle(QualType Type) {
  if (Type.isNull() || !(Type->isPointerType() || Type->isIntegerType()))
    return false;
  const auto [Entry, IsNew] = Handles.try_emplace(Type.getTypePtr());
  if (!IsNew)
    return Entry->second;
  // A template's argument loses its name. The library declares that name near
  // the struct that it points to.
  const RecordDecl *Opaque = Type->isPointerType()
                                 ? Type->getPointeeType()->getAsRecordDecl()
                                 : nullptr;
  const Decl *Next = Opaque && !Opaque->getDefinition()
                         ? Opaque->getFirstDecl()->getNextDeclInContext()
                         : nullptr;
  while (isa_and_nonnull<RecordDecl>(Next))
    Next = Next->getNextDeclInContext();
  const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(Next);
  const bool IsAlias = Alias && Alias->getASTContext().hasSameUnqualifiedType(
                                    Alias->getUnderlyingType(), Type);
  return Entry->second =
             namesHandle(Type) ||
             (IsAlias && namesHandle(Alias->getASTContext().getTypeDeclType(
                             static_cast<const TypeDecl *>(Alias))));
}

bool Effects::holdsHandle(QualType Whole) {
  if (Whole.isNull())
    return false;
  if (const auto Known = Holders.find(Whole.getTypePtr());
      Known != Holders.end())
    return Known->second;
  std::vector<const Type *> Visited;
  const auto Visit = [&](const Type *Each, auto &Way) {
    const auto Follow = [&](QualType Part) {
      if (!Part.isNull())
        Way.follow(Part.getTypePtr());
    };
    const auto Known = Holders.find(Each);
    if (Known != Holders.end() ? Known->second : isHandle(QualType(Each, 0)))
      Way.stop();
    if (Known != Holders.end())
      return;
    Visited.push_back(Each);
    Follow(Each->getPointeeType());
    if (const ArrayType *Array = Each->getAsArrayTypeUnsafe())
      Follow(Array->getElementType());
    const RecordDecl *Record = Each->getAsRecordDecl();
    if (!Record || !(Record = Record->getDefinition()))
      return;
    // A container of the standard library holds what its first argument is.
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(Record);
        Record->isInStdNamespace()) {
      if (Instance &&
          Instance->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
        Follow(Instance->getTemplateArgs()[0].getAsType());
      return;
    }
    for (const FieldDecl *Field : Record->fields())
      Follow(Field->getType());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Follow(Base.getType());
  };
  if (walk<const Type *>(Whole.getTypePtr(), Visit).wasStopped())
    return Holders[Whole.getTypePtr()] = true;
  for (const Type *Each : Visited)
    Holders[Each] = false;
  return false;
}

} // namespace cudatidy
