#pragma once

#include "state/state.hpp"

#include <map>

namespace populace {

/// In the order of the API's `populace_event_kind`.
enum class EventKind : std::uint8_t {
    activity_started,
    activity_ended,
    activity_paused,
    activity_resumed,
    stage_started,
    trip_started,
    trip_ended,
    slot_taken,
    slot_freed,
    scene_joined,
    scene_left,
    idle_started,
    weather_changed,
    activity_stalled,
};
constexpr std::size_t event_kind_count = 14;

struct Event {
    EventKind kind;
    GameTime time;
    PersonId person{};
    ActivityId activity{};
    PlaceId place{};
    PersonId partner{};
    std::uint32_t detail = 0; ///< By kind: an Outcome, a stage, a Length or a weather.
};

/// The events of one call that someone listens to. Listening is not state: it changes no outcome.
class Events {
public:
    /// `person` may be none, for everyone.
    void listen(EventKind kind, PersonId person, bool once);
    void stop_listening(EventKind kind, PersonId person);

    void raise(const Event& event) {
        if ((wanted_ & bit(static_cast<std::size_t>(event.kind))) != 0) {
            deliver(event);
        }
    }
    const std::vector<Event>& heard() const { return heard_; }
    void forget() { heard_.clear(); }

private:
    struct Listener {
        std::uint64_t lasting = 0; ///< One bit for each kind.
        std::uint64_t once = 0;
        bool hears(std::uint64_t kind);
    };

    void deliver(const Event& event);

    std::uint64_t wanted_ = 0; ///< Kinds that anyone has listened to.
    Listener everyone_;
    std::map<PersonId, Listener> by_person_;
    std::vector<Event> heard_;
};

} // namespace populace
