// A kernel template that no check asks for is not instantiated. This one would never
// finish, although the host code around it has statuses and launches.
// RUN: %exits 1 %cuda-tidy --timeout=60 --checks='-*,cuda-unchecked-*' %s -- -rdc=true -fconstexpr-steps=4000000000 \
// RUN:   | FileCheck %s

constexpr bool spin(int Step) {
  while (Step != 0)
    ;
  return true;
}

template <int Step> __global__ void endless() { static_assert(spin(Step)); }

cudaError_t wait() { return cudaDeviceSynchronize(); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}cuda-unchecked-launch
void run() { endless<1><<<1, 1>>>(); }
