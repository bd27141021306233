#include "matchers/ast/StatusTypes.h"
#include "matchers/ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

/// The declaration that stands for the type of this name.
static const Decl *declarationOfType(ASTContext &Context, StringRef Name) {
  for (const NamedDecl *Found : lookUp(Context, Name)) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found)) {
      const TagDecl *Tag = Alias->getUnderlyingType()->getAsTagDecl();
      return Tag ? static_cast<const Decl *>(Tag) : Alias;
    }
    if (isa<TagDecl>(Found))
      return Found;
  }
  return nullptr;
}

StatusTypes::StatusTypes(ASTContext &Context, const Config &Settings) {
  for (const ProjectStatus &Status : Settings.Statuses)
    ProjectLibraries.push_back(
        {.Id = Status.Name,
         .Name = Status.Name,
         .StatusType = Status.Type,
         .Success = Status.Success,
         .FailsIf = {Status.FailsBelowSuccess, Status.Member}});
  for (const Library &Lib : llvm::concat<const Library>(
           builtinLibraries(), std::as_const(ProjectLibraries))) {
    Libraries.push_back(&Lib);
    const Decl *Type = declarationOfType(Context, Lib.StatusType);
    if (!Type)
      continue;
    // A project's own description of a library comes last, and counts.
    ByDecl[Type->getCanonicalDecl()] = &Lib;
    const auto *Enum = dyn_cast<EnumDecl>(Type);
    if (const auto *Record = dyn_cast<RecordDecl>(Type))
      for (const FieldDecl *Field : Record->fields())
        if (Field->getName() == Lib.FailsIf.Member)
          Enum = Field->getType()->getAsEnumDecl();
    if (Enum)
      Codes[&Lib] = Enum->getDefinition();
  }
}

const Library *StatusTypes::statusOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  if (const TagDecl *Tag = Type->getAsTagDecl())
    return ByDecl.lookup(Tag->getCanonicalDecl());
  if (ProjectLibraries.empty())
    return nullptr;
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (const Library *Lib =
            ByDecl.lookup(Alias->getDecl()->getCanonicalDecl()))
      return Lib;
    Type = Alias->desugar();
  }
  return nullptr;
}

const Library *StatusTypes::statusOf(const Expr &Value) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Value))
    if (isa<EnumConstantDecl>(Name->getDecl()))
      return ByDecl.lookup(
          cast<Decl>(Name->getDecl()->getDeclContext())->getCanonicalDecl());
  return statusOf(Value.getType());
}

const EnumDecl *StatusTypes::codesOf(const Library &Lib) const {
  return Codes.lookup(&Lib);
}

std::optional<int64_t> StatusTypes::valueOf(const Library &Lib,
                                            StringRef Code) const {
  const EnumDecl *Enum = codesOf(Lib);
  if (!Enum || Code.empty())
    return std::nullopt;
  Code = Code.substr(Code.find_last_of(':') + 1);
  for (const EnumConstantDecl *Constant : Enum->enumerators())
    if (Constant->getName() == Code)
      return Constant->getInitVal().getExtValue();
  return std::nullopt;
}

std::optional<unsigned> StatusTypes::rareCodeOf(int64_t Value) {
  if (!Rare) {
    Rare.emplace();
    for (const auto [Index, Codes] : llvm::enumerate(cudatidy::runtime().Rare))
      for (const StringRef Name : llvm::split(Codes.Names, ' '))
        if (const std::optional<int64_t> Code = valueOf(runtime(), Name))
          (*Rare)[*Code] = Index;
  }
  const auto Found = Rare->find(Value);
  return Found == Rare->end() ? std::nullopt : std::optional(Found->second);
}

} // namespace cudatidy
