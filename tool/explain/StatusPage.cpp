#include "tool/explain/StatusPage.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

void printParagraph(StringRef Label, StringRef Text, raw_ostream &Out) {
  constexpr size_t Width = 79;
  Out << Label;
  size_t Column = Label.size();
  for (const StringRef Word : split(Text, ' ')) {
    const bool StartsLine = Column == Label.size();
    if (!StartsLine && Column + 1 + Word.size() > Width) {
      (Out << '\n').indent(Label.size());
      Column = Label.size();
    } else if (!StartsLine) {
      Out << ' ';
      ++Column;
    }
    Out << Word;
    Column += Word.size();
  }
  Out << '\n';
}

static void printList(StringRef Heading, ArrayRef<std::string> Items,
                      raw_ostream &Out) {
  if (Items.empty())
    return;
  Out << '\n' << Heading << ":\n";
  for (const auto &[Index, Item] : enumerate(Items))
    printParagraph("  " + utostr(Index + 1) + ". ", Item, Out);
}

static StringRef describe(Poisoning Poisons) {
  switch (Poisons) {
  case Poisoning::Never:
    return "Poisons the context: no.";
  case Poisoning::Sometimes:
    return "Poisons the context: not by itself, but it can be the sign of a "
           "fault that did. It was, if cudaDeviceSynchronize() keeps failing.";
  case Poisoning::Always:
    return "Poisons the context: yes. Later CUDA calls fail too, "
           "cudaGetLastError() does not clear it, and the process has to be "
           "started again.";
  }
  llvm_unreachable("every kind is handled");
}

void printAdvice(const StatusAdvice &Entry, raw_ostream &Out) {
  printParagraph("", Entry.Meaning, Out << '\n');
  printParagraph("", describe(Entry.Poisons), Out << '\n');
  printList("Usual causes", Entry.Causes, Out);
  printList("What to look at", Entry.Steps, Out);
  if (!Entry.Sanitizer.empty())
    Out << "\n    compute-sanitizer " << Entry.Sanitizer << " ./program\n";
}

} // namespace cudatidy
