# What `cuda-tidy explain` says about statuses. Their values are not here: they
# are read from the toolkit's headers.

# Causes and Steps are in order, the most likely or useful first. Poisons is
# always, sometimes or never. Sanitizer holds compute-sanitizer's options.
Statuses:
  - Names: [cudaSuccess, CUDA_SUCCESS, CUBLAS_STATUS_SUCCESS, CUSPARSE_STATUS_SUCCESS]
    Meaning: The call was accepted. Work that it queued on the GPU can still fail.
    Steps:
      - If results are wrong, check the status of the next synchronise or copy. A fault in a kernel shows there.
      - Check cudaGetLastError() after each launch. A synchronise does not report a rejected launch.
    Poisons: never

  # The runtime and the driver.

  - Names: [cudaErrorInvalidValue, CUDA_ERROR_INVALID_VALUE]
    Meaning: An argument is out of range.
    Causes:
      - A launch has an empty grid, too large a block, or more dynamic shared memory than the kernel may use.
      - A copy runs past its allocation, or its direction does not fit its pointers.
      - A pointer was freed already, or is not the start of an allocation.
    Steps:
      - After a launch, print the grid, the block and the shared memory size. Empty input often gives a grid of zero.
      - For more than 48 KiB of dynamic shared memory, set cudaFuncAttributeMaxDynamicSharedMemorySize first.
      - For a copy, check that the destination comes first and that the size is in bytes.
      - If it came from cudaGetLastError(), look for an earlier call whose failure was never cleared.
    Poisons: never

  - Names: [cudaErrorMemoryAllocation, CUDA_ERROR_OUT_OF_MEMORY]
    Meaning: There is not enough memory for the request.
    Causes:
      - The size overflowed, or was negative before it became a size_t.
      - Earlier allocations leak, or a memory pool holds on to them.
      - Another process uses the same GPU.
    Steps:
      - Print the size beside what cudaMemGetInfo() reports.
      - Run nvidia-smi to see who else holds memory.
      - If the program recovers, call cudaGetLastError() to clear the error, or the next launch check will fail.
      - Look for leaks.
    Poisons: never
    Sanitizer: --tool memcheck --leak-check full

  - Names: [cudaErrorInitializationError, CUDA_ERROR_NOT_INITIALIZED]
    Meaning: CUDA has not been started in this process, or could not be.
    Causes:
      - The process was forked from one that had already used CUDA.
      - A driver call came before cuInit(0).
      - The GPU's device files are missing or cannot be opened.
    Steps:
      - Fork before the first CUDA call, or start the child with exec.
      - With the driver API, call cuInit(0) first and check its status.
      - Run nvidia-smi as the same user, in the same container.
    Poisons: never

  - Names: [cudaErrorCudartUnloading, CUDA_ERROR_DEINITIALIZED]
    Meaning: The process is ending, and CUDA has already shut down.
    Causes:
      - The destructor of a static object, or an exit handler, releases a resource.
      - A thread still calls CUDA after main has returned.
    Steps:
      - In clean-up code, use a check that reports and goes on. The resource is released with the process.
      - Destroy such objects, and join threads, before main returns.
    Poisons: never

  - Names: [cudaErrorInvalidConfiguration]
    Meaning: The device cannot run a launch of this shape.
    Causes:
      - The block has more than 1024 threads in all, or more than 64 in z.
      - The grid is empty, or is more than 65535 in y or z.
      - The grid and the block are swapped between the chevrons.
    Steps:
      - Print the grid and the block at the launch, and compare them with cudaDeviceProp's limits.
      - Skip the launch when there is no work.
    Poisons: never

  - Names: [cudaErrorInvalidPitchValue]
    Meaning: A pitch is too small for the row, or too large for the device.
    Causes:
      - The pitch is given in elements and the width in bytes.
      - The source's pitch and the destination's are swapped.
    Steps:
      - Give both in bytes, and use the pitch that cudaMallocPitch() returned.
    Poisons: never

  - Names: [cudaErrorInvalidSymbol]
    Meaning: The argument does not name a variable on the device.
    Causes:
      - It is the variable's address, or its name as a string.
      - The variable is not __device__ or __constant__.
    Steps:
      - Pass the variable itself, without & or quotes.
      - Check that the file that defines it was compiled for this GPU.
    Poisons: never

  - Names: [cudaErrorInvalidMemcpyDirection]
    Meaning: The kind of a copy is not one that the call takes.
    Causes:
      - The kind and the size are swapped.
      - A copy to or from a symbol names the opposite direction.
    Steps:
      - Check the order of the arguments, or pass cudaMemcpyDefault.
    Poisons: never

  - Names: [cudaErrorInsufficientDriver]
    Meaning: The driver is missing, or is older than the runtime in the program.
    Causes:
      - No NVIDIA driver is installed, or the container was started without the GPU.
      - The program was built with a newer major version of CUDA than the driver supports.
    Steps:
      - Compare the CUDA version in nvidia-smi's heading with that of nvcc --version.
      - Update the driver, or build with an older toolkit.
    Poisons: never

  - Names: [cudaErrorStubLibrary, CUDA_ERROR_STUB_LIBRARY]
    Meaning: The program loaded the toolkit's stub of libcuda, which serves only for linking.
    Causes:
      - The stubs folder is in LD_LIBRARY_PATH or in the program's rpath.
    Steps:
      - Run the program with LD_DEBUG=libs to see which libcuda.so.1 it loads.
    Poisons: never

  - Names: [cudaErrorDevicesUnavailable, CUDA_ERROR_DEVICE_UNAVAILABLE]
    Meaning: The GPU is there, but will not accept this process.
    Causes:
      - It is in exclusive mode, and another process has it.
      - Other processes have taken all its memory.
    Steps:
      - Run nvidia-smi, and read the compute mode and the list of processes.
    Poisons: never

  - Names: [cudaErrorInvalidDeviceFunction, cudaErrorNoKernelImageForDevice, CUDA_ERROR_NO_BINARY_FOR_GPU]
    Meaning: The program holds no code for this kernel that this GPU can run.
    Causes:
      - It was compiled for other architectures, with no PTX that is old enough.
      - Objects compiled with -rdc=true were not device-linked.
    Steps:
      - Get the GPU's architecture from nvidia-smi --query-gpu=compute_cap --format=csv.
      - See what the program has with cuobjdump --list-elf --list-ptx.
      - Add the architecture to -arch or CMAKE_CUDA_ARCHITECTURES.
    Poisons: never

  - Names: [cudaErrorUnsupportedPtxVersion, CUDA_ERROR_UNSUPPORTED_PTX_VERSION]
    Meaning: The driver cannot compile PTX from a toolkit newer than itself.
    Causes:
      - The program has no machine code for this GPU, so the driver fell back on its PTX.
    Steps:
      - Compile for this GPU's architecture, or update the driver.
    Poisons: never

  - Names: [cudaErrorNoDevice, CUDA_ERROR_NO_DEVICE]
    Meaning: The process can see no GPU. To code that probes for one, this is an answer.
    Causes:
      - CUDA_VISIBLE_DEVICES is empty, or names no GPU that exists.
      - The container or the batch job was given no GPU.
    Steps:
      - Print CUDA_VISIBLE_DEVICES, and run nvidia-smi -L in the same place.
    Poisons: never

  - Names: [cudaErrorInvalidDevice, CUDA_ERROR_INVALID_DEVICE]
    Meaning: The number of a device is not one that the process can see.
    Causes:
      - The number is not below cudaGetDeviceCount(). CUDA_VISIBLE_DEVICES renumbers devices from 0.
      - CUB or Thrust met an earlier error that was still pending, and reported it as this one.
    Steps:
      - If it came from CUB or Thrust, check cudaGetLastError() just before that call, and after each launch.
      - Otherwise print the number beside the device count.
    Poisons: never

  - Names: [cudaErrorInvalidResourceHandle, CUDA_ERROR_INVALID_HANDLE]
    Meaning: A stream, an event or another handle cannot be used here.
    Causes:
      - It was never created, or has been destroyed.
      - It belongs to another device than the current one.
      - An event that is being timed was never recorded, or was made with cudaEventDisableTiming.
    Steps:
      - Check the status of the call that created it.
      - Compare cudaGetDevice() at its creation and at this use.
    Poisons: never

  - Names: [cudaErrorDeviceUninitialized, CUDA_ERROR_INVALID_CONTEXT]
    Meaning: This thread has no usable current context.
    Causes:
      - A driver call is made on a new thread, where no context has been made current.
      - The context has been destroyed.
    Steps:
      - Call cudaSetDevice() or cuCtxSetCurrent() on each thread before its first driver call.
    Poisons: never

  - Names: [cudaErrorNotReady, CUDA_ERROR_NOT_READY]
    Meaning: The work has not finished yet. This is an answer, and never becomes the last error.
    Causes:
      - A stream or an event was queried while it was busy.
      - The time between two events was asked for before the second had happened.
    Steps:
      - When polling, go round again for this status only, and treat every other failure as one.
      - Call cudaEventSynchronize() before cudaEventElapsedTime().
    Poisons: never

  - Names: [cudaErrorIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS]
    Meaning: A kernel touched memory that it may not. The call that reports it is rarely the one at fault.
    Causes:
      - An index is out of bounds, often in the last block, or has overflowed 32 bits.
      - A kernel was given a host pointer, a null pointer or freed memory.
      - The memory is on another GPU, and peer access is off.
    Steps:
      - Build with -lineinfo and run compute-sanitizer, which names the kernel, the line and the thread.
      - If that is too slow, set CUDA_LAUNCH_BLOCKING=1, so that the launch's own check reports it.
      - Check that each allocation for the kernel succeeded, and was sized in bytes.
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorMisalignedAddress, CUDA_ERROR_MISALIGNED_ADDRESS]
    Meaning: A kernel loaded or stored a value at an address that is not a multiple of its size.
    Causes:
      - A pointer was cast to a wider type, such as float4, at an odd offset.
      - One buffer of shared memory is divided among types of different sizes.
    Steps:
      - Build with -lineinfo and run compute-sanitizer to get the line.
      - Round each offset up to the alignment of the widest access.
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorLaunchFailure, CUDA_ERROR_LAUNCH_FAILED]
    Meaning: A kernel was stopped by a fault while it ran.
    Causes:
      - It went out of bounds in shared or local memory, or through a bad pointer.
      - It called __trap().
    Steps:
      - Build with -lineinfo and run compute-sanitizer to get the line.
      - If that is clean, look in dmesg for an Xid message, which can point to the hardware.
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorIllegalInstruction, CUDA_ERROR_ILLEGAL_INSTRUCTION, cudaErrorInvalidPc, CUDA_ERROR_INVALID_PC,
            cudaErrorHardwareStackError, CUDA_ERROR_HARDWARE_STACK_ERROR]
    Meaning: A kernel ran something that is not valid code, or broke its stack.
    Causes:
      - It called through a function pointer or a virtual table that was made on the host.
      - Recursion, or a write past a local array, overran its stack.
      - Only some of the threads that an instruction needs reached it.
    Steps:
      - Create objects that have virtual functions on the device.
      - For deep recursion, raise cudaLimitStackSize.
      - Run compute-sanitizer with memcheck, and then with synccheck.
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorAssert, CUDA_ERROR_ASSERT]
    Meaning: An assert in a kernel failed.
    Causes:
      - The kernel's input breaks one of its preconditions, such as the range of an index.
    Steps:
      - Read standard error, which has the file, the line, the block and the thread.
      - Set CUDA_LAUNCH_BLOCKING=1 to find the launch.
    Poisons: always

  - Names: [cudaErrorLaunchTimeout, CUDA_ERROR_LAUNCH_TIMEOUT]
    Meaning: A kernel ran for longer than the display's watchdog allows.
    Causes:
      - It loops for ever, or waits at a barrier that some threads never reach.
      - It has too much work for a GPU that also drives a screen.
    Steps:
      - Try a small input. If that finishes, split the work into shorter launches.
      - Otherwise look for barriers under conditions that differ between threads.
    Poisons: always
    Sanitizer: --tool synccheck

  - Names: [cudaErrorLaunchOutOfResources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES]
    Meaning: One block needs more of the GPU than a multiprocessor has.
    Causes:
      - The kernel's registers times the threads in a block are too many, above all in a -G build.
    Steps:
      - Read the largest block that fits from cudaFuncGetAttributes(), in maxThreadsPerBlock.
      - Use a smaller block, or give the kernel __launch_bounds__.
    Poisons: never

  - Names: [cudaErrorCooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE]
    Meaning: The blocks of a cooperative launch cannot all be resident at once.
    Causes:
      - The grid is sized by the input and not by the device.
    Steps:
      - Limit it to cudaOccupancyMaxActiveBlocksPerMultiprocessor() times the number of multiprocessors.
    Poisons: never

  - Names: [cudaErrorInvalidAddressSpace, CUDA_ERROR_INVALID_ADDRESS_SPACE]
    Meaning: A kernel used an instruction on a kind of memory that the instruction cannot reach.
    Causes:
      - An atomic function was given the address of a local variable, or of a parameter.
      - Inline PTX for global or shared memory was given a pointer to the other.
    Steps:
      - Build with -lineinfo and run compute-sanitizer, which names the line.
      - Test the pointer there with __isGlobal() and __isShared().
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorTensorMemoryLeak, CUDA_ERROR_TENSOR_MEMORY_LEAK]
    Meaning: A kernel ended while it still held tensor memory.
    Causes:
      - Some path, often an early return, skips the tcgen05.dealloc for a tcgen05.alloc.
    Steps:
      - Set CUDA_LAUNCH_BLOCKING=1 to learn which kernel it is.
      - Check that each path frees as many columns as were allocated.
    Poisons: always

  - Names: [cudaErrorContained, CUDA_ERROR_CONTAINED]
    Meaning: The GPU met a fault, and kept it from harming other processes.
    Causes:
      - A kernel touched another GPU's memory over NVLink after that was freed, or after its owner had ended.
      - The hardware is at fault.
    Steps:
      - In a job of several processes, look for the one that failed first.
      - Look for Xid messages in the system's log.
    Poisons: always
    Sanitizer: --tool memcheck

  - Names: [cudaErrorNvlinkUncorrectable, CUDA_ERROR_NVLINK_UNCORRECTABLE]
    Meaning: A link between GPUs lost data that it could not restore.
    Causes:
      - The link or its switch is at fault, or the GPU at its other end has failed.
    Steps:
      - Discard the results, and read nvidia-smi nvlink -e.
      - Tell whoever runs the machine.
    Poisons: always

  - Names: [cudaErrorMpsClientTerminated, CUDA_ERROR_MPS_CLIENT_TERMINATED]
    Meaning: The MPS server has ended this process's use of the GPU.
    Causes:
      - An administrator or a scheduler asked the server to do so.
    Steps:
      - Read the server's log, in $CUDA_MPS_LOG_DIRECTORY.
    Poisons: always

  - Names: [cudaErrorExternalDevice, CUDA_ERROR_EXTERNAL_DEVICE]
    Meaning: Another device that CUDA was waiting for has signalled a failure, so the data that they share is not valid.
    Causes:
      - A camera or an accelerator failed before it signalled an external semaphore.
    Steps:
      - Check the status of the work on the other device, and that device's log.
    Poisons: always

  - Names: [cudaErrorECCUncorrectable, CUDA_ERROR_ECC_UNCORRECTABLE]
    Meaning: The GPU's memory lost data that it could not restore.
    Causes:
      - The hardware is at fault, and not the program.
    Steps:
      - Discard the results, and read nvidia-smi -q -d ECC.
      - Tell whoever runs the machine.
    Poisons: always

  - Names: [cudaErrorPeerAccessAlreadyEnabled, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED]
    Meaning: Peer access between these devices is on already. This is usually harmless.
    Causes:
      - A library, or an earlier call, turned it on.
    Steps:
      - Accept this status, and then call cudaGetLastError() to clear it, or the next launch check will fail.
    Poisons: never

  - Names: [cudaErrorHostMemoryAlreadyRegistered, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED]
    Meaning: Part of this range of host memory is pinned already.
    Causes:
      - It overlaps an earlier range, or was freed and reused without cudaHostUnregister().
    Steps:
      - Unregister memory before freeing it.
      - If the program accepts this status, call cudaGetLastError() to clear it.
    Poisons: never

  - Names: [cudaErrorNotPermitted, CUDA_ERROR_NOT_PERMITTED]
    Meaning: The call is not allowed from here.
    Causes:
      - It was made inside a host callback of a stream.
    Steps:
      - Have the callback signal another thread, and make the call there. cuda-forbidden-call finds such calls.
    Poisons: never

  - Names: [cudaErrorNotSupported, CUDA_ERROR_NOT_SUPPORTED]
    Meaning: This device, driver or system lacks the feature.
    Causes:
      - Managed memory, memory pools or sharing between processes is used where it is not available.
    Steps:
      - Ask cudaDeviceGetAttribute() for the feature first, and fall back without it.
    Poisons: never

  - Names: [cudaErrorStreamCaptureUnsupported, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
            cudaErrorStreamCaptureInvalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED]
    Meaning: A call that cannot be captured was made while a stream was being captured.
    Causes:
      - The code synchronises, or calls cudaMalloc() or a blocking copy, during the capture.
      - A library allocates on its first use, and that use is inside the capture.
    Steps:
      - Find the first call that fails after cudaStreamBeginCapture(). The later failures follow from it.
      - Allocate, and run the libraries once, before the capture.
      - Call cudaStreamEndCapture() even so, to make the stream usable again.
    Poisons: never

  - Names: [cudaErrorUnknown, CUDA_ERROR_UNKNOWN]
    Meaning: The driver failed for a reason that it has no status for.
    Causes:
      - The machine was suspended, or the driver was updated, while it was loaded.
      - The GPU has stopped responding.
    Steps:
      - Run nvidia-smi, and look in dmesg for Xid messages.
      - Try a trivial CUDA program. If that fails too, the machine is at fault.
    Poisons: sometimes

  # What cuBLAS, cuSPARSE and cuSOLVER have in common.

  - Names: [CUBLAS_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_NOT_INITIALIZED, CUSOLVER_STATUS_NOT_INITIALIZED]
    Meaning: The handle could not be created, or is not a live one.
    Causes:
      - There is no usable GPU, or too little free memory on it for a handle.
      - The call that creates the handle was never made, or failed unnoticed.
      - An earlier kernel has poisoned the context.
    Steps:
      - Check cudaFree(0) just before creating the handle. The runtime's status says more.
      - Check the status of the creation, and that nothing has destroyed the handle since.
    Poisons: sometimes

  - Names: [CUBLAS_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_ALLOC_FAILED, CUSOLVER_STATUS_ALLOC_FAILED]
    Meaning: The library could not allocate memory of its own.
    Causes:
      - The GPU is full, perhaps because a memory pool has taken all of it.
      - Handles or descriptors are created in a loop and never destroyed.
    Steps:
      - Print what cudaMemGetInfo() reports before the call.
      - Create handles once, before the large allocations.
      - Look for leaks.
    Poisons: never
    Sanitizer: --tool memcheck --leak-check full

  - Names: [CUBLAS_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_ARCH_MISMATCH, CUSOLVER_STATUS_ARCH_MISMATCH]
    Meaning: The routine needs something that this GPU does not have.
    Causes:
      - The data type or the algorithm needs a newer architecture.
      - This version of the library has dropped this architecture.
    Steps:
      - Compare nvidia-smi --query-gpu=compute_cap --format=csv with what the routine's manual demands.
      - Try single precision and the default algorithm.
    Poisons: never

  - Names: [CUBLAS_STATUS_MAPPING_ERROR, CUSPARSE_STATUS_MAPPING_ERROR, CUSOLVER_STATUS_MAPPING_ERROR]
    Meaning: The library could not reach memory on the GPU.
    Causes:
      - An earlier kernel has poisoned the context, so that a copy inside the library failed.
      - A host pointer was given where a device pointer belongs.
    Steps:
      - Check cudaDeviceSynchronize() just before the call. If it fails, the fault is earlier.
      - See where each pointer lives with cudaPointerGetAttributes().
    Poisons: sometimes
    Sanitizer: --tool memcheck

  - Names: [CUBLAS_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_EXECUTION_FAILED, CUSOLVER_STATUS_EXECUTION_FAILED]
    Meaning: A kernel of the library could not be launched, or failed.
    Causes:
      - An earlier kernel, often one of the program's own, has poisoned the context.
      - An array is in host memory, or is smaller than the sizes or the indices say.
      - The handle, its stream and the arrays are not all on the current device.
    Steps:
      - Check cudaDeviceSynchronize() just before the call. If it fails, the fault is earlier.
      - Check it again after the call, and explain the runtime's status that it returns.
      - Run compute-sanitizer.
    Poisons: sometimes
    Sanitizer: --tool memcheck

  - Names: [CUBLAS_STATUS_INTERNAL_ERROR, CUSPARSE_STATUS_INTERNAL_ERROR, CUSOLVER_STATUS_INTERNAL_ERROR]
    Meaning: A step inside the library failed, such as a copy or a launch.
    Causes:
      - An earlier kernel has poisoned the context.
      - A workspace is too small or was freed too early, or the input is malformed.
      - The value is another library's status, cast to this one's. cuda-status-mismatch finds that.
    Steps:
      - Check cudaDeviceSynchronize() just before the call. If it fails, the fault is earlier.
      - Ask for the workspace's size with the very arguments of this call.
      - Run compute-sanitizer.
    Poisons: sometimes
    Sanitizer: --tool memcheck

  # cuBLAS.

  - Names: [CUBLAS_STATUS_INVALID_VALUE]
    Meaning: cuBLAS rejected an argument.
    Causes:
      - A leading dimension is smaller than the rows of its matrix as stored. cuBLAS is column-major.
      - A size is negative, or alpha or beta is null.
    Steps:
      - Read the message that cuBLAS prints, which numbers the parameter.
      - Check lda, ldb and ldc against the transposes.
      - Set CUBLAS_LOGINFO_DBG=1 and CUBLAS_LOGDEST_DBG=stderr to log each call's arguments.
    Poisons: never

  - Names: [CUBLAS_STATUS_NOT_SUPPORTED]
    Meaning: cuBLAS has no kernel for this combination of arguments.
    Causes:
      - The types of the matrices and the compute type do not go together.
      - A pointer or a leading dimension is not aligned as the type demands.
      - The cuBLASLt algorithm does not fit this problem or this workspace.
    Steps:
      - Find the combination in the routine's table of types.
      - Align pointers and leading dimensions to 16 bytes.
      - For cuBLASLt, set CUBLASLT_LOG_LEVEL=1, which prints the reason.
    Poisons: never

  # cuSPARSE.

  - Names: [CUSPARSE_STATUS_INVALID_VALUE]
    Meaning: cuSPARSE rejected an argument.
    Causes:
      - The handle, alpha, beta or a workspace that is needed is null.
      - The sizes of the matrix and the vectors do not agree, given the transpose.
      - A size is negative, or there are more non-zeros than the matrix has places.
    Steps:
      - Read the message that cuSPARSE prints, which names the parameter. CUSPARSE_LOG_LEVEL=5 logs more.
      - Call the routine's _bufferSize with the same arguments, and allocate what it asks for.
      - Check the sizes that each descriptor was created with.
    Poisons: never

  - Names: [CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED]
    Meaning: The routine does not take the type of matrix that the descriptor states.
    Causes:
      - The descriptor says symmetric, Hermitian or triangular, and the routine takes only general matrices.
    Steps:
      - Set CUSPARSE_MATRIX_TYPE_GENERAL with cusparseSetMatType().
      - Store both triangles, unless the routine reads only one.
    Poisons: never

  - Names: [CUSPARSE_STATUS_ZERO_PIVOT]
    Meaning: An entry on the diagonal is zero or missing. From a _zeroPivot call, this is an answer.
    Causes:
      - The pattern has no entry on the diagonal of some row.
      - An incomplete factorisation broke down. Cholesky needs a positive definite matrix.
    Steps:
      - Read the row from the position that the _zeroPivot call stored.
      - After the analysis it means a missing entry, and after the factorisation a zero value.
      - Add the entry, reorder the matrix, or shift the diagonal.
    Poisons: never

  - Names: [CUSPARSE_STATUS_NOT_SUPPORTED]
    Meaning: cuSPARSE has no kernel for this combination of arguments.
    Causes:
      - The types of the values and the compute type do not go together.
      - The format, the index type or the transpose is not one that this algorithm takes.
    Steps:
      - Set CUSPARSE_LOG_LEVEL=1, which prints the reason.
      - Find the combination in the routine's table of types.
      - Try CSR with 32-bit indices and the default algorithm.
    Poisons: never

  - Names: [CUSPARSE_STATUS_INSUFFICIENT_RESOURCES]
    Meaning: The problem is too large for this algorithm or for its indices.
    Causes:
      - The intermediate products of cusparseSpGEMM need too much memory.
      - The count of non-zeros in the result does not fit the index type.
    Steps:
      - Try CUSPARSE_SPGEMM_ALG2 or CUSPARSE_SPGEMM_ALG3, which need less memory.
      - Use 64-bit indices where the routine takes them, or work on a block of rows at a time.
    Poisons: never

  # cuSOLVER.

  - Names: [CUSOLVER_STATUS_SUCCESS]
    Meaning: The call was accepted. A singular matrix, or a failure to converge, is not reported here.
    Steps:
      - Copy the routine's info argument back from the device, and check that it is zero.
    Poisons: never

  - Names: [CUSOLVER_STATUS_INVALID_VALUE]
    Meaning: cuSOLVER rejected an argument.
    Causes:
      - A leading dimension is smaller than the number of rows. cuSOLVER is column-major.
      - The workspace was sized for other arguments, or in bytes where elements are meant.
      - The routine does not take this shape. gesvd needs at least as many rows as columns.
    Steps:
      - Copy info back from the device. A value of -i blames parameter i, not counting the handle.
      - Set CUSOLVERDN_LOG_LEVEL=5 to log each call's arguments.
    Poisons: never

  - Names: [CUSOLVER_STATUS_NOT_SUPPORTED]
    Meaning: cuSOLVER does not implement this combination of arguments.
    Causes:
      - The job, the fill mode or the data type is not one that this routine takes.
    Steps:
      - Read the remarks in the routine's manual, which list its limits.
    Poisons: never

  - Names: [CUSOLVER_STATUS_ZERO_PIVOT]
    Meaning: A factorisation met a pivot of zero.
    Causes:
      - The matrix is singular, or its values have changed too much for an earlier choice of pivots.
    Steps:
      - Factorise it afresh with pivoting, or use QR.
    Poisons: never
