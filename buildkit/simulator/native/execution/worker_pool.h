// Threads that help the dispatching thread, one for each further CPU that the process may use.
#pragma once
#include "simulator.h"
#include <condition_variable>
#include <mutex>

class Job {
public:
  // Any number of threads run this at once. It returns when nothing is left for another thread to do.
  virtual void run_on_current_thread() = 0;
};

// Never destroyed, because the process may exit during a dispatch.
class WorkerPool {
public:
  // Starts the threads on the first call. At most worker_count of them join the job.
  void share_job(Job &job, u64 worker_count);
  // Returns when no thread runs the job any longer, with the CPU time in nanoseconds that the threads spent on it.
  u64 finish_job();

private:
  void run_worker();
  std::mutex mutex;
  std::condition_variable job_shared, worker_finished;
  Job *shared_job = nullptr;
  u64 requested_worker_count = 0, busy_worker_count = 0, cpu_time_ns = 0;
  bool has_threads = false;
};
