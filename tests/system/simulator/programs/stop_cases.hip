// HIP programs that the simulator must stop.
#include "hip_test.h"

extern "C" {
__global__ void store_value(int *address) { *address = 1; }

__global__ void copy_value(int *destination, const int *source) { destination[threadIdx.x] = source[threadIdx.x]; }

__global__ void count_forever(unsigned *counter, unsigned odd_limit) {
  unsigned value = 0;
  while (value != odd_limit) asm volatile("s_add_u32 %0, %0, 2" : "+s"(value) : : "scc");
  *counter = value;
}

__global__ void branch_forever() {
  for (;;) asm volatile("s_nop 0");
}

__global__ void poll_flag(volatile int *flag) {
  while (!*flag) {
  }
}

__global__ void execute_trap() { __builtin_trap(); }

// No gfx8 encoding starts with six set bits.
__global__ void execute_invalid_encoding() { asm volatile("s_nop 0\n s_nop 0\n .long 0xffffffff"); }

__global__ void execute_image_instruction() {
  asm volatile("s_nop 0\n image_load v0, v0, s[0:7] dmask:0x1" : : : "v0");
}
}

void store_to_null() {
  printf("before the launch\n");
  store_value<<<1, 1>>>(nullptr);
}

// A second allocation follows, so that a suballocator would map the page in between.
void load_past_allocation() {
  int *source = allocate_on_device<int>(1024), *destination = allocate_on_device<int>(1024);
  printf("%p\n", source + 1024);
  copy_value<<<1, 64>>>(destination, source + 1024 - 63);
}

void store_after_free() {
  int *address = allocate_on_device<int>(1);
  store_value<<<1, 1>>>(address);
  CHECK(hipFree(address));
  store_value<<<1, 1>>>(address);
}

void store_to_unregistered_memory() { store_value<<<1, 1>>>(new int); }

void loop_forever() { count_forever<<<1, 1>>>(allocate_on_device<unsigned>(1), 1); }

void wait_forever() { poll_flag<<<1, 1>>>(copy_to_device<int>({0})); }

void launch_constant_loop() { branch_forever<<<1, 1>>>(); }

void launch_trap() { execute_trap<<<1, 1>>>(); }

void launch_invalid_encoding() { execute_invalid_encoding<<<1, 1>>>(); }

void launch_image_instruction() { execute_image_instruction<<<1, 1>>>(); }

void export_memory() {
  hipIpcMemHandle_t handle;
  CHECK(hipIpcGetMemHandle(&handle, allocate_on_device<int>(1)));
}

int main(int, char **arguments) {
  run_named_case(arguments[1], {CASE(store_to_null), CASE(load_past_allocation), CASE(store_after_free),
                                CASE(store_to_unregistered_memory), CASE(loop_forever), CASE(wait_forever),
                                CASE(launch_constant_loop), CASE(launch_trap), CASE(launch_invalid_encoding),
                                CASE(launch_image_instruction), CASE(export_memory)});
  CHECK(hipDeviceSynchronize());
  printf("synchronized\n");
}
