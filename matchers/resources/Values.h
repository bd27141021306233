// The values that handles, streams, pointers and flags can have.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_VALUES_H
#define CUDA_TIDY_MATCHERS_RESOURCES_VALUES_H

#include "matchers/program/Program.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy {

/// Two values are known to be the same if they have one id.
using ValueId = unsigned;
inline constexpr ValueId NoValue = 0;

struct Value {
  enum Sort : uint8_t {
    Unknown,
    // As the operands of these names. The first five have theirs as the site,
    // except for a Number that is an index.
    Number,
    Unset,
    Local,
    Typed,
    /// Second is a Fresh that tells one run's allocation from another's.
    Buffer,
    /// Amount is its Space.
    Global,
    Inside,
    Field,
    Apply,
    /// Its site, if it has one, is the Access that made the test.
    Compare,

    // What a function is given. A caller puts its own values in their place.
    /// At the position Amount, where 0 is `this`.
    Argument,
    /// What the address First held at the entry. Amount is 1 for a handle.
    Initial,
    InitialDevice,

    // What the node at the site gave when it last ran. Amount tells several
    // apart. Name is the member or global that held it, if that has an Origin.
    Fresh,
    /// The same for a status, of which Second is the Number for success.
    Status,

    /// First, with the node that brought it about.
    At,
  };

  Sort Kind = Unknown;
  Relation How = Relation::Unknown;
  ValueId First = NoValue;
  ValueId Second = NoValue;
  int64_t Amount = 0;
  Symbol Name;
  const void *Site = nullptr;

  bool isFresh() const { return Kind == Fresh || Kind == Status; }
  const Operand &operand() const {
    assert(Site && Kind >= Number && Kind <= Buffer);
    return *static_cast<const Operand *>(Site);
  }
  const Access &test() const {
    assert(Site && Kind == Compare);
    return *static_cast<const Access *>(Site);
  }
  const Node &node() const {
    assert(Site && Kind >= Fresh);
    return *static_cast<const Node *>(Site);
  }
};

/// Holds each value once.
class Values {
public:
  explicit Values(const Program &Whole) : Whole(Whole), Entries(1) {}

  /// NoValue if it is too deep.
  ValueId make(const Value &New);
  ValueId number(int64_t Amount) {
    return make({.Kind = Value::Number, .Amount = Amount});
  }
  ValueId at(const Node &Site, ValueId What = NoValue) {
    return make({.Kind = Value::At, .First = What, .Site = &Site});
  }
  Value operator[](ValueId Id) const { return Entries[Id].Is; }

  /// Without the types of its elements.
  ValueId untyped(ValueId Id) const;
  /// Also without the place where a number was written. NoValue for an Inside,
  /// which stands for many addresses.
  ValueId bare(ValueId Id);
  std::optional<int64_t> numberOf(ValueId Id) const;
  /// The variable or pointer whose member or element the address is.
  ValueId rootOf(ValueId Address) const;
  /// Of what is stored at the address, or null.
  const Origin *originAt(ValueId Address) const;
  const Program &program() const { return Whole; }
  /// Whether two addresses of scalars may be the same.
  bool mayAlias(ValueId A, ValueId B) const;

  // Whether it is made of such a value.
  bool hasInput(ValueId Id) const { return Entries[Id].HasInput; }
  bool hasLocal(ValueId Id) const { return Entries[Id].HasLocal; }
  bool hasFresh(ValueId Id) const { return Entries[Id].HasFresh; }
  /// Whether one of the fresh values that it is made of passes Test.
  template <class Predicate>
  bool anyFresh(ValueId Id, const Predicate &Test) const {
    const Entry &Of = Entries[Id];
    return Of.HasFresh && (Of.Is.isFresh() ? Test(Id)
                                           : anyFresh(Of.Is.First, Test) ||
                                                 anyFresh(Of.Is.Second, Test));
  }

private:
  struct Entry {
    Value Is;
    unsigned Depth = 0;
    bool HasInput = false;
    bool HasLocal = false;
    bool HasFresh = false;
  };
  const Program &Whole;
  std::vector<Entry> Entries;
  llvm::DenseMap<std::tuple<unsigned, ValueId, ValueId, int64_t, const void *,
                            const void *>,
                 ValueId>
      Ids;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_VALUES_H
