#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

std::string messageWithNotes(const Diagnostic &Item, StringRef Root) {
  std::string Text = printable(Item.Message);
  for (const Note &Remark : Item.Notes) {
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
