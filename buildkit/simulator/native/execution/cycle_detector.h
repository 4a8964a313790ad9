// Finds out whether a sequence of states repeats, by Brent's algorithm.
#pragma once
#include "simulator.h"
#include <span>

class CycleDetector {
public:
  using State = std::span<const std::string_view>; // Blocks of memory.
  void reset();
  // effects is a set of bits that describes the transition to state.
  void add_state(State state, u8 effects);
  bool is_in_cycle() const { return has_repeated; }
  // The union of the effects around the cycle, and since.
  u8 get_cycle_effects() const { return cycle_effects | recent_effects; }

private:
  bool matches_snapshot(State state) const;
  std::string snapshot;
  u32 distance, distance_limit;
  u8 cycle_effects, recent_effects;
  bool has_repeated;
};
