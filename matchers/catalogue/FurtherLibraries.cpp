#include "matchers/catalogue/FurtherLibraries.h"
#include "matchers/catalogue/CodeNames.h"

namespace cudatidy {

using enum Trait;

static Library npp() {
  return {.Id = "npp",
          .Name = "NPP",
          .Header = "nppdefs.h",
          .CodePrefixes = "NPP_",
          .Calls = "npp[isGS]*",
          .StatusType = "NppStatus",
          .Success = "NPP_NO_ERROR",
          .FailsIf = {.IsBelowSuccess = true},
          .InHeader = {.MacroPrefix = "NPP",
                       .Codes = nppCodes(),
                       .KernelFailures = "NPP_CUDA_KERNEL_EXECUTION_ERROR"}};
}

static Library nvjpeg() {
  return {.Id = "nvjpeg",
          .Name = "nvJPEG",
          .Header = "nvjpeg.h",
          .CodePrefixes = "NVJPEG_",
          .Calls = "nvjpeg[A-Z]*",
          .StatusType = "nvjpegStatus_t",
          .Success = "NVJPEG_STATUS_SUCCESS",
          .InHeader = {.MacroPrefix = "NVJPEG",
                       .Codes = nvjpegCodes(),
                       .KernelFailures = "NVJPEG_STATUS_EXECUTION_FAILED"},
          .Rules = {{"nvjpeg*Destroy", Releases},
                    // Not every GPU has a decoder in hardware, nor is every
                    // file a JPEG.
                    {"nvjpegCreateEx* nvjpegGetHardware* nvjpegGetImageInfo",
                     Answers}}};
}

static Library cufile() {
  return {.Id = "cufile",
          .Name = "cuFile",
          .Header = "cufile.h",
          .CodePrefixes = "CU_FILE_",
          .Calls = "cuFile[A-Z]*",
          .StatusType = "CUfileError_t",
          .Success = "CU_FILE_SUCCESS",
          .FailsIf = {.Member = "err"},
          .InHeader = {.MacroPrefix = "CUFILE", .Codes = cufileCodes()},
          .Rules = {{"cuFile*Deregister cuFileDriverClose", Releases},
                    // Transfers work without these, though more slowly.
                    {"cuFileBufRegister cuFileStreamRegister cuFileDriverOpen",
                     Answers}}};
}

static Library nvml() {
  return {
      .Id = "nvml",
      .Name = "NVML",
      .Header = "nvml.h",
      .CodePrefixes = "NVML_",
      .Calls = "nvml[A-Z]*",
      .StatusType = "nvmlReturn_t",
      .Success = "NVML_SUCCESS",
      .InHeader = {.MacroPrefix = "NVML", .Describer = "nvmlErrorString"},
      .Rules = {
          {"nvmlErrorString", Describes},
          {"nvmlShutdown nvml*Free", Releases},
          // They say "not supported", "insufficient size" or "timeout".
          {"nvml{Device,System,Unit,Vgpu,Gpm,GpuInstance}* nvmlEventSetWait",
           Answers}}};
}

static Library cupti() {
  return {
      .Id = "cupti",
      .Name = "CUPTI",
      .Header = "cupti_result.h",
      .CodePrefixes = "CUPTI_",
      .Calls = "cupti[A-Z]*",
      .StatusType = "CUptiResult",
      .Success = "CUPTI_SUCCESS",
      .InHeader = {.MacroPrefix = "CUPTI", .Codes = cuptiCodes()},
      .Rules = {{"cuptiGetResultString cuptiGetErrorMessage", Describes},
                {"cupti*Destroy cuptiUnsubscribe cuptiFinalize", Releases},
                // CUPTI_ERROR_MAX_LIMIT_REACHED ends the loop over a buffer.
                {"cuptiActivityGetNextRecord", Answers}}};
}

static Library nvjitlink() {
  return {.Id = "nvjitlink",
          .Name = "nvJitLink",
          .Header = "nvJitLink.h",
          .CodePrefixes = "NVJITLINK_",
          .Calls = "nvJitLink[A-Z]*",
          .StatusType = "nvJitLinkResult",
          .Success = "NVJITLINK_SUCCESS",
          .InHeader = {.MacroPrefix = "NVJITLINK", .Codes = nvjitlinkCodes()},
          .Rules = {{"nvJitLinkDestroy", Releases},
                    // A program goes on to print the linker's log.
                    {"nvJitLinkComplete nvJitLinkAdd*", Answers}}};
}

static Library cudss() {
  return {.Id = "cudss",
          .Name = "cuDSS",
          .Header = "cudss.h",
          .CodePrefixes = "CUDSS_",
          .Calls = "cudss[A-Z]*",
          .StatusType = "cudssStatus_t",
          .Success = "CUDSS_STATUS_SUCCESS",
          .InHeader = {.MacroPrefix = "CUDSS",
                       .Codes = cudssCodes(),
                       .KernelFailures = "CUDSS_STATUS_EXECUTION_FAILED"},
          .Rules = {{"cudss*Destroy", Releases}}};
}

static Library cutlass() {
  return {.Id = "cutlass",
          .Name = "CUTLASS",
          .Header = "cutlass/cutlass.h",
          .Calls = "cutlass::*",
          .StatusType = "cutlass::Status",
          .Success = "cutlass::Status::kSuccess",
          .InHeader = {.MacroPrefix = "CUTLASS",
                       .Describer = "cutlass::cutlassGetStatusString"},
          .Rules = {{"cutlass::*::{run,operator()}", ResetsLastError},
                    {"cutlass::*::can_implement", Answers}}};
}

static Library cutensor() {
  return {
      .Id = "cutensor",
      .Name = "cuTENSOR",
      .Header = "cutensor.h",
      .CodePrefixes = "CUTENSOR_",
      .Calls = "cutensor[A-Z]*",
      .StatusType = "cutensorStatus_t",
      .Success = "CUTENSOR_STATUS_SUCCESS",
      .InHeader =
          {.MacroPrefix = "CUTENSOR",
           .Describer = "cutensorGetErrorString",
           .KernelFailures =
               "CUTENSOR_STATUS_EXECUTION_FAILED CUTENSOR_STATUS_CUDA_ERROR"},
      .Rules = {{"cutensorGetErrorString", Describes},
                {"cutensor*Destroy*", Releases},
                // There may be no file yet.
                {"cutensor*Read*FromFile", Answers}}};
}

/// optixGetErrorName cannot be called after optixInit has failed.
static Library optix() {
  return {.Id = "optix",
          .Name = "OptiX",
          .Header = "optix.h",
          .CodePrefixes = "OPTIX_",
          .Calls = "optix[A-Z]*",
          .StatusType = "OptixResult",
          .Success = "OPTIX_SUCCESS",
          .InHeader = {.MacroPrefix = "OPTIX",
                       .Codes = optixCodes(),
                       .KernelFailures =
                           "OPTIX_ERROR_LAUNCH_FAILURE OPTIX_ERROR_CUDA_ERROR"},
          .Rules = {
              {"optixGetError*", Describes},
              {"optix*Destroy optixUninit*", Releases},
              // A program goes on to print the compiler's log.
              {"optixModuleCreate* optixProgramGroupCreate optixPipelineCreate",
               Answers}}};
}

std::vector<Library> furtherLibraries() {
  return {npp(),       nvjpeg(), cufile(),  nvml(),     cupti(),
          nvjitlink(), cudss(),  cutlass(), cutensor(), optix()};
}

} // namespace cudatidy
