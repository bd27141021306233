#include "tool/apply/UnifiedDiff.h"
#include "tool/support/Escape.h"

using namespace llvm;

namespace cudatidy {

static constexpr size_t ContextLines = 3;

/// Each with its line feed, if it has one.
static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

namespace {

/// One side of a diff.
struct Side {
  explicit Side(StringRef Text) : Text(Text), Lines(splitLines(Text)) {}

  /// The number of lines that start at or before Offset.
  size_t linesThrough(size_t Offset) const {
    return partition_point(Lines,
                           [&](StringRef Line) {
                             return Line.data() <= Text.data() + Offset;
                           }) -
           Lines.begin();
  }
  size_t lineAt(size_t Offset) const {
    return std::max<size_t>(linesThrough(Offset), 1) - 1;
  }

  StringRef Text;
  std::vector<StringRef> Lines;
};

/// Old lines that give way to new ones.
struct Block {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

} // namespace

/// The edits say which lines differ, so none has to be searched for.
static std::vector<Block> findBlocks(const EditedFile &File, const Side &Old,
                                     const Side &New) {
  if (!File.Original)
    return {{0, 0, 0, New.Lines.size()}};
  std::vector<Block> Blocks;
  size_t OldAt = 0;
  size_t NewAt = 0;
  for (const Edit &Change : File.changes({})) {
    NewAt += Change.Offset - OldAt;
    OldAt = Change.Offset;
    const size_t OldBegin = Old.lineAt(OldAt);
    if (Blocks.empty() || Blocks.back().OldEnd <= OldBegin) {
      const Block Last = Blocks.empty() ? Block{} : Blocks.back();
      Blocks.push_back({OldBegin, 0, Last.NewEnd + OldBegin - Last.OldEnd, 0});
    }
    OldAt += Change.Length;
    NewAt += Change.Text.size();
    Blocks.back().OldEnd = Old.linesThrough(OldAt);
    Blocks.back().NewEnd = New.linesThrough(NewAt);
  }
  return Blocks;
}

/// An edit that adds whole lines leaves the line that it stands on as it was.
static void trimBlock(Block &Lines, const Side &Old, const Side &New) {
  auto HasBoth = [&] {
    return Lines.OldBegin < Lines.OldEnd && Lines.NewBegin < Lines.NewEnd;
  };
  while (HasBoth() && Old.Lines[Lines.OldBegin] == New.Lines[Lines.NewBegin]) {
    ++Lines.OldBegin;
    ++Lines.NewBegin;
  }
  while (HasBoth() &&
         Old.Lines[Lines.OldEnd - 1] == New.Lines[Lines.NewEnd - 1]) {
    --Lines.OldEnd;
    --Lines.NewEnd;
  }
}

static void writeLines(char Sign, const Side &From, size_t Begin, size_t End,
                       raw_ostream &Out) {
  for (StringRef Line : ArrayRef(From.Lines).slice(Begin, End - Begin)) {
    const bool HasLineFeed = Line.consume_back("\n");
    if (Sign != ' ')
      Out.changeColor(Sign == '+' ? raw_ostream::GREEN : raw_ostream::RED);
    Out << Sign << Line;
    Out.resetColor();
    Out << (HasLineFeed ? "\n" : "\n\\ No newline at end of file\n");
  }
}

static void writeHunk(ArrayRef<Block> Blocks, const Side &Old, const Side &New,
                      raw_ostream &Out) {
  const size_t Before = std::min(ContextLines, Blocks.front().OldBegin);
  const size_t After =
      std::min(ContextLines, Old.Lines.size() - Blocks.back().OldEnd);
  auto Range = [&](size_t Begin, size_t End) {
    const size_t Count = Before + End - Begin + After;
    return std::to_string(Begin - Before + (Count != 0)) + "," +
           std::to_string(Count);
  };
  Out << "@@ -" << Range(Blocks.front().OldBegin, Blocks.back().OldEnd) << " +"
      << Range(Blocks.front().NewBegin, Blocks.back().NewEnd) << " @@\n";
  size_t Done = Blocks.front().OldBegin - Before;
  for (const Block &Lines : Blocks) {
    writeLines(' ', Old, Done, Lines.OldBegin, Out);
    writeLines('-', Old, Lines.OldBegin, Lines.OldEnd, Out);
    writeLines('+', New, Lines.NewBegin, Lines.NewEnd, Out);
    Done = Lines.OldEnd;
  }
  writeLines(' ', Old, Done, Done + After, Out);
}

/// As git spells a name: in C's quotes if it is odd, and ended by a tab if it
/// has spaces.
static std::string patchName(const std::string &Name) {
  if (printable(Name) == Name && Name.find_first_of("\"\\") == StringRef::npos)
    return StringRef(Name).contains(' ') ? Name + '\t' : Name;
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Name);
  return '"' + Escaped + '"';
}

static void writeFile(const std::string &Name, const EditedFile &File,
                      raw_ostream &Out) {
  const Side Old(File.Original ? StringRef(*File.Original) : "");
  const Side New(File.Text);
  std::vector<Block> Blocks = findBlocks(File, Old, New);
  for (Block &Lines : Blocks)
    trimBlock(Lines, Old, New);
  // A later round may have undone an edit.
  erase_if(Blocks, [](const Block &Lines) {
    return Lines.OldBegin == Lines.OldEnd && Lines.NewBegin == Lines.NewEnd;
  });

  Out << "--- " << (File.Original ? patchName("a/" + Name) : "/dev/null")
      << "\n+++ " << patchName("b/" + Name) << '\n';
  for (ArrayRef<Block> Rest = Blocks; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           Rest[Count].OldBegin - Rest[Count - 1].OldEnd <= 2 * ContextLines)
      ++Count;
    writeHunk(Rest.take_front(Count), Old, New, Out);
    Rest = Rest.drop_front(Count);
  }
}

void writeUnifiedDiff(const EditedFiles &Files, StringRef Folder,
                      raw_ostream &Out) {
  for (const auto &[Path, File] : Files)
    writeFile(relativeTo(Folder, Path.str()).str(), File, Out);
}

} // namespace cudatidy
