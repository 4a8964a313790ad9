#include "execution/cycle_detector.h"

namespace {
// The longest period that is found. It also bounds the delay with which a late cycle is found.
constexpr u32 MAXIMUM_DISTANCE = 4096;
} // namespace

void CycleDetector::reset() {
  snapshot.clear();
  distance = 0, distance_limit = 2;
  cycle_effects = recent_effects = 0;
  has_repeated = false;
}

bool CycleDetector::matches_snapshot(State state) const {
  std::string_view remainder = snapshot;
  for (std::string_view block : state) {
    if (!remainder.starts_with(block)) return false;
    remainder.remove_prefix(block.size());
  }
  return true;
}

void CycleDetector::add_state(State state, u8 effects) {
  recent_effects |= effects;
  distance++;
  if (matches_snapshot(state)) {
    has_repeated = true;
    distance_limit = distance;
  } else if (distance >= distance_limit) {
    has_repeated = false;
    distance_limit = std::min(2 * distance_limit, MAXIMUM_DISTANCE);
    snapshot.clear();
    for (std::string_view block : state) snapshot += block;
  } else {
    return;
  }
  cycle_effects = recent_effects;
  recent_effects = distance = 0;
}
