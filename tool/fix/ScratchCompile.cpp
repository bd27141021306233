#include "tool/fix/ScratchCompile.h"
#include "tool/apply/FileWriter.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudatidy {

/// The options of nvcc, clang and gcc that say where a file is written.
static constexpr StringRef OutputOptions[] = {"-o",
                                              "--output-file",
                                              "--output",
                                              "-odir",
                                              "--output-directory",
                                              "-MF",
                                              "--dependency-output",
                                              "-MT",
                                              "-MQ",
                                              "--dependency-target-name",
                                              "-MJ",
                                              "-keep-dir",
                                              "--keep-dir",
                                              "-time",
                                              "--time",
                                              "--serialize-diagnostics"};
/// Those that ask for further files.
static constexpr StringRef ByProductOptions[] = {
    "-MD",          "-MMD",
    "-MP",          "--generate-dependencies-with-compile",
    "-keep",        "--keep",
    "-save-temps",  "--generate-nonsystem-dependencies-with-compile",
    "--save-temps", "--generate-dependency-targets"};
/// Those that stop before linking.
static constexpr StringRef PhaseOptions[] = {
    "-c",    "--compile", "-dc",       "--device-c", "-dw",     "--device-w",
    "-ptx",  "--ptx",     "-cubin",    "--cubin",    "-fatbin", "--fatbin",
    "-cuda", "--cuda",    "-optix-ir", "--optix-ir", "-S",      "-E"};

/// As in gcc's -oa.o and -MFa.d, but not nvcc's -optf.
static bool isJoinedOutput(StringRef Argument) {
  return Argument.starts_with("-MF") || Argument.starts_with("-Wp,-M") ||
         (Argument.starts_with("-o") && Argument.ends_with(".o"));
}

static std::vector<StringRef> withoutOutputs(ArrayRef<std::string> Arguments) {
  std::vector<StringRef> Kept;
  for (size_t Index = 0; Index < Arguments.size(); ++Index) {
    const StringRef Argument = Arguments[Index];
    const StringRef Name = Argument.split('=').first;
    if (is_contained(OutputOptions, Argument))
      ++Index;
    else if (!is_contained(OutputOptions, Name) &&
             !is_contained(ByProductOptions, Name) && !isJoinedOutput(Argument))
      Kept.push_back(Argument);
  }
  return Kept;
}

Error compileInScratch(const clang::tooling::CompileCommand &Command) {
  if (Command.CommandLine.empty())
    return createStringError("the compile database has no command for it");
  SmallString<128> Scratch;
  if (const std::error_code Failure =
          fs::createUniqueDirectory("cuda-tidy-verify", Scratch))
    return createStringError("no scratch folder: " + Failure.message());
  const scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Scratch); });
  const std::string Object = (Scratch + "/unit.o").str();
  const std::string Log = (Scratch + "/log").str();

  // env changes the folder, which ExecuteAndWait() cannot.
  std::vector<StringRef> Arguments = {"env", "-C", Command.Directory, "--"};
  append_range(Arguments, withoutOutputs(Command.CommandLine));
  if (none_of(Arguments, [](StringRef Argument) {
        return is_contained(PhaseOptions, Argument);
      }))
    Arguments.emplace_back("-c");
  Arguments.insert(Arguments.end(), {"-o", Object});

  std::string Trouble;
  const int Status = sys::ExecuteAndWait(
      "/usr/bin/env", Arguments, std::nullopt, {"", Log, Log}, 0, 0, &Trouble);
  if (Status == 0)
    return Error::success();
  return createStringError(readFile(Log).value_or("") + "\nexit status " +
                           Twine(Status) + " " + Trouble);
}

} // namespace cudatidy
