#pragma once

#include "model/state.hpp"

namespace populace::inline model {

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
    made,
    used,
    lost,
    traded,
    transferred,
    contest_settled,
    post_taken,
    post_left,
    var_changed,
    story,
    cue,
    order_arrived,
    order_ended,
    stage_ended,
    appeared,
    vanished,
    died,
    revived,
    requested,
    request_cancelled,
    request_expired,
    action_started,
    group_joined,
    group_left,
    group_led,
    stimulus_raised,
    noticed,
    dropped,
    landed,
    picked_up,
    born,
    built,
    wed,
    goal_reached,
    learned,
};
constexpr std::size_t event_kind_count = 49;

/// The `detail` of an event that speaks of a script's part or rule.
constexpr std::uint32_t in_script(std::size_t script, std::size_t row) {
    return static_cast<std::uint32_t>(((script + 1) << 8U) | row);
}

struct Event {
    EventKind kind;
    GameTime time;
    PersonId person{};
    ActivityId activity{};
    PlaceId place{};
    PersonId partner{};
    /// By kind: an Outcome, a stage, a Length, a weather, an item, a post, a variable, a story, a cue, a cause
    /// of death, a kind of request or a kind of stimulus.
    std::uint32_t detail = 0;
    double amount = 0; ///< By kind: a count, odds, a value, a line of a cue or the stage of a trip.
    double paid = 0;
    Holder from{};
    Holder to{};
    std::uint32_t ticket = 0; ///< The id of an order, a request or a thing, or a Verdict.
    Point position{};
    ArchetypeId archetype{}; ///< Filled in when it is heard.
};

/// The events of one call that someone listens to. Listening is not state: it changes no outcome.
/// In those that are heard, people and places are serial numbers, since a row may have changed hands by then.
class Events {
public:
    explicit Events(const State& state) : state_(&state) {}

    /// `person` may be none, for everyone.
    void listen(EventKind kind, PersonId person, bool once);
    void stop_listening(EventKind kind, PersonId person);
    void forget(PersonId person) { by_person_.erase(person); }

    void raise(const Event& event) {
        if (wanted(event.kind)) {
            deliver(event);
        }
    }
    /// False if nobody has ever listened to the kind.
    bool wanted(EventKind kind) const { return (wanted_ & bit(static_cast<std::size_t>(kind))) != 0; }
    /// Calls `visit` for each of `first`, `first + stride`... below `end` whose events of the kind would be heard.
    void each_listened_to(EventKind kind, std::size_t first, std::size_t stride, std::size_t end, const auto& visit) {
        if (everyone_.wants(kind)) {
            for (std::size_t person = first; person < end; person += stride) {
                visit(PersonId(person));
            }
            return;
        }
        for (const auto& [person, listener] : by_person_) {
            if (listener.wants(kind) && person.index % stride == first) {
                visit(person);
            }
        }
    }
    /// Those of the last step, with those that the game's calls raised before it.
    std::span<const Event> heard() const { return {heard_.data(), told_}; }
    /// Those raised since.
    std::span<const Event> pending() const { return std::span(heard_).subspan(told_); }
    void begin_step() {
        heard_.erase(heard_.begin(), heard_.begin() + static_cast<std::ptrdiff_t>(std::exchange(told_, 0)));
    }
    void end_step() { told_ = heard_.size(); }
    /// Has it keep, as they are, all events of the kinds that the other wants. They are then `pending`.
    void keep_for(const Events& other) {
        wanted_ = other.wanted_;
        keeps_ = true;
        heard_.clear();
    }
    void reserve(std::size_t count) { reserve_for_play(heard_, count); }
    /// Takes over the listeners of another world, given where its people have gone.
    void listen_as(const Events& other, const auto& person_here) {
        wanted_ = other.wanted_;
        everyone_ = other.everyone_;
        for (const auto& [person, listener] : other.by_person_) {
            if (const PersonId here = person_here(person)) {
                by_person_[here] = listener;
            }
        }
    }

private:
    struct Listener {
        std::uint64_t lasting = 0; ///< One bit for each kind.
        std::uint64_t once = 0;
        bool hears(std::uint64_t kind);
        bool wants(EventKind kind) const { return ((lasting | once) & bit(static_cast<std::size_t>(kind))) != 0; }
    };

    void deliver(const Event& event);

    const State* state_;
    std::uint64_t wanted_ = 0; ///< Kinds that anyone has listened to.
    Listener everyone_;
    std::map<PersonId, Listener> by_person_;
    Array<Event> heard_;
    std::size_t told_ = 0;
    bool keeps_ = false;
};

} // namespace populace::inline model
