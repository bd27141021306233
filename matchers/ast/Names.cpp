#include "matchers/ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

/// What D adds to a plain name. May be empty.
static std::string ownName(const NamedDecl &D) {
  if (const auto *Space = dyn_cast<NamespaceDecl>(&D);
      Space && Space->isInline())
    return "";
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D)) {
    if (isLambdaCallOperator(Method))
      return "";
    if (isa<CXXConstructorDecl>(Method))
      return Method->getParent()->getName().str();
    if (isa<CXXDestructorDecl>(Method))
      return "~" + Method->getParent()->getName().str();
  }
  return D.getDeclName().getAsString();
}

std::string plainName(const NamedDecl &D) {
  llvm::SmallVector<std::string, 4> Parts;
  for (const Decl *Level = &D; Level;
       Level = cast_or_null<Decl>(Level->getDeclContext()))
    if (const auto *Named = dyn_cast<NamedDecl>(Level))
      if (std::string Part = ownName(*Named); !Part.empty())
        Parts.push_back(std::move(Part));
  return llvm::join(llvm::reverse(Parts), "::");
}

llvm::SmallVector<const NamedDecl *, 2> lookUp(ASTContext &Context,
                                               StringRef Name) {
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  Name.consume_front("::");
  for (; Scope && Name.contains("::"); Name = Name.split("::").second) {
    const DeclContext::lookup_result Found =
        Scope->lookup(&Context.Idents.get(Name.split("::").first));
    Scope = Found.empty()
                ? nullptr
                : dyn_cast<DeclContext>(Found.front()->getUnderlyingDecl());
  }
  llvm::SmallVector<const NamedDecl *, 2> Result;
  if (Scope)
    for (const NamedDecl *Found : Scope->lookup(&Context.Idents.get(Name)))
      Result.push_back(Found->getUnderlyingDecl());
  return Result;
}

std::string linkName(const NamedDecl &D) {
  llvm::SmallString<128> Name;
  return index::generateUSRForDecl(&D, Name) ? plainName(D) : Name.str().str();
}

} // namespace cudatidy
