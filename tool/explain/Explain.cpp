#include "tool/explain/Explain.h"
#include "tool/explain/Advice.h"
#include "tool/explain/CheckPage.h"
#include "tool/explain/StatusCodes.h"
#include "tool/explain/StatusPage.h"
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
    if (!Word.empty() && all_of(Word, isDigit))
      return createStringError(
          "libraries number their statuses differently; name one of " +
          libraryNames() + ", as in 'cuda-tidy explain runtime " + Word + "'");
    return createStringError("'" + Word + "' is no check, library or status" +
                             suggestion(Word, topics()));
  }

  Error explainInLibrary(StringRef Id, StringRef Status) {
    if (const Library *Lib = libraryNamed(Id))
      return explainStatus(*Lib, Status);
    return createStringError("unknown library '" + Id + "'; name one of " +
                             libraryNames());
  }

private:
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
    const bool IsNumber =
        to_integer(Status, Number, Status.starts_with("0x") ? 0 : 10);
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
  switch (Words.size()) {
  case 0:
    return Topics.listTopics();
  case 1:
    return Topics.explainWord(Words[0]);
  case 2:
    return Topics.explainInLibrary(Words[0], Words[1]);
  default:
    return createStringError(
        "explain takes a check, a status, or a library and a number");
  }
}

} // namespace cudatidy
