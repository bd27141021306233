// Forms that nvcc accepts and Clang does not.
// RUN: %nvcc -std=c++17 -w -c %s -o %t.o
// RUN: %exits 1 %cuda-tidy %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning:
#include <vector>

__device__ int multiply(int a, int b) {
  int r;
  asm("mul.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(a) "r"(b));
  return r;
}

template <class T> struct Table {
  static constexpr bool isWide = sizeof(T) > 4;
  template <int Size> struct Row { int cells[Size]; };

  constexpr int first(T *device) const {
    std::vector<T> host(1);
    // CHECK: leniency.cu:[[#@LINE+1]]:{{.*}} warning:
    cudaMemcpy(host.data(), device, sizeof(T), cudaMemcpyDeviceToHost);
    return host[0];
  }
  void wipe(T *device) const {
    if constexpr (this->isWide)
      // CHECK: leniency.cu:[[#@LINE+1]]:{{.*}} warning:
      cudaMemset(device, 0, 8);
  }
};

template <class Owner> int size() {
  using Row = typename Owner::Row<2>;
  return sizeof(Row);
}

int use(long *device) {
  Table<long>().wipe(device);
  return Table<long>().first(device) + size<Table<long>>();
}
