// libCudaTidy.so: the checks as a module for `clang-tidy -load`.

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/plugins/HostReporter.h"
#include "tool/plugins/HostedUnit.h"

using namespace clang;
using namespace clang::tidy;

namespace cudatidy {

/// Whether --line-filter lets a diagnostic at Loc through.
static bool passesLineFilter(const ClangTidyContext &Tidy,
                             const Location &Loc) {
  const std::vector<FileFilter> &Filters = Tidy.getGlobalOptions().LineFilter;
  auto HoldsLine = [&](FileFilter::LineRange Lines) {
    return Lines.first <= Loc.Line && Loc.Line <= Lines.second;
  };
  return Filters.empty() || llvm::any_of(Filters, [&](const FileFilter &File) {
           return Loc.File.str().ends_with(File.Name) &&
                  (File.LineRanges.empty() ||
                   llvm::any_of(File.LineRanges, HoldsLine));
         });
}

static CheckSet enabledChecks(const ClangTidyContext &Tidy) {
  CheckSet Enabled;
  for (const CheckInfo &Info : allChecks())
    if (Tidy.isCheckEnabled(Info.Name))
      Enabled.insert(Info.Id);
  return Enabled;
}

namespace {

/// Stands for any of the checks. They share one analysis of the unit, so the
/// first that is enabled reports for all.
class CudaCheck : public ClangTidyCheck {
public:
  CudaCheck(StringRef Name, ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Tidy(*Tidy), Enabled(enabledChecks(*Tidy)) {
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *UnitPP,
                           Preprocessor *) override {
    PP = UnitPP;
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    const CheckInfo *First = llvm::find_if(allChecks(), [&](const auto &Info) {
      return Enabled.contains(Info.Id);
    });
    if (First->Name == getID())
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    auto Diagnostics = diagnoseHostedUnit(*Match.Context, *PP, Enabled);
    if (!Diagnostics) {
      configurationDiag("%0", DiagnosticIDs::Error)
          << toString(Diagnostics.takeError());
      return;
    }
    HostReporter Reporter(
        *Match.SourceManager,
        [&](StringRef Name, SourceLocation Loc, DiagnosticIDs::Level Level) {
          return Loc.isValid() ? Tidy.diag(Name, Loc, "%0", Level)
                               : Tidy.diag(Name, "%0", Level);
        });
    for (Diagnostic &Item : *Diagnostics) {
      // A hidden diagnostic must not take away an edit that others need.
      if (!passesLineFilter(Tidy, Item.Loc))
        Item.Remedy.reset();
      Reporter.report(Item);
    }
  }

private:
  ClangTidyContext &Tidy;
  CheckSet Enabled;
  Preprocessor *PP = nullptr;
};

class CudaModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Info : allChecks())
      Factories.registerCheck<CudaCheck>(Info.Name);
  }

  /// Whoever loads the module wants its checks, unless they say otherwise.
  ClangTidyOptions getModuleOptions() override {
    ClangTidyOptions Defaults;
    Defaults.Checks = "cuda-*";
    return Defaults;
  }
};

} // namespace

static const ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds and fixes lost CUDA errors.");

} // namespace cudatidy
