// A CUDA runtime that only keeps a trace and the last error, and can fail one
// operation. Every generated operation passes its own id as an argument.
//
// Each line "SCENARIO INPUT FAILING-ID" of stdin is run in a process of its own.

#include "stand-in.h"

#include <cstdint>
#include <exception>
#include <sys/wait.h>
#include <unistd.h>

static int input, failing;
static cudaError_t pending;

cublasHandle_t blas;
cusparseHandle_t sparse;
void *memory;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

bool on(int bit) { return input >> bit & 1; }
void mark(int id) { std::printf("trace mark %d\n", id); }
void report(const char *file, int line) { std::printf("report %s:%d:\n", file, line); }
void handled() { std::puts("handled"); }
int amount(int id) { return on(id % 3) ? id : 0; }
void *pointer(int id) { return reinterpret_cast<void *>(std::intptr_t{id}); }
cudaStream_t stream(int id) { return static_cast<cudaStream_t>(pointer(id)); }

static bool fails(std::intptr_t id) {
  std::printf("trace operation %d\n", static_cast<int>(id));
  if (id != failing)
    return false;
  failing = 0;
  return true;
}

static cudaError_t runtimeCall(std::intptr_t id) {
  return fails(id) ? pending = cudaErrorMemoryAllocation : cudaSuccess;
}

extern "C" {
cudaError_t cudaMalloc(void **, size_t id) { return runtimeCall(id); }
cudaError_t cudaMemset(void *, int id, size_t) { return runtimeCall(id); }
cudaError_t cudaFree(void *id) { return runtimeCall(std::intptr_t(id)); }
cudaError_t cudaStreamSynchronize(cudaStream_t id) { return runtimeCall(std::intptr_t(id)); }
cudaError_t cudaPeekAtLastError() { return pending; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = pending;
  pending = cudaSuccess;
  return error;
}

// The start of every <<<>>>. A result other than 0 skips the launch itself.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3, size_t, cudaStream_t) {
  if (grid.x == 0)
    pending = cudaErrorInvalidConfiguration;
  else
    runtimeCall(grid.x);
  return 1;
}

cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t id) {
  return fails(std::intptr_t(id)) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t, cudaStream_t id) {
  return fails(std::intptr_t(id)) ? CUSPARSE_STATUS_ALLOC_FAILED : CUSPARSE_STATUS_SUCCESS;
}

const char *cusparseGetErrorName(cusparseStatus_t) { return "a cuSPARSE status"; }
}

static void run(int scenario) {
  try {
    scenarios[scenario]();
    std::puts("finished");
  } catch (const std::exception &error) {
    std::printf("report %s\n", error.what());
  } catch (const Failure &) {
  }
  std::puts(pthread_mutex_trylock(&mutex) ? "left locked" : "returned");
}

int main() {
  std::setvbuf(stdin, nullptr, _IONBF, 0);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  for (int scenario; std::scanf("%d %d %d", &scenario, &input, &failing) == 3;) {
    if (fork() == 0) {
      alarm(10);
      run(scenario);
      _exit(0);
    }
    wait(nullptr);
    std::puts("next run");
  }
}
