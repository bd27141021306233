#include "tool/apply/EditedFiles.h"

namespace cudatidy {

/// What is left of Spans, and where, after Edits to the text that holds them.
static std::vector<KeptSpan> cutSpans(llvm::ArrayRef<KeptSpan> Spans,
                                      const EditSet::FileEdits &Edits) {
  std::vector<KeptSpan> Left;
  auto Next = Edits.begin();
  // Text before Passed is done with, and edits there have added Growth bytes.
  unsigned Passed = 0;
  unsigned Growth = 0;
  for (const KeptSpan &Span : Spans) {
    auto KeepUntil = [&](unsigned End) {
      const unsigned Begin = std::max(Passed, Span.Offset);
      if (Begin < End)
        Left.push_back({Span.OriginalOffset + (Begin - Span.Offset),
                        Begin + Growth, End - Begin});
    };
    const unsigned End = Span.Offset + Span.Length;
    for (; Next != Edits.end() && Next->Offset < End; ++Next) {
      KeepUntil(Next->Offset);
      Passed = Next->Offset + Next->Length;
      Growth += Next->Text.size() - Next->Length;
    }
    KeepUntil(End);
  }
  return Left;
}

std::vector<Edit> EditedFile::changes(Symbol Path) const {
  std::vector<Edit> Gaps;
  if (!Original)
    return Gaps;
  unsigned OriginalDone = 0;
  unsigned Done = 0;
  auto Reach = [&](const KeptSpan &Span) {
    if (Span.OriginalOffset != OriginalDone || Span.Offset != Done)
      Gaps.push_back({Path, OriginalDone, Span.OriginalOffset - OriginalDone,
                      Text.substr(Done, Span.Offset - Done)});
    OriginalDone = Span.OriginalOffset + Span.Length;
    Done = Span.Offset + Span.Length;
  };
  llvm::for_each(Kept, Reach);
  Reach({static_cast<unsigned>(Original->size()),
         static_cast<unsigned>(Text.size()), 0});
  return Gaps;
}

EditedFiles revise(EditedFiles Files, const EditSet &Edits,
                   SourceTexts &Originals) {
  for (const auto &[Header, Text] : Edits.newHeaders())
    Files[Header].Text = Text.str();
  for (const auto &[Path, Changes] : Edits.files()) {
    const auto [Entry, IsFirst] = Files.try_emplace(Path);
    EditedFile &File = Entry->second;
    if (IsFirst) {
      File.Original = File.Text = Originals.text(Path);
      File.Kept = {{0, 0, static_cast<unsigned>(File.Text.size())}};
    }
    File.Kept = cutSpans(File.Kept, Changes);
    File.Text = applyEdits(File.Text, Changes);
  }
  return Files;
}

} // namespace cudatidy
