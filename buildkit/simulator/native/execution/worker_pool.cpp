#include "execution/worker_pool.h"
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#include <utility>

namespace {
int count_usable_cpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&cpus);
}
} // namespace

void WorkerPool::share_job(Job &job, u64 worker_count) {
  std::unique_lock lock(mutex);
  if (!std::exchange(has_threads, true)) {
    auto start_worker = [](void *pool) -> void * { return static_cast<WorkerPool *>(pool)->run_worker(), nullptr; };
    // The dispatching thread can do the work of any thread that a resource limit denies.
    pthread_t thread;
    for (int count = count_usable_cpus(); count > 1 && !pthread_create(&thread, nullptr, start_worker, this); count--)
      pthread_setname_np(thread, "gpu-worker");
  }
  shared_job = &job;
  requested_worker_count = worker_count;
  lock.unlock();
  job_shared.notify_all();
}

u64 WorkerPool::finish_job() {
  std::unique_lock lock(mutex);
  requested_worker_count = 0;
  worker_finished.wait(lock, [&] { return !busy_worker_count; });
  return std::exchange(cpu_time_ns, 0);
}

void WorkerPool::run_worker() {
  for (std::unique_lock lock(mutex);;) {
    job_shared.wait(lock, [&] { return requested_worker_count > 0; });
    requested_worker_count--, busy_worker_count++;
    Job &job = *shared_job;
    lock.unlock();
    u64 start_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    job.run_on_current_thread();
    u64 elapsed_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns;
    lock.lock();
    cpu_time_ns += elapsed_ns;
    requested_worker_count = 0;
    if (!--busy_worker_count) worker_finished.notify_one();
  }
}
