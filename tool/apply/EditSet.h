// Many fixes, merged into one set of edits.

#ifndef CUDA_TIDY_TOOL_APPLY_EDITSET_H
#define CUDA_TIDY_TOOL_APPLY_EDITSET_H

#include "fixits/Diagnostic.h"
#include <map>
#include <set>

namespace cudatidy {

class EditSet {
public:
  /// In order of offset, disjoint, and no two at one offset.
  using FileEdits = std::set<Edit>;

  /// Takes all of Remedy, with an edit that is here already taken once, or none
  /// of it if an edit conflicts with an earlier fix. Such a fix has to wait
  /// until the edited text has been analysed again.
  bool add(const Fix &Remedy);

  bool empty() const { return Files.empty(); }
  const std::map<Symbol, FileEdits> &files() const { return Files; }
  /// The copies of cuda_check.h that the edits need, with their texts.
  const std::map<Symbol, Symbol> &newHeaders() const { return NewHeaders; }

private:
  bool conflictsWith(const Edit &Change) const;

  std::map<Symbol, FileEdits> Files;
  std::map<Symbol, Symbol> NewHeaders;
};

/// Text after Edits, which must lie within it.
std::string applyEdits(llvm::StringRef Text, const EditSet::FileEdits &Edits);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_EDITSET_H
