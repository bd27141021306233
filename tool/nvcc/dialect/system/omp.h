// Clang has no omp.h unless its OpenMP runtime is installed, and GCC's serves.
// GCC's whole folder cannot be searched, since its other headers clash.
#ifdef CUDA_TIDY_GCC_OMP_H
#include CUDA_TIDY_GCC_OMP_H
#else
#error "'omp.h' file not found"
#endif
