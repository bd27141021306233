// What generated programs call besides CUDA. See stand-in.cpp.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusparse.h>
#include <pthread.h>

// One bit of the run's input.
bool on(int bit);
// Adds to the trace.
void mark(int id);
void report(const char *file, int line);
void handled();

// The id, or 0 for some inputs.
int amount(int id);
void *pointer(int id);
cudaStream_t stream(int id);
template <int Id, class T> int constant() { return Id; }

extern cublasHandle_t blas;
extern cusparseHandle_t sparse;
extern void *memory;
extern pthread_mutex_t mutex;

struct Failure {};
extern void (*const scenarios[])();
