#include "tool/config/Settings.h"
#include "clang-tidy/GlobList.h"
#include "matchers/catalogue/FurtherLibraries.h"
#include "tool/support/Paths.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudatidy {

static SmallVector<StringRef> builtinCheckerKeys() {
  SmallVector<StringRef> Keys;
  for (const Library &Lib : builtinLibraries())
    Keys.push_back(Lib.Id);
  Keys.push_back(LaunchKey);
  return Keys;
}

static constexpr const char *NeedsQuotes =
    "a value that starts with '*' needs quotes";

/// The complaint about a Word that is none of Known.
static std::string unknown(StringRef Kind, StringRef Word,
                           ArrayRef<StringRef> Known) {
  auto Distance = [&](StringRef Name) {
    return Name.edit_distance_insensitive(Word);
  };
  const StringRef Nearest = *min_element(Known, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  if (Distance(Nearest) <= Nearest.size() / 3)
    return formatv("unknown {0} '{1}'; did you mean '{2}'?", Kind, Word,
                   Nearest);
  return formatv("unknown {0} '{1}'; expected one of {2}", Kind, Word,
                 join(Known, ", "));
}

Expected<CheckSet> applyCheckGlobs(CheckSet Checks, StringRef Globs) {
  const SmallVector<StringRef> Names(
      map_range(allChecks(), [](const CheckInfo &Info) { return Info.Name; }));
  const clang::tidy::GlobList List(Globs);
  for (const auto &Glob : List.getItems()) {
    if (Glob.Text.empty())
      continue;
    bool IsUsed = false;
    for (const CheckInfo &Info : allChecks()) {
      if (!Glob.Regex.match(Info.Name))
        continue;
      IsUsed = true;
      if (Glob.IsPositive)
        Checks.insert(Info.Id);
      else
        Checks.erase(Info.Id);
    }
    if (!IsUsed)
      return createStringError(unknown("check", Glob.Text, Names));
  }
  return Checks;
}

static bool isQualifiedName(StringRef Name) {
  Name.consume_front("::");
  return all_of(split(Name, "::"), [](StringRef Part) {
    return clang::isValidAsciiIdentifier(Part);
  });
}

namespace {

/// Walks the YAML once, in order, and keeps the first error.
class SettingsParser {
public:
  SettingsParser(StringRef Text, StringRef Path)
      : Stream(MemoryBufferRef(Text, Path), Sources) {
    Result.Path = Path;
    Sources.setDiagHandler(keepFirstError, this);
  }

  Expected<Settings> parse();

private:
  using Node = yaml::Node;
  struct Field {
    StringRef Key;
    std::function<void(Node &)> Read;
  };

  static void keepFirstError(const SMDiagnostic &Problem, void *Self);
  void fail(Node &Where, const Twine &Message) {
    Stream.printError(&Where, Message);
  }

  std::string readText(Node &Value);
  std::string readName(Node &Value);
  size_t readChoice(Node &Value, ArrayRef<StringRef> Choices);
  bool readFlag(Node &Value);
  void readList(Node &Value, function_ref<void(Node &)> ReadItem);
  void readMap(Node &Value,
               function_ref<void(Node &, StringRef, Node &)> ReadEntry);
  void readFields(Node &Value, ArrayRef<Field> Fields);

  void readRoot(Node &Root);
  void readVersion(Node &Value);
  void readChecks(Node &Value);
  void readPatterns(std::vector<PathPattern> &List, Node &Value);
  void readHeader(Node &Value);
  void readCheckers(Node &Value);
  void readStatus(Node &Value);
  void checkCheckerKeys();

  SourceMgr Sources;
  yaml::Stream Stream;
  Settings Result;
  std::string FirstError;
  /// Checked last, since Statuses may come after Checkers.
  std::vector<Node *> CheckerKeyNodes;
};

} // namespace

void SettingsParser::keepFirstError(const SMDiagnostic &Problem, void *Self) {
  auto &Parser = *static_cast<SettingsParser *>(Self);
  // YAML reads a bare glob as an alias.
  const StringRef Message = Problem.getMessage().contains("empty alias")
                                ? StringRef(NeedsQuotes)
                                : Problem.getMessage();
  if (Parser.FirstError.empty())
    Parser.FirstError =
        formatv("{0}:{1}:{2}: {3}", Parser.Result.Path, Problem.getLineNo(),
                Problem.getColumnNo() + 1, Message);
}

std::string SettingsParser::readText(Node &Value) {
  SmallString<64> Storage;
  if (const auto *Scalar = dyn_cast<yaml::ScalarNode>(&Value))
    return Scalar->getValue(Storage).str();
  if (const auto *Block = dyn_cast<yaml::BlockScalarNode>(&Value))
    return Block->getValue().str();
  fail(Value,
       isa<yaml::AliasNode>(Value) ? NeedsQuotes : "expected a single value");
  return "";
}

std::string SettingsParser::readName(Node &Value) {
  std::string Name = readText(Value);
  if (!isQualifiedName(Name))
    fail(Value, "'" + Name + "' is not a C++ name");
  return Name;
}

size_t SettingsParser::readChoice(Node &Value, ArrayRef<StringRef> Choices) {
  const std::string Word = readText(Value);
  for (const auto [Index, Choice] : enumerate(Choices))
    if (Choice.equals_insensitive(Word))
      return Index;
  fail(Value, unknown("value", Word, Choices));
  return 0;
}

bool SettingsParser::readFlag(Node &Value) {
  const std::string Word = readText(Value);
  const std::optional<bool> Flag = yaml::parseBool(Word);
  if (!Flag)
    fail(Value, "expected true or false, not '" + Word + "'");
  return Flag.value_or(false);
}

void SettingsParser::readList(Node &Value,
                              function_ref<void(Node &)> ReadItem) {
  auto *Items = dyn_cast<yaml::SequenceNode>(&Value);
  if (!Items)
    return ReadItem(Value);
  for (Node &Item : *Items)
    ReadItem(Item);
}

void SettingsParser::readMap(
    Node &Value, function_ref<void(Node &, StringRef, Node &)> ReadEntry) {
  if (isa<yaml::NullNode>(Value))
    return;
  auto *Entries = dyn_cast<yaml::MappingNode>(&Value);
  if (!Entries)
    return fail(Value, "expected 'key: value' pairs");
  StringSet<> Seen;
  for (yaml::KeyValueNode &Entry : *Entries) {
    Node *Key = Entry.getKey();
    Node *Item = Key ? Entry.getValue() : nullptr;
    if (!Item)
      continue;
    const std::string Name = readText(*Key);
    if (!Seen.insert(Name).second)
      fail(*Key, "'" + Name + "' is given twice");
    ReadEntry(*Key, Name, *Item);
  }
}

void SettingsParser::readFields(Node &Value, ArrayRef<Field> Fields) {
  const SmallVector<StringRef> Keys(
      map_range(Fields, [](const Field &Known) { return Known.Key; }));
  readMap(Value, [&](Node &Key, StringRef Name, Node &Item) {
    const auto *Known = find(Keys, Name);
    if (Known == Keys.end())
      fail(Key, unknown("key", Name, Keys));
    else if (!isa<yaml::NullNode>(Item))
      Fields[Known - Keys.begin()].Read(Item);
  });
}

void SettingsParser::readVersion(Node &Value) {
  if (const std::string Version = readText(Value); Version != "1")
    fail(Value, "this cuda-tidy reads Version 1, not '" + Version + "'");
}

void SettingsParser::readChecks(Node &Value) {
  readList(Value, [&](Node &Item) {
    CheckSet &Checks = Result.Analysis.Checks;
    if (Error Failure =
            applyCheckGlobs(Checks, readText(Item)).moveInto(Checks))
      fail(Item, toString(std::move(Failure)));
  });
}

void SettingsParser::readPatterns(std::vector<PathPattern> &List, Node &Value) {
  readList(Value, [&](Node &Item) {
    if (Expected<PathPattern> Pattern = PathPattern::create(readText(Item)))
      List.push_back(std::move(*Pattern));
    else
      fail(Item, toString(Pattern.takeError()));
  });
}

void SettingsParser::readHeader(Node &Value) {
  SmallString<256> Path(readText(Value));
  if (Path.empty() || Path.ends_with("/") ||
      Path.find_first_of("\"\\\n") != StringRef::npos)
    return fail(Value, "expected a file name that #include can take");
  Result.Header = resolvePath(Path, path::parent_path(Result.Path));
}

void SettingsParser::readCheckers(Node &Value) {
  readMap(Value, [&](Node &Key, StringRef Name, Node &Checker) {
    CheckerKeyNodes.push_back(&Key);
    if (!isa<yaml::NullNode>(Checker))
      Result.Analysis.Checkers[Name.str()] = readName(Checker);
  });
}

void SettingsParser::readStatus(Node &Value) {
  ProjectStatus Status;
  auto ReadName = [&](Node &Item) {
    Status.Name = readText(Item);
    // A project may describe a library itself that the catalogue has gained
    // since.
    const bool IsOpen = any_of(furtherLibraries(), [&](const Library &Lib) {
      return Lib.Id == Status.Name;
    });
    if ((is_contained(builtinCheckerKeys(), Status.Name) && !IsOpen) ||
        any_of(Result.Analysis.Statuses, [&](const ProjectStatus &Other) {
          return Other.Name == Status.Name;
        }))
      fail(Item, "the name '" + Status.Name + "' is taken");
  };
  readFields(Value,
             {{"Name", ReadName},
              {"Type", [&](Node &Item) { Status.Type = readName(Item); }},
              {"Success", [&](Node &Item) { Status.Success = readName(Item); }},
              {"Member", [&](Node &Item) { Status.Member = readName(Item); }},
              {"FailsBelowSuccess", [&](Node &Item) {
                 Status.FailsBelowSuccess = readFlag(Item);
               }}});
  if (Status.Name.empty() || Status.Type.empty() || Status.Success.empty())
    fail(Value, "a status needs a Name, a Type and a Success");
  Result.Analysis.Statuses.push_back(std::move(Status));
}

void SettingsParser::checkCheckerKeys() {
  SmallVector<StringRef> Known = builtinCheckerKeys();
  for (const ProjectStatus &Status : Result.Analysis.Statuses)
    Known.push_back(Status.Name);
  for (Node *Key : CheckerKeyNodes)
    if (const std::string Name = readText(*Key); !is_contained(Known, Name))
      fail(*Key, unknown("library", Name, Known));
}

void SettingsParser::readRoot(Node &Root) {
  Config &Analysis = Result.Analysis;
  auto Method = [this](void (SettingsParser::*Read)(Node &)) {
    return std::bind_front(Read, this);
  };
  auto Flag = [this](bool &Target) {
    return [this, &Target](Node &Value) { Target = readFlag(Value); };
  };
  auto Patterns = [this](std::vector<PathPattern> &List) {
    return [this, &List](Node &Value) { readPatterns(List, Value); };
  };
  auto ReadAction = [&](Node &Value) {
    if (const size_t Index =
            readChoice(Value, {"auto", "exit", "throw", "return", "warn"}))
      Analysis.OnFailure = static_cast<FailureAction>(Index - 1);
  };
  auto ReadStatuses = [&](Node &Value) {
    readList(Value, Method(&SettingsParser::readStatus));
  };
  readFields(
      Root,
      {{"Version", Method(&SettingsParser::readVersion)},
       {"Checks", Method(&SettingsParser::readChecks)},
       {"Level",
        [&](Node &Value) {
          Result.Level =
              static_cast<Severity>(readChoice(Value, SeverityNames));
        }},
       {"Exclude", Patterns(Result.Exclude)},
       {"Include", Patterns(Result.Include)},
       {"Header", Method(&SettingsParser::readHeader)},
       {"OnFailure", ReadAction},
       {"Checkers", Method(&SettingsParser::readCheckers)},
       {"Statuses", ReadStatuses},
       {"CheckEachLaunch", Flag(Analysis.CheckEachLaunch)},
       {"AllowFallbackReturn", Flag(Analysis.AllowFallbackReturn)},
       {"SynchronizeAfterLaunch", Flag(Analysis.SynchronizeAfterLaunch)}});
  checkCheckerKeys();
}

Expected<Settings> SettingsParser::parse() {
  bool HasContent = false;
  for (yaml::Document &Document : Stream) {
    Node *Root = Document.getRoot();
    if (!Root || isa<yaml::NullNode>(Root))
      continue;
    if (std::exchange(HasContent, true))
      fail(*Root, "expected one YAML document, and this is a second");
    readRoot(*Root);
  }
  if (!FirstError.empty())
    return createStringError(FirstError);
  return std::move(Result);
}

Expected<Settings> parseSettings(StringRef Text, StringRef Path) {
  // The YAML parser takes a byte that is not UTF-8 for the end of a comment.
  const std::string Valid =
      json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
  if (Text.contains('\0'))
    return createStringError(Path + ": not UTF-8 text; save it as UTF-8");
  return SettingsParser(Valid, Path).parse();
}

} // namespace cudatidy
