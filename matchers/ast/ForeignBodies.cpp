#include "matchers/ast/ForeignBodies.h"
#include "matchers/ast/Rules.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

bool ForeignBodies::isCudaName(StringRef Name) {
  const auto [Entry, IsNew] = Names.try_emplace(Name);
  if (IsNew)
    Entry->second =
        Name.ends_with("LastError") ||
        (Name.contains("CUDA") && Name.contains("CHECK")) ||
        llvm::any_of(builtinLibraries(), [&](const Library &Lib) {
          return Name == Lib.StatusType || matchesAny(Lib.Calls, Name);
        });
  return Entry->second;
}

/// Comments count too, which is quicker and errs on the side of reading.
bool ForeignBodies::namesCuda(FileID File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  const auto IsLetter = [](char C) { return isAsciiIdentifierContinue(C); };
  StringRef Text = Sources.getBufferData(File);
  bool Found = Text.contains("<<<") || Text.contains("cutlass::");
  while (!Found && !(Text = Text.drop_until(IsLetter)).empty()) {
    const StringRef Name = Text.take_while(IsLetter);
    Text = Text.drop_front(Name.size());
    Found = llvm::any_of(Name, [](char C) { return isUppercase(C); }) &&
            isCudaName(Name);
  }
  return Entry->second = Found;
}

bool ForeignBodies::involvesProject(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
    switch (Each.getKind()) {
    case TemplateArgument::Pack:
      return involvesProject(Each.pack_elements());
    case TemplateArgument::Declaration:
      return involvesProject(Each.getAsDecl());
    case TemplateArgument::Template:
      return involvesProject(Each.getAsTemplate().getAsTemplateDecl());
    case TemplateArgument::Type: {
      const Type *Named = Each.getAsType()
                              .getNonReferenceType()
                              ->getPointeeOrArrayElementType();
      // A status is an enumeration of the toolkit's.
      const TagDecl *Tag = Named->getAsTagDecl();
      return (isa_and_nonnull<EnumDecl>(Tag) &&
              Owners.isOpaque(Tag->getLocation())) ||
             involvesProject(Tag);
    }
    default:
      return false;
    }
  });
}

/// Whether it is the project's, or is or lies in an instantiation for something
/// that is.
bool ForeignBodies::involvesProject(const Decl *D) {
  if (!D || isa<NamespaceDecl, LinkageSpecDecl, TranslationUnitDecl>(D))
    return false;
  if (const auto [Entry, IsNew] = Declarations.try_emplace(D); !IsNew)
    return Entry->second;
  const auto *Function = dyn_cast<FunctionDecl>(D);
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
  const TemplateArgumentList *Arguments =
      Class      ? &Class->getTemplateArgs()
      : Function ? Function->getTemplateSpecializationArgs()
                 : nullptr;
  const bool Involves = Owners.isProject(D->getLocation()) ||
                        (Arguments && involvesProject(Arguments->asArray())) ||
                        involvesProject(cast<Decl>(D->getDeclContext()));
  return Declarations[D] = Involves;
}

/// Whether it deals only in numbers and text, as what checks a code, reports it
/// or rounds a size does.
static bool isPlain(const FunctionDecl &Function) {
  const auto IsPlain = [](QualType Type) {
    const RecordDecl *Class = Type.getNonReferenceType()
                                  ->getPointeeOrArrayElementType()
                                  ->getAsRecordDecl();
    return !Class || (Class->isInStdNamespace() &&
                      Class->getName().starts_with("basic_string"));
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return (!Method || Method->isStatic()) && IsPlain(Function.getReturnType()) &&
         llvm::all_of(Function.parameters(), [&](const ParmVarDecl *Each) {
           return IsPlain(Each->getType());
         });
}

/// As a logger's fatal message does when it is destroyed.
static bool isWrittenToFail(const FunctionDecl &Function) {
  // Inside a class, what follows noexcept is parsed when the class ends.
  return Function.isNoReturn() ||
         (isa<CXXDestructorDecl>(Function) &&
          llvm::is_contained({EST_NoexceptFalse, EST_Unparsed},
                             Function.getExceptionSpecType()));
}

template <class Attribute>
static bool isWrittenWith(const FunctionDecl &Function) {
  const auto *Mark = Function.getAttr<Attribute>();
  return Mark && !Mark->isImplicit();
}

bool ForeignBodies::isUnread(const FunctionDecl &Function) {
  const SourceLocation Loc = Function.getLocation();
  return Owners.isThirdParty(Loc) && !isWrittenWith<CUDADeviceAttr>(Function) &&
         !isWrittenWith<CUDAGlobalAttr>(Function) &&
         (Function.isDependentContext() || !isPlain(Function)) &&
         !isWrittenToFail(Function) &&
         !namesCuda(Sources.getFileID(Sources.getExpansionLoc(Loc))) &&
         !involvesProject(&Function);
}

} // namespace cudatidy
