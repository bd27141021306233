// Writes the text of a chosen check.

#ifndef CUDA_TIDY_FIXITS_TEXT_EDITS_H
#define CUDA_TIDY_FIXITS_TEXT_EDITS_H

#include "fixits/choosing/Choice.h"

namespace cudatidy {

/// The statement that resets the last error.
std::string clearStatement();

/// Sorts the edits and joins those that touch. Edits at one offset keep their
/// order.
std::vector<Edit> normalise(std::vector<Edit> Edits);

/// Nothing if the fix needs a header that cannot be created. Header is how all
/// units together get at cuda_check.h from the file.
std::optional<Fix> writeCheck(const PlannedCheck &Check, const Choice &Chosen,
                              const HeaderAccess &Header,
                              const DiagnoseOptions &Options);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_EDITS_H
