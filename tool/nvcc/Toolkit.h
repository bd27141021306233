// Finding the CUDA toolkit whose headers a file is parsed with.

#ifndef CUDA_TIDY_TOOL_NVCC_TOOLKIT_H
#define CUDA_TIDY_TOOL_NVCC_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy {

struct Toolkit {
  /// The absolute folder that holds cuda_runtime.h.
  std::string Include;
  /// CUDART_VERSION: 13000 for CUDA 13.0.
  unsigned Version = 0;
  /// pip gives each library of CUDA 12 a folder of its own.
  std::vector<std::string> MoreIncludes;
};

/// The toolkit at CudaPath, the value of --cuda-path, if that is not empty.
/// Otherwise the first of: the one whose root, nvcc or include folder Hint is;
/// $CUDA_PATH; $CUDA_HOME; that of the nvcc on PATH; $CONDA_PREFIX;
/// /usr/local/cuda; /opt/cuda; /usr. Each may have NVIDIA's layout or conda's.
/// Last comes one that pip installed. No program is run.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef CudaPath,
                                    llvm::StringRef Hint = "");

/// Whether Folder is the include folder of some toolkit.
bool holdsRuntimeHeaders(llvm::StringRef Folder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_TOOLKIT_H
