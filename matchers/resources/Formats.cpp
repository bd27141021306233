#include "matchers/resources/Formats.h"
#include "matchers/ast/Parameters.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy {

StringRef enumeratorOf(QualType Type, int64_t Number) {
  if (const EnumDecl *Enum = Type->getAsEnumDecl())
    for (const EnumConstantDecl *Constant : Enum->enumerators())
      if (Constant->getInitVal() == Number)
        return Constant->getName();
  return {};
}

static std::optional<NumberFormat> formatNamed(StringRef Name) {
  for (const Library &Lib : builtinLibraries())
    for (const FormatRule &Rule : Lib.Formats)
      if (matchesAny(Rule.Names, Name))
        return Rule.Stored;
  return std::nullopt;
}

static bool namesComplex(StringRef Enumerator) {
  return llvm::any_of(builtinLibraries(), [&](const Library &Lib) {
    return matchesAny(Lib.ComplexFormats, Enumerator);
  });
}

/// The T of `_Complex T` and of any library's `complex<T>`, or else Type.
static QualType componentOf(QualType Type) {
  if (const auto *Complex = Type->getAs<ComplexType>())
    return Complex->getElementType();
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsRecordDecl());
  if (Class && Class->getName() == "complex" &&
      Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
    return Class->getTemplateArgs()[0].getAsType();
  return Type;
}

static std::optional<NumberFormat> formatOf(QualType Type,
                                            const ASTContext &Context) {
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return formatNamed(Record->getName());
  if (!Type->isBuiltinType() || !Type->isArithmeticType())
    return std::nullopt;
  const unsigned Bits = Context.getTypeSize(Type);
  if (Type->isIntegerType())
    return NumberFormat{NumberFormat::Integer, Bits};
  return NumberFormat{Type->isBFloat16Type() ? NumberFormat::BrainFloat
                                             : NumberFormat::Float,
                      Bits};
}

bool agrees(QualType Element, StringRef Enumerator, const ASTContext &Context) {
  const std::optional<NumberFormat> Held =
      formatOf(componentOf(Element), Context);
  return Held && Held == formatNamed(Enumerator);
}

/// Programs keep anything in bytes, halves in shorts, the bits of a float in an
/// unsigned word, and several small numbers in one integer.
static bool mayBeStorage(QualType Type, NumberFormat Held, NumberFormat Named) {
  if (Held.Kind != NumberFormat::Integer)
    return false;
  if (Held.Bits == 8 || Named.Bits == 8)
    return true;
  return Named.Kind != NumberFormat::Integer &&
         (Named.Bits == 16 || Type->isUnsignedIntegerType());
}

bool contradicts(QualType Element, bool IsSingle, StringRef Enumerator,
                 const ASTContext &Context) {
  const QualType Component = componentOf(Element);
  const std::optional<NumberFormat> Held = formatOf(Component, Context);
  const std::optional<NumberFormat> Named = formatNamed(Enumerator);
  if (!Held || !Named)
    return false;
  if (*Held != *Named)
    return !mayBeStorage(Component, *Held, *Named);
  // An array of reals may hold complex numbers, and the reverse. One real is
  // too short for that.
  return IsSingle && namesComplex(Enumerator) &&
         Context.getTypeSize(Element) == Named->Bits;
}

} // namespace cudatidy
