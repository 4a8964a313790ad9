// The thread that serves every queue. Methods that implement an ioctl return an errno value.
#pragma once
#include "packets.h"
#include <condition_variable>
#include <linux/kfd_ioctl.h>
#include <map>
#include <mutex>
#include <optional>

// Ringing a doorbell is a plain store, which cannot wake a thread. But ROCr takes the queue's legacy_doorbell_lock
// first, and calls sched_yield while that is held. So the processor holds those locks while it sleeps, and the
// interposed sched_yield wakes it.
class CommandProcessor {
public:
  int create_queue(const Gpu &gpu, kfd_ioctl_create_queue_args &arguments);
  int update_queue(const kfd_ioctl_update_queue_args &arguments);
  int destroy_queue(u32 queue_id);
  // Returns true if it released the doorbell locks.
  bool handle_yield();

private:
  struct Entry {
    Queue queue;
    bool is_active = true, holds_doorbell_lock = false;
  };
  enum class RoundResult { PROGRESSED, BLOCKED, EMPTY };
  using Lock = std::unique_lock<std::mutex>;

  void start_thread();
  [[noreturn]] void run_rounds();
  RoundResult run_round(Lock &lock);
  void sleep_until_doorbell(Lock &lock, std::optional<u64> timeout_ns);
  void release_doorbell_locks();

  std::mutex mutex; // Not held while a packet executes.
  std::condition_variable wake_condition, packet_end_condition;
  std::map<u32, Entry> entries;
  const amd_queue_t *executing_descriptor = nullptr;
  std::atomic<bool> is_sleeping = false;
  bool is_started = false;
  u32 yield_count = 0;
};
