#include "tool/explain/Explain.h"
#include "tool/explain/CheckPage.h"

namespace cudatidy {

llvm::Error explain(llvm::ArrayRef<std::string> Words, llvm::StringRef,
                    llvm::raw_ostream &Out) {
  std::optional<Check> Id =
      Words.size() == 1 ? checkNamed(Words[0]) : std::nullopt;
  if (!Id)
    return llvm::createStringError("expected the name of a check");
  Out << checkPage(*Id);
  return llvm::Error::success();
}

} // namespace cudatidy
