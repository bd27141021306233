#include "tool/explain/Explain.h"
#include "tool/explain/Advice.h"
#include "tool/explain/CheckPage.h"
#include "tool/explain/Messages.h"
#include "tool/explain/StatusCodes.h"
#include "tool/explain/StatusPage.h"
#include "tool/nvcc/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

/// "; did you mean ...?" if one of Names is close to Word.
static std::string suggestion(StringRef Word, ArrayRef<StringRef> Names) {
  StringRef Best;
  unsigned Fewest = Word.size() / 3 + 1;
  for (const StringRef Name : Names)
    if (const unsigned Edits =
            Word.edit_distance_insensitive(Name, true, Fewest);
        Edits < Fewest)
      std::tie(Best, Fewest) = std::pair(Name, Edits);
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

static bool readNumber(StringRef Word, int64_t &Number) {
  return to_integer(Word, Number, Word.starts_with("0x") ? 0 : 10);
}

static const Library *libraryNamed(StringRef Id) {
  for (const Library &Lib : builtinLibraries())
    if (Id.equals_insensitive(Lib.Id))
      return &Lib;
  return nullptr;
}

static const Library *libraryOfStatus(StringRef Status) {
  for (const Library &Lib : builtinLibraries())
    for (const StringRef Prefix : split(Lib.CodePrefixes, ' '))
      if (Status.starts_with_insensitive(Prefix))
        return &Lib;
  return nullptr;
}

namespace {

class Explainer {
public:
  Explainer(StringRef CudaPath, raw_ostream &Out)
      : CudaPath(CudaPath), Out(Out) {}

  Error listTopics() {
    Out << "Checks:\n";
    for (const CheckInfo &Info : allChecks())
      Out << formatv("  {0,-23}{1}\n", Info.Name, Info.Summary);
    Out << "\nLibraries, to list their statuses or to explain a number:\n  "
        << libraryNames() << '\n';
    return Error::success();
  }

  Error explainWord(StringRef Word) {
    for (const CheckInfo &Info : allChecks())
      if (Word == Info.Name || ("cuda-" + Word).str() == Info.Name) {
        Out << checkPage(Info.Id);
        return Error::success();
      }
    if (const Library *Lib = libraryNamed(Word))
      return listStatuses(*Lib);
    if (const Library *Lib = libraryOfStatus(Word))
      return explainStatus(*Lib, Word);
    if (int64_t Number = 0; readNumber(Word, Number))
      return explainNumber(Number);
    return createStringError("'" + Word + "' is no check, library or status" +
                             suggestion(Word, topics()));
  }

  /// An error as a log shows it. A status's name tells most, and a number
  /// least.
  Error explainText(StringRef Text) {
    SmallVector<StringRef> Words;
    SplitString(Text, Words, " \t\r\n\"'`()[]{}<>,.:;=");
    if (const Library *Lib =
            Words.size() == 2 ? libraryNamed(Words[0]) : nullptr)
      return explainStatus(*Lib, Words[1]);
    for (const StringRef Word : Words)
      if (const Library *Lib = libraryOfStatus(Word);
          Lib && isStatusOf(*Lib, Word))
        return explainStatus(*Lib, Word);
    if (const SmallVector<StringRef, 1> Names = statusesSaying(Text);
        !Names.empty()) {
      Error Failure =
          explainStatus(*libraryOfStatus(Names.front()), Names.front());
      if (!Failure && Names.size() > 1)
        Out << "\nThe same text stands for " << join(drop_begin(Names), " and ")
            << ".\n";
      return Failure;
    }
    for (const auto [Before, Word] : zip(Words, drop_begin(Words)))
      if (int64_t Number = 0;
          is_contained({"error", "code", "status"}, Before.lower()) &&
          readNumber(Word, Number))
        return explainNumber(Number);
    if (int64_t Number = 0; Words.size() == 2 && readNumber(Words[1], Number))
      return createStringError("unknown library '" + Words[0] +
                               "'; name one of " + libraryNames());
    return createStringError("found no status, and no text of one, in '" +
                             Text + "'");
  }

private:
  bool isStatusOf(const Library &Lib, StringRef Word) const {
    const std::optional<StatusCodes> Declared =
        Known.on(Word) ? std::nullopt
                       : expectedToOptional(readStatusCodes(Lib, CudaPath));
    return Known.on(Word) ||
           (Declared && any_of(Declared->Codes, [&](const StatusCode &Code) {
              return Code.Name == Word;
            }));
  }

  Error explainNumber(int64_t Number) {
    if (Error Failure = findToolkit(CudaPath).takeError())
      return Failure;
    SmallVector<StringRef> Unread;
    StringRef First;
    for (const Library &Lib : builtinLibraries()) {
      const std::optional<StatusCodes> Declared =
          expectedToOptional(readStatusCodes(Lib, CudaPath));
      if (!Declared)
        Unread.push_back(Lib.Id);
      for (const StatusCode &Code :
           Declared ? ArrayRef(Declared->Codes) : ArrayRef<StatusCode>()) {
        if (Code.Value != Number)
          continue;
        First = First.empty() ? Lib.Id : First;
        Out << formatv("{0,-10}{1}\n", Lib.Id, Code.Name);
        if (const StatusAdvice *Entry = Known.on(Code.Name))
          printParagraph("            ", Entry->Meaning, Out);
      }
    }
    const std::string Missing =
        Unread.empty() ? "" : "not installed: " + join(Unread, ", ");
    if (First.empty())
      return createStringError("no library has a status " + Twine(Number) +
                               (Missing.empty() ? "" : "; ") + Missing);
    Out << formatv("\nFor more, name the library: cuda-tidy explain {0} {1}\n",
                   First, Number);
    if (!Missing.empty())
      printParagraph("", "(" + Missing + ")", Out);
    return Error::success();
  }

  std::string libraryNames() const {
    return join(
        map_range(builtinLibraries(), [](const auto &Lib) { return Lib.Id; }),
        ", ");
  }

  std::vector<StringRef> topics() const {
    std::vector<StringRef> Names;
    for (const CheckInfo &Info : allChecks())
      Names.push_back(Info.Name);
    for (const StatusAdvice &Entry : Known.Statuses)
      append_range(Names, Entry.Names);
    return Names;
  }

  Error listStatuses(const Library &Lib) {
    Expected<StatusCodes> Declared = readStatusCodes(Lib, CudaPath);
    if (!Declared)
      return Declared.takeError();
    for (const StatusCode &Code : Declared->Codes)
      Out << formatv("{0,5}  {1}\n", Code.Value, Code.Name);
    return Error::success();
  }

  /// Status is a name or a number.
  Error explainStatus(const Library &Lib, StringRef Status) {
    Expected<StatusCodes> Declared = readStatusCodes(Lib, CudaPath);
    if (!Declared)
      return explainWithoutValue(Status, Declared.takeError());
    int64_t Number = 0;
    const bool IsNumber = readNumber(Status, Number);
    std::vector<StringRef> Names;
    for (const StatusCode &Code : Declared->Codes) {
      if (IsNumber ? Code.Value == Number
                   : Status.equals_insensitive(Code.Name)) {
        printStatus(Code, *Declared);
        return Error::success();
      }
      Names.push_back(Code.Name);
    }
    return createStringError(Declared->Header + " declares no status '" +
                             Status + "'" + suggestion(Status, Names));
  }

  void printStatus(const StatusCode &Code, const StatusCodes &Declared) {
    Out << formatv("{0} = {1} ({2}, {3})\n", Code.Name, Code.Value,
                   Declared.Library, Declared.Header);
    if (const StatusAdvice *Entry = Known.on(Code.Name))
      printAdvice(*Entry, Out);
    else
      Out << "\ncuda-tidy has no advice on this status. See the header, or the "
             "library's manual.\n";
  }

  /// A log is often read on a machine that has no toolkit.
  Error explainWithoutValue(StringRef Status, Error Cause) {
    const StatusAdvice *Entry = Known.on(Status);
    if (!Entry)
      return Cause;
    Out << Status << " (value unknown: " << toString(std::move(Cause)) << ")\n";
    printAdvice(*Entry, Out);
    return Error::success();
  }

  const Advice Known = Advice::load();
  StringRef CudaPath;
  raw_ostream &Out;
};

} // namespace

Error explain(ArrayRef<std::string> Words, StringRef CudaPath,
              raw_ostream &Out) {
  Explainer Topics(CudaPath, Out);
  const std::string Text = join(Words, " ");
  if (Words.empty())
    return Topics.listTopics();
  return StringRef(Text).find_first_of(" \t\n:(") == StringRef::npos
             ? Topics.explainWord(Text)
             : Topics.explainText(Text);
}

} // namespace cudatidy
