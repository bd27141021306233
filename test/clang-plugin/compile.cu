// An ordinary compile gives each warning once, with its check's name, and still
// makes its object file.

// RUN: clang++ -fplugin=%clang-plugin %clang-cuda -c %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: llvm-nm %t | grep release

// RUN: clang++ -fplugin=%clang-plugin --cuda-path=%cuda-path -Wno-unknown-cuda-version \
// RUN:   --offload-arch=sm_80 --offload-arch=sm_90 -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

// RUN: not clang++ -fplugin=%clang-plugin %clang-cuda -fsyntax-only -Werror %s 2>&1 | grep 'error: .*cudaFree'
// RUN: clang++ -fplugin=%clang-plugin %clang-cuda -fsyntax-only -w %s 2>&1 | count 0

__global__ void kernel() {}

void release(void *data) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cudaFree{{.*}} [cuda-unchecked-call]
  cudaFree(data);
  cudaFree(data); // NOLINT
}

void launch() {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  kernel<<<1, 1>>>();
}
