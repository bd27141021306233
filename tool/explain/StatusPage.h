// Prints the advice on a status.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_STATUSPAGE_H
#define CUDA_TIDY_TOOL_EXPLAIN_STATUSPAGE_H

#include "tool/explain/Advice.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

void printAdvice(const StatusAdvice &Entry, llvm::raw_ostream &Out);

/// Fills lines with Text's words. Those after the first hang under Label.
void printParagraph(llvm::StringRef Label, llvm::StringRef Text,
                    llvm::raw_ostream &Out);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_STATUSPAGE_H
