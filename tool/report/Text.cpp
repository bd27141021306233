#include "tool/report/Groups.h"
#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/Support/MemoryBuffer.h"

using clang::CharSourceRange;
using clang::DiagnosticsEngine;
using clang::FixItHint;
using clang::SourceLocation;
using llvm::StringRef;

namespace cudatidy {
namespace {

/// Clang would merge the hints of each diagnostic, and fill a table of all
/// keywords to do so. Ours do not overlap, and go round that.
class HintRenderer final : public clang::TextDiagnostic {
public:
  using TextDiagnostic::TextDiagnostic;

  /// For the next diagnostic.
  llvm::ArrayRef<FixItHint> Pending;

private:
  void emitCodeContext(clang::FullSourceLoc Loc, DiagnosticsEngine::Level Level,
                       llvm::SmallVectorImpl<CharSourceRange> &Ranges,
                       llvm::ArrayRef<FixItHint>) override {
    for (const FixItHint &Hint : Pending)
      Ranges.push_back(Hint.RemoveRange);
    TextDiagnostic::emitCodeContext(Loc, Level, Ranges, Pending);
  }
};

/// Lends the files to Clang's own renderer.
class TextWriter {
public:
  TextWriter(const Report &Outcome, llvm::raw_ostream &Out)
      : Outcome(Outcome), Renderer(Out, Language, Options) {
    Options.ShowColors = Out.colors_enabled();
    Options.SnippetLineLimit = 1;
  }

  void write(const Group &Alike);

private:
  SourceLocation locate(Symbol File, unsigned Offset);
  CharSourceRange rangeOf(Symbol File, unsigned Offset, unsigned Length);
  std::vector<FixItHint> hintsFor(const Fix &Remedy, const Location &Loc);
  void emit(DiagnosticsEngine::Level Level, const Location &Loc,
            const std::string &Message, bool Underline = false,
            llvm::ArrayRef<FixItHint> Hints = {});

  const Report &Outcome;
  clang::LangOptions Language;
  clang::DiagnosticOptions Options;
  clang::SourceManagerForFile Sources{"report", ""};
  HintRenderer Renderer;
  std::map<Symbol, clang::FileID> Files;
};

} // namespace

SourceLocation TextWriter::locate(Symbol File, unsigned Offset) {
  StringRef Text = Outcome.Texts.text(File);
  const size_t FromEnd = Text.size() - std::min<size_t>(Offset, Text.size());
  // A byte-order mark takes no column.
  Text.consume_front(ByteOrderMark);
  clang::FileID &Id = Files[File];
  if (Id.isInvalid())
    Id = Sources.get().createFileID(
        llvm::MemoryBuffer::getMemBuffer(Text, displayPath(File.str())));
  return Sources.get().getComposedLoc(Id, Text.size() -
                                              std::min(FromEnd, Text.size()));
}

CharSourceRange TextWriter::rangeOf(Symbol File, unsigned Offset,
                                    unsigned Length) {
  return CharSourceRange::getCharRange(locate(File, Offset),
                                       locate(File, Offset + Length));
}

/// The edits that can be drawn under the finding's line. A part of them would
/// mislead, so it is all that touch the line or none.
std::vector<FixItHint> TextWriter::hintsFor(const Fix &Remedy,
                                            const Location &Loc) {
  std::vector<FixItHint> Hints;
  for (const Edit &Change : Remedy.Edits) {
    if (StringRef(Change.Text).contains("#include"))
      continue;
    if (Change.File != Loc.File || printable(Change.Text) != Change.Text ||
        Outcome.Texts.position(Loc.File, Change.Offset).Line != Loc.Line)
      return {};
    Hints.push_back(FixItHint::CreateReplacement(
        rangeOf(Change.File, Change.Offset, Change.Length), Change.Text));
  }
  llvm::stable_sort(Hints, [](const FixItHint &A, const FixItHint &B) {
    return A.RemoveRange.getBegin() < B.RemoveRange.getBegin();
  });
  return Hints;
}

void TextWriter::emit(DiagnosticsEngine::Level Level, const Location &Loc,
                      const std::string &Message, bool Underline,
                      llvm::ArrayRef<FixItHint> Hints) {
  clang::FullSourceLoc Place;
  if (Loc.isValid())
    Place = clang::FullSourceLoc(locate(Loc.File, Loc.Offset), Sources.get());
  llvm::SmallVector<CharSourceRange, 1> Ranges;
  if (Underline)
    Ranges.push_back(rangeOf(Loc.File, Loc.Offset, Loc.Length));
  Renderer.Pending = Hints;
  Renderer.emitDiagnostic(Place, Level, printable(Message), Ranges, {});
}

void TextWriter::write(const Group &Alike) {
  constexpr DiagnosticsEngine::Level InClang[] = {DiagnosticsEngine::Note,
                                                  DiagnosticsEngine::Warning,
                                                  DiagnosticsEngine::Error};
  const Diagnostic &Item = Alike.first();
  const Fix *Remedy = Outcome.offeredFix(Item);
  std::vector<FixItHint> Hints;
  if (Remedy)
    Hints = hintsFor(*Remedy, Item.Loc);
  emit(InClang[size_t(Item.Level)], Item.Loc,
       Alike.message() + " [" + checkInfo(Item.Id).Name.str() + "]",
       /*Underline=*/true, Hints);
  if (Remedy && Hints.empty())
    emit(DiagnosticsEngine::Note, Item.Loc, "fix: " + Remedy->Title);
  for (const Note &Remark : Alike.notes(displayPath))
    emit(DiagnosticsEngine::Note, Remark.Loc, Remark.Message,
         Remark.Loc.isValid() && Remark.Loc != Item.Loc);
}

void writeText(const Report &Outcome, llvm::raw_ostream &Out) {
  TextWriter Writer(Outcome, Out);
  for (const Group &Alike : groupByCause(Outcome.Findings))
    Writer.write(Alike);
}

void writeConcise(const Report &Outcome, llvm::raw_ostream &Out) {
  for (const Diagnostic *Item : worstFirst(Outcome.Findings))
    Out << conciseLine(Outcome, *Item, Item->Message) << '\n';
}

} // namespace cudatidy
