// Users' file names and source text, made safe to show.

#ifndef CUDA_TIDY_TOOL_SUPPORT_ESCAPE_H
#define CUDA_TIDY_TOOL_SUPPORT_ESCAPE_H

#include "tool/support/Paths.h"
#include <string>

namespace cudatidy {

/// Text with U+FFFD in place of what is not UTF-8.
std::string validUTF8(llvm::StringRef Text);

/// Text as one line that cannot steer a terminal. As in Clang, a control
/// character becomes <U+001B> and a stray byte <FF>.
std::string printable(llvm::StringRef Text);

/// Text with each byte for which IsPlain fails written as %XX.
std::string percentEncode(llvm::StringRef Text,
                          llvm::function_ref<bool(char)> IsPlain);

/// Text as one printable word for a POSIX shell.
std::string shellWord(llvm::StringRef Text);

/// Path for a message: relative if it lies below the current folder, and
/// printable.
std::string displayPath(llvm::StringRef Path);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_ESCAPE_H
