// What is known, on one path, of memory and of the values in it.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_MEMORY_H
#define CUDA_TIDY_MATCHERS_RESOURCES_MEMORY_H

#include "matchers/resources/Values.h"

namespace cudatidy {

struct ResourceFact {
  enum Property : uint8_t {
    /// The address Subject holds Object. With no such fact, a Local holds what
    /// is not known, and other memory its Initial value unless it may be
    /// Written.
    Holds,
    /// The function may have stored at Subject. An unknown address, or the
    /// member
    /// of one, stands for all that it may be.
    Written,
    /// Object is the current device, if that is not the InitialDevice.
    Device,

    // Of the value Subject. Unless said otherwise, Object is an At.
    /// A library created it, with that device current, and it is not destroyed.
    Live,
    /// Object is the first variable that held it.
    Named,
    /// Object is a Field: the creator's parameter, and its argument as First.
    Described,
    Destroyed,
    /// It was Live and nothing holds it any more. Object is as for Named. This
    /// lasts for one step.
    Lost,
    /// It is a stream that is being captured, or an event on one. The At has
    /// the mode.
    Capturing,
    /// Object is a Compare that is true of it. Its Second is the number of the
    /// operand that was tested.
    Satisfies,
    /// Code that is not followed may have it. There is no Object.
    Escaped,
    /// It may no longer be as Described. There is no Object.
    Retyped,

    /// The function may have ended its caller's capture.
    EndedCapture,
    /// Object is the result, or the value that a check has asked about.
    Result,
  };

  static constexpr unsigned UsualCount = 24;

  Property Is;
  bool IsHandle = false;
  ValueId Subject = NoValue;
  ValueId Object = NoValue;

  /// Whether it says what may be so. Such a fact holds if it does on any path,
  /// and any other only if it does on all.
  bool isPossibility() const {
    return Is == Written || Is == Escaped || Is == Retyped ||
           Is == EndedCapture;
  }
  bool operator==(const ResourceFact &) const = default;
  auto operator<=>(const ResourceFact &Other) const {
    return std::tie(Is, Subject, Object, IsHandle) <=>
           std::tie(Other.Is, Other.Subject, Other.Object, Other.IsHandle);
  }
};

/// Sorted.
using ResourceFacts = llvm::SmallVector<ResourceFact, ResourceFact::UsualCount>;

/// Reads and changes the facts of one state, at one node of a graph.
class Memory {
public:
  using Property = ResourceFact::Property;

  Memory(Values &Table, ResourceFacts &Known, const FlowGraph &Graph,
         const Node &Site)
      : Table(Table), Known(Known), Graph(Graph), Site(Site) {}

  llvm::ArrayRef<ResourceFact> facts() const { return Known; }
  /// The facts of one property of a value.
  llvm::ArrayRef<ResourceFact> all(Property Is, ValueId Subject) const;
  bool has(Property Is, ValueId Subject = NoValue) const {
    return !all(Is, Subject).empty();
  }
  /// NoValue if there is no such fact.
  ValueId objectOf(Property Is, ValueId Subject = NoValue) const;
  ValueId device();
  /// Whether `Subject How Number`, if that is known.
  std::optional<bool> decide(ValueId Subject, Relation How,
                             int64_t Number) const;

  /// Call this before a node runs: what it gave the last time is gone.
  void forgetLastRun();
  /// Tag tells apart the fresh values that the node makes.
  ValueId fresh(int64_t Tag, ValueId Inner = NoValue,
                std::optional<int64_t> Success = std::nullopt);
  ValueId evaluate(OperandId Id, unsigned AccessIndex);
  ValueId load(ValueId Address, bool IsHandle, int64_t Tag,
               ValueId Inner = NoValue);

  void add(ResourceFact New);
  void remove(Property Is, ValueId Subject = NoValue);
  /// Makes all that may be at Address unknown.
  void invalidate(ValueId Address, bool IsHandle);
  /// Says what is at an address, and changes no other.
  void bind(ValueId Address, ValueId Content, bool IsHandle);
  void store(ValueId Address, ValueId Content, bool IsHandle) {
    invalidate(Address, IsHandle);
    bind(Address, Content, IsHandle);
  }
  void clobber(bool IncludesHandles);
  void escape(ValueId Kept);
  void destroy(ValueId Handle, ValueId Where);
  void setDevice(ValueId Selected);
  void endCaptures();
  /// Takes Condition, a Compare, for true. Returns false if it cannot be. Test
  /// is where it comes from, and Tested the operand of this graph that it
  /// compares.
  bool assume(ValueId Condition, const Access *Test, bool IsOnHandle,
              OperandId Tested = NoOperand);
  /// Whether other code can reach the address.
  bool isInMemory(ValueId Address) const;

private:
  Values &Table;
  ResourceFacts &Known;
  const FlowGraph &Graph;
  const Node &Site;
};

/// Condition with its comparisons of truths folded: `!(a != 1)` is `a == 1`.
/// Its Kind is Number if the rest does not matter.
Value simplified(const Values &Table, ValueId Condition);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_MEMORY_H
