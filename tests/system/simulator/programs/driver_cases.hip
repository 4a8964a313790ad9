// Correct HIP programs, each of which depends on one part of the emulated driver.
#include "hip_test.h"
#include <atomic>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

__global__ void add_vectors(const float *left, const float *right, float *sum, int count) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) sum[index] = left[index] + right[index];
}

__global__ void add_to_counter(int *counter, int increment) { *counter += increment; }

__global__ void double_counter(int *counter) { *counter *= 2; }

__global__ void wait_for_flag(volatile int *flags) {
  flags[0] = 1;
  while (!flags[1]) __builtin_amdgcn_s_sleep(1);
}

__host__ __device__ __noinline__ int sum_strided(const int *values, int count, int stride) {
  int sum = 0;
  for (int index = 0; index < count; index += stride) sum += values[index];
  return sum;
}

template <int COUNT> __host__ __device__ int sum_private_array(int seed) {
  int values[COUNT];
  for (int index = 0; index < COUNT; index++) values[index] = seed * index;
  return sum_strided(values, COUNT, seed % 7 + 1);
}

template <int COUNT> __global__ void fill_from_scratch(int *output) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  output[index] = sum_private_array<COUNT>(index % 100);
}

__global__ void reduce_sum(const float *values, float *total) {
  __shared__ float partial_sums[4];
  float sum = values[blockIdx.x * 256 + threadIdx.x];
  for (int distance = 32; distance; distance /= 2) sum += __shfl_down(sum, distance);
  if (threadIdx.x % 64 == 0) partial_sums[threadIdx.x / 64] = sum;
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, partial_sums[0] + partial_sums[1] + partial_sums[2] + partial_sums[3]);
}

__global__ void print_thread_index() { printf("thread %d\n", int(threadIdx.x)); }

// Reads a field such as "RssShmem:" from a status file under /proc.
long read_status_field(const std::filesystem::path &path, const std::string &name) {
  std::ifstream file(path);
  long value = -1;
  for (std::string word; file >> word;)
    if (word == name) file >> value;
  EXPECT(value >= 0);
  return value;
}

void add_pageable_vectors() {
  // Large enough that HIP pins the host memory, which then has a GPU address that is not its host address.
  const int count = 1000003;
  std::vector<float> left(count), right(count), expected(count);
  for (int index = 0; index < count; index++)
    left[index] = index % 16, right[index] = index * 0.5f, expected[index] = left[index] + right[index];
  float *sum = allocate_on_device<float>(count);
  add_vectors<<<(count + 255) / 256, 256>>>(copy_to_device(left), copy_to_device(right), sum, count);
  EXPECT(copy_to_host(sum, count) == expected);
}

template <int COUNT> void check_scratch() {
  int *output = allocate_on_device<int>(600);
  fill_from_scratch<COUNT><<<3, 200>>>(output);
  std::vector<int> actual = copy_to_host(output, 600);
  for (int index = 0; index < 600; index++) EXPECT(actual[index] == sum_private_array<COUNT>(index % 100));
}

// ROCr keeps the small scratch allocation, and reclaims the large one after each dispatch.
void grow_and_reclaim_scratch() {
  check_scratch<100>();
  check_scratch<4000>();
  check_scratch<4000>();
  check_scratch<100>();
}

void time_reduction_with_events() {
  std::vector<float> values(256 * 256);
  for (size_t index = 0; index < values.size(); index++) values[index] = index % 16;
  float *device_values = copy_to_device(values), *total = allocate_on_device<float>(1), elapsed_ms;
  hipStream_t stream;
  hipEvent_t start, end;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&end));
  CHECK(hipMemsetAsync(total, 0, sizeof(float), stream));
  auto host_start = std::chrono::steady_clock::now();
  CHECK(hipEventRecord(start, stream));
  reduce_sum<<<256, 256, 0, stream>>>(device_values, total);
  CHECK(hipEventRecord(end, stream));
  CHECK(hipEventSynchronize(end));
  std::chrono::duration<float, std::milli> host_duration = std::chrono::steady_clock::now() - host_start;
  CHECK(hipEventElapsedTime(&elapsed_ms, start, end));
  EXPECT(elapsed_ms > 0 && elapsed_ms <= host_duration.count() * 1.1f);
  EXPECT(copy_to_host(total, 1)[0] == std::accumulate(values.begin(), values.end(), 0.0f));
}

void wrap_ring() {
  int *counter = copy_to_device<int>({0});
  for (int index = 0; index < 40000; index++) add_to_counter<<<1, 1>>>(counter, 1);
  EXPECT(copy_to_host(counter, 1)[0] == 40000);
}

// The delays cover every phase of the command processor's transition to sleep.
void launch_from_threads() {
  std::vector<std::thread> threads;
  for (int thread_index = 0; thread_index < 6; thread_index++)
    threads.emplace_back([] {
      int *counter = copy_to_device<int>({0});
      hipStream_t stream;
      CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
      for (int index = 0; index < 300; index++) {
        add_to_counter<<<1, 1, 0, stream>>>(counter, 1);
        CHECK(hipStreamSynchronize(stream));
        usleep(index);
      }
      CHECK(hipStreamDestroy(stream));
      EXPECT(copy_to_host(counter, 1)[0] == 300);
    });
  for (std::thread &thread : threads) thread.join();
}

void order_streams_and_callbacks() {
  int *counter;
  CHECK(hipHostMalloc(&counter, sizeof(int)));
  *counter = 0;
  hipStream_t producer, consumer;
  hipEvent_t event;
  CHECK(hipStreamCreateWithFlags(&producer, hipStreamNonBlocking));
  CHECK(hipStreamCreateWithFlags(&consumer, hipStreamNonBlocking));
  CHECK(hipEventCreate(&event));
  auto store_late = [](hipStream_t, hipError_t, void *counter) { usleep(50000), *static_cast<int *>(counter) = 4; };
  CHECK(hipStreamAddCallback(producer, store_late, counter, 0));
  add_to_counter<<<1, 1, 0, producer>>>(counter, 3);
  CHECK(hipEventRecord(event, producer));
  CHECK(hipStreamWaitEvent(consumer, event, 0));
  double_counter<<<1, 1, 0, consumer>>>(counter);
  CHECK(hipStreamSynchronize(consumer));
  EXPECT(*counter == 14);
}

void access_registered_and_managed_memory() {
  std::vector<int> values(3000, 5);
  int *registered, *managed;
  CHECK(hipHostRegister(values.data(), values.size() * sizeof(int), hipHostRegisterMapped));
  CHECK(hipHostGetDevicePointer(reinterpret_cast<void **>(&registered), values.data(), 0));
  CHECK(hipMallocManaged(&managed, sizeof(int)));
  *managed = 21;
  double_counter<<<1, 1>>>(registered + 2999);
  double_counter<<<1, 1>>>(managed);
  CHECK(hipDeviceSynchronize());
  CHECK(hipHostUnregister(values.data()));
  EXPECT(values[2998] == 5 && values[2999] == 10 && *managed == 42);
}

void create_queue_during_kernel() {
  int *flags;
  CHECK(hipHostMalloc(&flags, 2 * sizeof(int)));
  flags[0] = flags[1] = 0;
  wait_for_flag<<<1, 1>>>(flags);
  while (!__atomic_load_n(&flags[0], __ATOMIC_ACQUIRE)) usleep(100);
  hipStream_t stream;
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  __atomic_store_n(&flags[1], 1, __ATOMIC_RELEASE);
  CHECK(hipDeviceSynchronize());
}

void exhaust_and_release_memory() {
  const size_t byte_count = 16 << 20;
  size_t initial_free_bytes, free_bytes, total_bytes;
  void *pointer;
  CHECK(hipMemGetInfo(&initial_free_bytes, &total_bytes));
  EXPECT(total_bytes == size_t(8) << 30);
  char *large_buffer = allocate_on_device<char>(size_t(5) << 30);
  EXPECT(hipMalloc(&pointer, size_t(5) << 30) == hipErrorOutOfMemory);
  CHECK(hipFree(large_buffer));
  CHECK(hipMemGetInfo(&free_bytes, &total_bytes));
  EXPECT(free_bytes == initial_free_bytes);

  char *buffer = allocate_on_device<char>(byte_count);
  CHECK(hipMemset(buffer, 1, byte_count));
  CHECK(hipDeviceSynchronize());
  long resident_kib = read_status_field("/proc/self/status", "RssShmem:");
  CHECK(hipFree(buffer));
  EXPECT(resident_kib - read_status_field("/proc/self/status", "RssShmem:") >= long(byte_count / 1024));
}

void sleep_while_idle() {
  add_pageable_vectors();
  auto count_context_switches = [] {
    long switch_count = 0;
    for (auto &task : std::filesystem::directory_iterator("/proc/self/task"))
      if (task.path().filename() != std::to_string(getpid()))
        for (const char *name : {"voluntary_ctxt_switches:", "nonvoluntary_ctxt_switches:"})
          switch_count += read_status_field(task.path() / "status", name);
    return switch_count;
  };
  // A thread that spins has no context switch, and one that polls uses little CPU time.
  for (int attempt = 0;; attempt++) {
    EXPECT(attempt < 20);
    long switch_count = count_context_switches();
    clock_t cpu_time = clock();
    usleep(200000);
    if (clock() - cpu_time < CLOCKS_PER_SEC / 200 && count_context_switches() == switch_count) break;
  }
  add_pageable_vectors();
}

void run_in_child(void (*function)()) {
  int status;
  pid_t child = fork();
  if (!child) function(), _exit(0);
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

void fork_before_and_after_initialization() {
  run_in_child(add_pageable_vectors);
  int *counter = copy_to_device<int>({21});
  run_in_child([] { EXPECT(system("test -e /dev/kfd") == 0); });
  double_counter<<<1, 1>>>(counter);
  EXPECT(copy_to_host(counter, 1)[0] == 42);
}

void exit_with_queued_kernels() {
  const int count = 1 << 20;
  float *values = allocate_on_device<float>(count);
  for (int index = 0; index < 8; index++) add_vectors<<<count / 256, 256>>>(values, values, values, count);
}

void print_from_device() {
  print_thread_index<<<1, 2>>>();
  CHECK(hipDeviceSynchronize());
}

void print_devices() {
  int device_count = 0;
  if (hipError_t error = hipGetDeviceCount(&device_count); error != hipErrorNoDevice) CHECK(error);
  for (int device = 0; device < device_count; device++) {
    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, device));
    printf("%s, %s, wave size %d\n", properties.gcnArchName, properties.name, properties.warpSize);
  }
}

void copy_between_devices() {
  int *counters[2];
  for (int device : {0, 1}) {
    CHECK(hipSetDevice(device));
    check_scratch<100>();
    counters[device] = copy_to_device<int>({21});
    if (device == 1) CHECK(hipMemcpyPeer(counters[1], 1, counters[0], 0, sizeof(int)));
    double_counter<<<1, 1>>>(counters[device]);
    CHECK(hipDeviceSynchronize());
  }
  EXPECT(copy_to_host(counters[0], 1)[0] == 42 && copy_to_host(counters[1], 1)[0] == 84);
}

int main(int, char **arguments) {
  return run_named_case(arguments[1],
                        {CASE(add_pageable_vectors), CASE(grow_and_reclaim_scratch), CASE(time_reduction_with_events),
                         CASE(wrap_ring), CASE(launch_from_threads), CASE(order_streams_and_callbacks),
                         CASE(access_registered_and_managed_memory), CASE(create_queue_during_kernel),
                         CASE(exhaust_and_release_memory), CASE(sleep_while_idle),
                         CASE(fork_before_and_after_initialization), CASE(exit_with_queued_kernels),
                         CASE(print_from_device), CASE(print_devices), CASE(copy_between_devices)});
}
