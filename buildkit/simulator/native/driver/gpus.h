// The simulated GPUs, as buildkit.simulator.topology describes them.
#pragma once
#include "simulator.h"
#include <atomic>
#include <deque>

struct Gpu {
  u32 index, gpu_id, render_minor, device_id, family_id;
  bool is_integrated;
  u64 vram_bytes;
  std::string target, marketing_name;
  std::atomic<u64> used_vram_bytes, scratch_backing_address;
  std::atomic<int> libdrm_fd = -1;
};

// The timestamps in signals count at 100 MHz.
constexpr u64 GPU_CLOCK_PERIOD_NS = 10;

const char *get_topology_directory();
std::deque<Gpu> load_gpus();
