// RUN: %findings --checks='-*,cuda-handle-lifetime' -- | %expect
#include <cublas_v2.h>
#include <cusparse.h>
void unseen(cublasHandle_t);

class Forgets {
  cublasHandle_t blas = nullptr;
  cusparseHandle_t sparse = nullptr;

public:
  Forgets() {
    cublasCreate(&blas); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasCreate' creates the private member 'blas', which no method destroys
    cusparseCreate(&sparse);
  }
  bool isReady() const { return blas != nullptr; }
  void scale(const float *by, float *x) { cublasSscal(blas, 1, by, x, 1); }
  ~Forgets() { cusparseDestroy(sparse); }
};

template <class T> class Generic {
  cublasHandle_t blas;

public:
  Generic() { cublasCreate(&blas); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} private member 'blas'
};
Generic<float> generic;

cublasHandle_t flagNeverSet() {
  static cublasHandle_t kept;
  static bool isMade = false;
  if (!isMade)
    cublasCreate(&kept); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasCreate' creates the static 'kept' again on every call
  return kept;
}
cublasHandle_t noFlag() {
  static cublasHandle_t kept;
  cublasCreate(&kept); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} again on every call
  return kept;
}

template <class T> struct Table;
template <> struct Table<float> {
  static constexpr auto scale = &cublasSscal;
};
void throughTable(const float *by, float *x) {
  cublasHandle_t blas;
  cublasCreate(&blas); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} creates 'blas', which is never destroyed
  Table<float>::scale(blas, 1, by, x, 1);
}

// The rest is quiet.

template <class T> class Unused {
  cublasHandle_t blas;

public:
  Unused() { cublasCreate(&blas); }
  void close() { cublasDestroy(this->blas); }
};
Unused<float> unused;

class GivesOut {
  cublasHandle_t returned, passed;

public:
  GivesOut() { cublasCreate(&returned), cublasCreate(&passed); }
  cublasHandle_t get() { return returned; }
  void pass() { unseen(passed); }
};
class DefinedElsewhere {
  cublasHandle_t blas;

public:
  DefinedElsewhere() { cublasCreate(&blas); }
  ~DefinedElsewhere();
};
class Singleton {
  cublasHandle_t blas;
  Singleton() { cublasCreate(&blas); }
};
struct Public {
  cublasHandle_t blas;
  Public() { cublasCreate(&blas); }
};

cublasHandle_t flagSet() {
  static cublasHandle_t kept;
  static bool isMade = false;
  if (!isMade)
    cublasCreate(&kept);
  isMade = true;
  return kept;
}
cublasHandle_t returnsEarly() {
  static cublasHandle_t kept;
  if (kept)
    return kept;
  cublasCreate(&kept);
  return kept;
}
cublasHandle_t inInitialiser() {
  static cublasHandle_t kept;
  static const cublasStatus_t status = cublasCreate(&kept);
  return kept;
}
void throughPointer(cublasStatus_t (*any)(cublasHandle_t)) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  any(blas);
}
