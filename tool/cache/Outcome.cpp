#include "tool/cache/Outcome.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

std::string IncompleteCause::describe() const {
  if (!Loc.isValid())
    return Message;
  return llvm::formatv("{0}:{1}:{2}: {3}", Loc.File.str(), Loc.Line, Loc.Column,
                       Message);
}

Outcome SavedOutcome::load(llvm::StringRef Root) && {
  Outcome Loaded{Result.empty() ? nullptr : loadUnit(Result, Root),
                 std::move(Cause), std::move(Files), std::move(Skipped), Basis};
  if (!Loaded.Result && !Loaded.Cause)
    Loaded.Cause = IncompleteCause{"its results could not be read back"};
  return Loaded;
}

} // namespace cudatidy
