// A cure for a fault in Clang's CUDA mode.

#ifndef CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H
#define CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace cudatidy {

/// To infer where special members run, Clang resolves overloads while classes
/// are still being defined. That can make it remember that a class has no
/// conversion functions, as happens to nlohmann::json. Call this once the class
/// is complete.
void forgetConversions(clang::CXXRecordDecl &Class);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_CONVERSIONS_H
