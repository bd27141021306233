// cuda-handle-lifetime: a handle that is used outside its life or away from its
// device, or whose life never ends.

#include "matchers/ast/Parameters.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/resources/CurrentDevice.h"
#include "matchers/resources/Leaks.h"
#include "matchers/resources/SharedHandles.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudatidy {
namespace {

/// A handle that a library is given.
struct HandleUse {
  const CallExpr *Call;
  CallInfo Info;
  const HandleRule *Rule;
  const Expr *Argument;
  /// Null unless the argument is one of the function's own variables.
  const VarDecl *Variable;

  StringRef callee() const { return Info.Name.str(); }
  /// Whether the call needs a handle that works, and so not null.
  bool isStrict() const {
    return !Info.is(Trait::Releases) && !matchesAny(Rule->Except, callee());
  }
};

class Handles {
public:
  explicit Handles(Finder &F)
      : F(F), Values(F.U, F.Source), Conditions(F.Source, Values, F.U.Context),
        Devices(traceCurrentDevice(F.U, F.Source, Values)) {}

  void checkUse(const HandleUse &Use);
  void checkSharedUses(ArrayRef<HandleUse> Uses);
  void checkLeaks(ArrayRef<const VarDecl *> Variables);

private:
  void reportUncreated(const HandleUse &Use, const Value &Held);
  void reportDestroyed(const HandleUse &Use, const Expr &Release);
  void checkDevice(const HandleUse &Use, const Expr &Creation);
  void reportLeak(const VarDecl &Variable, const Leak &Lost);
  void report(const Expr &Call, std::string Message, std::vector<Note> Notes);
  Note noteAt(const Expr &E, std::string Message) const {
    return F.noteAt(E.getExprLoc(), std::move(Message));
  }

  Finder &F;
  Locals Values;
  Guards Conditions;
  Trace Devices;
};

} // namespace

void Handles::report(const Expr &Call, std::string Message,
                     std::vector<Note> Notes) {
  const CallInfo Info = F.U.Callees.of(Call);
  F.report({.Culprit = &Call,
            .Subject = Info.Name,
            .Message = std::move(Message),
            .Notes = std::move(Notes),
            .Lib = Info.Status});
}

void Handles::reportUncreated(const HandleUse &Use, const Value &Held) {
  const StringRef Name = Use.Variable->getName();
  std::vector<Note> Notes = {
      Held.Origin
          ? noteAt(*Held.Origin, formatv("'{0}' is set to null here", Name))
          : F.noteAt(Use.Variable->getLocation(),
                     formatv("'{0}' is declared here, without a value", Name))};
  for (const Mention &Other : Values.mentionsOf(*Use.Variable))
    if (Other.Becomes.Is == Value::Created) {
      Notes.push_back(
          noteAt(*Other.Changer,
                 "it is created here, but not on the way to that call"));
      break;
    }
  report(*Use.Call,
         formatv("'{0}' is given '{1}' before it has been created, so the call "
                 "{2}; create it first",
                 Use.callee(), Name,
                 Held.Origin ? "fails" : "fails or crashes"),
         std::move(Notes));
}

void Handles::reportDestroyed(const HandleUse &Use, const Expr &Release) {
  // A macro that evaluates its argument twice is cuda-faulty-check's to report.
  if (F.U.Where.of(Release.getExprLoc()) ==
      F.U.Where.of(Use.Call->getExprLoc()))
    return;
  PrintingPolicy Policy = F.U.Context.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Use.Argument->IgnoreParenCasts()->printPretty(Stream, nullptr, Policy);
  report(
      *Use.Call,
      formatv(
          Use.Info.is(Trait::Releases)
              ? "'{0}' destroys '{1}' a second time, which can corrupt the "
                "heap; remove one of the calls"
              : "'{0}' is given '{1}' after it has been destroyed, so the call "
                "fails or reads freed memory; destroy it after its last use",
          Use.callee(), Name),
      {noteAt(Release, formatv("'{0}' is destroyed here", Name))});
}

void Handles::checkDevice(const HandleUse &Use, const Expr &Creation) {
  const Value Home = Devices.before(&Creation);
  const Value Now = Devices.before(Use.Call);
  if (!Home.Number || !Now.Number || Home.Number == Now.Number)
    return;
  const StringRef Name = Use.Variable->getName();
  report(*Use.Call,
         formatv("'{0}' is given '{1}', which belongs to device {2}, while "
                 "device {3} is current; select device {2} first, or create a "
                 "handle for each device",
                 Use.callee(), Name, *Home.Number, *Now.Number),
         {noteAt(*Home.Origin,
                 formatv("device {0} is selected here", *Home.Number)),
          noteAt(Creation, formatv("'{0}' is created on it here", Name)),
          noteAt(*Now.Origin,
                 formatv("device {0} is selected here", *Now.Number))});
}

void Handles::checkUse(const HandleUse &Use) {
  if (Conditions.dependsOnFlag(Use.Call))
    return;
  const Value Held = Values.valueOf(Use.Argument);
  const bool IsNull =
      Held.Number == 0 && !Use.Rule->MayBeNull && Use.isStrict();
  if (Held.Is == Value::Unset || IsNull)
    reportUncreated(Use, Held);
  else if (Held.Is == Value::Released)
    reportDestroyed(Use, *Held.Origin);
  else if (Held.Is == Value::Created && !Held.HasRivals &&
           Use.Rule->IsOnDevice && Use.isStrict())
    checkDevice(Use, *Held.Origin);
}

void Handles::checkSharedUses(ArrayRef<HandleUse> Uses) {
  std::vector<HandleArgument> Arguments;
  for (const HandleUse &Use : Uses)
    Arguments.emplace_back(Use.Call, Use.Argument);
  const auto Releases = findEarlierReleases(F.U, Values.blocks(), Arguments);
  for (const HandleUse &Use : Uses)
    if (const Expr *Release = Releases.lookup(Use.Argument);
        Release && !Conditions.dependsOnFlag(Use.Call))
      reportDestroyed(Use, *Release);
}

void Handles::reportLeak(const VarDecl &Variable, const Leak &Lost) {
  const StringRef Name = Variable.getName();
  const StringRef Creator = F.U.Callees.of(*Lost.Creation).Name.str();
  if (Lost.Bypass)
    return report(
        *Lost.Creation,
        formatv("'{0}' creates '{1}', which leaks on a path where nothing has "
                "failed; destroy it on that path too",
                Creator, Name),
        {F.noteAt(
            Lost.Bypass->getBeginLoc(),
            formatv("on one side of this condition, nothing destroys '{0}'",
                    Name))});
  report(
      *Lost.Creation,
      formatv("'{0}' creates '{1}', which is never destroyed, so it leaks "
              "each time this runs; destroy it after its last use",
              Creator, Name),
      {Lost.Overwrite
           ? noteAt(*Lost.Overwrite, formatv("'{0}' is overwritten here", Name))
           : F.noteAt(
                 Variable.getLocation(),
                 formatv("'{0}' is local, and no copy of it is kept", Name))});
}

void Handles::checkLeaks(ArrayRef<const VarDecl *> Variables) {
  Leaks Search(F.U, Values, Conditions);
  for (const VarDecl *Variable : Variables)
    for (const Leak &Lost : Search.of(*Variable)) {
      // What main creates once, the end of the process takes back.
      const bool IsHarmless =
          F.Source.function().isMain() &&
          (Lost.Bypass || !Conditions.isInLoop(Lost.Creation));
      if (!IsHarmless)
        reportLeak(*Variable, Lost);
    }
}

static void findBadHandles(Finder &F) {
  std::vector<HandleUse> LocalUses;
  std::vector<HandleUse> SharedUses;
  llvm::SetVector<const VarDecl *> Created;
  for (const auto &[Call, Info] : F.statusCalls())
    for (const auto [Index, Argument] : llvm::enumerate(Call->arguments())) {
      const HandleRule *Rule = handleRuleOf(Info, Index);
      if (!Rule)
        continue;
      const Expr *Handle = Argument->IgnoreParenCasts();
      const VarDecl *Variable = variableOf(Handle);
      if (!takesHandleItself(Info, Index)) {
        if (const VarDecl *Target = addressedBy(Handle))
          Created.insert(Target);
      } else if (Variable && Variable->hasLocalStorage() &&
                 !Variable->getType()->isReferenceType()) {
        LocalUses.push_back({Call, Info, Rule, Argument, Variable});
      } else if (Handle->isLValue()) {
        SharedUses.push_back({Call, Info, Rule, Argument, nullptr});
      }
    }
  if ((LocalUses.empty() && SharedUses.empty() && Created.empty()) ||
      !isWhole(F.Source))
    return;
  Handles Lives(F);
  for (const HandleUse &Use : LocalUses)
    Lives.checkUse(Use);
  Lives.checkLeaks(Created.getArrayRef());
  Lives.checkSharedUses(SharedUses);
}

const CheckDefinition HandleLifetimeCheck = {
    .Name = "cuda-handle-lifetime",
    .Summary =
        "A handle is used outside its lifetime or its device, or is leaked.",
    .Find = findBadHandles};

} // namespace cudatidy
