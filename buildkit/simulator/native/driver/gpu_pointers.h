// Typed access to GPU memory, for objects that lie within one allocation.
#pragma once
#include "simulator.h"

template <class T> T *find_gpu_object(u64 gpu_address) { return reinterpret_cast<T *>(find_host_address(gpu_address)); }

template <class T> T &get_gpu_object(u64 gpu_address, const char *description) {
  T *object = find_gpu_object<T>(gpu_address);
  if (!object)
    report_stop(StopKind::ERROR, format_text("the %s at 0x%lx is outside any allocation", description, gpu_address));
  return *object;
}
