// The settings that decide what is found in a file and how it is fixed.

#ifndef CUDA_TIDY_MATCHERS_BASE_CONFIG_H
#define CUDA_TIDY_MATCHERS_BASE_CONFIG_H

#include "matchers/base/Check.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// What a check from cuda_check.h does after it has reported a failure.
enum class FailureAction : uint8_t { Exit, Throw, Return, Warn };

/// A status type that the project adds to the catalogue.
struct ProjectStatus {
  /// The library's name in messages and in Config::Checkers.
  std::string Name;
  /// The qualified name of the enumeration or of a typedef for it.
  std::string Type;
  /// The enumerator that means success.
  std::string Success;

  /// See FailureTest for both.
  std::string Member;
  bool FailsBelowSuccess = false;

  void fields(auto &Visit) {
    Visit(Name, Type, Success, Member, FailsBelowSuccess);
  }
};

struct Config {
  CheckSet Checks = CheckSet::all();
  std::vector<ProjectStatus> Statuses;
  /// cuda-unchecked-launch: demand a check straight after each launch.
  bool CheckEachLaunch = false;
  /// cuda-switch-default: accept a switch that a return follows.
  bool AllowFallbackReturn = false;

  /// The form of cuda_check.h's checks that fixes use by default. If unset,
  /// it is chosen for each place.
  std::optional<FailureAction> OnFailure;
  /// The wrapper that fixes prefer, by Library::Id, by ProjectStatus::Name, or
  /// under "launch" for the check after a kernel launch.
  std::map<std::string, std::string> Checkers;
  /// Follow each new launch check with a checked synchronise.
  bool SynchronizeAfterLaunch = false;

  void fields(auto &Visit) {
    Visit(Checks, Statuses, CheckEachLaunch, AllowFallbackReturn, OnFailure,
          Checkers, SynchronizeAfterLaunch);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_CONFIG_H
