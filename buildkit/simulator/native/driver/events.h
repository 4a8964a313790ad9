// KFD events, on which host threads block. Methods that implement an ioctl return an errno value.
#pragma once
#include "simulator.h"
#include <condition_variable>
#include <linux/kfd_ioctl.h>
#include <memory>
#include <mutex>
#include <vector>

class EventTable {
public:
  int create_event(kfd_ioctl_create_event_args &arguments);
  int destroy_event(u32 event_id);
  int set_event(u32 event_id);
  int reset_event(u32 event_id);
  int wait_for_events(kfd_ioctl_wait_events_args &arguments);
  // Sets each signal event whose ID has these low 8 bits.
  void set_matching_events(u8 partial_event_id);

private:
  struct Event {
    bool is_signal, resets_automatically, is_set = false;
    u64 age = 1; // Incremented whenever the event is set.
    u32 waiter_count = 0;
  };
  Event *find_event(u32 event_id) const { return event_id < events.size() ? events[event_id].get() : nullptr; }
  void activate_event(Event &event);

  std::mutex mutex;
  std::condition_variable condition;
  // Index: event ID, of which zero is reserved. A waiter shares ownership, so an event can be destroyed meanwhile.
  std::vector<std::shared_ptr<Event>> events{1};
  std::vector<u32> free_event_ids;
};
