// A function's summary: its control-flow graph, reduced to what bears on
// errors. It is plain data, so it can be saved and joined with other units'.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_GRAPH_H
#define CUDA_TIDY_MATCHERS_SUMMARY_GRAPH_H

#include "matchers/base/Finding.h"
#include "matchers/base/PackedLists.h"
#include "matchers/catalogue/Library.h"
#include "matchers/summary/Access.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cudatidy {

using NodeId = unsigned;
enum class Op : uint8_t {
  /// Nothing, or a branch if it has several successors.
  Skip,
  /// Passed only if Value is true.
  Assume,
  /// Target = Value.
  Assign,
  /// Value is read in a way that is not followed further.
  Use,
  /// Value is cast to void.
  Drop,
  Launch,
  /// Calls a function that Traits describe.
  Api,
  /// Calls a function that a graph may describe.
  Call,
  /// Changes something that outlasts the function, in a way not followed.
  Effect,
  /// The target of a goto.
  Label,
  /// The way back to a loop's test. Target, which is 1 from the loop's start
  /// until here, is forgotten.
  RepeatLoop,
  /// The way out of a loop from its test. Value is that slot, and the argument
  /// holds if the loop has nothing to do.
  LeaveLoop,
  /// An OpenMP region ends, and with it the last errors that arose in it.
  Join,
  Return,
  /// In a macro's graph: returns from the function that uses the macro.
  Leave,
  Throw,
  /// Ends the program with the exit status Value.
  Stop,
};

enum class Dispatch : uint8_t {
  Direct,
  Virtual,
  Pointer,
  /// Runs the callbacks that were registered under one CallbackRule.
  Callbacks
};

/// Sets apart the nodes that do less than their Op usually does.
enum class Detail : uint8_t {
  None,
  /// An Assign that only begins or ends what is known of a variable.
  Bookkeeping,
  /// A Return that the source does not spell out.
  EndOfBody,
  /// A Use as a call's argument, which decides nothing here.
  PassedOn,
  /// An Api whose status is dropped on purpose.
  CastToVoid,
  /// A Stop that NDEBUG takes away.
  Assertion,
  /// An Assign by which a checker loses the status that it was to test. That is
  /// reported once, and all else is judged as if it had been mended.
  SpoilsCheck,
  /// A Skip that branches by a loop's test.
  LoopTest,
};

struct Node {
  Op Kind = Op::Skip;
  Trait Traits = Trait::None;
  /// Receives an assignment or a call's result.
  Slot Target = NoSlot;
  /// For an Api that Queries or MayBeDone, the status that is no failure.
  Term Value;
  std::vector<Term> Arguments;
  /// For a call: how it finds its callee, and which of the function's callees
  /// that is. For an Assume that a status is one of the runtime's RareCodes,
  /// Link counts those from 1.
  Dispatch How = Dispatch::Direct;
  unsigned Link = 0;
  /// The call's name, the kernel's or the assigned variable's.
  Symbol Name;

  Location Loc;
  Detail Form = Detail::None;
  bool InCatch = false;
  /// In an OpenMP region.
  bool InParallel = false;

  llvm::SmallVector<NodeId, 2> Next;
  /// Where the handlers of the enclosing try are or, for an assertion, where a
  /// build without it goes on.
  std::optional<NodeId> Unwind;
  /// In order. Those of a call come first.
  llvm::SmallVector<Access, 0> Accesses;

  bool is(Trait Wanted) const { return hasAny(Traits, Wanted); }
  bool is(Detail Wanted) const { return Form == Wanted; }
  bool reads(Slot Holder) const;
  /// The first access of that kind, or null.
  const Access *find(Access::Action Wanted) const;
  /// Whether the host reads or writes data here, or gives it to a function that
  /// may.
  bool mayTouch() const;
  bool launches() const { return Kind == Op::Launch || is(Trait::Launches); }
  bool enqueues() const { return Kind == Op::Launch || is(Trait::Enqueues); }
  /// Whether it is a library's call that copies or fills memory.
  bool transfers() const { return Kind == Op::Api && find(Access::Enqueue); }
  bool isFailingStop() const {
    return Kind == Op::Stop && Value.Kind == Relation::Constant &&
           Value.Number != 0;
  }
  void fields(auto &Visit) {
    Visit(Kind, Traits, Target, Value, Arguments, How, Link, Name, Loc, Form,
          InCatch, InParallel, Next, Unwind, Accesses);
  }
};

struct SlotInfo {
  /// Set if it holds a status.
  std::optional<int64_t> Success;
  /// Whether code outside the graph may read it.
  bool Escapes = false;

  /// For a status: see FailureTest.
  bool FailsBelowSuccess = false;
  /// For a parameter: whether it has reads for which the graph has no node.
  bool HasHiddenReads = false;
  /// For a parameter: whether it looks checked, and this build never reads it.
  bool IsIgnored = false;

  void fields(auto &Visit) {
    Visit(Success, Escapes, FailsBelowSuccess, HasHiddenReads, IsIgnored);
  }
};

enum class PointerUse : uint8_t { None, Mentions, Reads, Writes };

struct FlowGraph {
  /// Who else may call a function.
  enum Visibility : uint8_t {
    Private,
    /// Each unit that includes its header has a copy.
    InHeader,
    /// Other units call this definition, by its link name.
    Exported,
  };

  Symbol Name;
  Location Loc;
  Visibility Visible = Private;
  bool IsMain = false;
  /// A template that this unit does not instantiate.
  bool IsPattern = false;
  /// Stands for one use of a wrapper. Nothing calls it.
  bool IsWrapperUse = false;
  bool IsNoThrow = false;
  /// It has C linkage, so its callers may know no exceptions.
  bool IsForC = false;
  /// A destructor or a deleter.
  bool Destroys = false;
  /// It has a compile error, so it may do more than its nodes say.
  bool IsDamaged = false;
  /// The unit takes it for a third party's, and has no candidates in it.
  bool IsForeign = false;
  /// NoSlot for a parameter that is not followed.
  std::vector<Slot> Parameters;
  std::vector<SlotInfo> Slots = {{}};
  /// The first is the entry.
  std::vector<Node> Nodes;
  /// Empty unless its nodes have Accesses. The first is Unknown.
  std::vector<Operand> Operands;
  /// By position: what every call does through a pointer, before anything can
  /// have waited. Empty if that is nothing.
  std::vector<PointerUse> Touched;

  /// If not, an Effect may change any memory, and an Api any but handles.
  bool followsValues() const { return !Operands.empty(); }

  /// What the condition of a Test compares.
  OperandId subjectOf(OperandId Condition) const;

  Slot addSlot(SlotInfo Info = {});
  NodeId addNode(Node N);
  /// Whether the value of a parameter may decide what the function does.
  bool heedsValueOf(unsigned Parameter) const;
  /// Whether N calls something that returns a status.
  bool yieldsStatus(const Node &N) const {
    return (N.Kind == Op::Api || N.Kind == Op::Call) && Slots[N.Target].Success;
  }

  bool passesStatus(const Node &Call) const;
  /// The node that follows N and does more than move values, or null.
  const Node *after(const Node &N) const;
  /// The assignment that stores the result of a call straight away, or null.
  const Node *storeAfter(const Node &Call) const;

  void fields(auto &Visit) {
    Visit(Name, Loc, Visible, IsMain, IsPattern, IsWrapperUse, IsNoThrow,
          IsForC, Destroys, IsDamaged, IsForeign, Parameters, Slots, Nodes,
          Operands, Touched);
  }
};

/// The nodes that may run more than once in one call of their function.
llvm::BitVector nodesInLoops(const FlowGraph &Graph);

/// For each node, those that lead to it.
struct Predecessors : PackedLists<NodeId> {
  explicit Predecessors(const FlowGraph &Graph, bool WithExceptions = false);
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_GRAPH_H
