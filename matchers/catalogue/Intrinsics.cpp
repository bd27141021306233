#include "matchers/catalogue/Intrinsics.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy {

llvm::ArrayRef<IntrinsicRule> intrinsicRules() {
  using enum Intrinsic;
  static constexpr IntrinsicRule Rules[] = {
      {"__syncthreads*", Barrier},
      {"__barrier_sync* __nvvm_bar* __mbarrier_* __cluster_barrier_* "
       "cuda::*barrier* cuda::*pipeline* cuda::*semaphore* cuda::*latch* "
       "cuda::*::wait cuda::ptx::* nvshmem*",
       MayWait},
      {"__syncwarp __shfl* __ballot* __{all,any,uni}{,_sync} __activemask "
       "__match_* __reduce_* nvcuda::* cub::Warp* cub::Shuffle*",
       WarpCollective},
      {"cub::BlockReduce::BlockReduce cub::BlockScan::BlockScan", KeepsStorage},
      {"cub::BlockReduce::* cub::BlockScan::*", BlockCollective},
      {"cub::Block* cub::Grid* cub::CTA_SYNC*", MayWait},
      {"cooperative_groups::{,*::}sync", GroupSync},
      {"cooperative_groups::*::thread_rank", GroupRank},
      {"cooperative_groups::*::{size,num_threads}", GroupSize},
      {"cooperative_groups::*::meta_group_rank", TileRank},
      {"cooperative_groups::thread_block::thread_index", ThreadIndex},
      {"cooperative_groups::thread_block::group_index", BlockIndex},
      {"cooperative_groups::thread_block::{group_dim,dim_threads}",
       BlockExtent},
      {"cooperative_groups::{this_*,tiled_partition,coalesced_threads}",
       Inspects},
      {"cooperative_groups::*", MayWait},
      {"__ld{g,ca,cg,cs,lu,cv}", Reads},
      {"__st{wb,cg,cs,wt}", Writes},
      {"atomic[A-Z]* "
       "cuda::*atomic*::{load,store,exchange,fetch_*,compare_*,operator*}",
       Atomic},
      {"__builtin_{expect,addressof} std::{move,forward,addressof} "
       "thrust::{raw_pointer_cast,device_ptr::get}",
       Identity},
      {"__builtin_assume __assume", Assumes},
      {"__{,u}mul24", Multiply},
      {"cuda::ceil_div cub::DivideAndRoundUp", DivideUp},
      {"{,std::,cuda::std::,thrust::}min {u,ll,ull}min", Minimum},
      {"{,std::,cuda::std::,thrust::}max {u,ll,ull}max", Maximum},
      {"{,std::}{,l,ll}abs", Absolute},
      {"{,std::}ceil{,f}", Ceiling},
      {"{,std::}floor{,f}", Floor},
      {"{,std::}sqrt{,f}", SquareRoot},
      {"{,std::}pow{,f}", Power},
      {"{,std::}log2{,f}", Logarithm2},
      {"dim3::dim3 make_{,u}int{2,3,4}", Triple},
      {"cudaMalloc{,Managed,Async,Host,FromPoolAsync} cudaHostAlloc "
       "cuMemAlloc{,Managed,Async}",
       Allocates},
      {"std::vector::{vector,resize} thrust::*vector*::{*vector,resize}",
       Resizes},
      {"std::vector::size thrust::*vector*::size", Size},
      {"std::vector::data thrust::*vector*::data", Elements},
      {"{std,thrust}::*::{begin,end,at,front,back,data,get,operator\\[\\]} "
       "std::*_ptr*::operator{->,\\*} "
       "{std,thrust}::{begin,end,get} cudaFree* free",
       Inspects},
      {"cudaLaunch{,Cooperative}Kernel", LaunchWithArray},
      {"cudaLaunchKernelEx", LaunchWithConfig},
  };
  return Rules;
}

llvm::StringRef numberClasses() { return "__half* __nv_bfloat16* __nv_fp*"; }

int64_t devicePropertyNamed(llvm::StringRef Member) {
  return llvm::StringSwitch<int64_t>(Member)
      .Case("warpSize", hardware::WarpThreads)
      .Case("maxThreadsPerBlock", hardware::BlockThreads)
      .Case("sharedMemPerBlock", hardware::SharedBytes)
      .Case("multiProcessorCount", 132)
      .Case("maxThreadsPerMultiProcessor", 2048)
      .Default(0);
}

} // namespace cudatidy
