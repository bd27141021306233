// The routines of all units, joined by their calls.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_LINKEDCODE_H
#define CUDA_TIDY_MATCHERS_KERNEL_LINKEDCODE_H

#include "matchers/kernel/Code.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cudatidy::kernel {

using RoutineId = unsigned;
using RoutineSet = llvm::DenseSet<RoutineId>;

struct InstructionRef {
  RoutineId In = 0;
  InstructionId At = 0;
};

/// A way to a launch: calls, the outermost first, and then the kernel's name.
using Route = llvm::SmallVector<InstructionRef, 4>;

class LinkedCode {
public:
  LinkedCode(llvm::ArrayRef<const UnitCode *> Units, bool IsWhole);

  const UnitRoutine &entry(RoutineId Id) const { return *Members[Id].Entry; }
  const Routine &operator[](RoutineId Id) const { return *entry(Id).Code; }
  unsigned unitOf(RoutineId Id) const { return Members[Id].Unit; }
  const UnitCode &unit(unsigned Index) const { return *Units[Index]; }
  /// Name is as the unit of From has it.
  std::optional<RoutineId> resolve(RoutineId From,
                                   const RoutineName &Name) const;
  /// What an instruction of the opcode Function names.
  std::optional<RoutineId> resolve(InstructionRef Name) const {
    return resolve(Name.In,
                   entry(Name.In).Callees[(*this)[Name.In][Name.At].Number]);
  }

  /// Where the host names each kernel, by the place of its definition.
  const std::map<Location, std::vector<InstructionRef>> &mentions() const {
    return Mentions;
  }
  /// A few of the longest, nearest first.
  std::vector<Route> routesTo(InstructionRef Mention) const;
  /// The units that have a routine which is defined there.
  llvm::ArrayRef<unsigned> unitsHolding(const Location &Definition) const {
    return Holders.at(Definition);
  }

  /// Whether code that is not here may name the routine.
  bool hasUnseenUsers(RoutineId Id) const {
    return !IsWhole && !entry(Id).Key.empty();
  }
  /// Whether the project keeps its address, to call it through that.
  bool isStored(RoutineId Id) const { return Members[Id].IsStored; }
  /// See UnitCode::Addressed.
  bool mayBeAddressed(RoutineId Kernel) const;
  /// Whether Holds for an instruction of Start, or of a routine that it names.
  bool anyBelow(RoutineId Start,
                llvm::function_ref<bool(InstructionRef)> Holds) const;

private:
  void findUses(RoutineId Id);

  struct Linked {
    const UnitRoutine *Entry;
    unsigned Unit;
    llvm::SmallVector<InstructionRef, 1> Calls;
    bool IsStored = false;
  };

  llvm::ArrayRef<const UnitCode *> Units;
  bool IsWhole;
  std::vector<Linked> Members;
  std::vector<RoutineId> FirstOfUnit;
  /// By the identity of their key.
  llvm::DenseMap<const void *, llvm::SmallVector<RoutineId, 1>> Exports;
  std::map<Location, std::vector<InstructionRef>> Mentions;
  std::map<Location, llvm::SmallVector<unsigned, 1>> Holders;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_LINKEDCODE_H
