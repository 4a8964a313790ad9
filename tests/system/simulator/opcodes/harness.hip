// Usage: harness RECORDS_FILE RECORD_SIZE MEMORY_SIZE. Runs one wave for each record and rewrites the file.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(condition)                                                                                               \
  if (!(condition)) return std::fprintf(stderr, "%s is false\n", #condition), 1

__global__ __launch_bounds__(64) void run_records(char *records, size_t record_size, unsigned memory_size) {
  // The assembly ends the wave, so the clobbers only set the register counts and keep v[12:13] free.
  asm volatile(HARNESS_ASSEMBLY
               :
               : "v"(records + blockIdx.x * record_size), "s"(memory_size), "v"(4 * threadIdx.x)
               : "memory", "vcc", "v12", "v13", "v31", "s95");
}

int main(int, char **arguments) {
  std::FILE *file = std::fopen(arguments[1], "r+b");
  size_t record_size = std::atoi(arguments[2]), memory_size = std::atoi(arguments[3]);
  CHECK(file && std::fseek(file, 0, SEEK_END) == 0);
  std::vector<char> records(std::ftell(file));
  std::rewind(file);
  CHECK(std::fread(records.data(), records.size(), 1, file) == 1);

  char *device_records;
  CHECK(hipMalloc(&device_records, records.size()) == hipSuccess);
  CHECK(hipMemcpy(device_records, records.data(), records.size(), hipMemcpyHostToDevice) == hipSuccess);
  run_records<<<records.size() / record_size, 64, memory_size>>>(device_records, record_size, memory_size);
  CHECK(hipGetLastError() == hipSuccess);
  CHECK(hipMemcpy(records.data(), device_records, records.size(), hipMemcpyDeviceToHost) == hipSuccess);

  std::rewind(file);
  CHECK(std::fwrite(records.data(), records.size(), 1, file) == 1 && std::fclose(file) == 0);
}
