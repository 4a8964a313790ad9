// The state of the emulated kernel driver in one process.
#pragma once
#include "events.h"
#include "gpus.h"
#include "memory.h"
#include "queues.h"

class Driver {
public:
  std::deque<Gpu> gpus = load_gpus();
  MemoryManager memory;
  EventTable events;
  CommandProcessor processor;

  Gpu *find_gpu(u32 gpu_id);
  // Returns a file descriptor, or -1 with errno set.
  int open_render_node(u32 render_minor);
  Gpu *find_render_node_gpu(int fd);

private:
  std::mutex mutex;
  std::map<int, Gpu *> gpus_by_render_fd;
};

// Returns null until the process opens a device file.
Driver *find_driver();
// Creates the driver at the first call. It is never destroyed: ROCr issues ioctls from exit handlers.
Driver &get_driver();
// Returns an errno value.
int handle_kfd_ioctl(Driver &driver, u32 command_number, void *arguments);
