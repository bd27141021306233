#include "tool/nvcc/Toolkit.h"
#include "tool/nvcc/Python.h"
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

/// Packages is site-packages/nvidia.
static std::optional<Toolkit> toolkitFromPip(StringRef Packages) {
  if (path::filename(Packages) != "nvidia")
    return std::nullopt;
  const std::vector<std::string> Parts = entriesOf(Packages);
  std::optional<Toolkit> Found;
  for (const std::string &Part : Parts)
    if (std::optional<Toolkit> Each = toolkitAt(Part);
        Each && (!Found || Each->Version > Found->Version))
      Found = std::move(Each);
  if (!Found)
    return std::nullopt;
  // Triton, which comes with PyTorch, has the compiler's own headers too.
  for (const std::string &Part : llvm::concat<const std::string>(
           Parts, std::array{path::parent_path(Packages).str() +
                             "/triton/backends/nvidia"}))
    if (const std::string Include = Part + "/include";
        Include != Found->Include && llvm::sys::fs::exists(Include))
      Found->MoreIncludes.push_back(Include);
  return Found;
}

static llvm::Expected<Toolkit> ifComplete(const Toolkit &FromPip) {
  const auto Has = [&](StringRef Header) {
    return llvm::any_of(
        llvm::concat<const std::string>(llvm::ArrayRef(FromPip.Include),
                                        FromPip.MoreIncludes),
        [&](StringRef Folder) {
          return llvm::sys::fs::exists(Folder + Header);
        });
  };
  if (Has("/crt/host_defines.h") &&
      (Has("/nv/target") || Has("/cccl/nv/target")))
    return FromPip;
  return llvm::createStringError(
      "the CUDA headers in '" + FromPip.Include +
      "' lack those of the compiler; run 'pip install " +
      (FromPip.Version < 13000 ? "nvidia-cuda-nvcc-cu12 nvidia-cuda-cccl-cu12'"
                               : "nvidia-cuda-crt nvidia-cuda-cccl'"));
}

llvm::Expected<Toolkit> findToolkit(StringRef CudaPath, StringRef Hint) {
  if (!CudaPath.empty()) {
    if (std::optional<Toolkit> Found = toolkitAt(CudaPath))
      return *Found;
    if (const std::optional<Toolkit> Found =
            toolkitFromPip(resolvePath(CudaPath)))
      return ifComplete(*Found);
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
  if (const std::optional<Toolkit> Found =
          toolkitFromPip(findPythonPackage("nvidia")))
    return ifComplete(*Found);
  return llvm::createStringError(
      "found no CUDA toolkit; name one with --cuda-path or CUDA_PATH");
}

} // namespace cudatidy
