// The solver and its searches, with a domain that only counts: a state's fact
// is the sum of the Values of the Assigns that led to it.

#include "matchers/program/Search.h"
#include "matchers/program/SolverImpl.h"
#include "gtest/gtest.h"

namespace cudatidy {
namespace {

struct Sum {
  static constexpr unsigned UsualCount = 1;
  int64_t Value = 0;
  auto operator<=>(const Sum &) const = default;
};

class Summing final : public Solver<Sum> {
public:
  using Solver::Solver;

  /// The sums with which the first function ends by How. -1 is any sum.
  std::set<int64_t> sums(Op How = Op::Return) {
    Found = explore(Entry = start({{.IsEntered = true}, {Sum()}}));
    std::set<int64_t> Sums;
    for (const Exit &Each : Found.Exits)
      if (Each.End->How == How)
        Sums.insert(Each.End->Known.empty() ? -1
                                            : Each.End->Known.front().Value);
    return Sums;
  }

  /// For a Return of the first function whose sum may be Wanted.
  Search searchFor(int64_t Wanted) {
    sums();
    if (searchable().empty())
      seal([](const RunPoint &At) { return At.At.Function == 0; });
    return {*this,
            [&](StateId Id) {
              return node(Id).Kind == Op::Return &&
                     (factsOf(Id).empty() ||
                      factsOf(Id).front().Value == Wanted);
            },
            [](StateId) { return false; }, /*EntersCalls=*/false};
  }

  Summary Found;
  StateId Entry = 0;
  bool CanMerge = true;
  int64_t Modulus = 1000;
  std::map<FunctionId, unsigned> Entered;

private:
  void transfer(State &Now, Successors &Out) override {
    const Node &N = Whole.node(Now.At);
    Entered[Now.At.Function] += Now.At.Id == 0;
    if (Now.IsUnwinding)
      return Out.unwind(Now, Now.Known, nullptr);
    if (N.Kind == Op::Return)
      return Out.end({Op::Return, Now.Marks, Now.Known});
    if (N.Kind == Op::Throw)
      return Out.raise(Now);
    if (N.Kind == Op::Call) {
      Out.call(Now,
               {{.At = {Whole.calleeAt(Now.At).value_or(0), 0}}, Now.Known},
               [](State &After, const Ending &End, const Summary &) {
                 After.Known = End.Known;
                 return true;
               });
      return;
    }
    if (N.Kind == Op::Assign && !Now.Known.empty())
      Now.Known.front().Value =
          (Now.Known.front().Value + N.Value.Number) % Modulus;
    Out.advance(Now);
  }
  void dropIrrelevant(State &) override {}
  bool mayMerge(llvm::ArrayRef<Sum>, llvm::ArrayRef<Sum>) override {
    return CanMerge;
  }
  Doubt widen(State &New, llvm::ArrayRef<Sum>) override {
    New.Known.clear();
    return Doubt::Guessed;
  }
  void forget(State &) override {}
};

Node add(int64_t Amount, llvm::ArrayRef<NodeId> Next) {
  return {.Kind = Op::Assign,
          .Value = Term::constant(Amount),
          .Next = llvm::to_vector<2>(Next)};
}
Node branch(NodeId A, NodeId B) { return {.Next = {A, B}}; }
Node callOf(unsigned Function, NodeId Next,
            std::optional<NodeId> Handler = {}) {
  return {
      .Kind = Op::Call, .Link = Function, .Next = {Next}, .Unwind = Handler};
}
const Node Return = {.Kind = Op::Return};
const Node Throw = {.Kind = Op::Throw};

using Sums = std::set<int64_t>;
constexpr SolverBudget Ample = {64, 64, 128, 256};

class SolverTest : public testing::Test {
protected:
  /// A call's Link is the position of its callee.
  Summing &solverFor(const std::vector<std::vector<Node>> &Functions,
                     SolverBudget Budget = Ample) {
    std::vector<Callee> Callees(Functions.size());
    for (const auto [Index, Each] : llvm::enumerate(Callees))
      Each.Local = Index;
    for (const std::vector<Node> &Nodes : Functions)
      Unit.Definitions.push_back(
          {std::make_shared<FlowGraph>(FlowGraph{.Nodes = Nodes}), Callees});
    return Flow.emplace(Whole.emplace(Units, /*IsWhole=*/true), Budget);
  }

private:
  UnitFlow Unit;
  std::vector<const UnitFlow *> Units = {&Unit};
  std::optional<Program> Whole;
  std::optional<Summing> Flow;
};

TEST_F(SolverTest, KeepsPathsApart) {
  EXPECT_EQ(
      solverFor({{branch(1, 2), add(1, 2), branch(3, 4), add(10, 4), Return}})
          .sums(),
      (Sums{0, 1, 10, 11}));
}

TEST_F(SolverTest, ReturnsOnlyToTheCallThatWasMade) {
  EXPECT_EQ(solverFor({{callOf(1, 1), add(100, 2), callOf(1, 3), Return},
                       {add(1, 1), Return}})
                .sums(),
            Sums{102});
}

TEST_F(SolverTest, ExploresACalleeOnceForEachEntry) {
  Summing &Flow =
      solverFor({{callOf(1, 1), callOf(1, 2), callOf(1, 3), Return}, {Return}});
  EXPECT_EQ(Flow.sums(), Sums{0});
  EXPECT_EQ(Flow.Entered[1], 1U);
}

TEST_F(SolverTest, TakesAnExceptionToTheNearestHandler) {
  Summing &Flow = solverFor({{callOf(1, 1, 2), Return, add(50, 3), Throw},
                             {callOf(2, 1), add(7, 2), Return},
                             {branch(1, 2), Return, add(1, 3), Throw}});
  EXPECT_EQ(Flow.sums(), Sums{7});
  EXPECT_EQ(Flow.sums(Op::Throw), Sums{51});
}

TEST_F(SolverTest, SolvesMutualRecursionToItsFixedPoint) {
  Summing &Flow = solverFor({{callOf(1, 1), Return},
                             {branch(1, 3), callOf(2, 2), add(2, 3), Return},
                             {callOf(1, 1), Return}});
  Flow.Modulus = 8;
  EXPECT_EQ(Flow.sums(), (Sums{0, 2, 4, 6}));
  EXPECT_FALSE(Flow.Found.IsCut);
}

TEST_F(SolverTest, SaysWhenARecursionWasNotSolved) {
  Summing &Flow = solverFor({{callOf(1, 1), Return},
                             {branch(1, 3), callOf(1, 2), add(1, 3), Return}});
  Flow.sums();
  EXPECT_TRUE(Flow.Found.IsCut);
}

TEST_F(SolverTest, SaysWhenACallWasTooDeep) {
  SolverBudget Shallow = Ample;
  Shallow.CallDepth = 1;
  Summing &Flow = solverFor(
      {{callOf(1, 1), Return}, {callOf(2, 1), add(1, 2), Return}, {Return}},
      Shallow);
  const Search Found = Flow.searchFor(1);
  EXPECT_TRUE(Flow.Found.IsCut);
  EXPECT_EQ(Found.verdictFor(Flow.Entry), Verdict::Undecided);
  EXPECT_FALSE(Found.from(Flow.Entry));
}

TEST_F(SolverTest, ShowsThatThereIsNoPath) {
  Summing &Flow = solverFor({{branch(1, 2), add(2, 2), Return}});
  const Search Two = Flow.searchFor(2);
  const Search Three = Flow.searchFor(3);
  EXPECT_EQ(Two.verdictFor(Flow.Entry), Verdict::Confirmed);
  EXPECT_FALSE(Three.mayReach(Flow.Entry));
}

TEST_F(SolverTest, TakesNoWidenedPathForAWitness) {
  Summing &Flow = solverFor({{branch(1, 2), add(1, 0), Return}}, {4, 4, 8, 16});
  const Search Near = Flow.searchFor(2);
  const Search Far = Flow.searchFor(500);
  EXPECT_LT(Flow.size(), 20U);
  EXPECT_TRUE(Near.hasWitness(Flow.Entry));
  EXPECT_FALSE(Far.hasWitness(Flow.Entry));
  EXPECT_TRUE(Far.wasCut(Flow.Entry));
}

TEST_F(SolverTest, CutsWhereStatesCannotBeMerged) {
  Summing &Flow = solverFor({{branch(1, 2), add(1, 0), Return}}, {4, 4, 8, 16});
  Flow.CanMerge = false;
  const Search Far = Flow.searchFor(500);
  EXPECT_TRUE(Flow.Found.IsCut);
  EXPECT_LT(Flow.size(), 60U);
  EXPECT_EQ(Far.verdictFor(Flow.Entry), Verdict::Undecided);
}

} // namespace
} // namespace cudatidy
