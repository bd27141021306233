// A handle is followed through parameters, results, members and globals.
//
// RUN: %findings --checks='-*,cuda-handle-lifetime' -- | %expect

#include <cstdlib>
#include <cublas_v2.h>

#define MUST(call) do { if ((call) != 0) abort(); } while (0)
bool wanted();
void unknown();

static void release(cublasHandle_t handle) { MUST(cublasDestroy(handle)); }
static void create(cublasHandle_t *handle) { MUST(cublasCreate(handle)); }
static cublasHandle_t make() {
  cublasHandle_t handle;
  create(&handle);
  return handle;
}

void afterHelper() {
  cublasHandle_t handle = make();
  release(handle);
  MUST(cublasSetStream(handle, 0)); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} after it has been destroyed
}

static void use(cublasHandle_t handle) {
  MUST(cublasSetStream(handle, 0)); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} after it has been destroyed
}
void intoHelper() {
  cublasHandle_t handle = make();
  release(handle);
  use(handle); // CHECK: :[[@LINE]]:{{.*}} note: the handle gets there through this call
}

void leakedFromHelper() {
  cublasHandle_t handle = make(); // CHECK: :[[@LINE]]:{{.*}} error: 'make' creates 'handle', which is never destroyed
  MUST(cublasSetStream(handle, 0));
}

struct Context {
  cublasHandle_t first, second;
  void close() { release(first); }
};
void inMember(Context &context) {
  context.close();
  MUST(cublasSetStream(context.second, 0));
  MUST(cublasSetStream(context.first, 0)); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} after it has been destroyed
}

cublasHandle_t shared;
static void shutDown() { release(shared); }
void inGlobal() {
  shutDown();
  MUST(cublasSetStream(shared, 0)); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} after it has been destroyed
}

void throughCopy() {
  cublasHandle_t handle = make(), copy = handle;
  release(handle);
  MUST(cublasSetStream(copy, 0)); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} after it has been destroyed
}

// The rest is quiet.

void createdAgain(Context &context) {
  context.close();
  create(&context.first);
  MUST(cublasSetStream(context.first, 0));
}

void mayBeCreatedAgain() {
  shutDown();
  unknown();
  MUST(cublasSetStream(shared, 0));
}

void anotherObject(Context &a, Context &b) {
  a.close();
  MUST(cublasSetStream(b.first, 0));
}

static void releaseIf(bool last, cublasHandle_t handle) {
  if (last)
    release(handle);
}
void notTheLast() {
  cublasHandle_t handle = make();
  releaseIf(false, handle);
  MUST(cublasSetStream(handle, 0));
  releaseIf(true, handle);
}

static void useIfWanted(cublasHandle_t handle) {
  if (wanted())
    MUST(cublasSetStream(handle, 0));
}
void conditionIsForThisCaller() { useIfWanted(nullptr); }

void kept(Context &context) { context.first = make(); }
