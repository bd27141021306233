// RUN: %fix --checks='-*,cuda-unchecked-*' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#define CLEAR(p) cudaMemset(p, 0, 4)
#define RESET(p) do { cudaMemset(p, 0, 4); p = nullptr; } while (0)
// CHECK:#define CLEAR(p) cudaMemset(p, 0, 4)
// CHECK-NEXT:#define RESET(p) do { CUDA_CHECK(cudaMemset(p, 0, 4)); p = nullptr; } while (0)
#define DROP(p) do { cudaMemset(p, 1, 4); p = nullptr; } while (0)
// CHECK-NEXT:#define DROP(p) do { CUDA_CHECK_WARN(cudaMemset(p, 1, 4)); p = nullptr; } while (0)
#define PICK(wide) do { if (wide) step<<<8, 1>>>(); else step<<<1, 1>>>(); } while (0)
#define CASE(n)         \
  case n: {             \
    step<<<n, 1>>>();   \
    return;             \
  }
// CHECK:    step<<<n, 1>>>();   \
// CHECK-NEXT:    CUDA_CHECK_LAUNCH(); \
#define EACH(...) for (int i = 0; i < 2; ++i) __VA_ARGS__
__global__ void step() {}

struct Owner { int *p; ~Owner() { DROP(p); } };

void run(int *d, int n) {
  CLEAR(d);
// CHECK:  CUDA_CHECK(CLEAR(d));
  RESET(d);
  DROP(d);
  PICK(n);
// CHECK:  PICK(n);
// CHECK-NEXT:  CUDA_CHECK_LAUNCH();
  EACH({ step<<<1, 1>>>(); });
// CHECK-NEXT:  EACH({ step<<<1, 1>>>(); CUDA_CHECK_LAUNCH(); });
  switch (n) { CASE(1) CASE(2) }
}
