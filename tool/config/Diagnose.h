// diagnose() under a project's settings. Every front end goes through here, so
// that they agree.

#ifndef CUDA_TIDY_TOOL_CONFIG_DIAGNOSE_H
#define CUDA_TIDY_TOOL_CONFIG_DIAGNOSE_H

#include "tool/config/HeaderLocator.h"

namespace cudatidy {

/// Drops the diagnostics that stand in excluded files, and withholds the fixes
/// that would edit one.
llvm::Error dropExcluded(std::vector<Diagnostic> &Diagnostics,
                         SettingsFinder &Finder);

/// diagnose() and dropExcluded(), with each fix using the cuda_check.h of the
/// project that it is in. Options.LocateHeader is ignored.
/// Sources, which is not empty, and IsNameTaken are as for HeaderLocator.
llvm::Expected<std::vector<Diagnostic>>
diagnoseProject(llvm::ArrayRef<UnitResult> Units, DiagnoseOptions Options,
                SettingsFinder &Finder, llvm::ArrayRef<std::string> Sources,
                bool IsNameTaken = false);

/// Takes away Item's fix, and says why in a note.
void withholdFix(Diagnostic &Item, const llvm::Twine &Reason);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_DIAGNOSE_H
