#include "queues.h"
#include "gpu_pointers.h"
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <pthread.h>
#include <utility>

namespace {
constexpr u32 QUEUE_LIMIT = 1024; // The doorbells in one page.
// A launch that follows within this time needs no system call.
constexpr u64 SPIN_DURATION_NS = 30'000;
// Nothing announces a host store to a signal, so a blocked packet is polled.
constexpr u64 POLL_INTERVAL_LIMIT_NS = 2'000'000;
} // namespace

int CommandProcessor::create_queue(const Gpu &gpu, kfd_ioctl_create_queue_args &arguments) {
  // ROCr copies with kernels when it gets no SDMA queue.
  if (arguments.queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL) return ENOTSUP;
  u64 descriptor_address = arguments.read_pointer_address - offsetof(amd_queue_t, read_dispatch_id);
  auto *descriptor = find_gpu_object<amd_queue_t>(descriptor_address);
  if (!descriptor) return EFAULT;
  Lock lock(mutex);
  u32 queue_id = 0;
  while (entries.contains(queue_id)) queue_id++;
  if (queue_id == QUEUE_LIMIT) return ENOMEM;
  entries.emplace(queue_id, Entry{{&gpu, arguments.ring_base_address, descriptor_address, descriptor}});
  arguments.queue_id = queue_id;
  arguments.doorbell_offset = 0;
  if (!std::exchange(is_started, true)) start_thread();
  release_doorbell_locks();
  return 0;
}

int CommandProcessor::update_queue(const kfd_ioctl_update_queue_args &arguments) {
  Lock lock(mutex);
  auto entry = entries.find(arguments.queue_id);
  if (entry == entries.end()) return EINVAL;
  entry->second.is_active = arguments.queue_percentage && arguments.ring_base_address;
  release_doorbell_locks();
  return 0;
}

int CommandProcessor::destroy_queue(u32 queue_id) {
  Lock lock(mutex);
  release_doorbell_locks();
  auto node = entries.extract(queue_id);
  if (!node) return EINVAL;
  // The caller frees the ring next.
  packet_end_condition.wait(lock, [&] { return executing_descriptor != node.mapped().queue.descriptor; });
  return 0;
}

bool CommandProcessor::handle_yield() {
  if (!is_sleeping.load(std::memory_order_relaxed)) return false;
  Lock lock(mutex, std::try_to_lock);
  if (!lock) return false;
  // Most yields come from unrelated spin loops, such as OpenMP's. A submitter advances write_dispatch_id before it
  // rings, unless its doorbell is a duplicate; yield_count bounds the wait for those.
  bool has_submitter = std::ranges::any_of(entries, [](const auto &entry) {
    const amd_queue_t &descriptor = *entry.second.queue.descriptor;
    return descriptor.write_dispatch_id > descriptor.max_legacy_doorbell_dispatch_id_plus_1;
  });
  if (!has_submitter && ++yield_count % 1024) return false;
  release_doorbell_locks();
  return true;
}

void CommandProcessor::start_thread() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
    report_stop(StopKind::UNSUPPORTED, "this CPU lacks AVX2, FMA or BMI2, which the interpreter needs");
  // The program's signal handlers must not run on the simulator's threads, which inherit this mask.
  sigset_t blocked_signals, previous_signals;
  sigfillset(&blocked_signals);
  for (int signal_number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&blocked_signals, signal_number);
  pthread_sigmask(SIG_BLOCK, &blocked_signals, &previous_signals);
  pthread_t thread;
  auto run_thread = [](void *processor) -> void * { static_cast<CommandProcessor *>(processor)->run_rounds(); };
  if ((errno = pthread_create(&thread, nullptr, run_thread, this)))
    report_stop(StopKind::UNSUPPORTED, format_text("cannot start a thread: %m"));
  pthread_sigmask(SIG_SETMASK, &previous_signals, nullptr);
  pthread_detach(thread);
}

void CommandProcessor::run_rounds() {
  pthread_setname_np(pthread_self(), "gpu-simulator");
  for (u64 progress_ns = read_clock_ns();;) {
    Lock lock(mutex);
    RoundResult result = run_round(lock);
    u64 now_ns = read_clock_ns(), idle_ns = now_ns - progress_ns;
    if (result == RoundResult::PROGRESSED)
      progress_ns = now_ns;
    else if (idle_ns < SPIN_DURATION_NS)
      continue;
    else if (result == RoundResult::BLOCKED)
      sleep_until_doorbell(lock, std::min(idle_ns / 4, POLL_INTERVAL_LIMIT_NS));
    else {
      sleep_until_doorbell(lock, std::nullopt);
      // Leave the submitter time to take the doorbell lock.
      progress_ns = read_clock_ns();
    }
  }
}

// Executes at most one packet of each queue.
CommandProcessor::RoundResult CommandProcessor::run_round(Lock &lock) {
  RoundResult result = RoundResult::EMPTY;
  for (auto entry = entries.begin(); entry != entries.end();) {
    u32 queue_id = entry->first;
    if (Queue queue = entry->second.queue; entry->second.is_active && has_submitted_packet(queue)) {
      executing_descriptor = queue.descriptor;
      lock.unlock();
      bool has_progressed = process_packet(queue);
      lock.lock();
      executing_descriptor = nullptr;
      packet_end_condition.notify_all();
      result = std::min(result, has_progressed ? RoundResult::PROGRESSED : RoundResult::BLOCKED);
    }
    entry = entries.upper_bound(queue_id);
  }
  return result;
}

void CommandProcessor::sleep_until_doorbell(Lock &lock, std::optional<u64> timeout_ns) {
  for (auto &[queue_id, entry] : entries) {
    amd_queue_t &descriptor = *entry.queue.descriptor;
    entry.holds_doorbell_lock = !__atomic_exchange_n(&descriptor.legacy_doorbell_lock, 1, __ATOMIC_ACQUIRE);
    // A doorbell is being rung now, or was rung since the last round.
    if (!entry.holds_doorbell_lock)
      timeout_ns = SPIN_DURATION_NS;
    else if (!timeout_ns && entry.is_active && has_submitted_packet(entry.queue))
      return release_doorbell_locks();
  }
  is_sleeping = true;
  auto is_awake = [&] { return !is_sleeping; };
  if (timeout_ns)
    wake_condition.wait_for(lock, std::chrono::nanoseconds(*timeout_ns), is_awake);
  else
    wake_condition.wait(lock, is_awake);
  release_doorbell_locks();
}

void CommandProcessor::release_doorbell_locks() {
  for (auto &[queue_id, entry] : entries)
    if (std::exchange(entry.holds_doorbell_lock, false))
      __atomic_store_n(&entry.queue.descriptor->legacy_doorbell_lock, 0, __ATOMIC_RELEASE);
  if (is_sleeping.exchange(false)) wake_condition.notify_one();
}
