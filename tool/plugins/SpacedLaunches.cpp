// Lets clang-tidy parse `kernel << <1, 1>> >()`, which nvcc accepts. The text
// changes only in the parser's memory, so --fix keeps the user's spelling.

#include "tool/nvcc/Dialect.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {
namespace {

class ChevronJoiner : public PPCallbacks {
public:
  explicit ChevronJoiner(SourceManager &Sources) : Sources(Sources) {
    respell(Sources.getFileEntryRefForID(Sources.getMainFileID()));
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (Kind == SrcMgr::C_User)
      respell(File);
  }

private:
  void respell(OptionalFileEntryRef File) {
    if (!File || !Seen.insert(*File).second)
      return;
    if (const auto Buffer = Sources.getMemoryBufferForFileOrNone(*File))
      if (const auto Joined = joinChevrons(Buffer->getBuffer()))
        Sources.overrideFileContents(
            *File,
            llvm::MemoryBuffer::getMemBufferCopy(*Joined, File->getName()));
  }

  SourceManager &Sources;
  llvm::DenseSet<const FileEntry *> Seen;
};

/// An action of its own, so that it also runs for clang-tidy's built-in checks.
class JoinAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().CUDA)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<ChevronJoiner>(Compiler.getSourceManager()));
    return std::make_unique<ASTConsumer>();
  }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<JoinAction>
    Registration("cuda-tidy-launches", "Reads launches as nvcc does");

} // namespace cudatidy
