// Every limit of the analysis, each with the side that it errs on.
//
// No limit makes a finding that needs a witness, or a safe fix. A candidate
// that a limit leaves open is "undecided", and the summary counts it.

#ifndef CUDA_TIDY_MATCHERS_BASE_LIMITS_H
#define CUDA_TIDY_MATCHERS_BASE_LIMITS_H

namespace cudatidy {

/// What keeps a Solver's graph linear in the program. The first four count the
/// states at one node that have the same marks.
struct SolverBudget {
  /// So many that could be merged are kept as they are. Further ones keep only
  /// what they share with another. That adds paths, which are guesses: they are
  /// no witness, and a fix allows for them.
  unsigned ExactStates;
  /// The same in a function that was entered through a call.
  unsigned ExactStatesInCalls;
  /// Further states lose all that the domain can spare. Errs as above.
  unsigned WidenedStates;
  /// Further states lose every fact. That loses paths, so the search is cut: it
  /// shows nothing, and a fix that depends on it is unsafe.
  unsigned AllStates;
  /// A call below this depth is not followed, and the search is cut. It keeps
  /// the solver within the stack.
  unsigned CallDepth = 200;
  /// How often a recursion is solved again while it finds new ways to end. Then
  /// the search is cut.
  unsigned RecursionRounds = 16;
};

/// What one run of the host, or of one block, may take. A step is an
/// instruction for a few threads. Nothing is reported from beyond a limit.
struct RunBudget {
  /// Then the run is given up.
  unsigned Steps;
  /// A loop runs so many rounds, and more while it has taken fewer
  /// instructions. What further rounds would change is forgotten.
  unsigned Rounds;
  unsigned LoopInstructions;
  /// Whether a loop that counts then runs its last round too.
  bool RunsLastRound;
  /// Whether values are followed through all memory, or only through variables.
  bool FollowsAllMemory;
};

namespace limits {

inline constexpr SolverBudget Failures = {32, 6, 48, 96};

inline constexpr SolverBudget Resources = {6, 6, 32, 64};

/// The facts in one state of the resources. Beyond that those of plain memory
/// are forgotten, and the paths that follow are guesses.
inline constexpr unsigned ResourceFacts = 512;

/// The steps of a value such as `a->b[i].c`. A deeper one is not known, which
/// keeps the checks quiet.
inline constexpr unsigned ValueDepth = 16;

/// The chains of callers in which one argument is looked at. Beyond that a
/// finding is undecided.
inline constexpr unsigned CallerContexts = 1024;

/// The states after a piece of work that are searched for an early access. If
/// a path with no wait is longer, the check is quiet.
inline constexpr unsigned StatesAfterWork = 512;

/// The work that a function may start and still get a wait as a fix.
inline constexpr unsigned WorksOfFunction = 256;

/// The values that one variable is known not to have. Beyond that a test of the
/// variable is a guess.
inline constexpr unsigned ExcludedValues = 16;

/// The nodes that a search from one call may visit in its function. Beyond that
/// a finding is undecided, a fix is unsafe, and a note is left out.
inline constexpr unsigned NearbyNodes = 2048;

// Past any of these a macro or function is not taken for a wrapper, and fixes
// use cuda_check.h. What it does with a status still counts as a check.

/// In the body of a function or the expansion of a macro.
inline constexpr unsigned WrapperStatements = 400;
inline constexpr unsigned WrapperParameters = 8;
/// In the expansion of a macro.
inline constexpr unsigned WrapperTokens = 20000;
/// Of brackets and statements, in a macro that is read from its tokens.
inline constexpr unsigned WrapperNesting = 64;
/// The calls that are followed to learn which status a template takes, or
/// whether a function reads the last error.
inline constexpr unsigned WrapperCallDepth = 4;

/// The tolerated failures that one launch's fix clears where they are handled.
/// With more, it clears the last error once, before the launch.
inline constexpr unsigned ClearsPerFix = 4;

/// The variables and calls that are looked through to learn whether a grid can
/// be empty. Beyond that it can, and a call may have effects.
inline constexpr unsigned GridDepth = 8;

// Kernels. Past any of these less is run, so a fault may be missed. A kernel of
// which no block runs to its end is counted as not judged.

inline constexpr RunBudget HostRun = {60000, 1, 700, false, true};
inline constexpr RunBudget BlockRun = {250000, 2, 1500, true, false};
inline constexpr unsigned ThreadsInStep = 8;
/// For all the blocks that are run to find the last one that has work.
inline constexpr unsigned SearchSteps = 20000;
/// For a call of the host's that does not lead to the launch. Then it is
/// treated as one without a body.
inline constexpr unsigned SideCallSteps = 4000;
/// How often a loop is run to learn what its further rounds change.
inline constexpr unsigned SkippedRounds = 5;
/// The calls, branches and loops around a call that is followed.
inline constexpr unsigned RegionDepth = 64;
/// The values that are kept of one object.
inline constexpr unsigned ObjectCells = 256;
/// Of a function's syntax tree. A deeper one is not read.
inline constexpr unsigned SyntaxDepth = 200;

/// The functions on a way to a launch, and the ways that are run.
inline constexpr unsigned RouteLength = 6;
inline constexpr unsigned RoutesOfLaunch = 3;
/// The places that launch one kernel.
inline constexpr unsigned LaunchesOfKernel = 128;
/// The runs of the host that look for inputs which pass its tests.
inline constexpr unsigned InputAttempts = 10;
/// Of those, so many in a row may bring no progress.
inline constexpr unsigned StalledAttempts = 3;

/// The instantiations of one template that a unit reads, and how much text they
/// may come to.
inline constexpr unsigned KernelInstantiations = 8;
inline constexpr unsigned HelperInstantiations = 32;
inline constexpr unsigned BytesOfOneTemplate = 16 << 10;
/// The text of one device template that is instantiated, and of all in a unit.
inline constexpr unsigned DeviceTemplateBytes = 16 << 10;
inline constexpr unsigned BytesOfDeviceTemplates = 128 << 10;

// Applying fixes. Past either, the fixes that are left are withheld.

/// Fixes that overlap take a round each. More than this is a fix that never
/// removes its finding.
inline constexpr unsigned FixRounds = 16;
/// Each fix that does not compile costs several parses to find. Once so many
/// with one wrapper have broken a source, the rest are not tried.
inline constexpr unsigned AlikeBrokenFixes = 3;

} // namespace limits
} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_LIMITS_H
