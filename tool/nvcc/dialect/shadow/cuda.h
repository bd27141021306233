// For a project that has a cuda.h of its own. Clang's CUDA wrapper asks for
// "cuda.h" and must get the toolkit's.
#ifdef CUDA_TIDY_IN_WRAPPER
#include CUDA_TIDY_TOOLKIT_CUDA_H
#else
#include_next "cuda.h"
#endif
