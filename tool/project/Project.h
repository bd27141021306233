// Which files to analyse, and with which flags.

#ifndef CUDA_TIDY_TOOL_PROJECT_PROJECT_H
#define CUDA_TIDY_TOOL_PROJECT_PROJECT_H

#include "matchers/base/Finding.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// One file with one set of flags. A file that the build compiles in ways that
/// parse differently is several units.
struct Unit {
  /// Absolute, with symbolic links resolved.
  std::string File;
  /// Where the compiler opens it: File, unless the build names a link to it.
  std::string OpenedAs;
  /// As the database has it. The command line is empty where the database does
  /// not list File, so that the flags are borrowed or given after `--`.
  clang::tooling::CompileCommand Command;
  /// See Translator::translate().
  std::vector<std::string> Arguments;
  /// Why File cannot be parsed at all, if so: it or an options file is missing.
  /// A Session returns this as the cause.
  std::string Problem;
  /// If not empty, the unit was chosen only because it includes these headers,
  /// which the user named. Report only what it finds in them.
  std::vector<std::string> OnlyFor;
  /// The named headers that rely on this unit to be analysed. If conditions
  /// keep it from including one, it is incomplete.
  std::vector<std::string> MustReach;
  /// The files besides the database that Arguments were read from.
  std::vector<std::string> OptionsFiles;
  /// Not empty for a unit that only stands for branches which another skips:
  /// the stretches that it reports on. Errors do not make such a unit
  /// incomplete.
  std::vector<Location> Branches;
};

struct ProjectOptions {
  /// -p: a compile_commands.json or its folder. If empty, one is looked for
  /// upward from the first path, or else the current folder, and in each
  /// folder's build/ and the like.
  std::string Database;
  /// Files and folders. None means the whole database, or with no database the
  /// current folder.
  std::vector<std::string> Paths;
  /// What follows `--`, in nvcc's or Clang's spelling. With -p they are added
  /// to each command; without it no database is looked for.
  std::optional<std::vector<std::string>> Flags;
  /// --cuda-path.
  std::string CudaPath;
  /// For an editor: a path that does not exist is a file not yet saved.
  bool MayBeUnsaved = false;
  /// --within-project: the paths only narrow a run on the whole project.
  bool WithinProject = false;
  /// --all-branches.
  bool AllBranches = false;
};

/// An entry of the database in a language that is not read.
struct OtherSource {
  Symbol File;
  std::string Language;

  auto operator<=>(const OtherSource &) const = default;
  void fields(auto &Visit) { Visit(File, Language); }
};

struct Project {
  /// The top folder of the sources, whichever of them were selected. Absolute,
  /// with symbolic links resolved.
  std::string Root;
  /// The absolute path of compile_commands.json. If it is empty, the selected
  /// files are all that is known of the project.
  std::string Database;
  /// The selection, sorted by file. Never empty.
  std::vector<Unit> Units;
  /// The database's other units, sorted by file.
  std::vector<Unit> LeftOut;

  /// Those within the selection, sorted.
  std::vector<OtherSource> OtherLanguages;

  bool isWhole() const { return LeftOut.empty(); }
};

/// The code of the error that says so.
inline constexpr std::errc NothingToAnalyse = std::errc::no_message;

/// Each error is one of usage, and its message names the cause: a path that
/// does not exist, a broken or empty database, no toolkit, nothing to analyse.
llvm::Expected<Project> loadProject(const ProjectOptions &Options);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_PROJECT_H
