#include "tool/parse/Parser.h"
#include "matchers/ast/Ownership.h"
#include "matchers/ast/StatusTypes.h"
#include "tool/nvcc/ClangHome.h"
#include "tool/nvcc/Dialect.h"
#include "tool/parse/BodySkipper.h"
#include "tool/parse/Conversions.h"
#include "tool/parse/ErrorLog.h"
#include "tool/parse/IncludeLog.h"
#include "tool/parse/OwnMacros.h"
#include "tool/parse/SkipLog.h"
#include "tool/parse/SpaceMerger.h"
#include "tool/support/Paths.h"
#include "clang/Basic/Version.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cudatidy {

static constexpr llvm::StringLiteral PausePragma = "cuda_tidy_pause";

/// Clang orders a buffer of this name before the main file, as it does the
/// forced includes.
static std::unique_ptr<llvm::MemoryBuffer> stepBuffer(StringRef Directive) {
  return llvm::MemoryBuffer::getMemBufferCopy(
      (Directive + "\n#pragma " + PausePragma + "\n").str(), "<built-in>");
}

namespace {

class PauseHandler : public PragmaHandler {
public:
  explicit PauseHandler(std::function<void()> OnPause)
      : PragmaHandler(PausePragma), OnPause(std::move(OnPause)) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &) override {
    PP.DiscardUntilEndOfDirective();
    if (PP.getSourceManager().isWrittenInBuiltinFile(Introducer.Loc))
      OnPause();
  }

private:
  std::function<void()> OnPause;
};

/// Ends the run while Clang's parser still exists, which instantiation needs.
class Consumer : public BodySkipper {
public:
  Consumer(Ownership &Owners, ForeignBodies &Foreign, Parser::Client &Listener)
      : BodySkipper(Owners, Foreign), Listener(Listener) {}

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (auto *Class = dyn_cast<CXXRecordDecl>(Tag);
        Class && Class->hasDefinition())
      forgetConversions(*Class);
  }
  void HandleTranslationUnit(ASTContext &) override { Listener.ended(); }

private:
  Parser::Client &Listener;
};

} // namespace

class Parser::Action : public ASTFrontendAction {
public:
  Action(Client &Listener, SourceFiles &Files, ParseMode Mode)
      : Listener(Listener), Files(Files), Mode(std::move(Mode)) {
    Files.blankThis(this->Mode.WithoutThis);
  }

  std::unique_ptr<CompilerInvocation> invocationFor(ArrayRef<std::string> Flags,
                                                    StringRef Source);
  std::vector<FileRead> projectFiles();

  Client &Listener;
  SourceFiles &Files;
  const ParseMode Mode;
  const PreambleRecord *Loaded = nullptr;
  ErrorLog Errors;
  std::optional<CompilerInstance> Compiler;
  /// These are set once parsing has begun.
  std::optional<Ownership> Owners;
  std::optional<ForeignBodies> Foreign;
  BodySkipper *Skipper = nullptr;
  IncludeLog *Visited = nullptr;
  SkipLog *Skipped = nullptr;
  OwnMacros *Identity = nullptr;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override;
  void ExecuteAction() override;
  void restore(const PreambleRecord &Record);
};

std::unique_ptr<CompilerInvocation>
Parser::Action::invocationFor(ArrayRef<std::string> Flags, StringRef Source) {
  // The driver finds the C++ library from its own place.
  const std::string Program = clangPrefix() + "/bin/clang";
  const std::string Resources = "-resource-dir=" + clangResourceFolder();
  std::vector<const char *> Words = {Program.c_str(), Resources.c_str()};
  for (const std::string &Flag : Flags)
    Words.push_back(Flag.c_str());
  if (Mode.HideNvcc)
    Words.push_back("-DCUDA_TIDY_HIDE_NVCC");
  Words.push_back("-");

  DiagnosticOptions Options;
  std::unique_ptr<CompilerInvocation> Invocation = createInvocation(
      Words, {.Diags = CompilerInstance::createDiagnostics(
                  Files, Options, &Errors, /*ShouldOwnClient=*/false),
              .VFS = &Files});
  if (!Invocation)
    return nullptr;

  // Debian's driver puts this in the place of a folder that is not on disk.
  for (HeaderSearchOptions::Entry &Folder :
       Invocation->getHeaderSearchOpts().UserEntries)
    if (Folder.Path == "/usr/include/clang/" CLANG_VERSION_STRING "/include/")
      Folder.Path = clangResourceFolder() + "/include";

  FrontendInputFile &Input = Invocation->getFrontendOpts().Inputs.front();
  static const std::unique_ptr<llvm::MemoryBuffer> Start = stepBuffer("");
  Input = Source.empty() ? FrontendInputFile(*Start, Input.getKind())
                         : FrontendInputFile(Source, Input.getKind());
  Invocation->getLangOpts().SpellChecking = false;
  // A deferred error may never be shown, and still leave a hole in the tree.
  Invocation->getLangOpts().GPUDeferDiag = false;
  if (Loaded) {
    PreprocessorOptions &Preamble = Invocation->getPreprocessorOpts();
    Preamble.ImplicitPCHInclude = SourceFiles::PreamblePath;
    // Its key and its evidence have shown more than Clang would.
    Preamble.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    Preamble.AllowPCHWithCompilerErrors = true;
  }
  return Invocation;
}

std::unique_ptr<ASTConsumer>
Parser::Action::CreateASTConsumer(CompilerInstance &, StringRef) {
  Owners.emplace(Compiler->getSourceManager());
  Foreign.emplace(Compiler->getSourceManager(), *Owners);
  auto Created = std::make_unique<Consumer>(*Owners, *Foreign, Listener);
  Skipper = Created.get();
  return Created;
}

void Parser::Action::ExecuteAction() {
  Preprocessor &PP = Compiler->getPreprocessor();
  const auto Listen = [&](auto Callbacks) {
    auto *Kept = Callbacks.get();
    PP.addPPCallbacks(std::move(Callbacks));
    return Kept;
  };
  Visited = Listen(std::make_unique<IncludeLog>(PP));
  Skipped = Listen(std::make_unique<SkipLog>(PP));
  Identity = Listen(std::make_unique<OwnMacros>(PP, !Mode.HideNvcc));
  // The predefined macros have been made, and still tell the real standard.
  if (Mode.RelaxConstexpr)
    Compiler->getLangOpts().CPlusPlus23 = true;
  PP.AddPragmaHandler(new PauseHandler([this] {
    if (Loaded)
      restore(*std::exchange(Loaded, nullptr));
    Skipper->catchUp();
    Listener.paused();
  }));
  if (Loaded)
    PP.setPredefines("");
  // After a missing header Clang would instantiate no more templates.
  Compiler->getDiagnostics().setFatalsAsError(true);
  Compiler->createSema(TU_Complete, nullptr);
  Errors.attach(Compiler->getSema(), *Owners, *Foreign);
  if (Mode.MergeSpaces)
    PP.addPPCallbacks(
        std::make_unique<SpaceMerger>(Compiler->getSema(), *Owners));
  if (!Mode.SkipBodies)
    Skipper->disable();
  ParseAST(Compiler->getSema(), /*PrintStats=*/false, Mode.SkipBodies);
}

void Parser::Action::restore(const PreambleRecord &Record) {
  ASTReader &Reader = *Compiler->getASTReader();
  const auto Any = SourceLocation::getFromRawEncoding(2);
  const int Shift = Reader
                        .TranslateSourceLocation(
                            Reader.getModuleManager().getPrimaryModule(), Any)
                        .getRawEncoding() -
                    Any.getRawEncoding();
  Visited->restore(Record, Shift);
  Skipped->restore(Record, Shift);
  Skipper->resume(Compiler->getSema(), Record.HasStatusOrLaunch);
}

std::vector<FileRead> Parser::Action::projectFiles() {
  const SourceManager &Sources = Compiler->getSourceManager();
  std::map<Symbol, uint64_t> Hashes;
  for (const FileID File : Visited->files()) {
    const StringRef Path = Sources.getFileEntryRefForID(File)->getName();
    if (File == Sources.getMainFileID() ||
        (Owners->isProject(Sources.getLocForStartOfFile(File)) &&
         !isWithin(Path, BuiltinDialectFolder))) {
      const FileRead Read = Files.describe(Path);
      Hashes.emplace(Read.Path, Read.Hash);
    }
  }
  std::vector<FileRead> Sorted;
  Sorted.reserve(Hashes.size());
  for (const auto &[Path, Hash] : Hashes)
    Sorted.push_back({Path, Hash});
  return Sorted;
}

Parser::Parser(Client &Listener, SourceFiles &Files, ParseMode Mode)
    : Self(std::make_unique<Action>(Listener, Files, std::move(Mode))) {}

Parser::~Parser() = default;

void Parser::run(ArrayRef<std::string> Arguments, StringRef Source,
                 const PreambleRecord *Record) {
  Self->Loaded = Record;
  if (auto Invocation = Self->invocationFor(Arguments, Source)) {
    CompilerInstance &Compiler = Self->Compiler.emplace(std::move(Invocation));
    Compiler.setVirtualFileSystem(&Self->Files);
    Compiler.createDiagnostics(&Self->Errors, /*ShouldOwnClient=*/false);
    Compiler.setVerboseOutputStream(llvm::nulls());
    Compiler.ExecuteAction(*Self);
  }
  Self->Skipper = nullptr;
  Self->Listener.ended();
}

void Parser::takeStep(StringRef Directive) {
  Self->Visited->beginStep();
  Self->Compiler->getPreprocessor().EnterSourceFile(
      Self->Compiler->getSourceManager().createFileID(stepBuffer(Directive)),
      nullptr, SourceLocation());
}

void Parser::closeDeclaration() {
  Self->Compiler->getPreprocessor().EnterSourceFile(
      Self->Compiler->getSourceManager().createFileID(stepBuffer(";")), nullptr,
      SourceLocation());
}

void Parser::savePreamble(
    const Config &Settings,
    llvm::function_ref<void(const PreambleRecord &, StringRef)> Store) {
  CompilerInstance &Compiler = *Self->Compiler;
  StatusTypes Statuses(Compiler.getASTContext(), Settings);
  PreambleRecord Record = {.HasStatusOrLaunch = Self->Skipper->suspend(
                               Compiler.getSema(), Statuses)};
  if (!Self->Errors.isEmpty())
    return;
  Self->Visited->save(Record);
  Self->Skipped->save(Record);
  Record.Evidence = Self->Files.evidence();
  const auto Written = std::make_shared<PCHBuffer>();
  PCHGenerator Writer(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                      SourceFiles::PreamblePath, "", Written,
                      Compiler.getCodeGenOpts(), {},
                      /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false);
  Writer.InitializeSema(Compiler.getSema());
  Writer.HandleTranslationUnit(Compiler.getASTContext());
  if (Written->IsComplete)
    Store(Record, {Written->Data.data(), Written->Data.size()});
}

bool Parser::takeSource(StringRef Source, ArrayRef<Enclosure> Enclosures) {
  if (!llvm::all_of(Enclosures, [&](const Enclosure &Outer) {
        return Self->Visited->isFaithfulTo(Outer);
      }))
    return false;
  const OptionalFileEntryRef Entry =
      Self->Compiler->getFileManager().getOptionalFileRef(Source,
                                                          /*OpenFile=*/true);
  if (!Entry)
    return false;
  SourceManager &Sources = Self->Compiler->getSourceManager();
  Sources.setMainFileID(
      Sources.createFileID(*Entry, SourceLocation(), SrcMgr::C_User));
  Preprocessor &PP = Self->Compiler->getPreprocessor();
  PP.markIncluded(*Entry);
  return !PP.EnterSourceFile(Sources.getMainFileID(), nullptr,
                             SourceLocation());
}

SavedOutcome Parser::analyse(const Config &Settings, StringRef Root) {
  if (!Self->Skipper)
    return {.Cause = Self->Errors.failure().value_or(
                IncompleteCause{"Clang could not be started on it"})};
  CompilerInstance &Compiler = *Self->Compiler;
  StatusTypes Statuses(Compiler.getASTContext(), Settings);
  Self->Skipper->finish(Compiler.getSema(), Statuses);
  Self->Errors.settle(Statuses);
  std::vector<SourceLocation> Errors;
  for (const SourceRange Place : Self->Errors.places()) {
    Errors.push_back(Place.getEnd());
    Self->Skipped->addDamage(Place);
  }
  const auto ReadBody = [&](const FunctionDecl &Function) {
    return Self->Errors.isWholeAfter(Function, [&] {
      Self->Skipper->instantiate(Compiler.getSema(), Function);
    });
  };
  const auto FindFile = [&](FileEntryRef File) {
    return Self->Visited->find(File);
  };
  return {
      saveUnit(analyseUnit(Compiler.getASTContext(), Compiler.getPreprocessor(),
                           Settings, Errors, ReadBody, FindFile),
               Root),
      Self->Errors.failure(), Self->projectFiles(),
      Self->Skipped->calls(Self->Visited->files(), Compiler.getASTContext(),
                           *Self->Owners, Statuses)};
}

size_t Parser::bytesInUse() const {
  return Self->Compiler->getASTContext().getASTAllocatedMemory();
}

bool Parser::hasErrorInHeader() const {
  return !Self->Skipper || Self->Errors.hasErrorInHeader();
}

std::optional<ParseMode> Parser::modeToTry() const {
  if (!Self->Skipper || Self->Mode.HideNvcc || Self->Errors.lacksHeader())
    return std::nullopt;
  ParseMode Next = Self->Mode;
  Preprocessor &PP = Self->Compiler->getPreprocessor();
  const MacroInfo *Nvcc = PP.getMacroInfo(PP.getIdentifierInfo("__NVCC__"));
  if (!Next.MergeSpaces && Self->Errors.hasClashOfSpaces())
    Next.MergeSpaces = true;
  else if (Next.WithoutThis.empty() &&
           !Self->Errors.constantUsesOfThis().empty())
    Next.WithoutThis = Self->Errors.constantUsesOfThis();
  else if (!Next.RelaxConstexpr && Self->Errors.hasErrorOfConstexpr())
    Next.RelaxConstexpr = true;
  else if (Self->Identity->isIdentityUsed() || (Nvcc && Nvcc->isUsed()))
    Next.HideNvcc = true;
  else
    return std::nullopt;
  return Next;
}

} // namespace cudatidy
