#include "matchers/catalogue/MemoryRules.h"

namespace cudatidy {

llvm::ArrayRef<MemoryRule> memoryRules() {
  using enum MemoryRole;
  using enum Space;
  static const std::vector<MemoryRule> All = {
      {"cudaMalloc{,Async,FromPoolAsync} cuMemAlloc{,Async,FromPoolAsync}",
       {NewBuffer, Bytes},
       Device},
      {"cudaMallocPitch cuMemAllocPitch", {NewBuffer}, Device},
      {"cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc",
       {NewBuffer, Bytes},
       Pinned},
      {"cudaMallocManaged cuMemAllocManaged", {NewBuffer, Bytes}, Managed},
      {.Calls = "{,std::}malloc", .Roles = {Bytes}, .Returns = Pageable},
      {.Calls = "{,std::}{calloc,aligned_alloc}", .Returns = Pageable},
      {.Calls = "at::Tensor*::{,const_,mutable_}data{,_ptr} "
                "at::Tensor*::*packed_accessor*",
       .Returns = Tensor},

      {"cudaFree{,Async} cuMemFree{,Async}", {OldBuffer}, Device},
      {"cudaFreeHost cuMemFreeHost", {OldBuffer}, Pinned},
      {"{,std::}free", {OldBuffer}, Pageable},

      {"cudaMemcpy{,Async}", {Target, Source, Bytes, Direction, Stream}},
      {"cudaMemcpy2D{,Async}",
       {Target, Other, Source, Other, Other, Other, Direction, Stream}},
      {"cudaMemcpyToSymbol{,Async}",
       {Other, Source, Bytes, Other, Direction, Stream}},
      {"cudaMemcpyFromSymbol{,Async}",
       {Target, Other, Bytes, Other, Direction, Stream}},
      {"cudaMemcpyPeer{,Async}",
       {Target, Other, Source, Other, Bytes, Stream},
       Device,
       Device},
      {"cuMemcpy{,Async}", {Target, Source, Bytes, Stream}},
      {"cuMemcpyHtoD{,Async}",
       {Target, Source, Bytes, Stream},
       Device,
       Pageable},
      {"cuMemcpyDtoH{,Async}",
       {Target, Source, Bytes, Stream},
       Pageable,
       Device},
      {"cuMemcpyDtoD{,Async}", {Target, Source, Bytes, Stream}, Device, Device},
      {"cudaMemset{,Async} cuMemsetD8{,Async}",
       {Target, Filler, Bytes, Stream},
       Device},
      {"cuMemsetD{16,32}{,Async}", {Target, Other, Other, Stream}, Device},

      // The host does these itself.
      {"{,std::}mem{cpy,move}", {Target, Source}},
      {"{,std::}{memset,fread} std::{fill,fill_n,iota,generate,sort}",
       {Target}},
      {"{,std::}fwrite "
       "std::{accumulate,copy,copy_n,equal,max_element,min_element}",
       {Source}},
      {"{,std::}memcmp", {Source, Source}},
  };
  return All;
}

llvm::ArrayRef<CopyDirection> copyDirections() {
  using enum Space;
  static constexpr CopyDirection All[] = {
      {"cudaMemcpyHostToHost", Pageable, Pageable},
      {"cudaMemcpyHostToDevice", Pageable, Device},
      {"cudaMemcpyDeviceToHost", Device, Pageable},
      {"cudaMemcpyDeviceToDevice", Device, Device}};
  return All;
}

llvm::ArrayRef<llvm::StringRef> releasers() {
  static constexpr llvm::StringRef All[] = {"free", "cudaFreeHost", "cudaFree"};
  return All;
}

llvm::StringRef releaserOf(Space In) {
  switch (In) {
  case Space::Pageable:
    return releasers()[0];
  case Space::Pinned:
    return releasers()[1];
  case Space::Device:
  case Space::Managed:
    return releasers()[2];
  default:
    return "";
  }
}

llvm::ArrayRef<SparseRule> sparseRules() {
  static constexpr SparseRule All[] = {
      {"cusparseCreate{,Const}Csr", "csrRowOffsets", "csrColInd", "rows",
       "cols"},
      {"cusparseCreate{,Const}Csc", "cscColOffsets", "cscRowInd", "cols",
       "rows"}};
  return All;
}

} // namespace cudatidy
