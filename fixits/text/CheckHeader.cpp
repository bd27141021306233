#include "fixits/text/CheckHeader.h"
#include "matchers/ast/Ownership.h"
#include "matchers/catalogue/Library.h"
#include "llvm/ADT/StringExtras.h"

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

  /// Of a struct, a check keeps only the code.
  bool suits(const Library &Lib) const {
    return Action != "RETURN" || Lib.FailsIf.Member.empty();
  }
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

/// The template is the bare header, and then parts that each start with "@ "
/// and the name of a macro that they define. No name gives the bare header.
static StringRef fromTemplate(StringRef Name = "") {
  static constexpr char Bytes[] = {
#include "fixits/text/cuda_check.inc"
  };
  StringRef Text(Bytes, sizeof Bytes);
  if (!Name.empty())
    Text = Text.split(("\n@ " + Name + "\n").str()).second;
  return Text.take_front(std::min(Text.find("\n@ "), Text.size() - 1) + 1);
}

/// Whether the template has the library's check.
static bool isInTemplate(const Library &Lib) {
  return Lib.InHeader.Describer.empty() && Lib.InHeader.Codes.empty();
}

static std::string failureTestOf(const Library &Lib) {
  const std::string Code = "cudatidy_status";
  std::string Test =
      Code + (Lib.FailsIf.IsBelowSuccess ? " < " : " != ") + Lib.Success.str();
  if (Lib.InHeader.AcceptsNotReady)
    Test += " && " + Code + " != " + Lib.NotReady.str();
  return Test;
}

static std::string defineLibrary(const Library &Lib) {
  const HeaderEntry &Entry = Lib.InHeader;
  if (isInTemplate(Lib))
    return fromTemplate("CUDATIDY_" + Entry.MacroPrefix.str()).str();
  const std::string Name =
      Entry.Describer.empty()
          ? "cudatidy_" + Lib.Id.str() + "_name(CUDATIDY_CODE)"
          : Entry.Describer.str() + "(cudatidy_status)";
  const std::string Head =
      formatv("#define CUDATIDY_{0}(form, text, ...)", Entry.MacroPrefix);
  const std::string Evaluation =
      Lib.FailsIf.Member.empty()
          ? formatv("    CUDATIDY_EVALUATE({0}, __VA_ARGS__);", Lib.StatusType)
                .str()
          : formatv("    const int cudatidy_status = (__VA_ARGS__).{0};",
                    Lib.FailsIf.Member)
                .str();
  if (Entry.KernelFailures.empty())
    return continued({Head, "  do {", Evaluation,
                      formatv("    form({0}, 0, (void)0, \"{1}\", text,",
                              failureTestOf(Lib), Lib.Name),
                      formatv(R"(         {0}, "", "");)", Name),
                      "  } while (0)"});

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

/// The definitions of Stem in its forms, aligned. Each makes the call's text
/// itself: one level down, cublasCreate would already read cublasCreate_v2.
static std::string defineForms(const Library &Lib, bool IsLaunch) {
  const std::string Stem = "CUDATIDY_" + Lib.InHeader.MacroPrefix.str();
  const auto HeadOf = [&](StringRef Suffix) {
    return "#define " + Stem + (IsLaunch ? "_CHECK_LAUNCH" : "_CHECK") +
           Suffix.str() + (IsLaunch ? "()" : "(...)");
  };
  std::string Text;
  for (const Form &Each : Forms) {
    if ((IsLaunch && !Each.HasLaunchTwin) || !Each.suits(Lib))
      continue;
    std::string Head = HeadOf(Each.Suffix);
    Head.resize(HeadOf("_RETURN").size() + 1, ' ');
    Text += Head + (IsLaunch ? "CUDATIDY_LAUNCH" : Stem) + "(CUDATIDY_" +
            Each.Action.str() +
            (IsLaunch ? ")\n" : ", #__VA_ARGS__, __VA_ARGS__)\n");
  }
  return Text;
}

static std::string defineChecks(const Library &Lib) {
  return defineForms(Lib, /*IsLaunch=*/false) +
         (Lib.Id == runtime().Id ? defineForms(Lib, /*IsLaunch=*/true) : "");
}

static std::vector<std::string> shortNamesOf(const Library &Lib) {
  const std::string Stem = Lib.InHeader.MacroPrefix.str() + "_CHECK";
  std::vector<std::string> Names;
  for (const Form &Each : Forms)
    if (Each.suits(Lib))
      Names.push_back(Stem + Each.Suffix.str());
  for (const Form &Each : Forms)
    if (Lib.Id == runtime().Id && Each.HasLaunchTwin)
      Names.push_back(Stem + "_LAUNCH" + Each.Suffix.str());
  return Names;
}

static std::vector<std::string> deviceNames() {
  return {"CUDA_CHECK_DEVICE", "CUDA_CHECK_LAUNCH_DEVICE"};
}

static std::string definePorted(const Library &Lib) {
  const std::string Prefix = Lib.InHeader.MacroPrefix.str();
  if (Lib.Id == runtime().Id)
    return fromTemplate("CUDATIDY_PORTED_CUDA").str();
  return "#ifdef CUDATIDY_PORTED_NAME\n" +
         continued(
             {formatv("#define CUDATIDY_PORTED_{0}(form, text, ...)", Prefix),
              formatv("  CUDATIDY_PORTED(form, 0, (void)0, \"{0}\", text, "
                      "\"status\", __VA_ARGS__)",
                      Lib.Name)}) +
         formatv("#undef CUDATIDY_{0}\n#define CUDATIDY_{0} "
                 "CUDATIDY_PORTED_{0}\n#endif\n",
                 Prefix)
             .str();
}

namespace {

/// The text that a copy lacks.
struct Growth {
  /// Unless the copy or an earlier part defines Macro.
  void add(const std::string &Macro, StringRef Text,
           llvm::ArrayRef<std::string> Names = {}) {
    const std::string Head = "#define " + Macro + "(";
    if (Copy.contains(Head) || StringRef(Definitions).contains(Head))
      return;
    // Another copy, with other parts, may have been included before.
    Definitions += "#ifndef " + Macro + "\n" + Text.str() + "#endif\n\n";
    for (const std::string &Name : Names)
      ShortNames +=
          formatv("#ifndef {0}\n#define {0} CUDATIDY_{0}\n#endif\n", Name);
  }
  void addFromTemplate(const std::string &Macro,
                       llvm::ArrayRef<std::string> Names = {}) {
    add(Macro, fromTemplate(Macro), Names);
  }
  void addLibrary(const Library &Lib, bool IsPorted);

  StringRef Copy;
  std::string Definitions;
  std::string ShortNames;
};

} // namespace

void Growth::addLibrary(const Library &Lib, bool IsPorted) {
  const HeaderEntry &Entry = Lib.InHeader;
  if (!Entry.KernelFailures.empty())
    addFromTemplate("CUDATIDY_LIBRARY");
  if (!Entry.Codes.empty())
    addFromTemplate("CUDATIDY_NAMES");
  add("CUDATIDY_" + Entry.MacroPrefix.str(),
      "// " + Lib.Name.str() + "\n" + defineCodeNames(Lib) +
          defineLibrary(Lib) + defineChecks(Lib),
      shortNamesOf(Lib));
  if (!IsPorted || Entry.IsSameForHip)
    return;
  addFromTemplate("CUDATIDY_PORTED");
  add("CUDATIDY_PORTED_" + Entry.MacroPrefix.str(), definePorted(Lib));
}

HeaderNeeds HeaderNeeds::all() {
  HeaderNeeds All = {.OnDevice = true};
  for (const Library &Lib : builtinLibraries())
    All.Libraries.emplace(Lib.InHeader.MacroPrefix);
  return All;
}

void HeaderNeeds::merge(const HeaderNeeds &Other) {
  Libraries.insert(Other.Libraries.begin(), Other.Libraries.end());
  Ported.insert(Other.Ported.begin(), Other.Ported.end());
  OnDevice |= Other.OnDevice;
}

std::optional<std::vector<Edit>> growCheckHeader(Symbol Path, StringRef Text,
                                                 const HeaderNeeds &Needs) {
  Growth Lacking = {Text};
  for (const Library &Lib : builtinLibraries())
    if (const Symbol Prefix(Lib.InHeader.MacroPrefix);
        Needs.Libraries.contains(Prefix))
      Lacking.addLibrary(Lib, Needs.Ported.contains(Prefix));
  if (Needs.OnDevice)
    Lacking.addFromTemplate("CUDATIDY_CUDA_CHECK_DEVICE", deviceNames());

  const size_t Names = Text.find("#endif // CUDATIDY_NO_SHORT_NAMES");
  // Definitions go after all the others, and before the short names' comment.
  const size_t Start = Text.rfind("#ifndef CUDATIDY_NO_SHORT_NAMES");
  const size_t Comment = Text.take_front(Start).rfind("#endif");
  std::vector<Edit> Edits;
  if (Lacking.Definitions.empty())
    return Edits;
  if (Comment > Start || Start > Names || Names == StringRef::npos)
    return std::nullopt;
  const auto Insert = [&](size_t Offset, StringRef New) {
    Edits.push_back({Path, static_cast<unsigned>(Offset), 0,
                     llvm::join(llvm::split(New, '\n'),
                                Text.contains("\r\n") ? "\r\n" : "\n")});
  };
  Insert(Text.find('\n', Comment) + 1,
         "\n" + StringRef(Lacking.Definitions).drop_back().str());
  if (!Lacking.ShortNames.empty())
    Insert(Names, Lacking.ShortNames);
  return Edits;
}

std::string checkHeaderText(const HeaderNeeds &Needs) {
  std::string Text = fromTemplate().str();
  const std::vector<Edit> Parts =
      growCheckHeader({}, Text, Needs).value_or(std::vector<Edit>());
  for (const Edit &Part : llvm::reverse(Parts))
    Text.insert(Part.Offset, Part.Text);
  return Text;
}

bool isCheckHeader(StringRef Text) { return Text.contains(CheckHeaderMark); }

const std::vector<std::string> &shortNames() {
  static const std::vector<std::string> Names = [] {
    std::vector<std::string> All = deviceNames();
    for (const Library &Lib : builtinLibraries())
      llvm::append_range(All, shortNamesOf(Lib));
    return All;
  }();
  return Names;
}

StringRef guardsHeaderText() {
  static constexpr char Bytes[] = {
#include "fixits/cuda_guards.inc"
  };
  return {Bytes, sizeof Bytes};
}

} // namespace cudatidy
