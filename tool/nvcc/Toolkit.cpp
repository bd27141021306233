#include "tool/nvcc/Toolkit.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cudatidy {

bool holdsRuntimeHeaders(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + "/cuda_runtime_api.h");
}

static unsigned runtimeVersion(StringRef Include) {
  const auto Header =
      llvm::MemoryBuffer::getFile(Include + "/cuda_runtime_api.h");
  llvm::SmallVector<StringRef> Groups;
  unsigned Version = 0;
  if (Header && llvm::Regex("define +CUDART_VERSION +([0-9]+)")
                    .match((*Header)->getBuffer(), &Groups))
    Groups[1].getAsInteger(10, Version);
  return Version;
}

static std::optional<Toolkit> toolkitAt(StringRef Root) {
  static constexpr StringRef Layouts[] = {
      "/include", "/targets/x86_64-linux/include",
      "/targets/sbsa-linux/include", "/targets/aarch64-linux/include"};
  if (Root.empty())
    return std::nullopt;
  for (const StringRef Layout : Layouts) {
    const std::string Include = resolvePath(Root + Layout);
    if (const unsigned Version = runtimeVersion(Include))
      return Toolkit{Include, Version};
  }
  return std::nullopt;
}

/// Path is a toolkit's root, its include folder or its bin/nvcc.
static std::optional<Toolkit> toolkitAround(StringRef Path) {
  if (Path.empty())
    return std::nullopt;
  const std::string Resolved = resolvePath(Path);
  StringRef Root = Resolved;
  if (path::filename(Root) == "nvcc")
    Root = path::parent_path(path::parent_path(Root));
  else if (path::filename(Root) == "include")
    Root = path::parent_path(Root);
  return toolkitAt(Root);
}

llvm::Expected<Toolkit> findToolkit(StringRef CudaPath, StringRef Hint) {
  if (!CudaPath.empty()) {
    if (std::optional<Toolkit> Found = toolkitAt(CudaPath))
      return *Found;
    return llvm::createStringError(
        "--cuda-path: '" + CudaPath +
        "' is not a CUDA toolkit: it has no include/cuda_runtime_api.h");
  }

  const auto Variable = [](StringRef Name) {
    return llvm::sys::Process::GetEnv(Name).value_or("");
  };
  const auto Nvcc = llvm::sys::findProgramByName("nvcc");
  const std::string Places[] = {Hint.str(),
                                Variable("CUDA_PATH"),
                                Variable("CUDA_HOME"),
                                Nvcc ? *Nvcc : "",
                                Variable("CONDA_PREFIX"),
                                "/usr/local/cuda",
                                "/opt/cuda",
                                "/usr"};
  for (const std::string &Place : Places)
    if (std::optional<Toolkit> Found = toolkitAround(Place))
      return *Found;
  return llvm::createStringError(
      "found no CUDA toolkit; name one with --cuda-path or CUDA_PATH");
}

} // namespace cudatidy
