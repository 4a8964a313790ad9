// The ioctls of /dev/kfd, interface version 1.17.
#include "driver.h"
#include <algorithm>
#include <cerrno>
#include <span>
#include <sys/ioctl.h>

namespace {
int get_apertures(Driver &driver, kfd_ioctl_get_process_apertures_new_args &arguments) {
  constexpr u64 APERTURE_BYTES = 1ull << 32;
  auto *apertures = reinterpret_cast<kfd_process_device_apertures *>(arguments.kfd_process_device_apertures_ptr);
  u32 capacity = arguments.num_of_nodes, gpu_count = driver.gpus.size();
  for (u32 index = 0; index < std::min(capacity, gpu_count); index++)
    apertures[index] = {
        .lds_base = LDS_APERTURE,
        .lds_limit = LDS_APERTURE + APERTURE_BYTES - 1,
        .scratch_base = SCRATCH_APERTURE,
        .scratch_limit = SCRATCH_APERTURE + APERTURE_BYTES - 1,
        .gpuvm_base = GPUVM_BASE,
        .gpuvm_limit = GPUVM_END - 1,
        .gpu_id = driver.gpus[index].gpu_id,
        .pad = 0,
    };
  arguments.num_of_nodes = capacity ? std::min(capacity, gpu_count) : gpu_count;
  return 0;
}

int get_clock_counters(kfd_ioctl_get_clock_counters_args &arguments) {
  arguments.cpu_clock_counter = arguments.system_clock_counter = read_clock_ns();
  arguments.gpu_clock_counter = arguments.system_clock_counter / GPU_CLOCK_PERIOD_NS;
  arguments.system_clock_freq = 1'000'000'000;
  return 0;
}

// ROCr's addrlib asserts that both tables exist and that tile mode 8 is ARRAY_LINEAR_ALIGNED.
int get_tile_config(kfd_ioctl_get_tile_config_args &arguments) {
  constexpr u32 ARRAY_LINEAR_ALIGNED = 1 << 2;
  arguments.num_tile_configs = std::min(arguments.num_tile_configs, 32u);
  arguments.num_macro_tile_configs = std::min(arguments.num_macro_tile_configs, 16u);
  std::fill_n(reinterpret_cast<u32 *>(arguments.tile_config_ptr), arguments.num_tile_configs, ARRAY_LINEAR_ALIGNED);
  std::fill_n(reinterpret_cast<u32 *>(arguments.macro_tile_config_ptr), arguments.num_macro_tile_configs, 0);
  return 0;
}

// A negative value is a query.
int set_xnack_mode(kfd_ioctl_set_xnack_mode_args &arguments) {
  if (arguments.xnack_enabled > 0) return EPERM;
  arguments.xnack_enabled = 0;
  return 0;
}

template <class Arguments> int set_mappings(Driver &driver, Arguments &arguments, bool is_mapped) {
  std::span gpu_ids(reinterpret_cast<const u32 *>(arguments.device_ids_array_ptr), arguments.n_devices);
  for (; arguments.n_success < gpu_ids.size(); arguments.n_success++) {
    Gpu *gpu = driver.find_gpu(gpu_ids[arguments.n_success]);
    if (int error = gpu ? driver.memory.set_mapping(arguments.handle, *gpu, is_mapped) : EINVAL) return error;
  }
  return 0;
}
} // namespace

// Only the command number is compared: the sizes of argument structures differ between header versions.
int handle_kfd_ioctl(Driver &driver, u32 command_number, void *data) {
#define COMMAND(name) _IOC_NR(AMDKFD_IOC_##name)
#define ARGUMENTS(type) (*static_cast<kfd_ioctl_##type##_args *>(data))
  auto call_with_gpu = [&](auto &arguments, auto function) {
    Gpu *gpu = driver.find_gpu(arguments.gpu_id);
    return gpu ? function(*gpu, arguments) : EINVAL;
  };
  switch (command_number) {
  case COMMAND(GET_VERSION): ARGUMENTS(get_version) = {1, 17}; return 0;
  case COMMAND(GET_PROCESS_APERTURES_NEW): return get_apertures(driver, ARGUMENTS(get_process_apertures_new));
  case COMMAND(GET_CLOCK_COUNTERS): return get_clock_counters(ARGUMENTS(get_clock_counters));
  case COMMAND(GET_TILE_CONFIG): return get_tile_config(ARGUMENTS(get_tile_config));
  case COMMAND(SET_XNACK_MODE): return set_xnack_mode(ARGUMENTS(set_xnack_mode));
  case COMMAND(RUNTIME_ENABLE): ARGUMENTS(runtime_enable).capabilities_mask = 0; return 0;

  // These configure hardware that is not modelled and that no result depends on.
  case COMMAND(ACQUIRE_VM):
  case COMMAND(SET_MEMORY_POLICY):
  case COMMAND(SET_TRAP_HANDLER):
  case COMMAND(SET_CU_MASK): return 0;
  // The topology does not offer shared virtual memory, but ROCr passes hints on regardless.
  case COMMAND(SVM): return EINVAL;

  case COMMAND(AVAILABLE_MEMORY):
    return call_with_gpu(ARGUMENTS(get_available_memory), [](Gpu &gpu, auto &arguments) {
      arguments.available = gpu.vram_bytes - gpu.used_vram_bytes;
      return 0;
    });
  case COMMAND(SET_SCRATCH_BACKING_VA):
    return call_with_gpu(ARGUMENTS(set_scratch_backing_va), [](Gpu &gpu, auto &arguments) {
      gpu.scratch_backing_address = arguments.va_addr << 16; // In units of 64 KiB.
      return 0;
    });
  case COMMAND(ALLOC_MEMORY_OF_GPU):
    return call_with_gpu(ARGUMENTS(alloc_memory_of_gpu),
                         [&](Gpu &gpu, auto &arguments) { return driver.memory.allocate_buffer(gpu, arguments); });
  case COMMAND(FREE_MEMORY_OF_GPU): return driver.memory.free_buffer(ARGUMENTS(free_memory_of_gpu).handle);
  case COMMAND(MAP_MEMORY_TO_GPU): return set_mappings(driver, ARGUMENTS(map_memory_to_gpu), true);
  case COMMAND(UNMAP_MEMORY_FROM_GPU): return set_mappings(driver, ARGUMENTS(unmap_memory_from_gpu), false);

  case COMMAND(CREATE_EVENT): return driver.events.create_event(ARGUMENTS(create_event));
  case COMMAND(DESTROY_EVENT): return driver.events.destroy_event(ARGUMENTS(destroy_event).event_id);
  case COMMAND(SET_EVENT): return driver.events.set_event(ARGUMENTS(set_event).event_id);
  case COMMAND(RESET_EVENT): return driver.events.reset_event(ARGUMENTS(reset_event).event_id);
  case COMMAND(WAIT_EVENTS): return driver.events.wait_for_events(ARGUMENTS(wait_events));

  case COMMAND(CREATE_QUEUE):
    return call_with_gpu(ARGUMENTS(create_queue),
                         [&](Gpu &gpu, auto &arguments) { return driver.processor.create_queue(gpu, arguments); });
  case COMMAND(UPDATE_QUEUE): return driver.processor.update_queue(ARGUMENTS(update_queue));
  case COMMAND(DESTROY_QUEUE): return driver.processor.destroy_queue(ARGUMENTS(destroy_queue).queue_id);

  case COMMAND(EXPORT_DMABUF):
  case COMMAND(IMPORT_DMABUF):
  case COMMAND(GET_DMABUF_INFO): report_stop(StopKind::UNSUPPORTED, "sharing GPU memory through a dma-buf");
  }
  // libhsakmt probes for the commands of AMD's out-of-tree driver, which Linux refuses.
  if (command_number >= AMDKFD_COMMAND_END) return ENOTTY;
  report_stop(StopKind::UNSUPPORTED, format_text("KFD ioctl number 0x%02x", command_number));
}
