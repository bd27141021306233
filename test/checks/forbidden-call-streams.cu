// Streams are compared by value, not by name.
//
// RUN: %findings --checks='-*,cuda-forbidden-call' -- | %expect

struct Queue {
  cudaStream_t stream;
  void begin() { cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed); }
};

void byAnotherName(cudaStream_t stream) {
  cudaStream_t same = stream;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  cudaStreamSynchronize(same); // CHECK: :[[@LINE]]:{{.*}} error:
}

static void waitFor(cudaStream_t any) {
  cudaStreamSynchronize(any); // CHECK: :[[@LINE]]:{{.*}} error:
}
void inHelpers(Queue &queue) {
  queue.begin();
  waitFor(queue.stream);
}

// The rest is quiet.

void nameIsReused(cudaStream_t stream, cudaStream_t other) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  stream = other;
  cudaStreamSynchronize(stream);
}

static void waitForSide(cudaStream_t stream) { cudaStreamSynchronize(stream); }
void sameNameInHelper(cudaStream_t stream, cudaStream_t side) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  waitForSide(side);
}

void sameMemberOfAnother(Queue &a, Queue &b) {
  a.begin();
  cudaStreamSynchronize(b.stream);
}
