#pragma once

inline void clear(float *data, int size) {
  cudaMemset(data, 0, size * sizeof(float));
}

void scale(float *data, int size);
void shift(float *data, int size);
