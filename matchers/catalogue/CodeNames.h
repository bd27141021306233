// The names that cuda_check.h prints for the libraries that have no function
// for it. The analysis never uses these numbers: it reads the headers in use.

#ifndef CUDA_TIDY_MATCHERS_CATALOGUE_CODENAMES_H
#define CUDA_TIDY_MATCHERS_CATALOGUE_CODENAMES_H

#include "matchers/catalogue/Library.h"

namespace cudatidy {

std::vector<CodeName> cublasCodes();
std::vector<CodeName> cusolverCodes();
std::vector<CodeName> cufftCodes();
std::vector<CodeName> curandCodes();
std::vector<CodeName> ncclCodes();

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_CODENAMES_H
