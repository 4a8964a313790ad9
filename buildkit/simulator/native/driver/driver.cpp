#include "driver.h"
#include <algorithm>
#include <cerrno>
#include <pthread.h>
#include <utility>

namespace {
constinit std::atomic<Driver *> current_driver;
constinit std::mutex creation_mutex;

// As with the real driver, a child process inherits no buffer, queue or event, and may open the device again.
void register_fork_handlers() {
  pthread_atfork([] { creation_mutex.lock(); }, [] { creation_mutex.unlock(); },
                 [] {
                   current_driver = nullptr;
                   creation_mutex.unlock();
                 });
}
} // namespace

Driver *find_driver() { return current_driver; }

Driver &get_driver() {
  if (Driver *driver = current_driver) return *driver;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_fork_handlers);
  std::lock_guard lock(creation_mutex);
  if (!current_driver) current_driver = new Driver();
  return *current_driver;
}

Gpu *Driver::find_gpu(u32 gpu_id) {
  auto gpu = std::ranges::find(gpus, gpu_id, &Gpu::gpu_id);
  return gpu == gpus.end() ? nullptr : &*gpu;
}

int Driver::open_render_node(u32 render_minor) {
  auto gpu = std::ranges::find(gpus, render_minor, &Gpu::render_minor);
  if (gpu == gpus.end()) {
    errno = ENOENT;
    return -1;
  }
  std::lock_guard lock(mutex);
  int fd = memory.duplicate_backing_fd();
  if (fd >= 0) gpus_by_render_fd.emplace(fd, nullptr).first->second = &*gpu;
  return fd;
}

Gpu *Driver::find_render_node_gpu(int fd) {
  std::lock_guard lock(mutex);
  auto entry = gpus_by_render_fd.find(fd);
  return entry != gpus_by_render_fd.end() && memory.is_backing_fd(fd) ? entry->second : nullptr;
}
