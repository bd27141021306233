#include "matchers/ast/Formats.h"
#include "matchers/ast/Rules.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy {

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

/// Programs keep anything in bytes, halves in shorts, the bits of a float in an
/// unsigned word, and several small numbers in one integer.
static bool mayBeStorage(const ElementType &Element, NumberFormat Named) {
  const NumberFormat Held = Element.Held;
  if (Held.Kind != NumberFormat::Integer)
    return false;
  if (Held.Bits == 8 || Named.Bits == 8)
    return true;
  return Named.Kind != NumberFormat::Integer &&
         (Named.Bits == 16 || Element.IsUnsigned);
}

std::optional<ElementType> describeElement(QualType Element,
                                           const ASTContext &Context) {
  const QualType Component = componentOf(Element);
  const std::optional<NumberFormat> Held =
      Element->isDependentType() || Element->isIncompleteType()
          ? std::nullopt
          : formatOf(Component, Context);
  if (!Held)
    return std::nullopt;
  return ElementType{*Held, Component->isUnsignedIntegerType()};
}

StringRef formatEnumeratorOf(QualType Type, int64_t Number) {
  if (const EnumDecl *Enum = Type->getAsEnumDecl())
    for (const EnumConstantDecl *Constant : Enum->enumerators())
      if (Constant->getInitVal() == Number)
        return formatNamed(Constant->getName()) ? Constant->getName() : "";
  return {};
}

bool contradicts(const ElementType &Element, StringRef Enumerator) {
  const std::optional<NumberFormat> Named = formatNamed(Enumerator);
  if (!Named)
    return false;
  if (Element.Held != *Named)
    return !mayBeStorage(Element, *Named);
  // An array of reals may hold complex numbers, and the reverse. One real is
  // too short for that.
  return Element.IsLoneReal && namesComplex(Enumerator);
}

} // namespace cudatidy
