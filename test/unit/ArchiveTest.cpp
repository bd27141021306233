#include "matchers/base/Archive.h"
#include "matchers/base/Finding.h"
#include "gtest/gtest.h"

namespace cudatidy {
namespace {

struct Sample {
  int64_t Signed = 0;
  uint64_t Large = 0;
  std::string Text;
  std::optional<Symbol> Path;
  std::map<std::string, std::vector<unsigned>> Table;
  std::vector<Shared<Note>> Notes;

  bool operator==(const Sample &) const = default;
  void fields(auto &Visit) { Visit(Signed, Large, Text, Path, Table, Notes); }
};

Sample fullSample() {
  return {std::numeric_limits<int64_t>::min(),
          ~0ULL,
          std::string("a\0\xFF", 3),
          Symbol("/top/a.cu"),
          {{"", {}}, {"edges", {0, 127, 128, 16384}}},
          {share(Note{{Symbol("/top/b.cu"), 1, 2, 3, 4}, "here"})}};
}

TEST(ArchiveTest, GivesBackWhatItWasGiven) {
  for (const Sample &Value : {Sample(), fullSample()})
    EXPECT_EQ(unarchive<Sample>(archive(Value, "/top"), "/top"), Value);
}

TEST(ArchiveTest, MovesOnlyPathsBelowTheRoot) {
  using Paths = std::vector<Symbol>;
  const Paths Before = {Symbol("/top"), Symbol("/top/a"), Symbol("/topmost/a"),
                        Symbol()};
  EXPECT_EQ(unarchive<Paths>(archive(Before, "/top"), "/new"),
            (Paths{Symbol("/new"), Symbol("/new/a"), Symbol("/topmost/a"),
                   Symbol()}));
}

TEST(ArchiveTest, SharesEqualValuesOnly) {
  const Sample Value = fullSample();
  const std::string Bytes = archive(Value, "/top");
  const Sample Moved = unarchive<Sample>(Bytes, "/new").value_or(Sample());
  ASSERT_EQ(Moved.Notes.size(), 1U);
  EXPECT_NE(Moved.Notes.front(), Value.Notes.front());
  EXPECT_EQ(Moved.Notes.front()->Loc.File, Symbol("/new/b.cu"));
  EXPECT_EQ(share(Note(*Moved.Notes.front())), Moved.Notes.front());
}

TEST(ArchiveTest, RefusesTooFewOrTooManyBytes) {
  const std::string Bytes = archive(fullSample(), "");
  for (size_t Size = 0; Size != Bytes.size(); ++Size)
    EXPECT_FALSE(unarchive<Sample>(Bytes.substr(0, Size), "")) << Size;
  EXPECT_FALSE(unarchive<Sample>(Bytes + '\0', ""));
}

TEST(ArchiveTest, RefusesANumberThatIsTooLong) {
  EXPECT_FALSE(unarchive<uint64_t>('\0' + std::string(20, '\x80') + '\0', ""));
}

TEST(ArchiveTest, RefusesACountOrASymbolThatIsNotThere) {
  EXPECT_FALSE(unarchive<std::vector<unsigned>>(archive(~0ULL, ""), ""));
  EXPECT_FALSE(unarchive<Symbol>(archive(0, ""), ""));
}

} // namespace
} // namespace cudatidy
