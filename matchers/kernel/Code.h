// Kernels, the functions that they call and the host code that launches them,
// as plain data: trees of integer operations, branches, accesses and calls.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_CODE_H
#define CUDA_TIDY_MATCHERS_KERNEL_CODE_H

#include "matchers/base/Finding.h"
#include "matchers/base/Sharing.h"
#include "matchers/catalogue/Intrinsics.h"
#include <optional>

namespace cudatidy::kernel {

struct ValueType {
  enum Class : uint8_t {
    Void,
    Signed,
    Unsigned,
    Boolean,
    Enumeration,
    Real,
    /// References too.
    Pointer,
    /// Classes and arrays.
    Record,
  };
  Class Is = Void;
  /// In bytes.
  unsigned Size = 0;

  bool isInteger() const { return Is >= Signed && Is <= Enumeration; }
  bool operator==(const ValueType &) const = default;
  void fields(auto &Visit) { Visit(Is, Size); }
};

/// Each comment gives the operands, and then the meaning of Number.
enum class Opcode : uint8_t {
  /// None; the value, or its bits for a real.
  Constant,
  /// Any, which are run for their effects.
  Unknown,
  /// None; the index of a local. It is worth the address.
  Local,
  /// Its initialiser, if any; the index of a static. It is worth the address.
  Static,
  /// None; the index of a callee.
  Function,
  /// None; the axis. The Detail is a Coordinate.
  Coordinate,
  /// The address.
  Load,
  /// The value and the address, which it is worth; the bytes.
  Store,
  /// The value, if any; the index of a local, whose life begins. It is worth
  /// the
  /// address.
  Declare,
  /// Two. The Detail is an Operator.
  Binary,
  Convert,
  /// An address and perhaps a count; the bytes, for each of the count.
  Offset,
  /// An address that a call may write; the bytes, or zero for all that follow.
  Escape,
  /// Any. It is worth the last.
  Sequence,
  /// One, before which a fix could put a statement.
  Statement,
  /// A condition and two branches.
  If,
  /// A condition, a body and a step; 1 if the body comes first.
  Loop,
  /// The value, then labels and statements.
  Switch,
  /// None; the value.
  Case,
  Default,
  Break,
  Continue,
  /// The value, if any.
  Return,
  /// Ends the program, or throws.
  Abort,
  /// Goes where it cannot be followed.
  Vanish,
  /// An assertion that NDEBUG has removed, and that may ask for a multiple.
  LostAssertion,
  /// The function and the arguments; for a container, the size of an element,
  /// and for an access its size.
  /// The Detail is an Intrinsic.
  Call,
};

/// For Break, Continue and Return.
inline uint8_t jumpBit(Opcode Jump) {
  return 1 << (static_cast<int>(Jump) - static_cast<int>(Opcode::Break));
}

enum class Coordinate : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

enum class Operator : uint8_t {
  Add,
  Subtract,
  /// If it has a site, the product is widened to 64 bits afterwards.
  Multiply,
  /// Of `n - k` for some count n, where k is the Number.
  Divide,
  /// Of `n + divisor - k`, where k is the Number.
  DivideUp,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Minimum,
  Maximum,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
};

inline bool isComparison(Operator Op) { return Op >= Operator::Less; }

/// An index of Routine::Instructions.
using InstructionId = unsigned;

struct Instruction {
  Opcode Does = Opcode::Unknown;
  uint8_t Detail = 0;
  /// The jumpBit() of each jump that leads out of it.
  uint8_t Jumps = 0;
  ValueType Type;
  int64_t Number = 0;
  /// An index of Routine::Sites, or zero for none.
  unsigned Site = 0;
  /// Its part of Routine::Operands.
  unsigned First = 0;
  unsigned Count = 0;

  template <class Enum> Enum detail() const {
    return static_cast<Enum>(Detail);
  }
  void fields(auto &Visit) {
    Visit(Does, Detail, Jumps, Type, Number, Site, First, Count);
  }
};

/// A place in the project's code that a finding or a fix may name.
struct CodeSite {
  Location Loc;
  /// For an access, the array. For a product, the wide type.
  /// For a statement, whose Loc is where another would go, the
  /// new line that must precede that, if any.
  Symbol Text;
  /// By NOLINT.
  std::vector<Check> Silenced;
  /// Whether Loc is all of the first factor of a product.
  bool IsFactor = false;

  void fields(auto &Visit) { Visit(Loc, Text, Silenced, IsFactor); }
};

struct LocalVariable {
  /// Only a kernel's variables have one.
  Symbol Name;
  ValueType Type;

  void fields(auto &Visit) { Visit(Name, Type); }
};

struct StaticVariable {
  enum Space : uint8_t { Host, Device, Shared, DynamicShared };

  /// The same wherever the variable is named.
  Symbol Key;
  Symbol Name;
  Space In = Host;
  /// In bytes. Zero if it is not known.
  unsigned Size = 0;

  void fields(auto &Visit) { Visit(Key, Name, In, Size); }
};

/// One function. An operand comes before its user, and the body is last.
struct Routine {
  Symbol Name;
  Location Loc;
  bool IsKernel = false;
  bool IsConstructor = false;
  /// Whether other macros or template arguments give it other statements.
  bool HasOtherForms = false;
  /// From `__launch_bounds__`, or zero.
  unsigned MaxThreads = 0;
  /// The first locals, with `this` before the rest.
  unsigned Parameters = 0;
  std::vector<LocalVariable> Locals;
  std::vector<StaticVariable> Statics;
  /// None if the body was not read.
  std::vector<Instruction> Instructions;
  std::vector<InstructionId> Operands;
  std::vector<CodeSite> Sites = {{}};
  /// Of all that decides what it does, so not of its names and places.
  int64_t Digest = 0;

  bool hasBody() const { return !Instructions.empty(); }
  InstructionId body() const { return Instructions.size() - 1; }
  const Instruction &operator[](InstructionId Id) const {
    return Instructions[Id];
  }
  llvm::ArrayRef<InstructionId> operandsOf(const Instruction &User) const {
    return llvm::ArrayRef(Operands).slice(User.First, User.Count);
  }
  /// Whether an instruction and its operands do nothing with a local but read
  /// it.
  bool onlyReads(InstructionId Id, unsigned Local) const {
    const Instruction &User = Instructions[Id];
    return User.Does == Opcode::Local
               ? User.Number != Local
               : llvm::all_of(operandsOf(User), [&](InstructionId Operand) {
                   return (User.Does == Opcode::Load &&
                           Instructions[Operand].Does == Opcode::Local) ||
                          onlyReads(Operand, Local);
                 });
  }
  void fields(auto &Visit) {
    Visit(Name, Loc, IsKernel, IsConstructor, HasOtherForms, MaxThreads,
          Parameters, Locals, Statics, Instructions, Operands, Sites, Digest);
  }
};

struct RoutineName {
  /// Its index among the unit's routines, if it has one.
  std::optional<unsigned> Local;
  /// Otherwise its link name.
  Symbol Key;

  void fields(auto &Visit) { Visit(Local, Key); }
};

/// The callees stand apart, so that units can share the code.
struct UnitRoutine {
  Shared<Routine> Code;
  std::vector<RoutineName> Callees;
  /// Its link name, if other units can call it.
  Symbol Key;
  /// For a method: the one constructor of its class, and the size of an object.
  std::optional<RoutineName> Constructor;
  unsigned ObjectSize = 0;

  void fields(auto &Visit) {
    Visit(Code, Callees, Key, Constructor, ObjectSize);
  }
};

struct UnitCode {
  /// Those that are on.
  CheckSet Checks;
  std::vector<UnitRoutine> Routines;
  /// Where the project's kernels are defined, templates among them.
  std::vector<Location> Kernels;
  /// The plain names of the kernels that are used other than by `<<<...>>>`,
  /// and so may have opted in to more shared memory.
  std::vector<Symbol> Addressed;

  void fields(auto &Visit) { Visit(Checks, Routines, Kernels, Addressed); }
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_CODE_H
