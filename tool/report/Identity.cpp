#include "tool/report/Identity.h"
#include "matchers/base/RawLexer.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

using namespace clang;
using namespace llvm;

namespace cudatidy {

/// Part of the baselines' format.
static constexpr unsigned MaxTokens = 64;

/// Text must be followed by a null character.
static std::string codeAt(StringRef Text, unsigned Offset) {
  RawLexer Tokens(Text, Offset);
  std::string Code;
  unsigned Depth = 0;
  for (unsigned Count = 0; Count < MaxTokens; ++Count, Tokens.advance()) {
    const Token &Next = Tokens.token();
    if (Next.is(tok::eof) ||
        (Depth == 0 && Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                    tok::r_paren, tok::hash)))
      break;
    StringRef Spelling = Tokens.spelling();
    while (Spelling.consume_front("\\\n") || Spelling.consume_front("\\\r\n"))
      ;
    // A raw string may hold line ends.
    copy_if(Spelling, std::back_inserter(Code),
            [](char Byte) { return Byte != '\r'; });
    Depth += Next.is(tok::l_paren);
    Depth -= Next.is(tok::r_paren);
    const bool IsInChevrons =
        StringRef(Code).contains("<<<") && !StringRef(Code).contains(">>>");
    if (Next.is(tok::r_paren) && Depth == 0 && !IsInChevrons)
      break;
  }
  return Code;
}

std::vector<IdentifiedDiagnostic> identify(std::vector<Diagnostic> Diagnostics,
                                           SourceTexts &Texts, StringRef Root) {
  std::vector<IdentifiedDiagnostic> Result;
  std::map<Identity, unsigned> Counts;
  for (Diagnostic &Item : Diagnostics) {
    Identity Key = {
        validUTF8(relativeTo(Root, Item.Loc.File.str())),
        validUTF8(Item.Function), checkInfo(Item.Id).Name.str(),
        validUTF8(codeAt(Texts.text(Item.Loc.File), Item.Loc.Offset))};
    const unsigned Occurrence = ++Counts[Key];
    Result.push_back({std::move(Item), std::move(Key), Occurrence});
  }
  return Result;
}

std::string digest(StringRef Text) {
  return toHex(ArrayRef<uint8_t>(SHA256::hash(arrayRefFromStringRef(Text)))
                   .take_front(16),
               /*LowerCase=*/true);
}

std::string IdentifiedDiagnostic::fingerprint() const {
  return digest(join_items('\n', Key.File, Key.Function, Key.Check, Key.Code,
                           utostr(Occurrence)));
}

} // namespace cudatidy
