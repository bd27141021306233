#include "tool/cli/Omissions.h"
#include "tool/project/Database.h"
#include "tool/project/Extension.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

/// How many files or conditions a note names.
static constexpr size_t MaxNamed = 5;
/// How many files must share a cause to be named together.
static constexpr size_t MinSharing = 3;

static std::string listed(ArrayRef<std::string> Names) {
  return join(Names.take_front(MaxNamed), ", ") +
         (Names.size() > MaxNamed
              ? " and " + std::to_string(Names.size() - MaxNamed) + " more"
              : "");
}

static std::string nextStepFor(StringRef Cause) {
  if (Cause.consume_back("' file not found") && Cause.consume_front("'"))
    return isExtensionHeader(Cause)
               ? "activate the Python environment that has '" + Cause.str() +
                     "'"
               : "install or generate '" + Cause.str() +
                     "', or give its folder with '-- -IFOLDER'";
  if (Cause.starts_with("timed out"))
    return "raise --timeout";
  return "check that they compile with the same flags";
}

static bool areStreamsApart() {
  sys::fs::file_status Out;
  sys::fs::file_status Err;
  return sys::fs::status(STDOUT_FILENO, Out) ||
         sys::fs::status(STDERR_FILENO, Err) || !sys::fs::equivalent(Out, Err);
}

void announceIncomplete(ArrayRef<IncompleteFile> Files, bool IsInReport) {
  const auto Say = [&, IsTwice = IsInReport &&
                                 areStreamsApart()](const std::string &Text) {
    if (IsTwice)
      outs() << "error: " << printable(Text) << '\n';
    printError(Text);
  };
  std::map<StringRef, std::vector<std::string>> ByKind;
  for (const IncompleteFile &Item : Files)
    ByKind[Item.Kind].push_back(displayPath(Item.File.str()));
  for (const IncompleteFile &Item : Files) {
    const std::vector<std::string> &Alike = ByKind[Item.Kind];
    const std::string Name = displayPath(Item.File.str());
    if (Alike.size() < MinSharing) {
      Say(Name + ": " + Item.message());
    } else if (Name == Alike.front()) {
      Say(listed(Alike) + ": " + Item.message());
      printNote("for these " + counted(Alike.size(), "file") + ", " +
                nextStepFor(Item.Kind));
    }
  }
}

static void announceInactive(ArrayRef<UnreadCode> Unread) {
  MapVector<StringRef, UnreadCode> ByCondition;
  UnreadCode All;
  for (const UnreadCode &Item : Unread) {
    if (Item.Why != UnreadCode::Inactive)
      continue;
    UnreadCode &Sum =
        ByCondition
            .try_emplace(Item.Detail,
                         UnreadCode{Item.Why, Item.File, Item.Line})
            .first->second;
    for (UnreadCode *Each : {&Sum, &All}) {
      Each->Launches += Item.Launches;
      Each->Calls += Item.Calls;
    }
  }
  auto Sums = ByCondition.takeVector();
  if (Sums.empty())
    return;
  stable_sort(Sums, [](const auto &A, const auto &B) {
    return A.second.Launches + A.second.Calls >
           B.second.Launches + B.second.Calls;
  });
  printNote("not analysed: " + countedCalls(All.Launches, All.Calls) +
            " under inactive branches; --all-branches tries those that a flag "
            "can turn on");
  for (const auto &[Condition, Sum] : ArrayRef(Sums).take_front(MaxNamed))
    printNote("  " + countedCalls(Sum.Launches, Sum.Calls) + " would need " +
              Condition + ", as at " + displayPath(Sum.File.str()) + ":" +
              Twine(Sum.Line));
  if (Sums.size() > MaxNamed)
    printNote("  the formats for CI also name the other " +
              counted(Sums.size() - MaxNamed, "condition"));
}

void announceUnread(ArrayRef<UnreadCode> Unread) {
  std::map<StringRef, std::vector<std::string>> ByLanguage;
  for (const UnreadCode &Item : Unread)
    if (Item.Why != UnreadCode::Inactive)
      ByLanguage[Item.Detail].push_back(displayPath(Item.File.str()));
  for (const auto &[Language, Files] : ByLanguage)
    printNote("not analysed: " +
              (Language.empty() ? counted(Files.size(), "CUDA source") +
                                      " that the compile database lacks (name "
                                      "a folder to add its sources)"
                                : counted(Files.size(), "source") + " in " +
                                      Language.str()) +
              ": " + listed(Files));
  announceInactive(Unread);
}

void announceMissingDatabase(const BuildInfo &Build) {
  if (Build.HasDatabase || Build.HasFlags)
    return;
  const StringRef Command = commandForDatabase(Build.Folder.str());
  printNote("found no compile_commands.json, so the flags are guessed; " +
            (Command.empty()
                 ? "give them after '--', or build once under 'bear --'"
                 : "to make one, run '" + Command.str() + "'"));
}

} // namespace cudatidy
