#include "events.h"
#include <algorithm>
#include <cerrno>
#include <span>

int EventTable::create_event(kfd_ioctl_create_event_args &arguments) {
  std::lock_guard lock(mutex);
  if (free_event_ids.empty()) {
    if (events.size() == KFD_SIGNAL_EVENT_LIMIT) return ENOSPC;
    free_event_ids.push_back(events.size());
    events.emplace_back();
  }
  u32 event_id = free_event_ids.back();
  free_event_ids.pop_back();
  bool is_signal = arguments.event_type == KFD_IOC_EVENT_SIGNAL;
  events[event_id] = std::make_shared<Event>(Event{is_signal, bool(arguments.auto_reset)});
  arguments.event_id = arguments.event_trigger_data = arguments.event_slot_index = event_id;
  // With an offset of zero, libhsakmt leaves the signal's event_mailbox_ptr null.
  arguments.event_page_offset = is_signal ? PAGE_BYTES : 0;
  return 0;
}

int EventTable::destroy_event(u32 event_id) {
  std::lock_guard lock(mutex);
  if (!find_event(event_id)) return EINVAL;
  activate_event(*events[event_id]);
  events[event_id].reset();
  free_event_ids.push_back(event_id);
  return 0;
}

void EventTable::activate_event(Event &event) {
  event.is_set = !event.resets_automatically || !event.waiter_count;
  event.age++;
  if (event.waiter_count) condition.notify_all();
}

int EventTable::set_event(u32 event_id) {
  std::lock_guard lock(mutex);
  Event *event = find_event(event_id);
  // ROCr aborts when a memory or hardware exception event is set, and a stale ID may now be one of those.
  if (!event || !event->is_signal) return EINVAL;
  activate_event(*event);
  return 0;
}

// Spurious wakeups are harmless: ROCr checks the signal's value again.
void EventTable::set_matching_events(u8 partial_event_id) {
  for (u32 event_id = partial_event_id; event_id < KFD_SIGNAL_EVENT_LIMIT; event_id += 256) set_event(event_id);
}

int EventTable::reset_event(u32 event_id) {
  std::lock_guard lock(mutex);
  Event *event = find_event(event_id);
  if (!event) return EINVAL;
  event->is_set = false;
  return 0;
}

int EventTable::wait_for_events(kfd_ioctl_wait_events_args &arguments) {
  struct Waiter {
    std::shared_ptr<Event> event;
    u64 initial_age;
    __u64 *reported_age; // Null unless the caller tracks this event's age.
  };
  std::span requests(reinterpret_cast<kfd_event_data *>(arguments.events_ptr), arguments.num_events);
  std::unique_lock lock(mutex);
  if (!std::ranges::all_of(requests, [&](auto &request) { return find_event(request.event_id); })) return EINVAL;

  std::vector<Waiter> waiters;
  waiters.reserve(requests.size());
  for (kfd_event_data &request : requests) {
    Event &event = *events[request.event_id];
    __u64 &last_age = request.signal_event_data.last_event_age;
    bool tracks_age = event.is_signal && last_age;
    u64 initial_age = event.is_set ? 0 : tracks_age ? last_age : event.age;
    waiters.push_back({events[request.event_id], initial_age, tracks_age ? &last_age : nullptr});
    event.is_set &= !event.resets_automatically;
    event.waiter_count++;
  }
  auto is_activated = [](const Waiter &waiter) { return waiter.event->age != waiter.initial_age; };
  // The largest timeout means none, and is 49 days.
  bool is_complete = condition.wait_for(lock, std::chrono::milliseconds(arguments.timeout), [&] {
    return arguments.wait_for_all ? std::ranges::all_of(waiters, is_activated)
                                  : std::ranges::any_of(waiters, is_activated);
  });
  for (const Waiter &waiter : waiters) {
    waiter.event->waiter_count--;
    if (is_complete && waiter.reported_age) *waiter.reported_age = waiter.event->age;
  }
  arguments.wait_result = is_complete ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
  return 0;
}
