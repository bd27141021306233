#include "fixits/text/CheckHeader.h"
#include "tool/apply/FileWriter.h"
#include "tool/cli/Commands.h"
#include "tool/cli/Omissions.h"
#include "tool/config/HeaderLocator.h"
#include "tool/support/Escape.h"
#include "tool/whole/ProjectAnalyser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"
#include <filesystem>

using namespace llvm;

namespace cudatidy {

static constexpr const char *Template =
    R"(# Settings for cuda-tidy, its language server and its plugins.
Version: 1

# Every check is on; 'cuda-tidy explain' lists them. '-NAME' turns one off.
Checks: []

# Code that is neither reported nor fixed, such as [third_party, '*.gen.cu'].
Exclude: []

# The project's own checker for each library, which fixes use where it suits.
Checkers:{0}

# Elsewhere they use this header, whose checks exit, throw, return or warn.
# 'auto' follows the project's own nearest checks.
Header: "{1}"
OnFailure: auto
)";

static std::string settingsText(const AnalysedProject &Known, StringRef Folder,
                                StringRef Header) {
  std::vector<UnitResult> Results;
  for (const AnalysedUnit &Unit : Known.Units)
    if (Unit.IsReported && Unit.Analysis.Result)
      Results.push_back(Unit.Analysis.Result);
  std::string Checkers;
  for (const auto &[Library, Checker] : favouriteCheckers(Results))
    Checkers += formatv("\n  {0}: {1}", Library, Checker);
  const std::filesystem::path Relative =
      std::filesystem::path(Header.str()).lexically_relative(Folder.str());
  return formatv(Template, Checkers.empty() ? " {}" : Checkers,
                 yaml::escape(Relative.string(), /*EscapePrintable=*/false));
}

/// Where the user stands, unless that is a build folder or the like.
static StringRef settingsFolder(const AnalysedProject &Known) {
  const StringRef Here = currentFolder();
  return all_of(Known.AllSources,
                [&](StringRef Source) { return isBelow(Source, Here); })
             ? Here
             : StringRef(Known.Root);
}

/// clang-tidy and the compiler plugin can only use what the header has.
static EditSet completeHeader(Symbol Path, SourceTexts &Texts) {
  EditSet Edits;
  if (const StringRef Text = Texts.text(Path); Text.empty())
    Edits.add({.NewHeader = Path,
               .NewHeaderText = Symbol(checkHeaderText(HeaderNeeds::all()))});
  else if (auto Growth = growCheckHeader(Path, Text, HeaderNeeds::all()))
    Edits.add({.Edits = std::move(*Growth)});
  return Edits;
}

Expected<ExitStatus> runInit(const Options &Given) {
  SettingsFinder Finder(Given.Checks);
  std::unique_ptr<ProjectAnalyser> Analyser;
  if (Error Failure = ProjectAnalyser::create(Given.Input, Given.Run, Finder)
                          .moveInto(Analyser))
    return Failure;
  Expected<AnalysedProject> Known = Analyser->analyseSelection();
  if (!Known)
    return Known.takeError();

  const StringRef Folder = settingsFolder(*Known);
  const Symbol Path((Folder + "/" + SettingsFileName).str());
  Expected<const Settings &> Existing = Finder.settingsFor(Path.str());
  if (!Existing)
    return Existing.takeError();
  HeaderPlace Header;
  if (Error Failure = HeaderLocator(Finder, Known->AllSources,
                                    Known->readsUsersCheckHeader())
                          .locate(Path.str())
                          .moveInto(Header))
    return Failure;

  SourceTexts Texts;
  EditedFiles Files;
  if (Existing->Path.empty())
    Files[Path].Text = settingsText(*Known, Folder, Header.Path);
  Files = revise(std::move(Files), completeHeader(Symbol(Header.Path), Texts),
                 Texts);
  SmallVector<Symbol, 3> Named = {
      Existing->Path.empty() ? Path : Symbol(Existing->Path),
      Symbol(Header.Path)};
  if (Given.WritesGuards) {
    const Symbol Guards = Named.emplace_back(
        (sys::path::parent_path(Header.Path) + "/cuda_guards.h").str());
    if (!sys::fs::exists(Guards.str()))
      Files[Guards].Text = guardsHeaderText();
  }
  if (Error Failure = saveFiles(Files))
    return Failure;
  for (const Symbol File : Named)
    errs() << (Files.contains(File) ? "Wrote " : "Kept the existing ")
           << displayPath(File.str()) << ".\n";
  const std::vector<IncompleteFile> Incomplete = Known->incompleteFiles();
  announceIncomplete(Incomplete);
  return Incomplete.empty() ? ExitStatus::Clean : ExitStatus::Incomplete;
}

} // namespace cudatidy
