// HSA signals as the command processor sees them.
#pragma once
#include "simulator.h"

i64 load_signal(hsa_signal_t handle);
// Adds increment to the signal's value and wakes its waiters.
void add_to_signal(hsa_signal_t handle, i64 increment);
// Records a packet's timestamps and decrements the signal.
void complete_signal(hsa_signal_t handle, u64 start_ns);
