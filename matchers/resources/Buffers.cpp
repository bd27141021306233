#include "matchers/resources/Buffers.h"
#include "matchers/base/Limits.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

namespace cudatidy {

llvm::StringRef Allocation::describe() const {
  static constexpr llvm::StringRef Names[] = {
      "memory",
      "pageable host memory",
      "pinned host memory",
      "device memory",
      "managed memory",
      "the host's stand-in for a device variable",
      "a tensor's data"};
  return Names[size_t(In)];
}

std::vector<Note> Allocation::notes() const {
  if (!Loc.isValid() || By.empty())
    return {};
  return {{Loc, llvm::formatv(Presumed ? "'{0}' allocates it here, and nothing "
                                         "stores another kind of memory there"
                                       : "'{0}' allocates it here",
                              By.str())}};
}

/// Of a pointer that was loaded, here or in a callee, or null.
static const Origin *originOfLoaded(const Values &Table, ValueId Pointer) {
  for (; Table[Pointer].isFresh(); Pointer = Table[Pointer].First)
    if (!Table[Pointer].Name.empty())
      return Table.program().originOf(Table[Pointer].Name);
  return Table[Pointer].Kind == Value::Initial
             ? Table.originAt(Table[Pointer].First)
             : nullptr;
}

Allocation allocationOf(Values &Table, ValueId Pointer) {
  Allocation Found;
  Value Is = Table[Pointer];
  while (Is.Kind == Value::Typed || Is.Kind == Value::Inside ||
         Is.Kind == Value::Field ||
         (Is.Kind == Value::Apply && Is.Name.str() == "[]")) {
    Found.IsAtStart &=
        Is.Kind == Value::Typed || Table.numberOf(Is.Second) == 0;
    Pointer = Is.First;
    Is = Table[Pointer];
  }
  Found.Base = Pointer;
  if (Is.Kind == Value::Buffer) {
    Found.In = Is.operand().In;
    Found.Size = Is.First;
    Found.By = Is.operand().Name;
    Found.Loc = Is.operand().Loc;
  } else if (Is.Kind == Value::Local) {
    Found.In = Is.operand().In;
    Found.Size = Table.number(Is.operand().Bytes);
  } else if (Is.Kind == Value::Global) {
    Found.In = static_cast<Space>(Is.Amount);
  } else if ((Found.Presumed = originOfLoaded(Table, Pointer))) {
    Found.In = *Found.Presumed->In;
    Found.By = Found.Presumed->By;
    Found.Loc = Found.Presumed->Loc;
  }
  return Found;
}

/// The factor of each product of values. None is zero.
using Polynomial = std::map<std::multiset<ValueId>, int64_t>;

/// Returns false if the factor overflows.
static bool addTerm(Polynomial &Sum, const std::multiset<ValueId> &Product,
                    int64_t Factor, int64_t Times) {
  const std::optional<int64_t> Total =
      llvm::checkedMulAdd(Factor, Times, Sum[Product]);
  if ((Sum[Product] = Total.value_or(0)) == 0)
    Sum.erase(Product);
  return Total.has_value();
}

static std::optional<Polynomial> expand(const Values &Table, ValueId Id) {
  if (Id == NoValue)
    return std::nullopt;
  const Value Is = Table[Id];
  if (const std::optional<int64_t> Number = Table.numberOf(Id))
    return *Number == 0 ? Polynomial() : Polynomial{{{}, *Number}};
  const llvm::StringRef Operator = Is.Kind == Value::Apply ? Is.Name.str() : "";
  if (Operator != "*" && Operator != "+" && Operator != "-")
    return Polynomial{{{Id}, 1}};
  const std::optional<Polynomial> Left = expand(Table, Is.First);
  const std::optional<Polynomial> Right = expand(Table, Is.Second);
  if (!Left || !Right || Left->size() * Right->size() > limits::ValueDepth)
    return std::nullopt;
  Polynomial Result = Operator == "*" ? Polynomial() : *Left;
  for (const auto &[Product, Factor] : *Right) {
    if (Operator != "*" &&
        !addTerm(Result, Product, Factor, Operator == "-" ? -1 : 1))
      return std::nullopt;
    for (const auto &[Both, Times] : Operator == "*" ? *Left : Polynomial()) {
      std::multiset<ValueId> Joined = Both;
      Joined.insert(Product.begin(), Product.end());
      if (!addTerm(Result, Joined, Factor, Times))
        return std::nullopt;
    }
  }
  return Result;
}

bool exceeds(const Values &Table, ValueId Size, ValueId Capacity) {
  std::optional<Polynomial> Excess = expand(Table, Size);
  const std::optional<Polynomial> Room = expand(Table, Capacity);
  if (!Excess || !Room || Room->empty())
    return false;
  for (const auto &[Product, Factor] : *Room)
    if (!addTerm(*Excess, Product, Factor, -1))
      return false;
  // Any other term may well be zero.
  return llvm::all_of(*Excess,
                      [](const auto &Term) { return Term.second > 0; }) &&
         llvm::any_of(*Excess, [&](const auto &Term) {
           return Term.first.empty() || Room->contains(Term.first);
         });
}

bool isSameSize(const Values &Table, ValueId A, ValueId B) {
  const std::optional<Polynomial> Left = expand(Table, A);
  return Left && Left == expand(Table, B);
}

bool isDefaultStream(const Values &Table, ValueId Stream) {
  return uint64_t(Table.numberOf(Stream).value_or(-1)) <=
         uint64_t(runtime().PerThreadStream);
}

llvm::SmallVector<Access, 2> touchesAt(const Program &Whole, NodeRef At) {
  const Node &N = Whole.node(At);
  const std::optional<FunctionId> Called = Whole.directCalleeAt(At);
  const llvm::ArrayRef<PointerUse> Inside =
      Called ? llvm::ArrayRef(Whole.graph(*Called).Touched)
             : llvm::ArrayRef<PointerUse>();
  llvm::SmallVector<Access, 2> Found;
  for (const Access &Each : N.Accesses)
    if (Each.Kind == Access::Touch)
      Found.push_back(Each);
    else if (Each.Kind == Access::Pass && !Each.Text.empty() &&
             Each.Position <= Inside.size() &&
             Inside[Each.Position - 1] >= PointerUse::Reads)
      Found.push_back(
          {.Kind = Access::Touch,
           .Of = Each.Of,
           .Loc = N.Loc,
           .Text = Each.Text,
           .IsWrite = Inside[Each.Position - 1] == PointerUse::Writes});
  return Found;
}

} // namespace cudatidy
