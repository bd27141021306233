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
std::vector<CodeName> nppCodes();
std::vector<CodeName> nvjpegCodes();
std::vector<CodeName> cufileCodes();
std::vector<CodeName> cuptiCodes();
std::vector<CodeName> nvjitlinkCodes();
std::vector<CodeName> cudssCodes();
std::vector<CodeName> optixCodes();

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_CODENAMES_H
