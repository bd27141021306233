// Guards for the faults that only show at run time, from cuda-tidy. For C++11.
//
//   cudatidy::cusparse_handle sparse;   // created, checked and owned
//   cudatidy::sparse_matrix a(cusparseCreateCsr, rows, columns, nonzeros, ...);
//   CUSPARSE_CHECK_CSR(a);              // for debugging: it waits and copies
//   cusparseSpMV(sparse, op, &one, a, ...);
//
// A fault throws cudatidy::guard_error, or exits where there are no exceptions.
// A program links only the libraries whose guards it uses.

// clang-format off
#ifndef CUDATIDY_GUARDS_H
#define CUDATIDY_GUARDS_H

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>
#include <stdexcept>
#include <string>
#include <vector>
#if __has_include(<cublas_v2.h>) && !defined(CUBLAS_H_)
#include <cublas_v2.h>
#endif
#if __has_include(<cusparse.h>)
#include <cusparse.h>
#endif
#if __has_include(<cusolverDn.h>) && !defined(CUBLAS_H_)
#include <cusolverDn.h>
#endif

namespace cudatidy {

struct guard_error : std::runtime_error {
  explicit guard_error(const std::string &message) : runtime_error(message) {}
};

namespace guards {

[[noreturn]] inline void fail(const std::string &message) {
#if defined(__EXCEPTIONS) || defined(_CPPUNWIND)
  throw guard_error(message);
#else
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(EXIT_FAILURE);
#endif
}

// Every library's success is zero.
template <class Status> void require(Status status, const std::string &work) {
  if (status != Status()) {
    (void)cudaGetLastError();
    fail(work + " failed with status " + std::to_string(static_cast<int>(status)));
  }
}

inline int current_device() {
  int device = 0;
  require(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

} // namespace guards

// Owns one handle or descriptor, which works on the device that was current at
// its creation. It can be moved, and converts to the library's own type.
template <class Kind> class owned {
public:
  using raw_type = typename Kind::raw_type;

  // For the kinds whose creation takes no arguments.
  owned() : owned(Kind::creator()) {}
  // Empty.
  owned(std::nullptr_t) noexcept {}
  // Calls create(&handle, arguments...).
  template <class Status, class... Parameters, class... Arguments>
  explicit owned(Status (*create)(raw_type *, Parameters...), const Arguments &...arguments)
      : device_(guards::current_device()) {
    guards::require(create(&raw_, arguments...), std::string("creating a ") + Kind::name());
  }
  owned(owned &&other) noexcept : raw_(other.release()), device_(other.device_) {}
  owned &operator=(owned &&other) noexcept {
    if (this != &other) {
      reset();
      device_ = other.device_;
      raw_ = other.release();
    }
    return *this;
  }
  ~owned() { reset(); }

  // Reports one that is empty, or that belongs to another device.
  raw_type get() const {
    if (!raw_)
      guards::fail(std::string("an empty ") + Kind::name() + " is used");
    const int current = guards::current_device();
    if (current != device_)
      guards::fail(std::string("a ") + Kind::name() + " of device " + std::to_string(device_) +
                   " is used while device " + std::to_string(current) + " is current");
    return raw_;
  }
  operator raw_type() const { return get(); }
  explicit operator bool() const noexcept { return raw_ != nullptr; }
  int device() const noexcept { return device_; }

  // The caller takes it over.
  raw_type release() noexcept {
    const raw_type raw = raw_;
    raw_ = nullptr;
    return raw;
  }

  // Destroys it on its own device. A failure is only printed.
  void reset() noexcept {
    const raw_type raw = release();
    int current = device_;
    if (!raw)
      return;
    // The runtime has been unloaded, or the device is lost, and all with it.
    if (cudaGetDevice(&current) != cudaSuccess) {
      (void)cudaGetLastError();
      return;
    }
    int status = current == device_ ? cudaSuccess : cudaSetDevice(device_);
    if (status == 0)
      status = static_cast<int>(Kind::destroy(raw));
    if (current != device_ && cudaSetDevice(current) != cudaSuccess)
      std::fprintf(stderr, "device %d could not be selected again\n", current);
    if (status != 0) {
      (void)cudaGetLastError();
      std::fprintf(stderr, "destroying a %s failed with status %d\n", Kind::name(), status);
    }
  }

private:
  raw_type raw_ = nullptr;
  int device_ = 0;
};

#define CUDATIDY_OWNED(alias, raw, destroyer, ...)                             \
  namespace guards {                                                           \
  struct alias##_kind {                                                        \
    using raw_type = raw;                                                      \
    static const char *name() { return #raw; }                                 \
    static auto destroy(raw handle) -> decltype(destroyer(handle)) {           \
      return destroyer(handle);                                                \
    }                                                                          \
    __VA_ARGS__                                                                \
  };                                                                           \
  }                                                                            \
  using alias = owned<guards::alias##_kind>;
#define CUDATIDY_MADE_BY(create)                                               \
  static decltype(&create) creator() { return &create; }

#ifdef CUBLAS_V2_H_
CUDATIDY_OWNED(cublas_handle, cublasHandle_t, cublasDestroy, CUDATIDY_MADE_BY(cublasCreate))
#endif
#ifdef CUSOLVERDN_H_
CUDATIDY_OWNED(cusolver_handle, cusolverDnHandle_t, cusolverDnDestroy, CUDATIDY_MADE_BY(cusolverDnCreate))
#endif
#ifdef CUSPARSE_H_
CUDATIDY_OWNED(cusparse_handle, cusparseHandle_t, cusparseDestroy, CUDATIDY_MADE_BY(cusparseCreate))
CUDATIDY_OWNED(matrix_properties, cusparseMatDescr_t, cusparseDestroyMatDescr, CUDATIDY_MADE_BY(cusparseCreateMatDescr))
CUDATIDY_OWNED(spsv_plan, cusparseSpSVDescr_t, cusparseSpSV_destroyDescr, CUDATIDY_MADE_BY(cusparseSpSV_createDescr))
CUDATIDY_OWNED(spsm_plan, cusparseSpSMDescr_t, cusparseSpSM_destroyDescr, CUDATIDY_MADE_BY(cusparseSpSM_createDescr))
CUDATIDY_OWNED(spgemm_plan, cusparseSpGEMMDescr_t, cusparseSpGEMM_destroyDescr, CUDATIDY_MADE_BY(cusparseSpGEMM_createDescr))
CUDATIDY_OWNED(sparse_matrix, cusparseSpMatDescr_t, cusparseDestroySpMat, )
CUDATIDY_OWNED(sparse_vector, cusparseSpVecDescr_t, cusparseDestroySpVec, )
CUDATIDY_OWNED(dense_matrix, cusparseDnMatDescr_t, cusparseDestroyDnMat, )
CUDATIDY_OWNED(dense_vector, cusparseDnVecDescr_t, cusparseDestroyDnVec, )

namespace guards {

using indices = std::vector<std::int64_t>;

template <class Stored> indices copy_indices(const void *from, std::int64_t count) {
  std::vector<Stored> copy(static_cast<std::size_t>(count));
  if (count != 0)
    require(cudaMemcpy(copy.data(), from, copy.size() * sizeof(Stored), cudaMemcpyDefault),
            "copying " + std::to_string(count) + " indices of a CSR matrix");
  return indices(copy.begin(), copy.end());
}

inline indices copy_indices(const void *from, std::int64_t count, cusparseIndexType_t type) {
  return type == CUSPARSE_INDEX_64I   ? copy_indices<std::int64_t>(from, count)
         : type == CUSPARSE_INDEX_32I ? copy_indices<std::int32_t>(from, count)
                                      : copy_indices<std::uint16_t>(from, count);
}

// What is wrong with the first bad row, or nothing. Rows are counted from zero.
inline std::string csr_fault(const indices &offsets, const indices &columns, std::int64_t width, std::int64_t base) {
  using std::to_string;
  const std::int64_t end = static_cast<std::int64_t>(columns.size()) + base;
  if (offsets.front() != base)
    return "row 0 starts at offset " + to_string(offsets.front()) + ", and the index base is " + to_string(base);
  for (std::size_t row = 0; row + 1 < offsets.size(); ++row) {
    const std::int64_t first = offsets[row], last = offsets[row + 1];
    if (last < first)
      return "row " + to_string(row) + " has offsets that decrease, from " + to_string(first) + " to " + to_string(last);
    if (last > end || (last != end && row + 2 == offsets.size()))
      return "row " + to_string(row) + " ends at offset " + to_string(last) + ", and the non-zeros end at " + to_string(end);
    for (std::int64_t at = first; at != last; ++at) {
      const std::int64_t column = columns[static_cast<std::size_t>(at - base)];
      if (column < base || column - base >= width)
        return "row " + to_string(row) + " has column " + to_string(column) + ", outside " + to_string(base) + " to " + to_string(width - 1 + base);
    }
  }
  return "";
}

inline void check_csr(cusparseConstSpMatDescr_t matrix, const char *place) {
  std::int64_t height = 0, width = 0, count = 0;
  const void *offset_data = nullptr, *column_data = nullptr, *values = nullptr;
  cusparseIndexType_t offset_type, column_type;
  cusparseIndexBase_t base;
  cudaDataType value_type;
  require(cusparseConstCsrGet(matrix, &height, &width, &count, &offset_data, &column_data, &values,
                              &offset_type, &column_type, &base, &value_type),
          std::string(place) + " cannot be read as CSR: cusparseConstCsrGet");
  if (height == 0)
    return;
  // Any stream may still be filling the arrays.
  require(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  const indices offsets = copy_indices(offset_data, height + 1, offset_type);
  const indices columns = copy_indices(column_data, count, column_type);
  const bool from_one = base == CUSPARSE_INDEX_BASE_ONE;
  std::string fault = csr_fault(offsets, columns, width, from_one);
  if (fault.empty())
    return;
  if (csr_fault(offsets, columns, width, !from_one).empty())
    fault += from_one ? "; the data fits CUSPARSE_INDEX_BASE_ZERO" : "; the data fits CUSPARSE_INDEX_BASE_ONE";
  fail(std::string(place) + " is not valid CSR: " + fault);
}

} // namespace guards

#define CUDATIDY_TEXT_OF(line) #line
#define CUDATIDY_LINE_TEXT(line) CUDATIDY_TEXT_OF(line)
#define CUSPARSE_CHECK_CSR(descriptor)                                         \
  ::cudatidy::guards::check_csr((descriptor), __FILE__ ":" CUDATIDY_LINE_TEXT(__LINE__) ": " #descriptor)
#endif // CUSPARSE_H_

#undef CUDATIDY_MADE_BY
#undef CUDATIDY_OWNED

} // namespace cudatidy

#endif // CUDATIDY_GUARDS_H
// clang-format on
