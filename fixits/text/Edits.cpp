#include "fixits/text/Edits.h"
#include "matchers/catalogue/Library.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

namespace cudatidy {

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
  bool OnlyGuards = false;
  std::string name() const {
    return nameOf(Chosen.Own,
                  Check.How == PlannedCheck::AfterLaunch && !passesLastError());
  }

private:
  /// Whether the check after a launch is given the last error, and does not
  /// fetch it.
  bool passesLastError() const {
    return Chosen.Own
               ? !Chosen.Own->IsForLaunch
               : Check.GuardsOnlyCheck ||
                     (!Check.Argument.empty() &&
                      Check.Argument != runtime().GetLastError.str() + "()");
  }
  std::string opening(const Offer *Own) const;
  std::string closing(const Offer *Own, llvm::StringRef Gap) const;
  std::string nameOf(const Offer *Own, bool IsLaunch) const;
  std::string message(const Offer *Own, llvm::StringRef Separator) const;
  std::string statement(const Offer *Own, llvm::StringRef Argument,
                        llvm::StringRef Gap) const;
  std::string launchCheck(llvm::StringRef Gap) const;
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
    return Own->Spelling.str().str();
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
  std::string Subject =
      Check.Subject.str().substr(Check.Subject.str().rfind(':') + 1).str();
  llvm::erase_if(Subject, [](char C) {
    return C == '%' || C == '"' || C == '\\' || C == '{' || C == '}';
  });
  return (Separator + "\"" + Subject +
          (Check.How == PlannedCheck::AfterLaunch ? " launch" : "") +
          " failed\"")
      .str();
}

/// What stands before the argument.
std::string CheckWriter::opening(const Offer *Own) const {
  const char *Test = !Own || !Own->Success ? ""
                     : *Own->Success       ? "if (!"
                                           : "if (";
  return Test + nameOf(Own, false) + "(";
}

/// What stands between the argument and the semicolon.
std::string CheckWriter::closing(const Offer *Own, llvm::StringRef Gap) const {
  const std::string End = message(Own, ", ") + ")";
  return Own && Own->Success
             ? End + ")" + Gap.str() +
                   (Gap.contains('\n') ? Check.Indent : "") + "return false"
             : End;
}

std::string CheckWriter::statement(const Offer *Own, llvm::StringRef Argument,
                                   llvm::StringRef Gap) const {
  return opening(Own) + Argument.str() + closing(Own, Gap) + ";";
}

std::string CheckWriter::launchCheck(llvm::StringRef Gap) const {
  if (passesLastError())
    return statement(Chosen.Own, Check.Argument, Gap);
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
  const std::string Opening = opening(Chosen.Own) + (Shields ? "(" : "");
  add(Where.Begin, Opening, Check.KeepBegin - Where.Begin);
  const int Shift = static_cast<int>(Opening.size()) -
                    static_cast<int>(Check.KeepBegin - Where.Begin);
  for (const unsigned Line : Check.Aligned)
    add(Line + std::min(Shift, 0), std::string(std::max(Shift, 0), ' '),
        std::max(-Shift, 0));
  add(Check.KeepEnd, (Shields ? ")" : "") + closing(Chosen.Own, Where.Gap),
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

  const bool GuardsLaunch = IsGuarded && !Check.GuardsOnlyCheck;
  if (GuardsLaunch)
    add(Where.Begin, continued("if (" + Check.Guard + ")" + Space + "{") + Gap);
  if (GuardsLaunch && !Indent.empty())
    for (const unsigned Line : Check.Aligned)
      add(Line, Indent);
  if (Chosen.ClearsFirst)
    add(Where.Begin, continued(Check.Clear) + (GuardsLaunch ? Gap : Where.Gap));
  if (Check.GuardsOnlyCheck) {
    // Reading the error clears it, on empty input too.
    add(Where.After, Where.Gap + continued("if (const auto launch_error = " +
                                           Check.Argument + ")" + Space + "{"));
    add(Where.After, Gap + continued("if (" + Check.Guard + ")" +
                                     (Space == " " ? Space : Gap) + "{"));
    add(Where.After,
        Gap + Indent +
            continued(statement(Chosen.Own, "launch_error", Gap + Indent)));
    add(Where.After, Gap + continued("}") + Where.Gap + continued("}"));
  } else if (!OnlyGuards) {
    add(Where.After,
        Gap + continued(Check.How == PlannedCheck::AfterLaunch
                            ? launchCheck(Gap)
                            : statement(Chosen.Own, Check.Argument, Gap)));
  }
  if (!Check.Synchronise.empty() && !OnlyGuards)
    add(Where.After,
        (GuardsLaunch ? Gap : Where.Gap) +
            continued(statement(Chosen.OwnForStatus, Check.Synchronise, Gap)));
  if (!Check.Otherwise.empty())
    add(Where.After, Where.Gap + continued("}" + Space + "else" + Space + "{"));
  for (const std::string &Line : Check.Otherwise)
    add(Where.After, Gap + continued(Line));
  if (GuardsLaunch)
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
    add(Where.After, Check.Lead + statement(nullptr, Check.Argument, ""));
  else if (Check.How == PlannedCheck::WaitBefore)
    add(Where.Begin,
        statement(Chosen.Own, Check.Argument, Where.Gap) + Where.Gap);
  else
    follow();
  if (Braces)
    Edits.push_back(Where.Braces.back());
  return std::move(Edits);
}

std::vector<Edit> writeGuard(const PlannedCheck &Check) {
  const Choice None;
  CheckWriter Writer(Check, None, Check.Header);
  Writer.OnlyGuards = true;
  return normalise(Writer.write());
}

Edit includeOf(Symbol File, const HeaderAccess &Header,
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

bool usesHeader(const PlannedCheck &Check, const Choice &Chosen) {
  return !Chosen.Own || (!Check.Synchronise.empty() && !Chosen.OwnForStatus);
}

Fix writeCheck(const PlannedCheck &Check, const Choice &Chosen,
               const HeaderAccess &Header) {
  CheckWriter Writer(Check, Chosen, Header);
  Fix Written = {.Title = (Check.How == PlannedCheck::InDefault
                               ? "Add a default that stops with "
                           : Check.isWait() ? "Wait, and check that with "
                                            : "Check with ") +
                          Writer.name(),
                 .Policy = Chosen.Policy,
                 .Remark = Chosen.Remark,
                 .Edits = normalise(Writer.write())};
  llvm::append_range(Written.Edits, Chosen.Elsewhere);
  return Written;
}

} // namespace cudatidy
