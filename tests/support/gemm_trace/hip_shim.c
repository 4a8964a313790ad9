/* A preloaded stub for HIP's device query, module loading and launch. It runs no kernel: it prints
 * the name of each one that is launched, and finds a kernel only in a loaded module that defines it. */
#include <elf.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE_SUCCESS_STUB(name) int stub_##name(void) __asm__(#name); int stub_##name(void) { return hipSuccess; }
DEFINE_SUCCESS_STUB(hipSetDevice)
DEFINE_SUCCESS_STUB(hipGetLastError)
DEFINE_SUCCESS_STUB(hipPeekAtLastError)
DEFINE_SUCCESS_STUB(hipFree)
DEFINE_SUCCESS_STUB(hipMemcpy)
DEFINE_SUCCESS_STUB(hipMemcpyAsync)
DEFINE_SUCCESS_STUB(hipMemsetAsync)
DEFINE_SUCCESS_STUB(hipModuleUnload)
DEFINE_SUCCESS_STUB(hipStreamQuery)
DEFINE_SUCCESS_STUB(hipStreamSynchronize)
DEFINE_SUCCESS_STUB(__hipPushCallConfiguration)
DEFINE_SUCCESS_STUB(__hipPopCallConfiguration)

hipError_t hipGetDeviceCount(int *count) { *count = 1; return hipSuccess; }
hipError_t hipGetDevice(int *device) { *device = 0; return hipSuccess; }
hipError_t hipRuntimeGetVersion(int *version) { *version = HIP_VERSION; return hipSuccess; }
hipError_t hipMalloc(void **memory, size_t size) { *memory = malloc(size); return hipSuccess; }

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) {
  *status = hipStreamCaptureStatusNone;
  return hipSuccess;
}

/* An RX 580's properties, with the gfx name from SHIM_TARGET. */
enum { COMPUTE_UNITS = 36 };

hipError_t hipGetDeviceProperties(hipDeviceProp_t *device, int device_index) {
  memset(device, 0, sizeof *device);
  snprintf(device->gcnArchName, sizeof device->gcnArchName, "%s", getenv("SHIM_TARGET"));
#if HIP_VERSION_MAJOR < 6
  /* Tensile selects its tuned logic by this number: gfx803 is 803, gfx90a is 910. */
  long digits = strtol(device->gcnArchName + strlen("gfx"), NULL, 16);
  device->gcnArch = (digits >> 12) * 1000 + (digits >> 8 & 15) * 100 + (digits >> 4 & 15) * 10 + (digits & 15);
#endif
  device->multiProcessorCount = COMPUTE_UNITS;
  device->warpSize = 64;
  device->maxThreadsPerBlock = 1024;
  device->sharedMemPerBlock = 64 << 10;
  device->totalGlobalMem = 8ull << 30;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  *value = attribute == hipDeviceAttributePhysicalMultiProcessorCount ? COMPUTE_UNITS : 0;
  return hipSuccess;
}

/* A module is the list of the names that its code object defines, terminated by NULL. */
hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  const char *bytes = image;
  const Elf64_Ehdr *header = image;
  if (memcmp(bytes, ELFMAG, SELFMAG) || header->e_machine != EM_AMDGPU) return hipErrorInvalidImage;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
  for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
    if (table->sh_type != SHT_DYNSYM) continue;
    const Elf64_Sym *symbols = (const Elf64_Sym *)(bytes + table->sh_offset);
    const char *strings = bytes + sections[table->sh_link].sh_offset;
    size_t count = table->sh_size / sizeof *symbols, name_count = 0;
    char **names = calloc(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
      if (symbols[i].st_shndx != SHN_UNDEF) names[name_count++] = strdup(strings + symbols[i].st_name);
    *module = (hipModule_t)names;
    return hipSuccess;
  }
  return hipErrorInvalidImage;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *kernel) {
  size_t length = strlen(kernel);
  for (char **name = (char **)module; *name; name++) {
    if (!strncmp(*name, kernel, length) && !strcmp(*name + length, ".kd")) {
      *function = (hipFunction_t)strdup(kernel);
      return hipSuccess;
    }
  }
  return hipErrorNotFound;
}

/* Only the first argument matters. HIP 5 declares this function with C++ linkage. */
int trace_launch(const char *kernel) __asm__("hipExtModuleLaunchKernel");
int trace_launch(const char *kernel) {
  printf("kernel %s\n", kernel);
  return hipSuccess;
}

int trace_hip5_launch(const char *kernel) __asm__(
    "_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j");
int trace_hip5_launch(const char *kernel) { return trace_launch(kernel); }

/* One of the kernels in librocblas itself. */
int trace_built_in_launch(void) __asm__("hipLaunchKernel");
int trace_built_in_launch(void) { return trace_launch("built-in"); }
