// libCudaTidyClang.so: the checks as warnings of `clang -fplugin`.

#include "tool/plugins/HostReporter.h"
#include "tool/plugins/HostedUnit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Clang applies neither -w nor -Werror to a plugin's warnings, so this does.
class WarningConsumer : public ASTConsumer {
public:
  explicit WarningConsumer(Preprocessor &PP)
      : PP(PP), Engine(PP.getDiagnostics()) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // A CUDA file is compiled once for the host and once for each GPU.
    if (Context.getLangOpts().CUDAIsDevice || Engine.getIgnoreAllWarnings())
      return;
    auto Diagnostics = diagnoseHostedUnit(Context, PP, CheckSet::all());
    if (!Diagnostics) {
      start("cuda-tidy", {}, DiagnosticIDs::Error)
          << toString(Diagnostics.takeError());
      return;
    }
    HostReporter Reporter(Context.getSourceManager(),
                          std::bind_front(&WarningConsumer::start, this));
    for (Diagnostic &Item : *Diagnostics) {
      // Clang would print every line from a fix's include down to the warning.
      Item.Remedy.reset();
      Reporter.report(Item);
    }
  }

private:
  DiagnosticBuilder start(StringRef Tag, SourceLocation Loc,
                          DiagnosticIDs::Level Level) {
    if (Level == DiagnosticIDs::Warning && Engine.getWarningsAsErrors())
      Level = DiagnosticIDs::Error;
    const std::string Format =
        Level == DiagnosticIDs::Note ? "%0" : ("%0 [" + Tag + "]").str();
    return Engine.Report(
        Loc, Engine.getDiagnosticIDs()->getCustomDiagID(Level, Format));
  }

  Preprocessor &PP;
  DiagnosticsEngine &Engine;
};

class WarningAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<WarningConsumer>(Compiler.getPreprocessor());
  }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<WarningAction>
    Registration("cuda-tidy", "Warns of lost CUDA errors");

} // namespace cudatidy
