#ifndef CUDA_TIDY_TOOL_CACHE_BUILDID_H
#define CUDA_TIDY_TOOL_CACHE_BUILDID_H

namespace cudatidy {

/// A hash of the sources that decide what the cache holds. It is the same in
/// the program and its plugins, and in every build of those sources.
extern const char *const BuildId;

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_BUILDID_H
