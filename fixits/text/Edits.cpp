#include "fixits/text/Edits.h"
#include "matchers/catalogue/Library.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

namespace cudatidy {

static std::string callOf(llvm::StringRef Function) {
  return Function.str() + "()";
}

std::string clearStatement() {
  return "(void)" + callOf(runtime().GetLastError) + ";";
}

std::vector<Edit> normalise(std::vector<Edit> Edits) {
  llvm::stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.File, A.Offset) < std::tie(B.File, B.Offset);
  });
  std::vector<Edit> Joined;
  for (Edit &Next : Edits) {
    if (Joined.empty() || Joined.back().File != Next.File ||
        Joined.back().Offset + Joined.back().Length != Next.Offset) {
      Joined.push_back(std::move(Next));
      continue;
    }
    Joined.back().Length += Next.Length;
    Joined.back().Text += Next.Text;
  }
  return Joined;
}

namespace {

class CheckWriter {
public:
  CheckWriter(const PlannedCheck &Check, const Choice &Chosen,
              const HeaderAccess &Header)
      : Check(Check), Where(Check.Where), Chosen(Chosen), Header(Header) {}

  std::vector<Edit> write();
  bool usesHeader() const {
    return !Chosen.Own || (Check.Synchronises && !Chosen.OwnForStatus);
  }
  std::string name() const {
    return nameOf(Chosen.Own, Check.How == PlannedCheck::AfterLaunch);
  }

private:
  std::string nameOf(const Offer *Own, bool IsLaunch) const;
  std::string message(const Offer *Own, llvm::StringRef Separator) const;
  std::string statement(const Offer *Own, llvm::StringRef Argument) const;
  std::string launchCheck() const;
  std::string continued(std::string Line) const;
  void wrap();
  void follow();
  void add(unsigned Offset, std::string Text, unsigned Length = 0) {
    Edits.push_back({Where.File, Offset, Length, std::move(Text)});
  }

  const PlannedCheck &Check;
  const Layout &Where;
  const Choice &Chosen;
  const HeaderAccess &Header;
  std::vector<Edit> Edits;
};

} // namespace

std::string CheckWriter::nameOf(const Offer *Own, bool IsLaunch) const {
  if (Own)
    return Own->Name.str().str();
  const std::string Short =
      (Check.MacroPrefix.str() + (IsLaunch ? "_CHECK_LAUNCH" : "_CHECK") +
       Chosen.Form)
          .str();
  return (Header.OptsOut && !Header.IsIncluded) ||
                 llvm::is_contained(Header.Taken, Symbol(Short))
             ? "CUDATIDY_" + Short
             : Short;
}

/// The wrapper may use it as a format, so it holds only a name's characters.
std::string CheckWriter::message(const Offer *Own,
                                 llvm::StringRef Separator) const {
  if (!Own || !Own->TakesMessage)
    return "";
  std::string Subject = Check.Subject.str().str();
  llvm::erase_if(Subject, [](char C) {
    return C == '%' || C == '"' || C == '\\' || C == '{' || C == '}';
  });
  return (Separator + "\"" + Subject +
          (Check.How == PlannedCheck::AfterLaunch ? " launch" : "") +
          " failed\"")
      .str();
}

std::string CheckWriter::statement(const Offer *Own,
                                   llvm::StringRef Argument) const {
  return nameOf(Own, false) + "(" + Argument.str() + message(Own, ", ") + ");";
}

std::string CheckWriter::launchCheck() const {
  if (Chosen.Own && !Chosen.Own->IsForLaunch)
    return statement(Chosen.Own, Check.Argument);
  if (Chosen.Own && Chosen.Own->IsObjectLike)
    return name() + ";";
  return name() + "(" + message(Chosen.Own, "") + ");";
}

/// In a macro's definition, a new line needs a backslash of its own.
std::string CheckWriter::continued(std::string Line) const {
  if (Where.Backslash == 0)
    return Line;
  const size_t Indentation = Where.Gap.size() - Where.Gap.rfind('\n') - 1;
  Line.resize(
      std::max<size_t>(Line.size() + 1,
                       Where.Backslash -
                           std::min<size_t>(Where.Backslash, Indentation + 1)),
      ' ');
  return Line + "\\";
}

void CheckWriter::wrap() {
  const bool Shields = Check.HasComma && Chosen.Own && Chosen.Own->IsMacro;
  const std::string Opening = name() + (Shields ? "((" : "(");
  add(Where.Begin, Opening, Check.KeepBegin - Where.Begin);
  const int Shift = static_cast<int>(Opening.size()) -
                    static_cast<int>(Check.KeepBegin - Where.Begin);
  for (const unsigned Line : Check.Aligned)
    add(Line + std::min(Shift, 0), std::string(std::max(Shift, 0), ' '),
        std::max(-Shift, 0));
  add(Check.KeepEnd, (Shields ? ")" : "") + message(Chosen.Own, ", ") + ")",
      Check.End - Check.KeepEnd);
}

void CheckWriter::follow() {
  const bool IsGuarded = !Check.Guard.empty();
  const bool HasLines = llvm::StringRef(Where.Gap).contains('\n');
  const std::string Indent =
      IsGuarded && HasLines && Where.Backslash == 0 ? Check.Indent : "";
  const std::string Gap = Where.Gap + Indent;
  const std::string Space =
      Check.BracesStandAlone && !Indent.empty() ? Where.Gap : " ";
  if (IsGuarded)
    add(Where.Begin, continued("if (" + Check.Guard + ")" + Space + "{") + Gap);
  if (!Indent.empty())
    for (const unsigned Line : Check.Aligned)
      add(Line, Indent);
  if (Chosen.ClearsFirst)
    add(Where.Begin, continued(clearStatement()) + Gap);
  add(Where.After,
      Gap + continued(Check.How == PlannedCheck::AfterLaunch
                          ? launchCheck()
                          : statement(Chosen.Own, Check.Argument)));
  if (Check.Synchronises)
    add(Where.After, Gap + continued(statement(Chosen.OwnForStatus,
                                               callOf(runtime().Synchronise))));
  if (!Check.Otherwise.empty())
    add(Where.After, Where.Gap + "}" + Space + "else" + Space + "{" + Gap +
                         llvm::join(Check.Otherwise, Gap));
  if (IsGuarded)
    add(Where.After, Where.Gap + continued("}"));
}

std::vector<Edit> CheckWriter::write() {
  const bool Braces =
      !Where.Braces.empty() && (Check.How != PlannedCheck::Around ||
                                (Chosen.Own && Chosen.Own->IsLoose));
  if (Braces)
    Edits.push_back(Where.Braces.front());
  if (Check.How == PlannedCheck::Around)
    wrap();
  else if (Check.How == PlannedCheck::InDefault)
    add(Where.After, Check.Lead + statement(nullptr, Check.Argument));
  else
    follow();
  if (Braces)
    Edits.push_back(Where.Braces.back());
  return std::move(Edits);
}

static Edit includeOf(Symbol File, const HeaderAccess &Header,
                      const std::string &Path) {
  std::string Text = Header.BlankBefore ? Header.Newline : "";
  if (Header.IsReadByNvrtc)
    Text += "#ifndef __CUDACC_RTC__" + Header.Newline;
  if (Header.OptsOut)
    Text += "#define CUDATIDY_NO_SHORT_NAMES" + Header.Newline;
  Text += "#include \"" +
          std::filesystem::path(Path)
              .lexically_relative(Header.Folder.str().str())
              .generic_string() +
          "\"" + Header.Newline;
  if (Header.IsReadByNvrtc)
    Text += "#endif" + Header.Newline;
  return {File, Header.Offset, 0,
          Header.BlankAfter ? Text + Header.Newline : Text};
}

std::optional<Fix> writeCheck(const PlannedCheck &Check, const Choice &Chosen,
                              const HeaderAccess &Header,
                              const DiagnoseOptions &Options) {
  CheckWriter Writer(Check, Chosen, Header);
  Fix Written = {.Title = (Check.How == PlannedCheck::InDefault
                               ? "Add a default that stops with "
                               : "Check with ") +
                          Writer.name(),
                 .Policy = Chosen.Policy,
                 .Edits = normalise(Writer.write())};
  llvm::append_range(Written.Edits, Chosen.Elsewhere);
  if (!Writer.usesHeader() || Header.IsIncluded)
    return Written;
  HeaderPlace Place = Options.LocateHeader(Check.Where.File);
  if (!Header.Copy.empty() &&
      Header.Copy.str().starts_with(Place.MustBeBelow + "/"))
    Place = {Header.Copy.str().str(), true};
  if (!Place.Exists) {
    if (!Options.CanCreateHeader)
      return std::nullopt;
    Written.NewHeader = Symbol(Place.Path);
  }
  Written.Edits.insert(Written.Edits.begin(),
                       includeOf(Check.Where.File, Header, Place.Path));
  return Written;
}

} // namespace cudatidy
