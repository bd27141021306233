// Stock clang-tidy with the module: Checks, NOLINT and WarningsAsErrors.

// DEFINE: %{tidy} = clang-tidy -load %tidy-module --quiet --config={}

// RUN: %{tidy} --list-checks | grep -c '^ *cuda-' | grep -x 21

// RUN: %{tidy} %s -- %clang-cuda \
// RUN:   | FileCheck %s --check-prefixes=CALL,LAUNCH --implicit-check-not=warning:
// RUN: %{tidy} --checks='-*,cuda-unchecked-launch' %s -- %clang-cuda \
// RUN:   | FileCheck %s --check-prefix=LAUNCH --implicit-check-not=warning:
// RUN: %{tidy} --checks='-cuda-unchecked-launch' %s -- %clang-cuda \
// RUN:   | FileCheck %s --check-prefix=CALL --implicit-check-not=warning:
// RUN: %exits 1 %{tidy} --warnings-as-errors='cuda-*' %s -- %clang-cuda | grep 'error: .*cudaFree'

// Without --cuda-host-only, clang-tidy parses the device's side.
// RUN: %{tidy} %s -- --cuda-path=%cuda-path -Wno-unknown-cuda-version \
// RUN:   | FileCheck %s --check-prefixes=CALL,LAUNCH --implicit-check-not=warning:

__global__ void kernel() {}

void release(void *data, void *more, void *last) {
  // CALL: :[[@LINE+1]]:3: warning: {{.*}}cudaFree{{.*}} [cuda-unchecked-call]
  cudaFree(data);
  cudaFree(more); // NOLINT
  // NOLINTNEXTLINE(cuda-unchecked-call)
  cudaFree(last);
}

void launch() {
  // LAUNCH: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  kernel<<<1, 1>>>();
}
