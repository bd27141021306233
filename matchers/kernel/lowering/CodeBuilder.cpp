#include "matchers/kernel/lowering/CodeBuilder.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Archive.h"
#include "matchers/base/Walk.h"
#include "matchers/kernel/lowering/RoutineBuilder.h"
#include "matchers/kernel/running/Lanes.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::kernel {

UnitCode lowerUnit(ParsedUnit &U, BodyReader Read) {
  return CodeBuilder(U, Read).build();
}

/// The declaration that has the text of Function's body, or null.
static const FunctionDecl *writtenFormOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const FunctionDecl *Written = nullptr;
  return (Pattern && Pattern->getBody(Written)) || Function.getBody(Written)
             ? Written
             : nullptr;
}

static bool dealsInNumbers(const FunctionDecl &Function) {
  const auto IsNumber = [](QualType Type) {
    return Type.getNonReferenceType()->isArithmeticType();
  };
  return !isa<CXXMethodDecl>(Function) && IsNumber(Function.getReturnType()) &&
         llvm::all_of(Function.parameters(), [&](const ParmVarDecl *Each) {
           return IsNumber(Each->getType());
         });
}

Intrinsic CodeBuilder::meaningOf(const FunctionDecl &Function) {
  const auto [Entry, IsNew] = Meanings.try_emplace(&Function, Intrinsic::None);
  if (!IsNew)
    return Entry->second;
  // Of other people's host code, only helpers such as ceil_div() are followed.
  if (const CallInfo Info = U.Callees.of(Function); Info.IsOpaque)
    Entry->second = intrinsicNamed(Info.Name.str());
  else if (!U.Owners.isProject(Function.getLocation()) &&
           !isWrittenForDevice(Function) && !dealsInNumbers(Function))
    Entry->second = Intrinsic::Harmless;
  return Entry->second;
}

Symbol CodeBuilder::keyOf(const NamedDecl &Named) {
  Symbol &Key = Keys[Named.getCanonicalDecl()];
  if (!Key.empty())
    return Key;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable || Variable->hasExternalFormalLinkage())
    return Key = Symbol(linkName(Named));
  // Other scopes and other files may have a variable of the same name.
  const auto *Owner =
      dyn_cast_or_null<FunctionDecl>(Variable->getParentFunctionOrMethod());
  const Location Place =
      U.Where.of(Variable->getCanonicalDecl()->getLocation());
  return Key = Symbol(llvm::formatv("{0} {1} {2} {3}",
                                    linkName(Owner ? *Owner : Named),
                                    Variable->getName(),
                                    llvm::sys::path::filename(Place.File.str()),
                                    Place.Offset)
                          .str());
}

RoutineName CodeBuilder::nameOf(const FunctionDecl &Function) {
  if (!writtenFormOf(Function))
    return {.Key = keyOf(Function)};
  const auto [Entry, IsNew] =
      Indices.try_emplace(Function.getCanonicalDecl(), Requested.size());
  if (IsNew)
    Requested.push_back(&Function);
  return {Entry->second};
}

void CodeBuilder::noteAddressOf(const FunctionDecl &Kernel) {
  if (const Symbol Name = U.Callees.of(Kernel).Name;
      !llvm::is_contained(Made.Addressed, Name))
    Made.Addressed.push_back(Name);
}

CodeSite CodeBuilder::siteAt(SourceLocation Loc, Symbol Text) {
  CodeSite Site = {U.Where.of(Loc), Text};
  const auto [Entry, IsNew] = HasNoLint.try_emplace(Site.Loc.File.identity());
  if (IsNew)
    Entry->second =
        U.Sources.getBufferData(U.Sources.getFileID(U.Sources.getFileLoc(Loc)))
            .contains("NOLINT");
  if (Entry->second || Loc.isMacroID())
    for (const Check Id : EveryCheck)
      if (checkInfo(Id).IsOfKernels && U.Where.isSilenced(Id, Loc))
        Site.Silenced.push_back(Id);
  return Site;
}

static bool isForOtherUnits(const FunctionDecl &Function) {
  return Function.isExternallyVisible() && !Function.isInlined() &&
         Function.getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
}

/// What other units can call, what names a kernel, and the callers of both.
void CodeBuilder::requestRoots() {
  llvm::DenseMap<unsigned, llvm::SmallVector<unsigned, 2>> Callers;
  llvm::SmallVector<unsigned, 32> Launchers;
  for (unsigned Index = 0; Index != U.Bodies.size(); ++Index) {
    const Body &Source = U.Bodies[Index];
    const FunctionDecl &Function = Source.function();
    if (!U.Owners.isProject(Function.getLocation()))
      continue;
    if (Function.hasAttr<CUDAGlobalAttr>())
      Made.Kernels.push_back(
          U.Where.of(writtenFormOf(Function)->getLocation()));
    if (Function.isDependentContext() ||
        (Source.runsOnDevice() && !Function.hasAttr<CUDAHostAttr>() &&
         !isForOtherUnits(Function)))
      continue;
    bool Matters = isForOtherUnits(Function) ||
                   U.Sources.isInMainFile(Function.getLocation());
    for (const Expr *E : Source.all<Expr>()) {
      const auto *Name = dyn_cast<DeclRefExpr>(E);
      Matters |= Name && Name->getDecl()->hasAttr<CUDAGlobalAttr>();
      const auto *Call = dyn_cast<CallExpr>(E);
      const auto *Construct = dyn_cast<CXXConstructExpr>(E);
      if (const FunctionDecl *Called = Call        ? Call->getDirectCallee()
                                       : Construct ? Construct->getConstructor()
                                                   : nullptr;
          Called && !Source.runsOnDevice() &&
          U.Owners.isProject(Called->getLocation()))
        if (const std::optional<unsigned> Known = U.Bodies.indexOf(*Called))
          Callers[*Known].push_back(Index);
    }
    if (Matters)
      Launchers.push_back(Index);
  }
  std::set<unsigned> Roots;
  walk<unsigned, NumberSet>(Launchers, [&](unsigned Index, auto &Way) {
    Roots.insert(Index);
    Way.follow(Callers.lookup(Index));
  });
  for (const unsigned Index : Roots)
    nameOf(U.Bodies[Index].function());
  llvm::sort(Made.Kernels);
  Made.Kernels.erase(llvm::unique(Made.Kernels), Made.Kernels.end());
}

/// Instantiating device code is most of what these checks cost, and one form of
/// a template has mostly the faults of the next.
bool CodeBuilder::mayRead(const FunctionDecl &Function) {
  const SourceRange Text = writtenFormOf(Function)->getBody()->getSourceRange();
  if (U.Damaged.anyWithin(writtenFormOf(Function)->getSourceRange()))
    return false;
  const size_t Bytes = std::max<size_t>(
      U.Where.textOf(U.Sources.getExpansionRange(Text).getAsRange()).size(), 1);
  if (Function.isTemplateInstantiation() && !isLambdaCallOperator(&Function)) {
    unsigned &Count = Instantiations[Text.getBegin()];
    const size_t Allowed = Function.hasAttr<CUDAGlobalAttr>()
                               ? limits::KernelInstantiations
                               : limits::HelperInstantiations;
    if (Count >= Allowed ||
        (Count != 0 && Count * Bytes > limits::BytesOfOneTemplate))
      return false;
    // Each template of the main file is read at least once.
    if (isWrittenForDevice(Function) && !Function.hasAttr<CUDAHostAttr>() &&
        (Count != 0 || !U.Sources.isInMainFile(Text.getBegin()))) {
      if (Bytes > limits::DeviceTemplateBytes ||
          DeviceTemplateBytes + Bytes > limits::BytesOfDeviceTemplates)
        return false;
      DeviceTemplateBytes += Bytes;
    }
    ++Count;
  }
  return (!Read || Read(Function)) && Function.hasBody();
}

/// The one that the user wrote, apart from copies and moves, or null.
static const CXXConstructorDecl *soleConstructorOf(const CXXRecordDecl &Class) {
  const CXXConstructorDecl *Sole = nullptr;
  for (const CXXConstructorDecl *Each : Class.ctors())
    if (Each->isUserProvided() && !Each->isCopyOrMoveConstructor() &&
        std::exchange(Sole, Each))
      return nullptr;
  return Sole;
}

static int64_t digestOf(const Routine &Code) {
  int64_t Digest = mix(Code.MaxThreads, Code.Parameters);
  const auto Add = [&](auto... Numbers) {
    ((Digest = mix(Digest, static_cast<uint64_t>(Numbers))), ...);
  };
  for (const Instruction &Each : Code.Instructions)
    Add(Each.Does, Each.Detail, Each.Type.Is, Each.Type.Size, Each.Number,
        Each.Site != 0, Each.Count);
  llvm::for_each(Code.Operands, Add);
  for (const LocalVariable &Each : Code.Locals)
    Add(Each.Type.Is, Each.Type.Size);
  for (const StaticVariable &Each : Code.Statics)
    Add(llvm::xxh3_64bits(Each.Key.str()), Each.In, Each.Size);
  return Digest;
}

void CodeBuilder::lower(unsigned Index) {
  const FunctionDecl &Function = *Requested[Index];
  UnitRoutine Lowered;
  Routine Code;
  if (mayRead(Function))
    std::tie(Code, Lowered.Callees) =
        RoutineBuilder(*this, *Function.getDefinition()).build();
  Code.Name = U.Callees.of(Function).Name;
  Code.Loc = U.Where.of(writtenFormOf(Function)->getLocation());
  Code.IsKernel = Function.hasAttr<CUDAGlobalAttr>();
  Code.IsConstructor = isa<CXXConstructorDecl>(Function);
  if (const auto *Bounds =
          Function.getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>())
    Code.MaxThreads =
        constantOf(Bounds->getMaxThreads(), U.Context).value_or(0);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isInstance() && !Code.IsConstructor && Code.hasBody() &&
      !isWrittenForDevice(Function) && !Method->getParent()->isInvalidDecl())
    if (const CXXConstructorDecl *Sole =
            soleConstructorOf(*Method->getParent())) {
      Lowered.Constructor = nameOf(*Sole);
      Lowered.ObjectSize =
          U.Context.getTypeSizeInChars(Method->getFunctionObjectParameterType())
              .getQuantity();
    }
  if (isForOtherUnits(Function))
    Lowered.Key = keyOf(Function);
  Code.Digest = digestOf(Code);
  Lowered.Code = share(std::move(Code));
  Made.Routines.push_back(std::move(Lowered));
}

UnitCode CodeBuilder::build() {
  Made.Checks = U.Settings.Checks;
  if (llvm::none_of(allChecks(), [&](const CheckInfo &Each) {
        return Each.IsOfKernels && Made.Checks.contains(Each.Id);
      }))
    return {};
  requestRoots();
  for (unsigned Index = 0; Index != Requested.size(); ++Index)
    lower(Index);
  return std::move(Made);
}

} // namespace cudatidy::kernel
