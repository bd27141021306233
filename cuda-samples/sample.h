// What the samples share: their test data and their verdict. It makes no CUDA
// call.

#ifndef SAMPLE_H
#define SAMPLE_H

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int threadsPerBlock = 256;

inline int blocksFor(int n) {
  return (n + threadsPerBlock - 1) / threadsPerBlock;
}

// Whether to commit the fault that the sample's opening comment describes.
inline bool faultWanted() { return std::getenv("SAMPLE_FAULT") != nullptr; }

// More memory than any GPU has.
constexpr size_t petabyte = size_t{1} << 50;

// The n values f(0), f(1), ...
template <class T, class Function> std::vector<T> tabulate(int n, Function f) {
  std::vector<T> values(n);
  for (int i = 0; i < n; ++i)
    values[i] = f(i);
  return values;
}

template <class T> size_t bytesOf(const std::vector<T> &values) {
  return values.size() * sizeof(T);
}

// A positive definite matrix in CSR form: 4 on the diagonal, -1 beside it.
template <class T> struct Tridiagonal {
  std::vector<int> rows{0}, columns;
  std::vector<T> values;

  explicit Tridiagonal(int n) {
    for (int row = 0; row < n; ++row) {
      for (int column = row - 1; column <= row + 1; ++column) {
        if (column < 0 || column == n)
          continue;
        columns.push_back(column);
        values.push_back(column == row ? 4 : -1);
      }
      rows.push_back(static_cast<int>(values.size()));
    }
  }

  std::vector<T> times(const std::vector<T> &x) const {
    std::vector<T> y(x.size());
    for (size_t row = 0; row < y.size(); ++row)
      for (int i = rows[row]; i < rows[row + 1]; ++i)
        y[row] += values[i] * x[columns[i]];
    return y;
  }
};

// Prints whether the result is right, and gives the exit status: 0, or 2 so as
// to differ from a failed check's 1.
template <class T>
int verdict(const std::vector<T> &actual, const std::vector<T> &expected) {
  double sum = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    const double got = actual[i], wanted = expected[i];
    if (!(std::fabs(got - wanted) <= 1e-5 * (1 + std::fabs(wanted)))) {
      std::printf("wrong result: %g for %g\n", got, wanted);
      return 2;
    }
    sum += got;
  }
  std::printf("right result: the sum is %.6g\n", sum);
  std::fflush(stdout);
  return 0;
}

#endif // SAMPLE_H
