#include "matchers/ast/Objects.h"
#include "matchers/ast/Expressions.h"
#include "matchers/ast/Names.h"
#include "matchers/ast/ParsedUnit.h"
#include "matchers/base/Walk.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

static QualType typeAt(const TemplateArgumentList *Arguments, unsigned Index) {
  return Arguments && Index < Arguments->size() &&
                 Arguments->get(Index).getKind() == TemplateArgument::Type
             ? Arguments->get(Index).getAsType()
             : QualType();
}

static const TemplateArgumentList *
templateArgumentsOf(const DeclContext *Class) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  return Instance ? &Instance->getTemplateArgs() : nullptr;
}

static const CXXRecordDecl *ownClass(ParsedUnit &U, QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
                 !U.Owners.isOpaque(Class->getLocation())
             ? Class->getDefinition()
             : nullptr;
}

/// What only library code instantiates is missing when its bodies are skipped,
/// and skipping them must not change a result.
static const FunctionDecl *asAlwaysParsed(ParsedUnit &U,
                                          const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  return Pattern && U.Owners.isOpaque(Function->getPointOfInstantiation()) &&
                 Function->getPointOfInstantiation().isValid()
             ? Pattern
             : Function;
}

/// How well an argument suits a parameter: 2 for the same type, 1 if it may
/// convert, and 0 if it cannot.
static unsigned fitOf(QualType Parameter, const Expr *Argument) {
  const QualType Wanted =
      Parameter.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  const QualType Given =
      Argument->getType().getCanonicalType().getUnqualifiedType();
  if (Wanted == Given)
    return 2;
  return Wanted->isDependentType() ||
         Wanted->isArithmeticType() == Given->isArithmeticType() ||
         (Wanted->isArithmeticType() && Given->isEnumeralType());
}

const FunctionDecl *constructorRunBy(ParsedUnit &U, const Expr &E) {
  const FunctionDecl *Factory = U.Callees.of(E).Callee;
  const bool IsMember = isa<CXXMethodDecl>(Factory);
  const StringRef Name = Factory->getIdentifier() ? Factory->getName() : "";
  const CXXRecordDecl *Class = ownClass(
      U, typeAt(IsMember ? templateArgumentsOf(Factory->getDeclContext())
                         : Factory->getTemplateSpecializationArgs(),
                Name == "try_emplace"));
  ArrayRef<const Expr *> Given = argumentsOf(&E).take_while(
      [](const Expr *Each) { return !isa<CXXDefaultArgExpr>(Each); });
  // These are given only how many elements to make.
  const bool TakesCount = Name.empty() || Name == "resize";
  if (!Class || (TakesCount && (Given.size() != 1 ||
                                !Given.front()->getType()->isIntegerType())))
    return nullptr;
  // And these the place or the key first.
  if (TakesCount || Name == "construct_at" ||
      (IsMember && E.getType()->isRecordType() && E.isPRValue()))
    Given = Given.drop_front();

  const FunctionDecl *Best = nullptr;
  unsigned BestFit = 0;
  for (const Decl *Member : Class->decls()) {
    const auto *Constructor =
        dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
    if (!Constructor || Given.size() < Constructor->getMinRequiredArguments() ||
        Given.size() > Constructor->getNumParams())
      continue;
    unsigned Fit = 1;
    for (const auto [Parameter, Argument] :
         llvm::zip(Constructor->parameters(), Given)) {
      const unsigned Each = fitOf(Parameter->getType(), Argument);
      Fit = Fit == 0 || Each < 1U + Constructor->isCopyOrMoveConstructor()
                ? 0
                : Fit + Each;
    }
    if (Fit >= BestFit)
      Best = Fit == std::exchange(BestFit, Fit) ? nullptr : Constructor;
  }
  return Best && Best->isUserProvided() ? asAlwaysParsed(U, Best) : nullptr;
}

llvm::SmallVector<const FunctionDecl *, 2> callOperatorsOf(ParsedUnit &U,
                                                           QualType Object) {
  llvm::SmallVector<const FunctionDecl *, 2> Found;
  if (const CXXRecordDecl *Class = ownClass(U, Object);
      Class && U.Owners.isProject(Class->getLocation()))
    for (const Decl *Member : Class->decls())
      if (const FunctionDecl *Function = Member->getAsFunction();
          Function && Function->getOverloadedOperator() == OO_Call)
        Found.push_back(asAlwaysParsed(U, Function));
  return Found;
}

llvm::SmallVector<const FunctionDecl *, 2> destructorsOf(ParsedUnit &U,
                                                         QualType Whole) {
  llvm::SmallVector<const FunctionDecl *, 2> Found;
  walk<const Type *>(Whole.getTypePtr(), [&](const Type *Each, auto &Way) {
    const CXXRecordDecl *Class =
        Each->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Class || (Class->hasDefinition() && Class->hasTrivialDestructor()))
      return;
    if (Class->isInStdNamespace()) {
      // Containers and smart pointers own what their first arguments are.
      for (const unsigned Index : {0, 1})
        if (const QualType Held = typeAt(templateArgumentsOf(Class), Index);
            !Held.isNull() && Class->getName() != "weak_ptr")
          Way.follow(Held.getTypePtr());
      if (Class->getName() == "unique_ptr")
        Found.append(callOperatorsOf(U, typeAt(templateArgumentsOf(Class), 1)));
      return;
    }
    if (!ownClass(U, QualType(Each->getBaseElementTypeUnsafe(), 0)))
      return;
    if (const CXXDestructorDecl *Own = Class->getDestructor();
        Own && Own->isUserProvided())
      Found.push_back(asAlwaysParsed(U, Own));
    for (const CXXBaseSpecifier &Base : Class->bases())
      Way.follow(Base.getType().getTypePtr());
    for (const FieldDecl *Field : Class->getDefinition()->fields())
      Way.follow(Field->getType().getTypePtr());
  });
  return Found;
}

llvm::SmallVector<const FunctionDecl *, 2> deletersIn(ParsedUnit &U) {
  llvm::SmallVector<const FunctionDecl *, 2> Found;
  for (const NamedDecl *Named : lookUp(U.Context, "std::unique_ptr"))
    if (const auto *Generic = dyn_cast<ClassTemplateDecl>(Named))
      for (const ClassTemplateSpecializationDecl *Instance :
           Generic->specializations())
        Found.append(
            callOperatorsOf(U, typeAt(templateArgumentsOf(Instance), 1)));
  return Found;
}

} // namespace cudatidy
