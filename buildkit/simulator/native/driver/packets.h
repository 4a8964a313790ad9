// Execution of the AQL packets in a queue's ring.
#pragma once
#include "gpus.h"

struct Queue {
  const Gpu *gpu;
  u64 ring_address, descriptor_address;
  amd_queue_t *descriptor;
};

bool has_submitted_packet(const Queue &queue);
// Executes the oldest submitted packet. Returns false if that packet must wait for the host or for another queue.
bool process_packet(const Queue &queue);
