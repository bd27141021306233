// What is said on stderr.

#ifndef CUDA_TIDY_TOOL_SUPPORT_CONSOLE_H
#define CUDA_TIDY_TOOL_SUPPORT_CONSOLE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy {

void printError(const llvm::Twine &Message);
void printWarning(const llvm::Twine &Message);
void printNote(const llvm::Twine &Message);

/// Such as "1 file" or "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// One line that rewrites itself, on a terminal only, and is gone afterwards.
class ProgressLine {
public:
  ProgressLine(llvm::StringRef Activity, size_t Total);
  ~ProgressLine();

  void advance(llvm::StringRef FinishedFile);

private:
  void show(llvm::StringRef File) const;

  llvm::StringRef Activity;
  size_t Total;
  size_t Done = 0;
  bool IsShown;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_CONSOLE_H
