#include "tool/report/Report.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

std::string countedCalls(size_t Launches, size_t Calls) {
  const std::string Text =
      std::to_string(Launches) + (Launches == 1 ? " launch" : " launches");
  return Launches == 0 ? counted(Calls, "call")
         : Calls == 0  ? Text
                       : Text + " and " + counted(Calls, "call");
}

std::string UnreadCode::message() const {
  switch (Why) {
  case Unlisted:
    return "not analysed: the compile database does not list it";
  case OtherLanguage:
    return "not analysed: it is compiled as " + Detail;
  case Inactive:
    return "not analysed: " + countedCalls(Launches, Calls) +
           " that would need " + Detail;
  }
  llvm_unreachable("unknown cause");
}

std::string conciseLine(const Report &Outcome, const Diagnostic &Item,
                        StringRef Message) {
  const Location &Loc = Item.Loc;
  // A byte-order mark takes no column.
  const bool FollowsMark =
      Loc.Line == 1 && Outcome.Texts.text(Loc.File).starts_with(ByteOrderMark);
  return formatv(
      "{0}:{1}:{2}: {3}: {4} [{5}]", displayPath(Loc.File.str()), Loc.Line,
      Loc.Column - (FollowsMark ? ByteOrderMark.size() : 0), nameOf(Item.Level),
      printable(Message), checkInfo(Item.Id).Name);
}

std::string messageWithNotes(StringRef Message, ArrayRef<Note> Notes,
                             StringRef Root) {
  std::string Text = printable(Message);
  for (const Note &Remark : Notes) {
    Text += '\n';
    if (Remark.Loc.isValid())
      Text += formatv(
          "{0}:{1}: ", printable(relativeTo(Root, Remark.Loc.File.str())),
          Remark.Loc.Line);
    Text += "note: " + printable(Remark.Message);
  }
  return Text;
}

} // namespace cudatidy
