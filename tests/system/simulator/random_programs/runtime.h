// Runs a generated program on the GPU and on the host, where each work-item is a coroutine, and compares them.
#include <ucontext.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <vector>

#include "operations.h"

// The last wave of each workgroup is partial.
constexpr u32 WAVE_SIZE = 64, GROUP_SIZE = 160, GROUP_COUNT = 3, THREAD_COUNT = GROUP_SIZE * GROUP_COUNT;
constexpr u32 INPUT_COUNT = 1024, MAXIMUM_STATEMENT_COUNT = 64, COUNTER_COUNT = 8;

// An array of each type, so that no access aliases another type.
template <u32 count> struct Arrays {
  u8 u8s[count];
  i8 i8s[count];
  u16 u16s[count];
  i16 i16s[count];
  u32 u32s[count];
  i32 i32s[count];
  u64 u64s[count];
  i64 i64s[count];
  f16 f16s[count];
  f32 f32s[count];
  f64 f64s[count];
};
using Lds = Arrays<GROUP_SIZE>;
using Inputs = Arrays<INPUT_COUNT>;

struct Memory {
  // A work-item's checksum after each top-level statement.
  u32 checksums[MAXIMUM_STATEMENT_COUNT][THREAD_COUNT];
  // Each top-level statement has its own counters, which all workgroups update with one kind of atomic.
  Arrays<COUNTER_COUNT> counters[MAXIMUM_STATEMENT_COUNT];
  // A work-item accesses only its own element.
  Arrays<THREAD_COUNT> elements;
};

#define PROGRAM_PARAMETERS u32 group, u32 thread, const Inputs *__restrict__ inputs, Memory *memory, Lds *lds

namespace host {
ucontext_t scheduler, contexts[GROUP_SIZE];
u32 current_group, current_thread;
const Inputs *inputs;
Memory *memory;
Lds lds;
void (*program)(PROGRAM_PARAMETERS);
u32 finished_count;

void wait_at_barrier() { swapcontext(&contexts[current_thread], &scheduler); }

// What each lane of a wave passes to a cross-lane operation.
struct Lane {
  bool is_active;
  u64 value;
};
Lane lanes[GROUP_SIZE + WAVE_SIZE];

const Lane *publish_lane(bool is_active, u64 value) {
  wait_at_barrier();
  lanes[current_thread] = {is_active, value};
  wait_at_barrier();
  return lanes + current_thread / WAVE_SIZE * WAVE_SIZE;
}

void run_thread() {
  program(current_group, current_thread, inputs, memory, &lds);
  finished_count++;
}

void run_grid() {
  constexpr size_t STACK_SIZE = 256 << 10;
  static std::unique_ptr<char[]> stacks(new char[GROUP_SIZE * STACK_SIZE]);
  for (current_group = 0; current_group < GROUP_COUNT; current_group++) {
    for (u32 thread = 0; thread < GROUP_SIZE; thread++) {
      getcontext(&contexts[thread]);
      contexts[thread].uc_stack = {stacks.get() + thread * STACK_SIZE, 0, STACK_SIZE};
      contexts[thread].uc_link = &scheduler;
      makecontext(&contexts[thread], run_thread, 0);
    }
    for (finished_count = 0; finished_count == 0;)
      for (current_thread = 0; current_thread < GROUP_SIZE; current_thread++)
        swapcontext(&scheduler, &contexts[current_thread]);
  }
}
} // namespace host

// All work-items call these together. The GPU executes the operation in a branch on `is_active`.
__device__ inline void wait_at_barrier() { __syncthreads(); }
__host__ inline void wait_at_barrier() { host::wait_at_barrier(); }

__device__ inline u64 get_ballot(bool is_active, bool condition) { return is_active ? __ballot(condition) : 0; }
__host__ inline u64 get_ballot(bool is_active, bool condition) {
  const host::Lane *lanes = host::publish_lane(is_active, condition);
  u64 mask = 0;
  for (u32 lane = 0; lane < WAVE_SIZE; lane++) mask |= u64(lanes[lane].is_active && lanes[lane].value) << lane;
  return is_active ? mask : 0;
}

__device__ inline u32 read_first_lane(bool is_active, u32 value) {
  return is_active ? __builtin_amdgcn_readfirstlane(value) : 0;
}
__host__ inline u32 read_first_lane(bool is_active, u32 value) {
  const host::Lane *lane = host::publish_lane(is_active, value);
  while (is_active && !lane->is_active) lane++;
  return is_active ? lane->value : 0;
}

// `lane` must exist in the wave.
__device__ inline u64 read_lane(u64 value, u32 lane) { return __shfl((unsigned long long)value, lane); }
__host__ inline u64 read_lane(u64 value, u32 lane) { return host::publish_lane(true, value)[lane].value; }

// A lane without a source in its row of 16 returns `fallback`.
template <int distance> __device__ inline u32 shift_row(u32 value, u32 fallback) {
  return __builtin_amdgcn_update_dpp(fallback, value, 0x110 + distance, 15, 15, false);
}
template <int distance> __host__ inline u32 shift_row(u32 value, u32 fallback) {
  const host::Lane *lanes = host::publish_lane(true, value);
  u32 lane = host::current_thread % WAVE_SIZE;
  return lane % 16 >= distance ? lanes[lane - distance].value : fallback;
}

template <int mask> __device__ inline u32 swizzle_lanes(u32 value) {
  return __builtin_amdgcn_ds_swizzle(value, mask << 10 | 31);
}
template <int mask> __host__ inline u32 swizzle_lanes(u32 value) {
  return host::publish_lane(true, value)[host::current_thread % WAVE_SIZE ^ mask].value;
}

SHARED_CODE inline u32 get_lane_count(u32 thread) {
  return select_smaller(WAVE_SIZE, GROUP_SIZE - thread / WAVE_SIZE * WAVE_SIZE);
}

template <class Program>
__global__ __launch_bounds__(GROUP_SIZE) void run_program(const Inputs *inputs, Memory *memory) {
  __shared__ Lds lds;
  Program::run(blockIdx.x, threadIdx.x, inputs, memory, &lds);
}

template <class T> void fill_inputs(std::mt19937_64 &random, T (&values)[INPUT_COUNT]) {
  for (T &value : values) {
    u64 bits = random(), shift = random() % bit_count<T>, sign = u64(1) << (bit_count<T> - 1);
    u64 choices[] = {bits, u64(Bits<T>(bits)) >> shift, ~(bits >> shift), bits << shift, sign - bits % 2, bits % 3,
                     bits};
    value = cast_bits<T>(choices[random() % std::size(choices)]);
    if (is_float<T> && random() % 4) value = T(f64(i64(bits)) / f64(u64(1) << (54 + random() % 10)));
  }
}

#define CHECK(call)                                                                                                    \
  if (hipError_t error = call) std::fprintf(stderr, "%s: %s\n", #call, hipGetErrorString(error)), std::exit(1)

// Prints "seed N: " and then "equal", or the first difference.
template <class Program> void compare_program(u64 seed) {
  std::printf("seed %lu: ", seed);
  std::fflush(stdout);
  std::mt19937_64 random(seed);
  auto inputs = std::make_unique<Inputs>();
  auto &[a, b, c, d, e, f, g, h, i, j, k] = *inputs;
  [&](auto &...arrays) { (fill_inputs(random, arrays), ...); }(a, b, c, d, e, f, g, h, i, j, k);

  auto expected = std::make_unique<Memory>(), actual = std::make_unique<Memory>();
  host::inputs = inputs.get(), host::memory = expected.get(), host::program = Program::run;
  host::run_grid();

  Inputs *device_inputs;
  Memory *device_memory;
  // The compiler cannot bound the stack of a recursive or an indirect call.
  CHECK(hipDeviceSetLimit(hipLimitStackSize, 8192));
  CHECK(hipMalloc(&device_inputs, sizeof(Inputs)));
  CHECK(hipMalloc(&device_memory, sizeof(Memory)));
  CHECK(hipMemcpy(device_inputs, inputs.get(), sizeof(Inputs), hipMemcpyHostToDevice));
  CHECK(hipMemset(device_memory, 0, sizeof(Memory)));
  run_program<Program><<<GROUP_COUNT, GROUP_SIZE>>>(device_inputs, device_memory);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(actual.get(), device_memory, sizeof(Memory), hipMemcpyDeviceToHost));

  for (u32 statement = 0; statement < MAXIMUM_STATEMENT_COUNT; statement++) {
    for (u32 thread = 0; thread < THREAD_COUNT; thread++)
      if (expected->checksums[statement][thread] != actual->checksums[statement][thread])
        return void(std::printf("the checksum of work-item %u differs after statement %u\n", thread, statement));
    if (std::memcmp(&expected->counters[statement], &actual->counters[statement], sizeof(expected->counters[0])))
      return void(std::printf("the counters of statement %u differ\n", statement));
  }
  std::puts("equal");
}
