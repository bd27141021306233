// What a function does to handles, streams, pointers and the memory that holds
// them. A graph has this beside its slots, which are for statuses.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_ACCESS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_ACCESS_H

#include "matchers/ast/Formats.h"
#include "matchers/base/Finding.h"
#include "matchers/catalogue/MemoryRules.h"
#include "matchers/summary/Term.h"

namespace cudatidy {

/// An index into FlowGraph::Operands. An operand's parts come before it.
using OperandId = unsigned;
inline constexpr OperandId NoOperand = 0;

/// An expression without effects. A variable stands for its address.
struct Operand {
  enum Sort : uint8_t {
    Unknown,
    /// Value, written at Loc. Name is its enumerator, if that names a format.
    Number,
    /// What the variable Name, at Loc, holds before it is given anything.
    Unset,
    /// A local variable or a temporary. Value is a parameter's position,
    /// from 1. One that holds a handle has a Name and a Loc.
    Local,
    /// Name is its link name.
    Global,
    This,
    /// The member Name of the object at First.
    Field,
    /// The operator Name, such as "[]" or "+", on First and Second.
    Apply,
    /// What is stored at First.
    Load,
    /// `First How Value`.
    Compare,
    /// The pointer First, which was made a pointer to void at Loc. Name is the
    /// type of its elements.
    Typed,
    /// A pointer to First bytes in the space In, which Name gives at Loc.
    Buffer,
    /// A pointer to some part of the memory that First points to.
    Inside,
  };

  Sort Kind = Unknown;
  Relation How = Relation::Unknown;
  OperandId First = NoOperand;
  OperandId Second = NoOperand;
  int64_t Value = 0;
  Symbol Name;
  Location Loc;
  std::optional<ElementType> Element;
  /// For a Load. Only a store of a handle is taken to change a handle.
  bool IsHandle = false;
  /// For a Local: whether pointers that are not followed can reach it.
  bool IsInMemory = false;
  /// For a Local: whether what it holds is copied to places not followed.
  bool IsCopied = false;
  /// For a Buffer, and for the storage of a variable.
  Space In = Space::Unknown;
  /// For a Local: its size, if that is known.
  int64_t Bytes = 0;

  void fields(auto &Visit) {
    Visit(Kind, How, First, Second, Value, Name, Loc, Element, IsHandle,
          IsInMemory, IsCopied, In, Bytes);
  }
};

/// One thing that a node does, in terms of the operands Of and With.
struct Access {
  enum Action : uint8_t {
    /// Puts With at the address Of.
    Store,
    /// Passed only if Of is true.
    Test,
    /// May change any memory or, without IsHandle, any but handles.
    Clobber,
    /// May make another device the current one.
    LoseDevice,
    /// Of is the argument at Position, where 0 is `this`.
    Pass,
    /// The call's result goes to the address Of.
    Receive,
    Return,
    /// A library Does something with Of, the argument at Position. With is the
    /// partner.
    Library,

    // These are for data, at which Of points.
    /// The host reads or writes it, at Loc.
    Touch,
    /// The device or a library does so, With bytes of it, and takes it to be on
    /// a Side.
    Use,
    /// Releases it, as memory on a Side.
    Release,
    /// The node's work goes to the stream Of.
    Enqueue,
    /// Something that is not followed may wait for the device.
    Wait,
  };

  /// What it says of a run that it passes a Test.
  enum Branch : uint8_t {
    Any,
    /// It may do so whatever else it does: the condition is made of constants
    /// and of parameters that nothing else tests or changes.
    Free,
    /// It then prints, or returns what looks like an error.
    Complains,
    /// The condition is on a type, so it may never hold in this instantiation.
    ByType,
  };

  Action Kind = Store;
  OperandId Of = NoOperand;
  OperandId With = NoOperand;
  bool IsHandle = false;
  Branch Way = Any;
  /// Of a Test's condition, and of a Store that replaces a handle.
  Location Loc;
  unsigned Position = 0;

  /// The argument as it is written, if that is a variable or a part of one.
  Symbol Text;

  // For data.
  Space Side = Space::Unknown;
  bool IsWrite = false;
  Extent Part = Extent::Start;

  // The rest is for a Library.
  Effect Does = Effect::Uses;
  Symbol Parameter;
  /// The partner's parameter or, if With is a handle, that of its creator.
  Symbol Partner;
  bool IsOfCreator = false;
  /// With is what a function that SizesWorkspace has stored, if anything did.
  bool IsQueried = false;
  bool RejectsNull = false;
  bool NeedsOwnDevice = false;
  /// See HandleRule.
  bool IsCommon = false;
  /// See ElementType.
  unsigned Levels = 1;

  bool does(Effect Wanted) const { return Kind == Library && Does == Wanted; }
  /// Whether it puts something at the address Of.
  bool writes() const {
    return Kind == Store || Kind == Receive || does(Effect::Creates) ||
           does(Effect::Writes) || does(Effect::SizesWorkspace);
  }

  void fields(auto &Visit) {
    Visit(Kind, Of, With, IsHandle, Way, Loc, Position, Text);
    if (Kind > Library)
      Visit(Side, IsWrite, Part);
    if (Kind == Library)
      Visit(Does, Parameter, Partner, IsOfCreator, IsQueried, RejectsNull,
            NeedsOwnDevice, IsCommon, Levels);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_ACCESS_H
