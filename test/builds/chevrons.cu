// RUN: %exits 1 %cuda-tidy %s -- | FileCheck %s --implicit-check-not=warning:

template <class T> struct Box {};
template <class T> constexpr int Size = 1;
template <class T> __global__ void step() {}

// Three chevrons that are no launch.
template <class T> int operator<<(Box<T>, int);
int shifted = operator<< <int>(Box<int>(), 1);
Box<Box<Box<int>> > Nested;

void spaced() {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cuda-unchecked-launch
  step<int> << <1, 1 >> > ();
}

void closerOnly(int N) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cuda-unchecked-launch
  step<int><<<(N >> 1), 1>> >();
}

void allApart() {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cuda-unchecked-launch
  step<Box<int>> < < <1, Size<Box<int>> > > >();
}

#define LAUNCH(Kernel) Kernel << <1, 1 >> >()
void inMacro() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}cuda-unchecked-launch
  LAUNCH(step<int>);
}
