#include "tool/cli/Options.h"
#include "tool/cache/Summaries.h"
#include "tool/config/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral Overview =
    "finds the places where a CUDA program can lose an error, and fixes them";

static constexpr StringLiteral MoreHelp = R"(
COMMANDS:
  cuda-tidy init            Write .cuda-tidy and cuda_check.h for this project
  cuda-tidy explain NAME    Describe a check, a status or an error's text
  cuda-tidy merge SHARD...  Join the outputs of --shard into one report
  cuda-tidy lsp             Serve an editor

EXAMPLES:
  cuda-tidy -p build                   Check all of a compile database
  cuda-tidy src/ -- -Iinclude -DFP16   Check a folder that has none
  cuda-tidy --diff                     Show the fixes
  cuda-tidy --fix --verify             Apply them, and compile what changed
  cuda-tidy --checks='-*,cuda-unchecked-*' solver.cu
  cuda-tidy --write-baseline=cuda-tidy-baseline.json
  cuda-tidy --baseline=cuda-tidy-baseline.json --format=sarif > cuda-tidy.sarif

EXIT STATUS:
  0  Everything was analysed and nothing is left to report
  1  Findings remain
  2  Bad usage, configuration or compile database, or nothing to analyse
  3  Some file could not be fully analysed
)";

namespace {

/// Registered with LLVM's parser for as long as it lives.
struct Flags {
  using Text = cl::opt<std::string>;
  using Switch = cl::opt<bool>;

  cl::list<std::string> Operands{
      cl::Positional, cl::desc("[files or folders] [-- compiler flags]")};
  Text Database{"p", cl::value_desc("DIR"),
                cl::desc("Where compile_commands.json is (default: search)")};
  cl::list<std::string> Checks{
      "checks", cl::value_desc("GLOBS"),
      cl::desc("Checks to turn on, or with '-' off, on top of .cuda-tidy")};
  cl::opt<Severity> Level{
      "level", cl::desc("The lowest level to report and fix"),
      cl::values(
          clEnumValN(Severity::Note, "note", "Everything (default)"),
          clEnumValN(Severity::Warning, "warning", "Lost failures, and errors"),
          clEnumValN(Severity::Error, "error",
                     "Code that is wrong as it stands"))};
  Switch WithinProject{
      "within-project",
      cl::desc("Skip the named files that a run on the whole project would")};
  Switch AllBranches{
      "all-branches",
      cl::desc("Also analyse CUDA code under inactive #if branches")};
  cl::opt<Format> Output{
      "format", cl::desc("How results are written to stdout"),
      cl::values(
          clEnumValN(Format::Text, "text", "As Clang does (default)"),
          clEnumValN(Format::Concise, "concise", "One line for each finding"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "GitHub annotations"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab Code Quality"),
          clEnumValN(Format::JUnit, "junit", "JUnit XML"))};
  cl::opt<Color> Colors{
      "color", cl::desc("When to use colour"),
      cl::values(clEnumValN(Color::Auto, "auto", "On a terminal (default)"),
                 clEnumValN(Color::Always, "always", "Always"),
                 clEnumValN(Color::Never, "never", "Never"))};

  Switch Fix{"fix", cl::desc("Apply the safe fixes, and report what remains")};
  Switch Diff{"diff",
              cl::desc("Print the fixes as a patch, and change nothing")};
  Switch UnsafeFixes{
      "unsafe-fixes",
      cl::desc("Include fixes that may change what the program does")};
  Switch Verify{"verify", cl::desc("With --fix, run the real compile commands "
                                   "and roll back what fails")};
  Text ExportFixes{"export-fixes", cl::value_desc("FILE"),
                   cl::desc("Save the fixes for clang-apply-replacements")};

  Text Baseline{"baseline", cl::value_desc("FILE"),
                cl::desc("Report only the findings that are not in FILE")};
  Text WriteBaseline{
      "write-baseline", cl::value_desc("FILE"),
      cl::desc("Accept today's findings, and list them in FILE")};
  Text Shard{"shard", cl::value_desc("I/N"),
             cl::desc("Analyse part I of N, and print input for 'merge'")};

  Switch Guards{"guards", cl::desc("With init: also write cuda_guards.h")};
  Switch Stdio{"stdio",
               cl::desc("With lsp: use stdin and stdout, as it does anyway")};
  cl::opt<int> Client{"clientProcessId", cl::value_desc("PID"),
                      cl::desc("With lsp: end when that process does")};

  cl::opt<unsigned> Jobs{
      "j", cl::Prefix, cl::value_desc("N"),
      cl::desc("How many files to analyse at once (default: one per core)")};
  Text CacheFolder{
      "cache-dir", cl::value_desc("DIR"),
      cl::desc("Where results are cached (default: ~/.cache/cuda-tidy)")};
  Switch NoCache{"no-cache", cl::desc("Neither read nor write the cache")};
  Switch NoShortcuts{
      "no-shortcuts",
      cl::desc("Parse each file alone and in full: slower, same results")};
  cl::opt<unsigned> Timeout{
      "timeout", cl::value_desc("SECONDS"),
      cl::init(SessionOptions().Timeout.count()),
      cl::desc("Give up on a file after this long (default: 300)")};
  Text CudaPath{"cuda-path", cl::value_desc("DIR"),
                cl::desc("The CUDA toolkit (default: search)")};
  cl::extrahelp More{MoreHelp};
};

} // namespace

/// LLVM's library registers the options of all its passes.
static void removeLibraryOptions() {
  SmallPtrSet<cl::Option *, 32> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (Name != "help" && Name != "h" && Name != "version")
      Foreign.insert(Option);
  cl::getRegisteredOptions().lookup("help")->setDescription("Show this help");
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

static Command takeCommand(std::vector<std::string> &Operands) {
  const Command Action =
      StringSwitch<Command>(Operands.empty() ? StringRef() : Operands.front())
          .Case("init", Command::Init)
          .Case("explain", Command::Explain)
          .Case("merge", Command::Merge)
          .Case("lsp", Command::Lsp)
          .Default(Command::Check);
  if (Action != Command::Check)
    Operands.erase(Operands.begin());
  return Action;
}

static Expected<ShardId> parseShard(StringRef Text) {
  const auto [Index, Count] = Text.split('/');
  ShardId Id;
  if (Index.getAsInteger(10, Id.Index) || Count.getAsInteger(10, Id.Count) ||
      Id.Index < 1 || Id.Index > Id.Count)
    return createStringError("--shard takes I/N with I from 1 to N, not '" +
                             Text + "'");
  return Id;
}

/// An unset variable in a script must not pass for an option left out.
static Error rejectEmptyValues(const Flags &Given) {
  for (const Flags::Text *Option :
       {&Given.Database, &Given.ExportFixes, &Given.Baseline,
        &Given.WriteBaseline, &Given.Shard, &Given.CacheFolder})
    if (Option->getNumOccurrences() != 0 && Option->empty())
      return createStringError((Option->ArgStr.size() == 1 ? "-" : "--") +
                               Option->ArgStr + " needs a value");
  return Error::success();
}

/// What is wrong with this combination of options, if anything.
static StringRef findConflict(const Options &Given) {
  const bool WritesBaseline = !Given.WriteBaseline.empty();
  const bool IsCheck = Given.Action == Command::Check;
  const bool Reports = IsCheck || Given.Action == Command::Merge;
  const std::pair<bool, StringRef> Conflicts[] = {
      {Given.Fix && Given.Diff, "--diff changes no file, so it excludes --fix"},
      {Given.Diff && Given.Output != Format::Text,
       "--diff prints a patch, so it excludes --format"},
      {Given.WritesGuards && Given.Action != Command::Init,
       "--guards goes with init"},
      {Given.Verify && !Given.Fix, "--verify needs --fix"},
      {WritesBaseline && Given.Diff, "--write-baseline excludes --diff"},
      {Given.Shard && Given.plansFixes(),
       "fixes need the whole project, so they exclude --shard"},
      {Given.Shard && WritesBaseline,
       "give --write-baseline to 'cuda-tidy merge', not to a shard"},
      {!IsCheck && (Given.plansFixes() || Given.Shard),
       "--fix, --diff, --export-fixes and --shard go with no command"},
      {!Reports && (WritesBaseline || !Given.Baseline.empty() ||
                    Given.Output != Format::Text),
       "--format and baselines do not go with init, explain or lsp"},
      {!Reports && Given.Action != Command::Lsp && Given.Level,
       "--level does not go with init or explain"},
      {Given.Action == Command::Merge && Given.Input.Paths.empty(),
       "merge needs the files that the shards printed"},
      {Given.Action == Command::Lsp && !Given.Input.Paths.empty(),
       "lsp takes no files"},
      {Given.Run.Timeout.count() == 0, "--timeout must be at least 1 second"},
  };
  for (const auto &[Holds, Message] : Conflicts)
    if (Holds)
      return Message;
  return "";
}

static Options collect(const Flags &Given) {
  Options Result;
  Result.Input.Paths.assign(Given.Operands.begin(), Given.Operands.end());
  Result.Action = takeCommand(Result.Input.Paths);
  // A change to the settings can change any finding.
  if (Result.Action == Command::Check &&
      any_of(Result.Input.Paths, [](StringRef Path) {
        return sys::path::filename(Path) == SettingsFileName;
      }))
    Result.Input.Paths.clear();
  Result.Input.Database = Given.Database;
  Result.Input.CudaPath = Given.CudaPath;
  Result.Input.WithinProject = Given.WithinProject;
  Result.Input.AllBranches = Given.AllBranches;
  Result.Run.Jobs = Given.Jobs;
  Result.Run.Timeout = std::chrono::seconds(Given.Timeout.getValue());
  Result.Run.Shortcuts = !Given.NoShortcuts;
  if (!Given.NoCache)
    Result.Run.CacheFolder = Given.CacheFolder.empty()
                                 ? defaultCacheFolder()
                                 : Given.CacheFolder.getValue();
  Result.Checks = join(Given.Checks, ",");
  if (Given.Level.getNumOccurrences() != 0)
    Result.Level = Given.Level;
  Result.Output = Given.Output;
  Result.WritesGuards = Given.Guards;
  Result.ClientProcessId = Given.Client;
  Result.Colors = Given.Colors;
  Result.Fix = Given.Fix;
  Result.Diff = Given.Diff;
  Result.UnsafeFixes = Given.UnsafeFixes;
  Result.Verify = Given.Verify;
  Result.ExportFixes = Given.ExportFixes;
  Result.Baseline = Given.Baseline;
  Result.WriteBaseline = Given.WriteBaseline;
  return Result;
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  removeLibraryOptions();
  static Flags Given;
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "cuda-tidy " CUDA_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  const auto *Dashes = find(Arguments, StringRef("--"));
  std::string Complaints;
  raw_string_ostream Stream(Complaints);
  if (!cl::ParseCommandLineOptions(Dashes - Arguments.begin(), Arguments.data(),
                                   Overview, &Stream)) {
    // LLVM prints the complaint about a bad value itself.
    errs() << Complaints;
    return createStringError("bad usage; see 'cuda-tidy --help'");
  }
  if (Error Failure = rejectEmptyValues(Given))
    return Failure;

  Options Result = collect(Given);
  if (Result.Action != Command::Lsp && (Given.Stdio || Given.Client != 0))
    return createStringError("--stdio and --clientProcessId go with lsp");
  if (Dashes != Arguments.end())
    Result.Input.Flags.emplace(Dashes + 1, Arguments.end());
  if (!Given.Shard.empty())
    if (Error Failure = parseShard(Given.Shard).moveInto(Result.Shard))
      return Failure;
  if (Error Failure = applyCheckGlobs({}, Result.Checks).takeError())
    return createStringError("--checks: " + toString(std::move(Failure)));
  if (const StringRef Conflict = findConflict(Result); !Conflict.empty())
    return createStringError(Conflict);
  return Result;
}

} // namespace cudatidy
