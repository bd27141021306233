#include "matchers/wrappers/MacroReader.h"
#include "matchers/summary/Terms.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

class MacroReader {
public:
  explicit MacroReader(UseBuilder &Use)
      : Use(Use), U(Use.U), Result(Use.Result) {}
  void read(Words Text);

private:
  using Ends = llvm::SmallVector<NodeId, 4>;

  void statement(Words &Text);
  void simpleStatement(Words &Text);
  void ifStatement(Words &Text);
  void doStatement(Words &Text);
  void switchStatement(Words &Text);
  void caseLabel(Words &Text);
  void loop(Words &Text);
  void returnStatement(Words Value);
  bool declaration(Words Text);
  void assign(StringRef Local, Term Value);
  /// Leaves the ends where Condition holds open, and returns the others.
  Ends branch(Words Condition);
  /// The end of a new node that follows From if Condition holds.
  Ends assume(Ends From, Term Condition);
  Term expression(Words Text);
  Term comparison(Words Left, Relation How, Words Right);
  Term choice(Words Condition, Words Arms);
  Term operand(Words Text);
  Term name(Words Text);
  Term call(Words Name, Words Arguments);
  Term other(Words Text);
  void meetType(Words Type);
  llvm::SmallVector<const NamedDecl *, 2> resolve(Words Name);
  Words takeGroup(Words &Text, tok::TokenKind Opener);

  UseBuilder &Use;
  ParsedUnit &U;
  Wrapper &Result;
  llvm::StringMap<Slot> Locals;
  /// The type of the last enumerator read.
  const EnumDecl *LastEnum = nullptr;
  struct OpenSwitch {
    Term Subject;
    /// Where no label so far has matched.
    Ends Unmatched;
    std::optional<NodeId> Default;
  };
  llvm::SmallVector<OpenSwitch, 1> Switches;
  /// For each loop and `switch` that is open, the ends of its `break`s.
  llvm::SmallVector<Ends, 2> Breaks;
  unsigned Blocks = 0;
  unsigned Depth = 0;
  unsigned Evaluations = 0;
  bool HasBranched = false;
};

} // namespace

static Words withoutParentheses(Words Text) {
  while (Text.size() >= 2 && Text.front().is(tok::l_paren) &&
         closerOf(Text, 0) == Text.size() - 1)
    Text = Text.drop_front().drop_back();
  return Text;
}

/// How many words of Text make a name such as `::a::b`.
static size_t lengthOfName(Words Text) {
  size_t Length = 0;
  for (size_t Index = !Text.empty() && Text.front().is(tok::coloncolon);
       Index < Text.size() && Text[Index].is(tok::identifier); Index += 2) {
    Length = Index + 1;
    if (Length == Text.size() || !Text[Length].is(tok::coloncolon))
      break;
  }
  return Length;
}

Words MacroReader::takeGroup(Words &Text, tok::TokenKind Opener) {
  const size_t Close = Text.empty() || !Text.front().is(Opener)
                           ? Text.size()
                           : closerOf(Text, 0);
  if (Close == Text.size()) {
    Use.IsRejected = true;
    return Text = {};
  }
  return std::exchange(Text, Text.drop_front(Close + 1)).slice(1, Close - 1);
}

llvm::SmallVector<const NamedDecl *, 2> MacroReader::resolve(Words Name) {
  std::string Spelled;
  for (const Word &W : Name)
    Spelled += W.is(tok::coloncolon) ? "::" : W.Text;
  return Use.resolve(Spelled);
}

/// The status is about to be given the type that these words spell.
void MacroReader::meetType(Words Type) {
  const Words Name = Type.drop_until([](const Word &W) {
    return W.is(tok::identifier) || W.is(tok::coloncolon);
  });
  if (Name.empty())
    return;
  const auto Found = resolve(Name.take_front(lengthOfName(Name)));
  if (const auto *Named =
          Found.empty() ? nullptr : dyn_cast<TypeDecl>(Found.front()))
    Use.meet(U.Context.getTypeDeclType(Named));
}

Term MacroReader::name(Words Text) {
  if (const auto Local = Locals.find(Text.front().Text);
      Text.size() == 1 && Local != Locals.end())
    return Term::value(Local->second);
  const auto Found = resolve(Text);
  const auto *Code =
      Found.empty() ? nullptr : dyn_cast<EnumConstantDecl>(Found.front());
  if (!Code)
    return {};
  LastEnum = cast<EnumDecl>(Code->getDeclContext());
  return Term::constant(Code->getInitVal().getExtValue());
}

Term MacroReader::call(Words Name, Words Arguments) {
  if (Name.back().Text == "__builtin_expect")
    return expression(Arguments.take_front(findOutside(Arguments, tok::comma)));
  // NDEBUG takes it away, so nothing may depend on it.
  if (Name.back().Text == "assert")
    return {};
  llvm::SmallVector<UseBuilder::Argument, 4> Given;
  for (const Words Argument : splitArguments(Arguments)) {
    const Words Bare = withoutParentheses(Argument);
    const bool IsMessage = Bare.size() == 1 && Bare.front().Is == Word::Message;
    Given.push_back({IsMessage ? Term() : expression(Argument), IsMessage});
  }
  llvm::SmallVector<const FunctionDecl *, 2> Overloads;
  for (const NamedDecl *Found : resolve(Name)) {
    if (const FunctionDecl *Function = Found->getAsFunction()) {
      Overloads.push_back(Function);
    } else if (isa<TypeDecl>(Found) && Given.size() == 1 &&
               Use.isStatus(Given.front().Value) &&
               U.Context.getTypeDeclType(cast<TypeDecl>(Found))
                   ->isIntegralOrEnumerationType()) {
      meetType(Name);
      return Given.front().Value;
    }
  }
  if (!Overloads.empty())
    return Use.call(Overloads, Given);
  Use.emit({.Kind = Op::Effect});
  return {};
}

/// Finds the calls and names in an expression that is not followed itself.
Term MacroReader::other(Words Text) {
  const bool Streams = findOutside(Text, tok::lessless) != Text.size();
  for (bool IsMember = false; !Text.empty();) {
    const Word &First = Text.front();
    const size_t Length = lengthOfName(Text);
    if (First.is(tok::l_paren)) {
      for (const Words Part : splitArguments(takeGroup(Text, tok::l_paren)))
        if (Part.size() != 1 || Part.front().Is != Word::Message)
          expression(Part);
    } else if (Length != 0 && !IsMember) {
      const bool IsCall = Length < Text.size() && Text[Length].is(tok::l_paren);
      const size_t End =
          IsCall ? std::min(closerOf(Text, Length) + 1, Text.size()) : Length;
      if (IsCall && closerOf(Text, Length) == Text.size())
        Use.IsRejected = true;
      else
        operand(Text.take_front(End));
      Text = Text.drop_front(End);
    } else {
      Use.IsRejected |= First.Is == Word::Status;
      Text = Text.drop_front();
    }
    IsMember = First.is(tok::period) || First.is(tok::arrow);
  }
  Use.emit(Streams ? Node{.Kind = Op::Api, .Traits = Trait::Prints}
                   : Node{.Kind = Op::Effect});
  return {};
}

Term MacroReader::operand(Words Text) {
  const Word &First = Text.front();
  if (const size_t Length = lengthOfName(Text)) {
    if (Length == Text.size())
      return name(Text);
    if (Text[Length].is(tok::l_paren) &&
        closerOf(Text, Length) == Text.size() - 1)
      return call(Text.take_front(Length),
                  Text.drop_front(Length + 1).drop_back());
  }
  if (Text.size() == 1) {
    if (First.Is == Word::Status) {
      ++Evaluations;
      Use.IsRejected |= HasBranched;
      return Use.status();
    }
    Use.IsRejected |= First.Is == Word::Message;
    int64_t Number = First.is(tok::kw_true);
    if (First.is(tok::numeric_constant)
            ? !First.Text.rtrim("uUlL").getAsInteger(0, Number)
            : First.is(tok::kw_true) || First.is(tok::kw_false) ||
                  First.is(tok::kw_nullptr) || First.is(tok::kw___null))
      return Term::constant(Number);
    return {};
  }
  if (Text.size() > 2 && Text[Text.size() - 2].is(tok::period) &&
      !Use.Lib.FailsIf.Member.empty() &&
      Text.back().Text == Use.Lib.FailsIf.Member)
    return expression(Text.drop_back(2));
  if (First.is(tok::exclaim))
    return expression(Text.drop_front()).negated();
  if (First.is(tok::minus) && Text.size() == 2)
    return Term::constant(-operand(Text.drop_front()).Number);

  // `(type)value` and `static_cast<type>(value)`.
  const size_t EndOfType = First.is(tok::kw_static_cast)
                               ? findOutside(Text, tok::greater)
                               : closerOf(Text, 0);
  if ((First.is(tok::kw_static_cast) || First.is(tok::l_paren)) &&
      EndOfType + 1 < Text.size() &&
      (Text[EndOfType + 1].is(tok::l_paren) ||
       Text[EndOfType + 1].is(tok::identifier) ||
       Text[EndOfType + 1].is(tok::numeric_constant) ||
       Text[EndOfType + 1].Is == Word::Status)) {
    const Term Value = expression(Text.drop_front(EndOfType + 1));
    if (Use.isStatus(Value))
      meetType(Text.take_front(EndOfType));
    return Text[EndOfType - 1].is(tok::kw_bool) ? Value.truth() : Value;
  }
  return other(Text);
}

Term MacroReader::comparison(Words Left, Relation How, Words Right) {
  LastEnum = nullptr;
  Term Value = expression(Left);
  Term Other = expression(Right);
  if (Value.Kind == Relation::Constant)
    std::swap(Value, Other);
  if (Other.Kind != Relation::Constant)
    return {};
  if (LastEnum && Use.isStatus(Value))
    Use.meet(U.Context.getCanonicalTagType(LastEnum));
  return Value.compared(How, Other.Number);
}

void MacroReader::assign(StringRef Local, Term Value) {
  const Slot Holder = Locals.lookup(Local);
  if (Use.isStatus(Value))
    Use.Graph.Slots[Holder] = Use.Graph.Slots[Value.Of];
  Use.emit({.Kind = Op::Assign, .Target = Holder, .Value = Value});
}

/// `Condition ? a : b`, whose value is not followed.
Term MacroReader::choice(Words Condition, Words Arms) {
  const size_t Colon = findOutside(Arms, tok::colon);
  Ends Other = branch(Condition);
  expression(Arms.take_front(Colon));
  std::swap(Use.Open, Other);
  expression(Arms.drop_front(std::min(Colon + 1, Arms.size())));
  llvm::append_range(Use.Open, Other);
  return {};
}

Term MacroReader::expression(Words Text) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Use.IsRejected |= Depth > limits::WrapperNesting;
  Text = withoutParentheses(Text);
  if (Text.empty() || Use.IsRejected)
    return {};
  if (Text.size() > 2 && Text[1].is(tok::equal) &&
      Text.front().is(tok::identifier) &&
      (!HasBranched || Locals.contains(Text.front().Text))) {
    // A variable of the function that uses the macro.
    if (!Locals.contains(Text.front().Text)) {
      Locals[Text.front().Text] = Use.Graph.addSlot();
      Result.Locals.push_back(Text.front().Text);
      Result.HasFreeNames = true;
    }
    assign(Text.front().Text, expression(Text.drop_front(2)));
    return Term::value(Locals.lookup(Text.front().Text));
  }
  if (const size_t Question = findOutside(Text, tok::question);
      Question < findOutside(Text, tok::equal) &&
      findOutside(Text, tok::comma) == Text.size())
    return choice(Text.take_front(Question), Text.drop_front(Question + 1));
  for (const tok::TokenKind Loosest :
       {tok::comma, tok::equal, tok::question, tok::pipepipe, tok::ampamp})
    if (findOutside(Text, Loosest) != Text.size()) {
      // Before the test, this would be work that is done on success too.
      Use.IsRejected |= !HasBranched;
      return other(Text);
    }
  for (const auto &[Kind, How] :
       {std::pair(tok::equalequal, Relation::Equal),
        std::pair(tok::exclaimequal, Relation::NotEqual)})
    if (const size_t At = findOutside(Text, Kind); At != Text.size())
      return comparison(Text.take_front(At), How, Text.drop_front(At + 1));
  // Only a number sets these apart from the brackets of a template.
  for (const auto &[Kind, How] :
       {std::pair(tok::less, Relation::Less),
        std::pair(tok::lessequal, Relation::AtMost),
        std::pair(tok::greater, Relation::Greater),
        std::pair(tok::greaterequal, Relation::AtLeast)})
    if (const size_t At = findOutside(Text, Kind);
        At + 2 == Text.size() && Text.back().is(tok::numeric_constant))
      return comparison(Text.take_front(At), How, Text.take_back());
  return operand(Text);
}

MacroReader::Ends MacroReader::assume(Ends From, Term Condition) {
  const Ends Before = std::exchange(Use.Open, std::move(From));
  Use.emit({.Kind = Condition.Kind == Relation::Unknown ? Op::Skip : Op::Assume,
            .Value = Condition});
  return std::exchange(Use.Open, Before);
}

MacroReader::Ends MacroReader::branch(Words Condition) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Use.IsRejected |= Depth > limits::WrapperNesting;
  if (Use.IsRejected)
    return {};
  Condition = withoutParentheses(Condition);
  if (const size_t Or = findOutside(Condition, tok::pipepipe);
      Or != Condition.size()) {
    Ends IfFalse = branch(Condition.take_front(Or));
    const Ends IfTrue = std::exchange(Use.Open, IfFalse);
    IfFalse = branch(Condition.drop_front(Or + 1));
    llvm::append_range(Use.Open, IfTrue);
    return IfFalse;
  }
  if (const size_t And = findOutside(Condition, tok::ampamp);
      And != Condition.size()) {
    Ends IfFalse = branch(Condition.take_front(And));
    llvm::append_range(IfFalse, branch(Condition.drop_front(And + 1)));
    return IfFalse;
  }
  const Term Test = expression(Condition).truth();
  HasBranched = true;
  const Ends IfFalse = assume(Use.Open, Test.negated());
  Use.Open = assume(Use.Open, Test);
  return IfFalse;
}

bool MacroReader::declaration(Words Text) {
  const size_t End =
      std::min({findOutside(Text, tok::equal), findOutside(Text, tok::l_paren),
                findOutside(Text, tok::l_brace)});
  if (End < 2 || !Text[End - 1].is(tok::identifier) ||
      (Text[End - 2].Text.empty() && !Text[End - 2].is(tok::star) &&
       !Text[End - 2].is(tok::amp)) ||
      findOutside(Text.take_front(End), tok::lessless) != End)
    return false;
  const StringRef Local = Text[End - 1].Text;
  // Outside a block, a second use would declare it again.
  Use.IsRejected |= Blocks == 0 || Text.front().is(tok::kw_static);
  Result.Declares.push_back(Local);
  if (Evaluations == 0)
    Result.Locals.push_back(Local);
  Words Init = Text.drop_front(End);
  if (!Init.empty())
    Init = Init.front().is(tok::equal) ? Init.drop_front()
                                       : takeGroup(Init, Init.front().Kind);
  const Term Value = expression(Init);
  if (Use.isStatus(Value) || (Init.empty() && !HasBranched))
    meetType(Text.take_front(End - 1));
  Locals[Local] = Use.Graph.addSlot();
  assign(Local, Text[End - 2].is(tok::kw_bool) ? Value.truth() : Value);
  return true;
}

void MacroReader::returnStatement(Words Value) {
  LastEnum = nullptr;
  const Term Given = expression(Value);
  Value = withoutParentheses(Value);
  Returned Now = {Returned::Other};
  if (Value.empty())
    Now = {Returned::Nothing};
  else if (Use.isStatus(Given) && Value.size() == 1)
    Now = {Returned::Status};
  else if (Given.Kind == Relation::Constant)
    Now = {Value.front().is(tok::kw_true) || Value.front().is(tok::kw_false)
               ? Returned::Truth
               : Returned::Number,
           Given.Number, LastEnum};
  Use.addReturn(Now);
  Use.emit({.Kind = Op::Leave});
}

void MacroReader::ifStatement(Words &Text) {
  Words Condition = takeGroup(Text, tok::l_paren);
  ++Blocks;
  if (const size_t Init = findOutside(Condition, tok::semi);
      Init != Condition.size())
    statement(Condition);
  else if (Condition.size() > 2 && !Condition[0].Text.empty() &&
           !Condition[1].Text.empty() && declaration(Condition))
    Condition = Condition.slice(findOutside(Condition, tok::equal) - 1, 1);
  Ends Other = branch(Condition);
  statement(Text);
  if (!Text.empty() && Text.front().is(tok::kw_else)) {
    Text = Text.drop_front();
    std::swap(Use.Open, Other);
    statement(Text);
  }
  --Blocks;
  llvm::append_range(Use.Open, Other);
}

void MacroReader::doStatement(Words &Text) {
  Breaks.emplace_back();
  statement(Text);
  llvm::append_range(Use.Open, Breaks.pop_back_val());
  Text = Text.drop_front(!Text.empty());
  const Term Repeats = expression(takeGroup(Text, tok::l_paren));
  Use.IsRejected |= Repeats.Kind != Relation::Constant || Repeats.Number != 0;
  Text = Text.drop_front(!Text.empty() && Text.front().is(tok::semi));
}

void MacroReader::switchStatement(Words &Text) {
  const Term Subject = expression(takeGroup(Text, tok::l_paren));
  HasBranched = true;
  Switches.push_back({Subject, std::exchange(Use.Open, {})});
  Breaks.emplace_back();
  statement(Text);
  llvm::append_range(Use.Open, Breaks.pop_back_val());
  const OpenSwitch Closed = Switches.pop_back_val();
  if (!Closed.Default)
    return llvm::append_range(Use.Open, Closed.Unmatched);
  for (const NodeId From : Closed.Unmatched)
    Use.Graph.Nodes[From].Next.push_back(*Closed.Default);
}

/// Text is what follows `case` or `default`.
void MacroReader::caseLabel(Words &Text) {
  const Words Label = Text.take_front(findOutside(Text, tok::colon));
  Text = Text.drop_front(std::min(Label.size() + 1, Text.size()));
  LastEnum = nullptr;
  const Term Code = expression(Label);
  Use.IsRejected |= Switches.empty();
  if (Use.IsRejected)
    return;
  OpenSwitch &Around = Switches.back();
  if (Label.empty()) {
    Use.emit({});
    Around.Default = Use.Open.front();
    return;
  }
  if (LastEnum && Use.isStatus(Around.Subject))
    Use.meet(U.Context.getCanonicalTagType(LastEnum));
  const Term Matches =
      Code.Kind == Relation::Constant
          ? Around.Subject.compared(Relation::Equal, Code.Number)
          : Term();
  llvm::append_range(Use.Open, assume(Around.Unmatched, Matches));
  Around.Unmatched = assume(Around.Unmatched, Matches.negated());
}

/// Text is what follows `for` or `while`. The loop may run any number of times.
void MacroReader::loop(Words &Text) {
  Words Head = takeGroup(Text, tok::l_paren);
  HasBranched = true;
  ++Blocks;
  if (findOutside(Head, tok::semi) != Head.size())
    statement(Head);
  Use.emit({});
  const NodeId Start = Use.Open.front();
  const size_t EndOfTest = findOutside(Head, tok::semi);
  Breaks.push_back(branch(Head.take_front(EndOfTest)));
  statement(Text);
  // What the step changes is no longer known.
  for (const Word &W : Head.drop_front(EndOfTest))
    if (Locals.contains(W.Text))
      assign(W.Text, {});
  --Blocks;
  for (const NodeId From : std::exchange(Use.Open, Breaks.pop_back_val()))
    Use.Graph.Nodes[From].Next.push_back(Start);
}

void MacroReader::statement(Words &Text) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Use.IsRejected |= Depth > limits::WrapperNesting;
  if (Use.IsRejected)
    Text = {};
  if (Text.empty())
    return;
  const auto AfterKeyword = [&]() -> Words & {
    return Text = Text.drop_front();
  };
  switch (Text.front().Kind) {
  case tok::l_brace:
    ++Blocks;
    for (Words Inside = takeGroup(Text, tok::l_brace); !Inside.empty();)
      statement(Inside);
    --Blocks;
    return;
  case tok::kw_if:
    return ifStatement(AfterKeyword());
  case tok::kw_do:
    return doStatement(AfterKeyword());
  case tok::kw_switch:
    return switchStatement(AfterKeyword());
  case tok::kw_case:
  case tok::kw_default:
    return caseLabel(AfterKeyword());
  case tok::kw_for:
  case tok::kw_while:
    return loop(AfterKeyword());
  default:
    return simpleStatement(Text);
  }
}

void MacroReader::simpleStatement(Words &Text) {
  const tok::TokenKind First = Text.front().Kind;
  const Words Simple = Text.take_front(findOutside(Text, tok::semi));
  Text = Text.drop_front(std::min(Simple.size() + 1, Text.size()));
  if (First == tok::kw_break && !Breaks.empty()) {
    llvm::append_range(Breaks.back(), std::exchange(Use.Open, {}));
  } else if (First == tok::kw_goto) {
    Use.addReturn({Returned::Jump});
    Result.HasFreeNames = true;
    Use.emit({.Kind = Op::Leave});
  } else if (llvm::is_contained(
                 {tok::kw_break, tok::kw_continue, tok::kw_try, tok::kw_else},
                 First)) {
    Use.IsRejected = true;
  } else if (First == tok::kw_return) {
    returnStatement(Simple.drop_front());
  } else if (First == tok::kw_throw) {
    other(Simple.drop_front());
    Use.emit({.Kind = Op::Throw});
  } else if (!declaration(Simple)) {
    expression(Simple);
  }
}

void MacroReader::read(Words Text) {

  const auto Written =
      llvm::count_if(Text, [](const Word &W) { return W.Is == Word::Status; });
  while (!Text.empty())
    statement(Text);
  Use.IsRejected |=
      Written != Evaluations || Evaluations != (Use.isLaunch() ? 0 : 1);
}

void readMacro(Words Text, UseBuilder &Use) { MacroReader(Use).read(Text); }

} // namespace cudatidy
