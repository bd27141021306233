// A cure for a fault in Clang.

#ifndef CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H
#define CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace cudatidy {

/// If an operator is tried on a class that is still being defined, Clang
/// remembers that the class has no conversion functions. That happens to
/// nlohmann::json when it is parsed as CUDA. Call this once a class is
/// complete.
void forgetConversions(clang::CXXRecordDecl &Class);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H
