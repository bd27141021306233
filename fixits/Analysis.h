// The engine as front ends see it. It works in two steps: analyseUnit() turns
// one syntax tree into plain data that depends on no other unit, and
// diagnose() joins any number of those into diagnostics.

#ifndef CUDA_TIDY_FIXITS_ANALYSIS_H
#define CUDA_TIDY_FIXITS_ANALYSIS_H

#include "fixits/Diagnostic.h"
#include "matchers/base/Config.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <set>

namespace clang {
class ASTContext;
class FileEntryRef;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// The findings, function summaries and fix plans of one translation unit.
struct UnitData;
using UnitResult = std::shared_ptr<const UnitData>;

/// Call once the unit is parsed, errors or not. It needs no preprocessor
/// callbacks, sees project headers inside a precompiled preamble, and applies
/// NOLINT. It never looks at a body that is opaque or unread: see Ownership.
/// Errors are the places of the compile errors, near which the tree may lack
/// something. No finding rests on what might be there.
/// ReadBody instantiates a device function if the parser has put that off, and
/// returns false if errors have left holes in it.
/// FindFile is a quicker SourceManager::translateFile().
UnitResult analyseUnit(
    clang::ASTContext &Context, clang::Preprocessor &PP, const Config &Settings,
    llvm::ArrayRef<clang::SourceLocation> Errors = {},
    llvm::function_ref<bool(const clang::FunctionDecl &)> ReadBody = nullptr,
    llvm::function_ref<clang::FileID(clang::FileEntryRef)> FindFile = nullptr);

/// Whether the project's code in it has a launch, or a call that returns a
/// status.
bool hasCudaCode(const UnitResult &Unit);

/// See archive() for Root and for what the caller must guard.
std::string saveUnit(const UnitResult &Unit, llvm::StringRef Root);
/// Null if Bytes did not come from saveUnit().
UnitResult loadUnit(llvm::StringRef Bytes, llvm::StringRef Root);

/// Where cuda_check.h is, or is to be written.
struct HeaderPlace {
  /// Absolute.
  std::string Path;

  /// If not empty, a copy elsewhere will not do for the file.
  std::string MustBeBelow;
};

/// How far the checks of kernels have got with one.
struct KernelState {
  enum : uint8_t { NotLaunched, NotFollowed, Judged } Is = NotLaunched;
  /// As in Diagnostic.
  std::vector<unsigned> Units;
};
/// By the places of their definitions.
using KernelCoverage = std::map<Location, KernelState>;

struct DiagnoseOptions {
  /// Other units of the project. They lend their summaries, and their own
  /// findings are not returned.
  llvm::ArrayRef<UnitResult> Others;
  /// Whether the units and Others together are the whole project. If not,
  /// callers and callees may exist that none of them shows.
  bool WholeProject = true;
  /// The lowest level that is wanted in that file. Null for all.
  llvm::function_ref<Severity(Symbol File)> LowestLevel;
  /// The header for a fix in that file. A unit that already includes a copy
  /// keeps to that one, if it may.
  llvm::function_ref<HeaderPlace(Symbol File)> LocateHeader;
  /// The text of such a header, or nothing if it is still to be written.
  llvm::function_ref<llvm::StringRef(Symbol File)> ReadHeader;
  /// Whether a fix may go into that file, where it has the choice. Null for
  /// all.
  llvm::function_ref<bool(Symbol File)> MayEdit;
  /// If false, a fix that would have to write the header, or add to it, is
  /// withheld.
  bool CanCreateHeader = true;
  /// Whether to work out Fix::EditsAlone.
  bool OffersSingleFixes = false;
  /// The findings whose fixes will be applied, or null for all that are
  /// returned. Any other failure stays as it is, and the fix of a launch must
  /// allow for that.
  const std::set<FindingPlace> *Fixing = nullptr;
  /// If set, receives the candidates that a limit left undecided, in order.
  std::vector<Finding> *Undecided = nullptr;
  /// If set, receives the kernels of the units.
  KernelCoverage *Kernels = nullptr;
  /// If set, it is empty or what an earlier call of this build has left there.
  /// It spares running kernels again, and changes no result.
  std::string *KernelMemo = nullptr;
  /// Zero means one for each core.
  unsigned Threads = 1;
};

/// Each finding once, sorted by its FindingPlace, whatever the order of
/// the units.
std::vector<Diagnostic> diagnose(llvm::ArrayRef<UnitResult> Units,
                                 const DiagnoseOptions &Options);

/// The project's most used wrapper for each key of Config::Checkers.
std::map<std::string, std::string>
favouriteCheckers(llvm::ArrayRef<UnitResult> Units);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_ANALYSIS_H
