#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy {

static void print(StringRef Level, raw_ostream::Colors Color,
                  const Twine &Message) {
  outs().flush();
  errs() << "cuda-tidy: ";
  errs().changeColor(Color, /*Bold=*/true) << Level << ": ";
  errs().resetColor() << printable(Message.str()) << '\n';
}

void printError(const Twine &Message) {
  print("error", raw_ostream::RED, Message);
}

void printWarning(const Twine &Message) {
  print("warning", raw_ostream::MAGENTA, Message);
}

void printNote(const Twine &Message) {
  print("note", raw_ostream::CYAN, Message);
}

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static constexpr StringLiteral EraseLine = "\r\x1b[K";

ProgressLine::ProgressLine(StringRef Activity, size_t Total)
    : Activity(Activity), Total(Total),
      IsShown(errs().is_displayed() &&
              StringRef(std::getenv("TERM")) != "dumb") {
  show("");
}

ProgressLine::~ProgressLine() {
  if (IsShown)
    errs() << EraseLine;
}

void ProgressLine::advance(StringRef FinishedFile) {
  ++Done;
  show(FinishedFile);
}

void ProgressLine::show(StringRef File) const {
  // Wrapping is off meanwhile, since only one row can be erased.
  if (IsShown)
    errs() << formatv("{0}\x1b[?7l{1} [{2}/{3}] {4}\x1b[?7h", EraseLine,
                      Activity, Done, Total, displayPath(File))
                  .str();
}

} // namespace cudatidy
