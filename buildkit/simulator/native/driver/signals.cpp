#include "signals.h"
#include "driver.h"
#include "gpu_pointers.h"
#include "interposition.h"
#include <hsa/amd_hsa_signal.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {
// A futex that counts the command processor's signal updates.
std::atomic<u32> update_count, sleeper_count;

amd_signal_t &get_signal(hsa_signal_t handle) { return get_gpu_object<amd_signal_t>(handle.handle, "signal"); }

bool is_condition_met(i64 value, hsa_signal_condition_t condition, i64 compare_value) {
  switch (condition) {
  case HSA_SIGNAL_CONDITION_EQ: return value == compare_value;
  case HSA_SIGNAL_CONDITION_NE: return value != compare_value;
  case HSA_SIGNAL_CONDITION_LT: return value < compare_value;
  case HSA_SIGNAL_CONDITION_GTE: return value >= compare_value;
  }
  return true;
}

// RTLD_NEXT misses a ROCr that was loaded with RTLD_LOCAL, as Python loads it. A wheel may add a hash to its name.
void *find_rocr_symbol(const char *name) {
  std::string path = find_loaded_library("libhsa-runtime64");
  void *library = path.empty() ? nullptr : dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  return library ? dlsym(library, name) : nullptr;
}
} // namespace

i64 load_signal(hsa_signal_t handle) { return __atomic_load_n(&get_signal(handle).value, __ATOMIC_ACQUIRE); }

void add_to_signal(hsa_signal_t handle, i64 increment) {
  amd_signal_t &signal = get_signal(handle);
  // The host may destroy the signal as soon as its value changes.
  u32 event_id = signal.event_mailbox_ptr ? signal.event_id : 0;
  __atomic_fetch_add(&signal.value, increment, __ATOMIC_SEQ_CST);
  if (event_id) get_driver().events.set_event(event_id);
  update_count++;
  if (sleeper_count) syscall(SYS_futex, &update_count, FUTEX_WAKE_PRIVATE, INT32_MAX);
}

void complete_signal(hsa_signal_t handle, u64 start_ns) {
  amd_signal_t &signal = get_signal(handle);
  signal.start_ts = start_ns / GPU_CLOCK_PERIOD_NS;
  signal.end_ts = read_clock_ns() / GPU_CLOCK_PERIOD_NS;
  add_to_signal(handle, -1);
}

void raise_interrupt(u8 partial_event_id) { get_driver().events.set_matching_events(partial_event_id); }

// HIP spins while it waits for the GPU, which would take a core from the interpreter. The HSA specification makes
// wait_state a hint, so this sleeps instead.
EXPORT hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t handle, hsa_signal_condition_t condition,
                                                    hsa_signal_value_t compare_value, u64 timeout_ns,
                                                    hsa_wait_state_t wait_state) {
  // Stores by host threads and by kernels do not wake the futex.
  constexpr u64 POLL_INTERVAL_NS = 1'000'000, SPIN_DURATION_NS = 20'000;
  auto &signal = *reinterpret_cast<amd_signal_t *>(handle.handle);
  if (wait_state == HSA_WAIT_STATE_BLOCKED && signal.event_mailbox_ptr) {
    static auto *wait_in_rocr = reinterpret_cast<decltype(&hsa_signal_wait_scacquire)>(find_rocr_symbol(__func__));
    if (wait_in_rocr) return wait_in_rocr(handle, condition, compare_value, timeout_ns, wait_state);
  }
  for (u64 start_ns = read_clock_ns();;) {
    u32 initial_update_count = update_count;
    i64 value = __atomic_load_n(&signal.value, __ATOMIC_ACQUIRE);
    u64 elapsed_ns = read_clock_ns() - start_ns;
    if (is_condition_met(value, condition, compare_value) || elapsed_ns >= timeout_ns) return value;
    if (elapsed_ns < SPIN_DURATION_NS) continue;
    timespec timeout{0, long(std::min(POLL_INTERVAL_NS, timeout_ns - elapsed_ns))};
    sleeper_count++;
    syscall(SYS_futex, &update_count, FUTEX_WAIT_PRIVATE, initial_update_count, &timeout);
    sleeper_count--;
  }
}
