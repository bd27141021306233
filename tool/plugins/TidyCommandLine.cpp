#include "tool/plugins/TidyCommandLine.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

/// Their value can be the next argument, which is then no source.
static constexpr StringLiteral OptionsWithValue[] = {"checks",
                                                     "config",
                                                     "config-file",
                                                     "cuda-path",
                                                     "exclude-header-filter",
                                                     "export-fixes",
                                                     "extra-arg",
                                                     "extra-arg-before",
                                                     "format-style",
                                                     "header-filter",
                                                     "line-filter",
                                                     "load",
                                                     "p",
                                                     "removed-arg",
                                                     "store-check-profile",
                                                     "vfsoverlay",
                                                     "warnings-as-errors"};

static constexpr StringLiteral Queries[] = {
    "dump-config", "explain-config", "h",      "help",
    "list-checks", "verify-config",  "version"};

TidyCommandLine TidyCommandLine::parse(ArrayRef<const char *> Arguments) {
  TidyCommandLine Line;
  while (!Arguments.empty()) {
    std::string Argument = Arguments.consume_front();
    if (Argument == "--") {
      Line.Inputs.Flags.emplace(Arguments.begin(), Arguments.end());
      break;
    }
    if (!Argument.starts_with('-')) {
      Line.Inputs.Paths.push_back(Argument);
      continue;
    }
    if (is_contained(OptionsWithValue, StringRef(Argument).ltrim('-')) &&
        !Arguments.empty())
      Argument.append("=").append(Arguments.consume_front());

    const auto [Name, Value] = StringRef(Argument).ltrim('-').split('=');
    Line.IsQuery |= is_contained(Queries, Name);
    if (Name == "p")
      Line.Inputs.Database = Value;
    else if (Name == "cuda-path")
      Line.Inputs.CudaPath = Value;
    else
      Line.Options.push_back(Argument);
  }
  return Line;
}

std::vector<std::string> TidyCommandLine::render() const {
  std::vector<std::string> Arguments = Options;
  if (!Inputs.Database.empty())
    Arguments.push_back("-p=" + Inputs.Database);
  append_range(Arguments, Inputs.Paths);
  if (Inputs.Flags) {
    Arguments.emplace_back("--");
    append_range(Arguments, *Inputs.Flags);
  }
  return Arguments;
}

} // namespace cudatidy
