#include "tool/explain/StatusCodes.h"
#include "matchers/ast/StatusTypes.h"
#include "tool/nvcc/Translator.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace llvm;

namespace cudatidy {

static constexpr StringRef SourceName = "/statuses.cpp";

static StatusCodes codesIn(ASTContext &Context, StringRef Id) {
  const StatusTypes Known(Context, Config());
  StatusCodes Result;
  for (const Library *Lib : Known.libraries()) {
    const EnumDecl *Codes = Lib->Id == Id ? Known.codesOf(*Lib) : nullptr;
    if (!Codes)
      continue;
    Result.Library = Lib->Name;
    Result.Header =
        Context.getSourceManager().getFilename(Codes->getLocation());
    for (const EnumConstantDecl *Code : Codes->enumerators())
      Result.Codes.push_back(
          {Code->getName().str(), Code->getInitVal().getExtValue()});
  }
  return Result;
}

Expected<StatusCodes> readStatusCodes(const Library &Lib, StringRef CudaPath) {
  Expected<Toolkit> Found = findToolkit(CudaPath);
  if (!Found)
    return Found.takeError();
  Expected<std::vector<std::string>> Flags = Translator(CudaPath).translate(
      {"/", SourceName, {"c++", "-I" + Found->Include, SourceName.str()}, ""});
  if (!Flags)
    return Flags.takeError();

  TextDiagnosticBuffer Problems;
  const std::unique_ptr<ASTUnit> Parsed = tooling::buildASTFromCodeWithArgs(
      ("#include <" + Lib.Header + ">").str(), *Flags, SourceName, "cuda-tidy",
      std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {}, &Problems);
  StatusCodes Result =
      Parsed ? codesIn(Parsed->getASTContext(), Lib.Id) : StatusCodes();
  if (!Result.Codes.empty())
    return Result;
  const bool HasCause = Problems.err_begin() != Problems.err_end();
  return createStringError(
      "cannot read the statuses of " + Lib.Id + " from " + Found->Include +
      ": " + (HasCause ? Problems.err_begin()->second : "none are declared"));
}

} // namespace cudatidy
