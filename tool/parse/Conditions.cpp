#include "tool/parse/Conditions.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace cudatidy {

using Tokens = llvm::ArrayRef<StringRef>;

/// The index of the first Wanted outside parentheses, or the size of Text.
static size_t findOutside(Tokens Text, StringRef Wanted) {
  int Depth = 0;
  return llvm::find_if(Text,
                       [&](StringRef Each) {
                         Depth += (Each == "(") - (Each == ")");
                         return Depth == 0 && Each == Wanted;
                       }) -
         Text.begin();
}

static std::optional<int64_t> numberIn(StringRef Token) {
  int64_t Number = Token == "true";
  return Token == "true" || Token == "false" ||
                 !Token.rtrim("uUlL").getAsInteger(0, Number)
             ? std::optional(Number)
             : std::nullopt;
}

static std::optional<bool> compare(int64_t Left, StringRef How, int64_t Right) {
  return llvm::StringSwitch<std::optional<bool>>(How)
      .Case("==", Left == Right)
      .Case("!=", Left != Right)
      .Case("<", Left < Right)
      .Case("<=", Left <= Right)
      .Case(">", Left > Right)
      .Case(">=", Left >= Right)
      .Default(std::nullopt);
}

class MacroChoice::Condition {
public:
  Condition(MacroChoice &Choice, States Current)
      : Choice(Choice), Current(Current) {}

  bool require(Tokens Text, bool Wanted, bool MayChange);

private:
  MacroState stateOf(StringRef Name) const;
  bool requireOne(Tokens Either, Tokens Or, bool Wanted, bool MayChange);
  bool requireTest(StringRef Name, StringRef How, std::optional<int64_t> Other,
                   bool Wanted, bool MayChange);

  MacroChoice &Choice;
  States Current;
};

MacroState MacroChoice::Condition::stateOf(StringRef Name) const {
  const auto Changed = Choice.Changes.find(Name.str());
  MacroState State = Changed == Choice.Changes.end()
                         ? Current(Name)
                         : MacroState{Changed->second.has_value(),
                                      Changed->second.value_or(0)};
  State.IsFree &= !llvm::is_contained(Choice.Settled, Name);
  return State;
}

/// An empty How asks whether the macro is defined.
bool MacroChoice::Condition::requireTest(StringRef Name, StringRef How,
                                         std::optional<int64_t> Other,
                                         bool Wanted, bool MayChange) {
  const MacroState State = stateOf(Name);
  const std::optional<bool> Now = How.empty() ? State.IsDefined
                                  : State.Value && Other
                                      ? compare(*State.Value, How, *Other)
                                      : std::nullopt;
  if (!Now)
    return MayChange;
  if (Now != Wanted) {
    if (!MayChange || !State.IsFree)
      return false;
    std::optional<int64_t> Value = Wanted ? std::optional(1) : std::nullopt;
    for (const int64_t Step : {-1, 1, 0})
      if (!How.empty() && Other && *Other < INT64_MAX &&
          compare(*Other + Step, How, *Other) == Wanted)
        Value = *Other + Step;
    Choice.Changes[Name.str()] = Value;
  }
  // `defined(N) && N > 1` may still choose the value.
  if (!How.empty() || !Wanted)
    Choice.Settled.emplace_back(Name);
  return true;
}

/// A side that already holds is preferred.
bool MacroChoice::Condition::requireOne(Tokens Either, Tokens Or, bool Wanted,
                                        bool MayChange) {
  const MacroChoice Before = Choice;
  for (const auto &[Side, Changes] :
       {std::pair(Either, false), {Or, false}, {Either, true}, {Or, true}}) {
    if ((MayChange || !Changes) && require(Side, Wanted, Changes))
      return true;
    Choice = Before;
  }
  return false;
}

bool MacroChoice::Condition::require(Tokens Text, bool Wanted, bool MayChange) {
  for (const StringRef Operator : {"||", "&&"})
    if (const size_t At = findOutside(Text, Operator); At != Text.size()) {
      const Tokens Left = Text.take_front(At);
      const Tokens Right = Text.drop_front(At + 1);
      return (Operator == "||") == Wanted
                 ? requireOne(Left, Right, Wanted, MayChange)
                 : require(Left, Wanted, MayChange) &&
                       require(Right, Wanted, MayChange);
    }
  if (Text.empty())
    return MayChange;
  if (Text.front() == "!")
    return require(Text.drop_front(), !Wanted, MayChange);
  if (Text.front() == "(" && findOutside(Text, ")") == Text.size() - 1)
    return require(Text.drop_front().drop_back(), Wanted, MayChange);
  if (Text.front() == "defined" && (Text.size() == 2 || Text.size() == 4))
    return requireTest(Text[Text.size() / 2], "", std::nullopt, Wanted,
                       MayChange);
  const std::optional<int64_t> Number = numberIn(Text.front());
  if (Text.size() == 1)
    return Number ? (*Number != 0) == Wanted
                  : requireTest(Text.front(), "!=", 0, Wanted, MayChange);
  if (Text.size() == 3 && !Number)
    return requireTest(Text[0], Text[1],
                       numberIn(Text[2]) ? numberIn(Text[2])
                                         : stateOf(Text[2]).Value,
                       Wanted, MayChange);
  return MayChange;
}

bool MacroChoice::require(const Directive &Line, bool Wanted, States Current) {
  // The search takes time that grows fast with the length.
  constexpr size_t MaxTokens = 64;
  llvm::SmallVector<StringRef> Text;
  if (Line.Kind.ends_with("def"))
    Text.push_back("defined");
  for (RawLexer Lexer(Line.Operand); !Lexer.atEnd(); Lexer.advance())
    Text.push_back(Line.Operand.substr(Lexer.offset(), Lexer.spelling().size())
                       .ltrim("\\\r\n"));
  return Text.size() > MaxTokens ||
         Condition(*this, Current)
             .require(Text, Wanted != Line.Kind.ends_with("ndef"),
                      /*MayChange=*/true);
}

} // namespace cudatidy
