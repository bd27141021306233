// What the checks for discarded statuses, unread ones and launches share: how
// much is lost, and why a check nearby does not count.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_LOSTFAILURE_H
#define CUDA_TIDY_MATCHERS_CHECKS_LOSTFAILURE_H

#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"

namespace cudatidy {

/// Dismissed if the next thing that the program does is a last-error check
/// which sees the call's failure. Otherwise it sets Found's level, and adds
/// notes.
Verdict judgeLostStatus(ProjectFlow &Project, NodeRef Call, Finding &Found);

/// The level as far as the unit can tell.
Severity levelOfLoss(const Finder &F, const StatusCall &Lost);

/// On what follows a launch, looks like its check, and is none.
std::optional<Note> noteOnFalseCheck(ProjectFlow &Project, NodeRef Launch);

/// On a check after the statement that only another configuration has.
std::optional<Note> noteOnAbsentCheck(const Finder &F,
                                      const clang::Stmt *Operation);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_LOSTFAILURE_H
