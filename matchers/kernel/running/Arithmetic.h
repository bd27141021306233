// What the operators do to one value.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_ARITHMETIC_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_ARITHMETIC_H

#include "matchers/kernel/Code.h"
#include "matchers/kernel/running/Lanes.h"

namespace cudatidy::kernel {

/// Number, as a value of that type.
int64_t wrap(int64_t Number, ValueType Type);

Datum convert(Datum Value, ValueType From, ValueType To);

/// Operands is the type of Left.
Datum apply(Operator Op, ValueType Result, ValueType Operands, Datum Left,
            Datum Right);

/// Whether a sum or a product of integers does not fit its type.
bool overflows(Operator Op, ValueType Result, Datum Left, Datum Right);

/// Nothing unless Is is a function of mathematics, and the arguments are
/// numbers.
std::optional<Datum> calculate(Intrinsic Is, ValueType Result,
                               llvm::ArrayRef<Lanes> Arguments);

/// Address, moved by Count times Bytes.
Datum advance(Datum Address, Datum Count, int64_t Bytes);

/// Nothing if Value may be either.
std::optional<bool> truthOf(Datum Value);

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_ARITHMETIC_H
