// Writes the text of a chosen check.

#ifndef CUDA_TIDY_FIXITS_TEXT_EDITS_H
#define CUDA_TIDY_FIXITS_TEXT_EDITS_H

#include "fixits/choosing/Choice.h"

namespace cudatidy {

/// Sorts the edits and joins those that touch. Edits at one offset keep their
/// order.
std::vector<Edit> normalise(std::vector<Edit> Edits);

/// Without what it takes to get at cuda_check.h. Header is how all units
/// together do that from the file.
Fix writeCheck(const PlannedCheck &Check, const Choice &Chosen,
               const HeaderAccess &Header);

bool usesHeader(const PlannedCheck &Check, const Choice &Chosen);

/// Includes the copy of cuda_check.h at Path.
Edit includeOf(Symbol File, const HeaderAccess &Header,
               const std::string &Path);

/// Only the guard of a launch, for a check that the program already has.
std::vector<Edit> writeGuard(const PlannedCheck &Check);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_EDITS_H
