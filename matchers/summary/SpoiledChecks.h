// Finds where a checker loses the status that it is there to test.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_SPOILEDCHECKS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_SPOILEDCHECKS_H

namespace cudatidy {

class Body;
struct Lowered;
struct ParsedUnit;

/// Sets SlotInfo::IsIgnored and Detail::SpoilsCheck.
void markSpoiledChecks(ParsedUnit &U, const Body &Source, Lowered &Function);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_SPOILEDCHECKS_H
