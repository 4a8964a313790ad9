// The libdrm functions that ROCr calls. A device handle is a Gpu. The declarations repeat those of amdgpu.h and
// xf86drm.h, which a stack's toolchain need not have.
#include "driver.h"
#include "interposition.h"
#include <cerrno>

// The part of the structure that ROCr reads, with its full size.
struct amdgpu_gpu_info {
  u32 asic_id, chip_rev, chip_external_rev, family_id;
  u64 ids_flags;
  u32 unused_clocks_and_counts[12];
  u32 gpu_counter_freq; // In kHz.
  u32 unused_configuration[85];
};
static_assert(sizeof(amdgpu_gpu_info) == 416);

EXPORT int drmOpenRender(int render_minor) { return get_driver().open_render_node(render_minor); }

EXPORT int amdgpu_device_initialize(int fd, u32 *major_version, u32 *minor_version, Gpu **device) {
  Driver *driver = find_driver();
  *device = driver ? driver->find_render_node_gpu(fd) : nullptr;
  *major_version = 3;
  *minor_version = 61;
  return *device ? 0 : -ENODEV;
}

EXPORT int amdgpu_device_deinitialize(Gpu *) { return 0; }

EXPORT int amdgpu_device_get_fd(Gpu *device) {
  // libdrm owns this descriptor, so each call returns the same one.
  if (device->libdrm_fd < 0) device->libdrm_fd = drmOpenRender(device->render_minor);
  return device->libdrm_fd;
}

EXPORT const char *amdgpu_get_marketing_name(Gpu *device) { return device->marketing_name.c_str(); }

EXPORT int amdgpu_query_gpu_info(Gpu *device, amdgpu_gpu_info *info) {
  constexpr u64 AMDGPU_IDS_FLAGS_FUSION = 1;
  *info = {};
  info->asic_id = device->device_id;
  info->family_id = device->family_id;
  info->ids_flags = device->is_integrated ? AMDGPU_IDS_FLAGS_FUSION : 0;
  info->gpu_counter_freq = 1'000'000 / GPU_CLOCK_PERIOD_NS;
  return 0;
}
