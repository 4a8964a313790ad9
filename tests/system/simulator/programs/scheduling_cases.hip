// Waves that wait for other waves, for other workgroups or for the host.
#include "hip_test.h"
#include <chrono>
#include <thread>

constexpr unsigned WORKGROUP_COUNT = 72, WORKGROUP_SIZE = 128;

__device__ unsigned load_coherent(const unsigned *address) {
  return __hip_atomic_load(address, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
}

extern "C" {
// Each work-item keeps values in scratch across a grid-wide barrier. spin_count makes every state of the wait differ.
__global__ void cross_grid_barrier(unsigned *arrival_count, unsigned *sums, unsigned *spin_counts) {
  unsigned item = blockIdx.x * blockDim.x + threadIdx.x, spin_count = 0;
  volatile unsigned values[8];
  for (unsigned index = 0; index < 8; index++) values[(index + item) % 8] = item;
  if (threadIdx.x == 0) {
    atomicAdd(arrival_count, 1);
    while (load_coherent(arrival_count) < gridDim.x) spin_count++;
    spin_counts[blockIdx.x] = spin_count;
  }
  __syncthreads();
  sums[item] = values[item % 8] + values[(item + 3) % 8];
}

// The first workgroup needs the last one's result. A word has a flag and a value, which must arrive together.
__global__ void pass_sum_backward(unsigned long long *words) {
  unsigned long long word = 1ull << 32;
  if (blockIdx.x + 1 < gridDim.x)
    while (!((word = __hip_atomic_load(&words[blockIdx.x + 1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) >> 32))
      __builtin_amdgcn_s_sleep(1);
  __hip_atomic_store(&words[blockIdx.x], word + blockIdx.x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

__global__ void pass_token_between_waves(unsigned *result) {
  __shared__ volatile unsigned token;
  token = 0;
  __syncthreads();
  for (unsigned turn = threadIdx.x < warpSize; turn < 100; turn += 2) {
    while (token != turn) {
    }
    token = turn + 1;
  }
  __syncthreads();
  *result = token;
}

__global__ void add_atomically(unsigned *count, float *sum) {
  for (int repetition = 0; repetition < 10; repetition++) atomicAdd(count, 1), atomicAdd(sum, 1.0f);
}

// The first workgroup waits, with a changing state, while the 16 waves of the second one compute.
__global__ void wait_for_computation(unsigned *flag, unsigned *results) {
  unsigned count = 0;
  if (blockIdx.x == 1) {
    while (count < 100000) asm volatile("s_add_u32 %0, %0, 1" : "+s"(count) : : "scc");
    __syncthreads();
    atomicExch(flag, 1);
  } else if (threadIdx.x == 0) {
    while (!load_coherent(flag)) count++;
  }
  if (threadIdx.x == 0) results[blockIdx.x] = count;
}

__global__ void poll_flag(unsigned *flag) {
  while (!load_coherent(flag)) {
  }
}

__global__ void poll_flag_and_count(unsigned *flag, unsigned *count) {
  while (!load_coherent(flag)) atomicAdd(count, 1);
}

// The registers repeat, and only memory shows the progress.
__global__ void count_in_memory(volatile unsigned *count) {
  for (bool is_running = true; is_running;) {
    unsigned value = *count + 1;
    *count = value;
    is_running = value < 200000;
    asm volatile("v_mov_b32 %0, 0" : "+v"(value));
  }
}

__global__ void withhold_barrier(unsigned *result) {
  __shared__ volatile unsigned flag;
  flag = 0;
  __syncthreads();
  while (threadIdx.x < warpSize && !flag) {
  }
  __syncthreads();
  flag = *result = 1;
}
}

unsigned *allocate_zeros(size_t count) { return copy_to_device(std::vector<unsigned>(count)); }

void complete_grid_barrier() {
  unsigned *sums = allocate_zeros(WORKGROUP_COUNT * WORKGROUP_SIZE);
  cross_grid_barrier<<<WORKGROUP_COUNT, WORKGROUP_SIZE>>>(allocate_zeros(1), sums, allocate_zeros(WORKGROUP_COUNT));
  std::vector<unsigned> actual = copy_to_host(sums, WORKGROUP_COUNT * WORKGROUP_SIZE);
  for (unsigned item = 0; item < actual.size(); item++) EXPECT(actual[item] == 2 * item);
}

void wait_for_later_workgroups() {
  auto *words = copy_to_device(std::vector<unsigned long long>(WORKGROUP_COUNT));
  pass_sum_backward<<<WORKGROUP_COUNT, 1>>>(words);
  EXPECT(copy_to_host(words, 1)[0] == (1ull << 32) + WORKGROUP_COUNT * (WORKGROUP_COUNT - 1) / 2);
}

void wait_for_other_wave() {
  unsigned *result = allocate_zeros(1);
  pass_token_between_waves<<<1, WORKGROUP_SIZE>>>(result);
  EXPECT(copy_to_host(result, 1)[0] == 100);
}

void contend_for_atomics() {
  unsigned *count = allocate_zeros(1), expected = 10 * WORKGROUP_COUNT * WORKGROUP_SIZE;
  float *sum = copy_to_device<float>({0});
  add_atomically<<<WORKGROUP_COUNT, WORKGROUP_SIZE>>>(count, sum);
  EXPECT(copy_to_host(count, 1)[0] == expected && copy_to_host(sum, 1)[0] == expected);
}

void outwait_instruction_limit() {
  unsigned *results = allocate_zeros(2);
  wait_for_computation<<<2, 1024>>>(allocate_zeros(1), results);
  EXPECT(copy_to_host(results, 2)[1] == 100000);
}

void wait_for_host() {
  unsigned *flag;
  CHECK(hipHostMalloc(&flag, sizeof *flag));
  *flag = 0;
  poll_flag<<<4, 1>>>(flag);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  CHECK(hipDeviceSynchronize());
}

void loop_with_counter_in_memory() {
  unsigned *count = allocate_zeros(1);
  count_in_memory<<<1, 1>>>(count);
  EXPECT(copy_to_host(count, 1)[0] == 200000);
}

void hang_at_barrier() {
  withhold_barrier<<<1, 256>>>(allocate_zeros(1));
  CHECK(hipDeviceSynchronize());
}

void hang_while_polling() {
  poll_flag<<<WORKGROUP_COUNT, 1>>>(allocate_zeros(1));
  CHECK(hipDeviceSynchronize());
}

void hang_while_counting() {
  poll_flag_and_count<<<10000, 1>>>(allocate_zeros(1), allocate_zeros(1));
  CHECK(hipDeviceSynchronize());
}

int main(int, char **arguments) {
  return run_named_case(arguments[1],
                        {CASE(complete_grid_barrier), CASE(wait_for_later_workgroups), CASE(wait_for_other_wave),
                         CASE(contend_for_atomics), CASE(outwait_instruction_limit), CASE(wait_for_host),
                         CASE(loop_with_counter_in_memory), CASE(hang_at_barrier), CASE(hang_while_polling),
                         CASE(hang_while_counting)});
}
