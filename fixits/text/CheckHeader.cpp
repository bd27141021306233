#include "fixits/text/CheckHeader.h"
#include "matchers/ast/Ownership.h"
#include "matchers/catalogue/Library.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

using llvm::formatv;
using llvm::StringRef;

static constexpr size_t LineWidth = 80;

namespace {
/// One of the macros that each library gets.
struct Form {
  StringRef Suffix;
  StringRef Action;
  bool HasLaunchTwin = true;
};
} // namespace

static constexpr Form Forms[] = {{"", "EXIT"},
                                 {"_THROW", "THROW"},
                                 {"_RETURN", "RETURN"},
                                 {"_WARN", "WARN"},
                                 {"_FAIL", "FAIL", false}};

/// As many of the words on each line as fit.
static std::string wrapWords(llvm::ArrayRef<std::string> Words,
                             StringRef Margin) {
  std::string Text;
  std::string Line;
  for (const std::string &Word : Words) {
    if (!Line.empty() && Line.size() + 1 + Word.size() > LineWidth)
      Text += std::exchange(Line, "") + "\n";
    Line += (Line.empty() ? Margin.str() : " ") + Word;
  }
  return Text + Line + "\n";
}

/// The lines of a definition, with their backslashes in the last column.
static std::string continued(llvm::ArrayRef<std::string> Lines) {
  std::string Text;
  for (std::string Line : Lines.drop_back()) {
    Line.resize(std::max(Line.size() + 1, LineWidth - 1), ' ');
    Text += Line + "\\\n";
  }
  return Text + Lines.back() + "\n";
}

/// Whether the template has the library's check.
static bool isInTemplate(const Library &Lib) {
  return Lib.InHeader.Describer.empty() && Lib.InHeader.Codes.empty();
}

static std::string listPrefixes() {
  std::string Sentence = "P is";
  for (const Library &Lib : builtinLibraries()) {
    Sentence += &Lib == &builtinLibraries().front()  ? " "
                : &Lib == &builtinLibraries().back() ? " or "
                                                     : ", ";
    Sentence += Lib.InHeader.MacroPrefix;
    if (isInTemplate(Lib))
      Sentence += " (the " + Lib.Id.str() + ")";
  }
  Sentence += ". When the call fails:";
  return wrapWords(llvm::to_vector_of<std::string>(llvm::split(Sentence, ' ')),
                   "// ");
}

static std::string failureTestOf(const Library &Lib) {
  std::string Code = "cudatidy_status";
  if (!Lib.FailsIf.Member.empty())
    Code += "." + Lib.FailsIf.Member.str();
  std::string Test =
      Code + (Lib.FailsIf.IsBelowSuccess ? " < " : " != ") + Lib.Success.str();
  if (Lib.InHeader.AcceptsNotReady)
    Test += " && " + Code + " != " + Lib.NotReady.str();
  return Test;
}

static std::string defineLibrary(const Library &Lib) {
  const HeaderEntry &Entry = Lib.InHeader;
  if (isInTemplate(Lib))
    return "";
  const std::string Name =
      Entry.Describer.empty()
          ? "cudatidy_" + Lib.Id.str() + "_name(CUDATIDY_CODE)"
          : Entry.Describer.str() + "(cudatidy_status)";
  const std::string Head =
      formatv("#define CUDATIDY_{0}(form, text, ...)", Entry.MacroPrefix);
  if (Entry.KernelFailures.empty())
    return continued(
        {Head, "  do {",
         formatv("    CUDATIDY_EVALUATE({0}, __VA_ARGS__);", Lib.StatusType),
         formatv("    form({0}, 0, (void)0, \"{1}\", text,", failureTestOf(Lib),
                 Lib.Name),
         formatv(R"(         {0}, "", "");)", Name), "  } while (0)"});

  const std::string Margin(6, ' ');
  std::vector<std::string> Lines = {
      Head,
      formatv("  CUDATIDY_LIBRARY(form, text, \"{0}\", {1},", Lib.Name,
              Lib.StatusType),
      Margin + failureTestOf(Lib) + ",", Margin + Name + ","};
  std::vector<std::string> Tests;
  for (const StringRef Code : llvm::split(Entry.KernelFailures, ' '))
    Tests.push_back("cudatidy_status == " + Code.str());
  if (!Entry.KernelFailureTest.empty())
    Tests.emplace_back(Entry.KernelFailureTest);
  for (const std::string &Test : Tests)
    Lines.push_back(Margin + Test +
                    (&Test == &Tests.back() ? ", __VA_ARGS__)" : " ||"));
  return (Entry.Comment.empty() ? "" : "// " + Entry.Comment.str() + "\n") +
         continued(Lines);
}

static std::string defineCodeNames(const Library &Lib) {
  llvm::SmallVector<std::string> Entries;
  for (const auto &[Code, Name] : Lib.InHeader.Codes)
    Entries.push_back(formatv("{{{0}, \"{1}\"},", Code, Name));
  if (Entries.empty())
    return "";
  Entries.back().back() = ')';
  return "CUDATIDY_NAMES(cudatidy_" + Lib.Id.str() + "_name,\n" +
         wrapWords(Entries, "  ");
}

/// The definitions of Stem in its forms, aligned, and a blank line.
static std::string defineForms(const Library &Lib, bool IsLaunch) {
  const std::string Stem = "CUDATIDY_" + Lib.InHeader.MacroPrefix.str();
  const auto HeadOf = [&](StringRef Suffix) {
    return "#define " + Stem + (IsLaunch ? "_CHECK_LAUNCH" : "_CHECK") +
           Suffix.str() + (IsLaunch ? "()" : "(...)");
  };
  std::string Text;
  for (const Form &Each : Forms) {
    if (IsLaunch && !Each.HasLaunchTwin)
      continue;
    std::string Head = HeadOf(Each.Suffix);
    Head.resize(HeadOf("_RETURN").size() + 1, ' ');
    Text += Head + (IsLaunch ? "CUDATIDY_LAUNCH" : Stem) + "(CUDATIDY_" +
            Each.Action.str() +
            (IsLaunch ? ")\n" : ", #__VA_ARGS__, __VA_ARGS__)\n");
  }
  return Text + "\n";
}

static std::string defineChecks(const Library &Lib) {
  return defineForms(Lib, /*IsLaunch=*/false) +
         (Lib.Id == runtime().Id ? defineForms(Lib, /*IsLaunch=*/true) : "");
}

static std::vector<std::string> shortNamesOf(const Library &Lib) {
  const std::string Stem = Lib.InHeader.MacroPrefix.str() + "_CHECK";
  std::vector<std::string> Names;
  for (const Form &Each : Forms)
    Names.push_back(Stem + Each.Suffix.str());
  for (const Form &Each : Forms)
    if (Lib.Id == runtime().Id && Each.HasLaunchTwin)
      Names.push_back(Stem + "_LAUNCH" + Each.Suffix.str());
  if (Lib.InHeader.HasDeviceForm)
    Names.insert(Names.end(), {Stem + "_DEVICE", Stem + "_LAUNCH_DEVICE"});
  return Names;
}

static std::string defineShortNames(const Library &Lib) {
  std::string Text;
  for (const std::string &Name : shortNamesOf(Lib))
    Text += formatv("#ifndef {0}\n#define {0} CUDATIDY_{0}\n#endif\n", Name);
  return Text;
}

/// What stands for one line of the template.
static std::string expand(StringRef Line) {
  if (Line == "@PREFIXES@")
    return listPrefixes();
  const auto PartOf = llvm::StringSwitch<std::string (*)(const Library &)>(Line)
                          .Case("@LIBRARIES@", defineLibrary)
                          .Case("@CODE_NAMES@", defineCodeNames)
                          .Case("@CHECKS@", defineChecks)
                          .Case("@SHORT_NAMES@", defineShortNames)
                          .Default(nullptr);
  return PartOf ? llvm::join(llvm::map_range(builtinLibraries(), PartOf), "")
                : Line.str() + "\n";
}

StringRef checkHeaderText() {
  static constexpr char Template[] = {
#include "fixits/text/cuda_check.inc"
  };
  static const std::string Text = [] {
    std::string Whole;
    for (const StringRef Line :
         llvm::split(StringRef(Template, sizeof Template).rtrim(), '\n'))
      Whole += expand(Line);
    return Whole;
  }();
  return Text;
}

bool isCheckHeader(StringRef Text) { return Text.contains(CheckHeaderMark); }

const std::vector<std::string> &shortNames() {
  static const std::vector<std::string> Names = [] {
    std::vector<std::string> All;
    for (const Library &Lib : builtinLibraries())
      llvm::append_range(All, shortNamesOf(Lib));
    return All;
  }();
  return Names;
}

} // namespace cudatidy
