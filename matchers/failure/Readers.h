// Whether a value is looked at, here or in the functions that it is passed to.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_READERS_H
#define CUDA_TIDY_MATCHERS_FAILURE_READERS_H

#include "matchers/program/Program.h"
#include "matchers/summary/Liveness.h"

namespace cudatidy {

class Readers {
public:
  explicit Readers(const Program &Whole);

  /// Whether some path tests, prints, returns or stores away the call's result.
  bool isExamined(NodeRef Call);

  /// Whether the slot's value may still decide which way the program goes.
  bool isDecisive(NodeRef At, Slot Holder);

private:
  enum Purpose : uint8_t { Examining, Deciding };

  /// Null in a recursion or a call that is too deep. Every argument then
  /// counts.
  const Liveness *livenessOf(Purpose Why, FunctionId Function);
  bool counts(Purpose Why, NodeRef At) const;
  bool isArgumentLive(Purpose Why, NodeRef Call, unsigned Index);

  struct Entry {
    bool IsStarted = false;
    std::optional<Liveness> Result;
  };

  const Program &Whole;
  std::array<std::vector<Entry>, 2> Known;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_READERS_H
