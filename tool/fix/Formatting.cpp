#include "tool/fix/Formatting.h"
#include "fixits/text/Edits.h"
#include "clang/Format/Format.h"

using namespace llvm;
namespace format = clang::format;
namespace tooling = clang::tooling;

namespace cudatidy {

static Expected<std::vector<Edit>>
formatFile(Symbol File, const EditSet::FileEdits &Edits, StringRef Text) {
  // A style that this LLVM cannot read is clang-format's to complain of.
  Expected<format::FormatStyle> Style = format::getStyle(
      "file", File.str(), "none", Text, nullptr, /*AllowUnknownOptions=*/true,
      [](const SMDiagnostic &, void *) {});
  if (!Style)
    return Style.takeError();
  if (Style->DisableFormat)
    return std::vector<Edit>(Edits.begin(), Edits.end());
  // Only an include that a fix adds may move, and nothing else may be
  // rewritten.
  Style->SortIncludes.Enabled &=
      format::sortIncludes(
          *Style, Text, {{0, static_cast<unsigned>(Text.size())}}, File.str())
          .empty();
  Style->SortUsingDeclarations = format::FormatStyle::SUD_Never;
  Style->FixNamespaceComments = false;
  // A file that does not keep to the style there would only end up with two.
  SmallVector<tooling::Range> Touched;
  for (const Edit &Change : Edits)
    Touched.emplace_back(Change.Offset, Change.Length);
  if (!format::reformat(*Style, Text, Touched, File.str()).empty())
    return std::vector<Edit>(Edits.begin(), Edits.end());
  tooling::Replacements Plain;
  for (const Edit &Change : Edits)
    if (Error Failure =
            Plain.add({File.str(), Change.Offset, Change.Length, Change.Text}))
      return Failure;
  Expected<tooling::Replacements> Neat =
      format::formatReplacements(Text, Plain, *Style);
  if (!Neat)
    return Neat.takeError();
  std::vector<Edit> Result;
  for (const tooling::Replacement &Change : *Neat)
    Result.push_back({File, Change.getOffset(), Change.getLength(),
                      Change.getReplacementText().str()});
  return normalise(std::move(Result));
}

EditSet formatted(const EditSet &Edits, SourceTexts &Texts) {
  EditSet Result;
  for (const auto &[File, Changes] : Edits.files())
    Result.add(
        {.Edits =
             expectedToOptional(formatFile(File, Changes, Texts.text(File)))
                 .value_or(std::vector<Edit>(Changes.begin(), Changes.end()))});
  for (const auto &[Header, Text] : Edits.newHeaders())
    Result.add({.NewHeader = Header, .NewHeaderText = Text});
  return Result;
}

} // namespace cudatidy
