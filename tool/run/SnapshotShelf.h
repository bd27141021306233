// The snapshots that an editor's session keeps from one analysis to the next.

#ifndef CUDA_TIDY_TOOL_RUN_SNAPSHOTSHELF_H
#define CUDA_TIDY_TOOL_RUN_SNAPSHOTSHELF_H

#include "tool/cache/FileView.h"
#include "tool/run/Channel.h"
#include <list>

namespace cudatidy {

/// The process ends when the last owner lets go of it.
struct Snapshot {
  // The launcher of a later session holds a copy of the channel.
  ~Snapshot() { Requests.hangUp(); }

  Channel Requests;
  /// The flags and the steps that it has parsed.
  std::vector<std::string> Identity;
  std::vector<Observation> Evidence;
};

class SnapshotShelf {
public:
  /// Null if there is none, or if something that it read has changed.
  std::shared_ptr<Snapshot> find(llvm::ArrayRef<std::string> Identity,
                                 FileView &View) {
    const auto Place = llvm::find_if(Kept, [&](const auto &Candidate) {
      return llvm::equal(Candidate->Identity, Identity);
    });
    if (Place == Kept.end())
      return nullptr;
    std::shared_ptr<Snapshot> Found = std::move(*Place);
    Kept.erase(Place);
    if (!Found->Requests.isConnected() || !View.confirms(Found->Evidence))
      return nullptr;
    keep(Found);
    return Found;
  }

  void keep(std::shared_ptr<Snapshot> Made) {
    Kept.push_front(std::move(Made));
    if (Kept.size() > Capacity)
      Kept.pop_back();
  }

private:
  static constexpr size_t Capacity = 8;

  /// The most recently used first.
  std::list<std::shared_ptr<Snapshot>> Kept;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_SNAPSHOTSHELF_H
