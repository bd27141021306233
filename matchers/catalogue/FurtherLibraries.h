// The catalogue's libraries of which only the statuses are known.

#ifndef CUDA_TIDY_MATCHERS_CATALOGUE_FURTHERLIBRARIES_H
#define CUDA_TIDY_MATCHERS_CATALOGUE_FURTHERLIBRARIES_H

#include "matchers/catalogue/Library.h"

namespace cudatidy {

std::vector<Library> furtherLibraries();

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_FURTHERLIBRARIES_H
