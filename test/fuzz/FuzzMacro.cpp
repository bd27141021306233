// Any text, as the bodies of two macros, is read as a wrapper or passed over.

#include "fixits/Analysis.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"

using namespace cudatidy;

static constexpr llvm::StringLiteral Runtime = R"(
enum cudaError { cudaSuccess, cudaErrorNotReady = 600 };
typedef cudaError cudaError_t;
extern "C" cudaError_t cudaGetLastError();
extern "C" cudaError_t cudaFree(void *);
extern "C" int puts(const char *);
extern "C" [[noreturn]] void exit(int);
)";

static constexpr llvm::StringLiteral Program = R"(
template <class T> void check(T status) { if (status) exit(1); }
int main() { cudaFree(0); }
)";

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  // With no line of its own, the text holds no directive.
  auto [Outer, Inner] = llvm::StringRef(Data, Size).split('\n');
  if (Inner.find_first_of("\r\n") != llvm::StringRef::npos ||
      Outer.contains('\r'))
    return -1;
  // The unit refers to these, and copies none.
  static const clang::tooling::FileContentMappings Toolkit = {
      {"/fuzz/cuda/cuda_runtime_api.h", Runtime.str()},
      {"/fuzz/cuda/crt/host_defines.h", ""}};
  clang::IgnoringDiagConsumer Quiet;
  const std::unique_ptr<clang::ASTUnit> Unit =
      clang::tooling::buildASTFromCodeWithArgs(
          ("#include </fuzz/cuda/cuda_runtime_api.h>\n#define OUTER(x) " +
           Outer + " \n#define INNER(x, ...) " + Inner + " \n" + Program)
              .str(),
          {"-nostdinc"}, "/fuzz/main.cpp", "fuzz",
          std::make_shared<clang::PCHContainerOperations>(),
          clang::tooling::getClangStripDependencyFileAdjuster(), Toolkit,
          &Quiet);
  if (!Unit)
    return -1;
  diagnose(
      analyseUnit(Unit->getASTContext(), Unit->getPreprocessor(), {}),
      {.LocateHeader = [](Symbol) { return HeaderPlace{"/fuzz/cuda_check.h"}; },
       .ReadHeader = [](Symbol) { return llvm::StringRef(); }});
  return 0;
}
