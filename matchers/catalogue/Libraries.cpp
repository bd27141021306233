// The catalogue's data. A new library is one entry here.

#include "matchers/catalogue/CodeNames.h"
#include "matchers/catalogue/FurtherLibraries.h"

namespace cudatidy {

using enum NumberFormat::Encoding;
using enum Trait;
using enum EffectRule::Position;

const Runtime &runtime() {
  static constexpr Runtime Cuda = {
      .Id = "runtime",
      .GetLastError = "cudaGetLastError",
      .PeekLastError = "cudaPeekAtLastError",
      .Synchronise = "cudaDeviceSynchronize",
      .Rare =
          {{// The first is never recorded. After the others, every call fails.
            {"cudaErrorNotReady cudaErrorNoDevice cudaErrorInsufficientDriver "
             "cudaErrorCudartUnloading",
             ""},
            {"cudaErrorMemoryAllocation",
             "cudaMalloc* cudaHostAlloc cudaHostRegister cudaGraphInstantiate* "
             "cudaIpcOpen* cudaMemPool* cudaDeviceSetLimit"},
            {"cudaErrorPeerAccessAlreadyEnabled cudaErrorPeerAccessNotEnabled "
             "cudaErrorPeerAccessUnsupported cudaErrorTooManyPeers",
             "cudaDevice*ablePeerAccess cudaIpcOpen*"},
            {"cudaErrorHostMemoryAlreadyRegistered "
             "cudaErrorHostMemoryNotRegistered",
             "cudaHost*egister"}}},
      .LegacyStream = 1,
      .RelaxedCapture = 2,
      .PerThreadStream = 2,
      .NonBlocking = 1};
  return Cuda;
}

static Library cudart() {
  return {
      .Id = runtime().Id,
      .Name = "CUDA runtime",
      .Header = "cuda_runtime_api.h",
      .CodePrefixes = "cudaSuccess cudaError",
      .Calls = "cuda[A-Z]*",
      .StatusType = "cudaError_t",
      .Success = "cudaSuccess",
      .NotReady = "cudaErrorNotReady",
      .AlreadyDone = "cudaErrorPeerAccessAlreadyEnabled",
      .InHeader = {.MacroPrefix = "CUDA", .HasDeviceForm = true},
      .Rules =
          {
              {"cuda[A-Z]*", Records},
              {runtime().GetLastError, ReadsLastError | ResetsLastError},
              {runtime().PeekLastError, ReadsLastError},
              {"cudaGetDevice cudaGetDeviceCount", FailsForGood},
              {"cudaGetDevice", TellsDevice},
              {"cudaGetErrorName cudaGetErrorString", Describes},
              // Hints, which fail where the platform lacks the feature.
              {"cudaMemPrefetch* cudaMemAdvise cudaDeviceSetLimit "
               "cudaStreamGetCaptureInfo",
               Answers},
              {"cudaStreamQuery cudaEventQuery", Queries | Answers},
              {"cudaDeviceEnablePeerAccess", MayBeDone},
              {"cudaFuncGetAttributes cudaOccupancy*", IsMinor},
              {"cudaGetDevice{,Properties,Flags} "
               "cudaDevice{Get*,CanAccessPeer} cuda*GetVersion cudaMemGetInfo",
               IsMinor},
              {"cudaMemcpy{,2D,3D,Peer,ToSymbol,FromSymbol} cudaFree", Blocks},
              {"cudaMemPrefetch* cudaMemAdvise cudaProfiler* "
               "cuda*Set{Cache,SharedMem}Config cudaEventElapsedTime",
               IsMinor},
              {"cudaGetDeviceCount cudaDeviceEnablePeerAccess "
               "cudaDeviceDisablePeerAccess cudaHostRegister "
               "cudaHostUnregister "
               "cudaGraphExecUpdate cudaStreamIsCapturing "
               "cudaPointerGetAttributes",
               Answers},
              {"cudaFree* cuda*Destroy* cuda*Unregister* cudaIpcCloseMemHandle "
               "cudaDeviceReset cudaThreadExit cudaLibraryUnload "
               "cudaGraphicsUnmapResources cuda*Release*",
               Releases},
              {runtime().Synchronise, WaitsForDevice},
              {"cudaThreadSynchronize", WaitsForDevice},
              {"cudaStreamSynchronize cudaEventSynchronize", WaitsForArgument},
              {"cudaStreamBeginCapture*", BeginsCapture},
              {"cudaStreamEndCapture", EndsCapture},
              {"cudaMem{cpy,set}*Async cudaEventRecord*", Enqueues},
              {"cudaLaunchKernel* cudaLaunchCooperativeKernel",
               Enqueues | Launches},
              {"cudaHostRegister", RegistersMemory},
              {"cudaMalloc{,Pitch,Host,Managed} cudaHostAlloc cudaFree{,Host}",
               NeedsRelaxedCapture},
              {"cudaThreadExchangeStreamCaptureMode", RelaxesCapture},
              {"cudaDeviceReset cudaThreadExit", DestroysAll},
              {"cudaLaunchHostFunc cudaStreamAddCallback cudaUserObjectCreate "
               "cudaHostFn_t",
               TakesHostCallback},

              {"cudaSetDevice cudaSetValidDevices cudaDeviceReset "
               "cudaThreadExit "
               "cuda*SetGLDevice",
               ChangesDevice},
          },
      .Handles = {{.Types = "cudaStream_t cudaEvent_t",
                   .MayBeNull = true,
                   .IsCommon = true}},
      .Effects = {{"cudaSetDevice", Effect::SelectsDevice},
                  {"cuda{Stream,Event}Create*", Effect::Creates,
                   PointerToHandle},
                  {"cuda{Stream,Event}Destroy", Effect::Destroys},
                  {"cudaGraph*Event*", Effect::Keeps, Last},
                  {"cudaStreamBeginCapture*", Effect::Captures, First, "mode"},
                  {"cudaEventRecord", Effect::Marks, First, "stream"},
                  {"cuda{Stream,Event}Synchronize", Effect::WaitsFor},
                  {"cuda{Stream,Event}Query cudaStreamAddCallback",
                   Effect::NeedsNoCapture}},
      .Formats =
          {
              {"CUDA_[RC]_8[IU]", {Integer, 8}},
              {"CUDA_[RC]_16[IU]", {Integer, 16}},
              {"CUDA_[RC]_32[IU]", {Integer, 32}},
              {"CUDA_[RC]_64[IU]", {Integer, 64}},
              {"CUDA_[RC]_16BF __nv_bfloat16 __nv_bfloat162", {BrainFloat, 16}},
              {"CUDA_[RC]_16F __half __half2", {Float, 16}},
              {"CUDA_[RC]_32F float2", {Float, 32}},
              {"CUDA_[RC]_64F double2", {Float, 64}},
          },
      .ComplexFormats = "CUDA_C_*",
      .WaitForDevice = runtime().Synchronise,
      .WaitForStream = "cudaStreamSynchronize",
      .CreationFlags = "flags"};
}

static Library driver() {
  return {
      .Id = "driver",
      .Name = "CUDA driver",
      .Header = "cuda.h",
      .CodePrefixes = "CUDA_",
      .Calls = "cu[ABD-EG-Z][a-z]* cuCtx* cuFunc*",
      .StatusType = "CUresult",
      .Success = "CUDA_SUCCESS",
      .NotReady = "CUDA_ERROR_NOT_READY",
      .AlreadyDone = "CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED",
      .InHeader = {.MacroPrefix = "CU"},
      .Rules =
          {
              {"cuGetErrorName cuGetErrorString", Describes},
              {"cuStreamQuery cuEventQuery", Queries | Answers},
              {"cuDeviceGetCount cuCtxEnablePeerAccess cuCtxDisablePeerAccess "
               "cuMemHostRegister cuMemHostUnregister cuGraphExecUpdate "
               "cuStreamIsCapturing cuPointerGetAttribute cuGetProcAddress",
               Answers},
              {"cuMemPrefetch* cuMemAdvise cuCtxSetLimit "
               "cuStreamGetCaptureInfo",
               Answers},
              {"cuDestroy* cuDevicePrimaryCtxReset cuGraphicsUnmapResources "
               "cuGraphReleaseUserObject",
               Releases},
              {"cuMemFree* cu[A-Z]*Destroy* cu[A-Z]*Unload cu[A-Z]*Release "
               "cu[A-Z]*Unregister* cuMemUnmap cuMemAddressFree "
               "cuIpcCloseMemHandle",
               Releases},
              {"cuInit", PreparesProbe | IsMinor},
              {"cuCtxDetach", Releases},
              {"cuFuncGetAttribute cuOccupancy*", IsMinor},
              {"cuCtxEnablePeerAccess", MayBeDone},
              {"cuDevice{GetName,GetAttribute,TotalMem,CanAccessPeer} "
               "cuDriverGetVersion cuMemGetInfo",
               IsMinor},
              {"cuMemcpy{,2D,3D,DtoH} cuMemFree", Blocks},
              {"cuMemPrefetch* cuMemAdvise cuProfiler* "
               "cu*Set{Cache,SharedMem}Config cuEventElapsedTime",
               IsMinor},
              {"cuCtxSynchronize", WaitsForDevice},
              {"cuStreamSynchronize cuEventSynchronize", WaitsForArgument},
              {"cuStreamBeginCapture*", BeginsCapture},
              {"cuStreamEndCapture", EndsCapture},
              {"cuMem{cpy,set}*Async cuEventRecord*", Enqueues},
              {"cuLaunchKernel* cuLaunchCooperativeKernel",
               Enqueues | Launches},
              {"cuMemHostRegister", RegistersMemory},
              {"cuMemAlloc{,Pitch,Host,Managed} cuMemHostAlloc "
               "cuMemFree{,Host}",
               NeedsRelaxedCapture},
              {"cuThreadExchangeStreamCaptureMode", RelaxesCapture},
              {"cuCtxDestroy cuDevicePrimaryCtx{Reset,Release}", DestroysAll},
              {"cuLaunchHostFunc cuStreamAddCallback cuUserObjectCreate "
               "CUhostFn",
               TakesHostCallback},
              {"cuCtxCreate cuCtxDestroy cuCtxSetCurrent cuCtxPushCurrent "
               "cuCtxPopCurrent",
               ChangesDevice},
          },
      .Handles = {{.Types = "CUstream CUevent",
                   .MayBeNull = true,
                   .IsCommon = true}},
      .Effects = {{"cu{Stream,Event}Create*", Effect::Creates, PointerToHandle},
                  {"cu{Stream,Event}Destroy", Effect::Destroys},
                  {"cuGraph*Event*", Effect::Keeps, Last},
                  {"cuStreamBeginCapture*", Effect::Captures, First, "mode"},
                  {"cuEventRecord", Effect::Marks, First, "hStream"},
                  {"cu{Stream,Event}Synchronize", Effect::WaitsFor},
                  {"cu{Stream,Event}Query cuStreamAddCallback",
                   Effect::NeedsNoCapture}},
      .WaitForDevice = "cuCtxSynchronize",
      .WaitForStream = "cuStreamSynchronize",
      .CreationFlags = "Flags flags"};
}

static Library cublas() {
  return {
      .Id = "cublas",
      .Name = "cuBLAS",
      .Header = "cublas_v2.h",
      .CodePrefixes = "CUBLAS_",
      .Calls = "cublas[A-Z]*",
      .StatusType = "cublasStatus_t",
      .Success = "CUBLAS_STATUS_SUCCESS",
      .InHeader = {.MacroPrefix = "CUBLAS",
                   .Codes = cublasCodes(),
                   .KernelFailures = "CUBLAS_STATUS_EXECUTION_FAILED"},
      .Rules =
          {
              {"cublasGetStatus*", Describes},
              {"cublas?{gemm,gemv,geam,axpy,scal,copy,syrk,trsm}* "
               "cublasGemm*Ex",
               Enqueues},
              {"cublas[GS]et{PointerMode,MathMode,AtomicsMode,Stream,Version}",
               IsMinor},
              {"cublas*Destroy* cublasFree cublasShutdown", Releases},
              {"cublasLtMatmulAlgoCheck cublasLtMatmulAlgoInit "
               "cublasLtMatmulAlgoGetHeuristic",
               Answers},
          },
      .Handles =
          {
              {.Types = "cublasHandle_t",
               .IsOnDevice = true,
               .Except = "cublasGetVersion"},
              {.Types = "cublas[LX]tHandle_t cublasLtMatmulDesc_t"},
              {.Types =
                   "cublasLt*Desc_t cublasLt*Layout_t cublasLt*Preference_t",
               .MayBeNull = true},
          },
      .Effects = {{"cublas*Create", Effect::Creates, PointerToHandle},
                  {"cublas*Destroy*", Effect::Destroys},
                  {"cublasLt*SetAttribute cublasSetPointerMode",
                   Effect::Retypes}},
      .Arguments =
          {
              {Effect::NeedsScalar, "alpha result"},
              // cuBLASLt has modes in which it does not read beta.
              {.Asks = Effect::NeedsScalar,
               .Parameters = "beta",
               .Except = "cublasLt*"},
              {Effect::NeedsWorkspace, "workspace", "%SizeInBytes",
               "cublasSetWorkspace"},
              {Effect::NeedsType, "alpha beta",
               "%Type computeType computeDesc.scaleType"},
              {Effect::NeedsType, "[ABCDxy] [dxy][12] param result",
               "%Type %desc.type"},
              {Effect::NeedsType, "Aarray", "Atype"},
              {Effect::NeedsType, "Barray", "Btype"},
              {Effect::NeedsType, "Carray", "Ctype"},
              {Effect::NeedsType, "a b", "abType"},
              {Effect::NeedsType, "c s", "csType"},
              {Effect::NeedsHostScalar, "alpha beta", "handle", "cublasXt*"},
              {.Asks = Effect::NeedsDeviceMemory,
               .Parameters = "[ABCxy]",
               .Except = "cublasSet*",
               .Calls = "cublas[SDCZHI]* cublas*Ex"},
              {.Asks = Effect::GivesVerdict,
               .Parameters = "info infoArray devInfoArray",
               .Calls = "cublas?{getrf,getri,matinv,gels}Batched"},
          },
      // These give the type of the scalars, which may be real or complex.
      .Formats =
          {
              {"CUBLAS_COMPUTE_16F*", {Float, 16}},
              {"CUBLAS_COMPUTE_32F*", {Float, 32}},
              {"CUBLAS_COMPUTE_64F*", {Float, 64}},
              {"CUBLAS_COMPUTE_32I*", {Integer, 32}},
          },
      .TypeAttributes = "CUBLASLT_*_SCALE_TYPE CUBLASLT_MATRIX_LAYOUT_TYPE "
                        "CUBLAS_POINTER_MODE_DEVICE"};
}

static Library cusparse() {
  return {
      .Id = "cusparse",
      .Name = "cuSPARSE",
      .Header = "cusparse.h",
      .CodePrefixes = "CUSPARSE_",
      .Calls = "cusparse[A-Z]*",
      .StatusType = "cusparseStatus_t",
      .Success = "CUSPARSE_STATUS_SUCCESS",
      .InHeader = {.MacroPrefix = "CUSPARSE",
                   .Describer = "cusparseGetErrorName",
                   .KernelFailures = "CUSPARSE_STATUS_EXECUTION_FAILED"},
      .Rules =
          {
              {"cusparseGetError*", Describes},
              {"cusparse[GS]et{Mat*,PointerMode,Stream,Version} "
               "cusparseCreateMatDescr",
               IsMinor},
              {"cusparse*[Dd]estroy*", Releases},
              {"cusparse*_zeroPivot", Answers},
          },
      .Handles =
          {
              {.Types = "cusparseHandle_t",
               .IsOnDevice = true,
               .Except = "cusparseGetVersion"},
              {.Types = "cusparse*Descr_t cusparse*Plan_t"},
              {.Types = "*Info_t", .MayBeNull = true},
          },
      .Effects = {{"cusparse*[Cc]reate*", Effect::Creates, PointerToHandle},
                  {"cusparse*[Dd]estroy*", Effect::Destroys},
                  {"cusparseSetPointerMode", Effect::Retypes},
                  {"cusparse*_bufferSize*", Effect::SizesWorkspace, Last}},
      .Arguments =
          {
              // The steps that prepare a product or a solve need no values.
              {.Asks = Effect::NeedsScalar,
               .Parameters = "alpha beta result",
               .Except =
                   "*_analysis *_preprocess *_workEstimation *_estimateMemory"},
              {Effect::NeedsHostScalar, "alpha beta", "handle",
               "*_analysis *_preprocess *_workEstimation *_estimateMemory"},
              {Effect::NeedsOffsets, "csrRowOffsets", "rows"},
              {Effect::NeedsOffsets, "cscColOffsets", "cols"},
              {Effect::NeedsWorkspace, "buffer externalBuffer pBuffer"},
              {Effect::NeedsType, "alpha beta result", "computeType"},
              {Effect::NeedsType, "values *Values ellValue cs[rc]Val",
               "valueType valType dnVecDescr.valueType dnMatDescr.valueType "
               "spVecDescr.valueType spMatDescr.valueType"},
              {Effect::NeedsType, "indices *Offsets *Ind",
               "%Type idxType cooIdxType ellIdxType"},
          },
      .Formats =
          {
              {"CUSPARSE_INDEX_16U", {Integer, 16}},
              {"CUSPARSE_INDEX_32I", {Integer, 32}},
              {"CUSPARSE_INDEX_64I", {Integer, 64}},
          },
      .TypeAttributes = "CUSPARSE_POINTER_MODE_DEVICE"};
}

static Library cusolver() {
  return {
      .Id = "cusolver",
      .Name = "cuSOLVER",
      .Header = "cusolver_common.h",
      .CodePrefixes = "CUSOLVER_",
      .Calls = "cusolver[A-Z]*",
      .StatusType = "cusolverStatus_t",
      .Success = "CUSOLVER_STATUS_SUCCESS",
      .InHeader = {.MacroPrefix = "CUSOLVER",
                   .Codes = cusolverCodes(),
                   .KernelFailures = "CUSOLVER_STATUS_EXECUTION_FAILED"},
      .Rules =
          {
              {"cusolver*Destroy*", Releases},
              {"cusolver*[GS]etStream", IsMinor},
              {"cusolver*ZeroPivot", Answers},
          },
      .Handles =
          {
              {.Types = "cusolverDnHandle_t cusolverSpHandle_t",
               .IsOnDevice = true},
              {.Types = "cusolver*Handle_t"},
              {.Types = "cusolverDn*Params_t cusolverDnIRSInfos_t *Info_t "
                        "cudaLibMg*_t",
               .MayBeNull = true},
          },
      .Effects = {{"cusolver*Create*", Effect::Creates, PointerToHandle},
                  {"cusolver*Destroy*", Effect::Destroys},
                  {"cusolver*_bufferSize*", Effect::SizesWorkspace, Last},
                  {"cusolver*_bufferSize*", Effect::SizesWorkspace, Named,
                   "workspaceInBytesOnDevice"}},
      .Arguments = {
          // These fault in a kernel. Most others accept null while all goes
          // well.
          {.Asks = Effect::NeedsScalar,
           .Parameters = "info devInfo",
           .Calls = "cusolverDn?{potrf,getrf,sytrd,hetrd}"},
          {Effect::NeedsWorkspace, "work Work Workspace d_work dWorkspace",
           "lwork lwork_bytes"},
          {Effect::NeedsWorkspace, "bufferOnDevice",
           "workspaceInBytesOnDevice"},
          {Effect::NeedsWorkspace, "bufferOnHost", "workspaceInBytesOnHost"},
          {Effect::NeedsType, "*", "dataType%"},
          // The other routines' only repeats their status.
          {.Asks = Effect::GivesVerdict,
           .Parameters = "info devInfo d_info infoArray",
           .Calls = "cusolverDn?{potrf,potri,getrf,sytrf,sytri,trtri,gesvd,"
                    "geev,syev,heev,sygv,hegv}* cusolverDn??{gesv,gels}"},
      }};
}

static Library cufft() {
  return {
      .Id = "cufft",
      .Name = "cuFFT",
      .Header = "cufft.h",
      .CodePrefixes = "CUFFT_",
      .Calls = "cufft[A-Z]*",
      .StatusType = "cufftResult",
      .Success = "CUFFT_SUCCESS",
      .InHeader = {.MacroPrefix = "CUFFT",
                   .Codes = cufftCodes(),
                   .KernelFailures = "CUFFT_EXEC_FAILED"},
      .Rules = {{"cufftDestroy cufftXtFree", Releases}},
      .Handles = {{.Types = "cufftHandle"}},
      .Effects = {{"cufftCreate cufftPlan*", Effect::Creates, PointerToHandle},
                  {"cufftDestroy", Effect::Destroys}}};
}

static Library curand() {
  return {
      .Id = "curand",
      .Name = "cuRAND",
      .Header = "curand.h",
      .CodePrefixes = "CURAND_",
      .Calls = "curand[A-Z]*",
      .StatusType = "curandStatus_t",
      .Success = "CURAND_STATUS_SUCCESS",
      .InHeader = {.MacroPrefix = "CURAND",
                   .Codes = curandCodes(),
                   .KernelFailures = "CURAND_STATUS_LAUNCH_FAILURE "
                                     "CURAND_STATUS_PREEXISTING_FAILURE"},
      .Rules = {{"curandDestroy*", Releases}},
      .Handles = {{.Types = "curandGenerator_t curandDiscreteDistribution_t"}},
      .Effects = {{"curandCreate*", Effect::Creates, PointerToHandle},
                  {"curandDestroy*", Effect::Destroys}}};
}

static Library cudnn() {
  return {.Id = "cudnn",
          .Name = "cuDNN",
          .Header = "cudnn.h",
          .CodePrefixes = "CUDNN_",
          .Calls = "cudnn[A-Z]*",
          .StatusType = "cudnnStatus_t",
          .Success = "CUDNN_STATUS_SUCCESS",
          .InHeader =
              {.MacroPrefix = "CUDNN",
               .Describer = "cudnnGetErrorString",
               .KernelFailures = "CUDNN_STATUS_EXECUTION_FAILED",
               .KernelFailureTest = "CUDATIDY_CODE / 1000 == 5",
               .Comment =
                   "cuDNN 9 numbers its kinds of EXECUTION_FAILED from 5000."},
          .Rules =
              {
                  {"cudnnGetErrorString", Describes},
                  {"cudnn*Destroy*", Releases},
                  {"cudnnBackendFinalize", Answers},
              },
          .Handles =
              {
                  {.Types = "cudnnHandle_t", .IsOnDevice = true},
                  {.Types = "cudnn*Descriptor_t", .MayBeNull = true},
              },
          .Effects = {{"cudnn*Create*", Effect::Creates, PointerToHandle},
                      {"cudnn*Destroy*", Effect::Destroys}}};
}

static Library nccl() {
  return {.Id = "nccl",
          .Name = "NCCL",
          .Header = "nccl.h",
          .CodePrefixes = "nccl",
          .Calls = "nccl[A-Z]*",
          .StatusType = "ncclResult_t",
          .Success = "ncclSuccess",
          .NotReady = "ncclInProgress",
          .InHeader = {.MacroPrefix = "NCCL",
                       .Codes = ncclCodes(),
                       .KernelFailures = "ncclUnhandledCudaError",
                       .AcceptsNotReady = true,
                       .IsSameForHip = true},
          .Rules = {{"ncclGetErrorString", Describes},
                    {"nccl*Destroy ncclCommAbort ncclCommFinalize "
                     "nccl*Deregister ncclMemFree",
                     Releases}},
          .Handles = {{.Types = "ncclComm_t", .MayBeNull = true}},
          .Effects = {{"ncclCommInitRank* ncclCommSplit", Effect::Creates,
                       PointerToHandle},
                      {"ncclCommDestroy ncclCommAbort", Effect::Destroys}}};
}

static Library nvrtc() {
  return {
      .Id = "nvrtc",
      .Name = "NVRTC",
      .Header = "nvrtc.h",
      .CodePrefixes = "NVRTC_",
      .Calls = "nvrtc[A-Z]*",
      .StatusType = "nvrtcResult",
      .Success = "NVRTC_SUCCESS",
      .InHeader = {.MacroPrefix = "NVRTC", .Describer = "nvrtcGetErrorString"},
      .Rules =
          {
              {"nvrtcGetErrorString", Describes},
              {"nvrtcDestroyProgram", Releases},
              // A program goes on to print the compiler's log.
              {"nvrtcCompileProgram nvrtcGetPCHCreateStatus", Answers},
          },
      .Handles = {{.Types = "nvrtcProgram"}},
      .Effects = {{"nvrtcCreateProgram", Effect::Creates, PointerToHandle},
                  {"nvrtcDestroyProgram", Effect::Destroys}}};
}

const std::vector<Library> &builtinLibraries() {
  static const std::vector<Library> All = [] {
    std::vector<Library> Known = {cudart(),   driver(), cublas(), cusparse(),
                                  cusolver(), cufft(),  curand(), cudnn(),
                                  nccl(),     nvrtc()};
    llvm::append_range(Known, furtherLibraries());
    return Known;
  }();
  return All;
}

const std::vector<CallRule> &hostRules() {
  // Thrust and CUB fetch the last error for their own checks, and so lose it.
  constexpr Trait Consumes = Operates | ResetsLastError;
  static const std::vector<CallRule> All = {
      {"cub::Device*::*", Consumes},
      {"cub::Debug", HandsOnLastError},
      {"thrust::device_malloc thrust::device_new thrust::device_free "
       "thrust::device_delete "
       "thrust::device_vector::{device_vector,operator=,push_back,resize}",
       Consumes},
      {"thrust::{adjacent_difference,all_of,any_of,binary_search,copy*,count,"
       "count_if,equal,equal_range,*clusive_scan*,fill*,find*,for_each*,gather*"
       ",generate*,inner_product,is_partitioned,is_sorted*,lower_bound,*_"
       "element,merge*,mismatch,none_of,*partition*,reduce*,remove*,replace*,"
       "reverse,reverse_copy,scatter*,sequence,set_*,shuffle*,sort*,stable_"
       "sort*,swap_ranges,tabulate,transform,transform_if,transform_reduce,"
       "uninitialized_*,unique*,upper_bound}",
       Consumes | IfOnDevice},
      {"thrust::detail::vector_base::{assign,erase,insert,operator=,push_back,"
       "reserve,resize,shrink_to_fit,vector_base} "
       "thrust::host_vector::{host_vector,operator=} "
       "thrust::{device_,}reference::operator?[a-z]* "
       "thrust::{device_,}reference::operator=",
       Consumes | IfOnDevice},
      {"*printf puts fputs perror syslog fwrite std::print* std::*operator<<",
       Prints},
      // Behind PyTorch's C10_CUDA_CHECK and its kin.
      {"c10::cuda::c10_cuda_check_implementation", ThrowsOnFailure},
      {"mexErrMsgTxt mexErrMsgIdAndTxt Rf_error lua_error luaL_error",
       RaisesError},
      {"exit _exit _Exit quick_exit", Exits},
      {"std::*::{join,wait*} std::*future::get std::this_thread::sleep* *sleep "
       "pthread_{join,*_wait} sem_wait MPI_*",
       WaitsForOthers},
      {"atexit at_quick_exit on_exit __cxa_atexit Py_AtExit mexAtExit "
       "glutCloseFunc",
       TakesExitHandler},
      {"__assert_fail __assert __assert_rtn", FailsAssertion},
      {"std::{for_each*,transform,generate*,invoke,apply,visit,call_once,"
       "accumulate,any_of,all_of}",
       CallsArguments},
      {"std::{for_each*,call_once} std::{,j}thread::*thread", DropsResults},
      {"std::{make_unique,make_shared,make_optional,construct_at} "
       "std::{vector,deque,list}::{emplace*,resize,vector,deque,list} "
       "std::{queue,stack,optional}::emplace "
       "std::{,unordered_}map::try_emplace",
       Constructs},
      {"std::{shared_ptr::shared_ptr,__shared_ptr::reset,unique_ptr::unique_"
       "ptr}",
       TakesDeleter},
  };
  return All;
}

const std::vector<CallbackRule> &callbackRules() {
  static const std::vector<CallbackRule> All = {
      {"glutDisplayFunc glutIdleFunc", "glutMainLoop glutMainLoopEvent"}};
  return All;
}

llvm::ArrayRef<PairRule> pairRules() {
  static constexpr PairRule All[] = {
      {"*::lock *::try_lock* *::lock_shared *_lock *_trylock "
       "pthread_rwlock_*{rd,wr}lock omp_set_*lock",
       "std::*mutex::unlock* *_unlock omp_unset_*lock"},
      {"sem_wait", "sem_post"},
      {"PyGILState_Ensure", "PyGILState_Release"},
      {"PyEval_SaveThread", "PyEval_RestoreThread"},
      {"cu*StreamBeginCapture*", "cu*StreamEndCapture"},
      {"cuCtxPushCurrent", "cuCtxPopCurrent"},
      {"ncclGroupStart", "ncclGroupEnd"}};
  return All;
}

llvm::ArrayRef<TimingRule> timingRules() {
  static constexpr TimingRule All[] = {
      {"cudaEventCreate* cudaEventRecord*", "cudaEventElapsedTime",
       "cudaStreamWaitEvent"},
      {"cuEventCreate cuEventRecord*", "cuEventElapsedTime",
       "cuStreamWaitEvent"}};
  return All;
}

llvm::ArrayRef<llvm::StringRef> moduleNames() {
  static constexpr llvm::StringRef All[] = {
      "Py_PYTHON_H",     "TORCH_EXTENSION_NAME", "TORCH_CHECK",
      "MATLAB_MEX_FILE", "mexErrMsgTxt",         "mexErrMsgIdAndTxt"};
  return All;
}

llvm::StringRef pureFunctions() {
  return "{,std::}{min,max,abs,fabs,ceil,floor,round,sqrt,pow,log,log2,exp}{,f}"
         " "
         "make_{char,short,int,uint,long,float,double,cu}* __float2half* "
         "__float2bfloat16* "
         "std::numeric_limits::* std::forward std::get "
         "std::{vector,array}::operator[[]] "
         "std::*::{at,back,begin,data,end,front,get} "
         "thrust::raw_pointer_cast thrust::*::{begin,data,end} "
         "{at,c10}::cuda::get{Current,Default}CUDAStream "
         "at::cuda::getCurrentDeviceProperties";
}

llvm::StringRef moduleEntries() { return "PyInit_* mexFunction"; }

llvm::StringRef deviceClasses() {
  return "thrust::device_ptr thrust::device_vector thrust::device_reference "
         "thrust::device_*allocator thrust::cuda_cub::*";
}

llvm::StringRef placelessClasses() {
  return "thrust::{counting,constant,discard}_iterator";
}

llvm::StringRef hostClasses() {
  return "thrust::system::{cpp,omp,tbb,detail::sequential}::* "
         "thrust::detail::{seq_t,normal_iterator}  {std,__gnu_cxx}::*iterator";
}

} // namespace cudatidy
