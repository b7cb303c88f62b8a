// The events that the simulation reports to the game, such as the start of an activity or a death. Code anywhere in the
// library raises them into an `Events` queue, which drops those that nobody listens to. The game reads the rest through
// the API after each step.

#pragma once

#include "model/state.hpp"

namespace populace::inline model {

/// The values are in the order of the API's `populace_event_kind`.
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
    door_passed,
    queue_joined,
    queue_left,
    door_opened,
    door_shut,
    said,
    buried,
    fined,
    jailed,
    standing_changed,
    visit_began,
    visit_ended,
    staked,
    cleared,
    offered,
};
constexpr std::size_t event_kind_count = 64;

/// Packs a scene's script, and the index of one of its parts or rules, into an event's `detail`.
constexpr std::uint32_t in_script(std::size_t script, std::size_t row) {
    return static_cast<std::uint32_t>(((script + 1) << 8U) | row);
}

/// One thing that has happened. Each kind uses only some of the fields.
struct Event {
    EventKind kind;
    GameTime time;
    PersonId person{};
    ActivityId activity{};
    PlaceId place{};
    PersonId partner{};
    /// Depends on the kind: an `Outcome`, a `Length`, a `Request::Kind`, or the index of a stage, a weather, an item, a
    /// post, a variable, a story, a cue, a goal, a cause of death or a kind of stimulus.
    std::uint32_t detail = 0;
    double amount = 0; ///< Depends on the kind: a count, odds, a value, a line of a cue or a stage.
    double paid = 0;   ///< For a failure: the row of the item that was short, plus 1.
    Holder from{};
    Holder to{};
    std::uint32_t ticket = 0; ///< The id of an order, a request or a thing, or else a `Verdict` or a `FailureCause`.
    Point position{};
    ArchetypeId archetype{}; ///< The person's archetype, filled in when the event is queued.
};

/// Queues the events that the game listens to. Listening is not part of the state, and changes no outcome.
///
/// In a queued event, the ids of people and places hold serial numbers and not rows, since a row may have been reused
/// by the time that the game reads the event.
class Events {
public:
    explicit Events(const State& state) : state_(&state) {}

    /// Listens to a kind of event about one person, or about everyone if `person` is none. With `once`, only the next
    /// such event is heard.
    void listen(EventKind kind, PersonId person, bool once);
    void stop_listening(EventKind kind, PersonId person);
    /// Stops listening to any event about that person in particular.
    void forget(PersonId person) { by_person_.erase(person); }

    void raise(const Event& event) {
        if (wanted(event.kind) && may_be_heard(event)) {
            deliver(event);
        }
    }
    /// Returns false if nobody has ever listened to the kind, in which case the caller need not build the event.
    bool wanted(EventKind kind) const { return (wanted_ & bit(static_cast<std::size_t>(kind))) != 0; }
    /// Calls `visit` for each person among the rows `first`, `first + stride` and so on below `end` whose events of the
    /// kind would be heard. `first` must be less than `stride`.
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
    /// Returns the events of the last step, with those that the game's API calls raised before that step.
    std::span<const Event> heard() const { return {heard_.data(), told_}; }
    /// Returns the events that have been queued since the last step ended.
    std::span<const Event> pending() const { return std::span(heard_).subspan(told_); }
    /// Drops the events of the last step, and keeps the pending ones.
    void begin_step() {
        heard_.erase(heard_.begin(), heard_.begin() + static_cast<std::ptrdiff_t>(std::exchange(told_, 0)));
    }
    void end_step() { told_ = heard_.size(); }
    /// Empties this queue and makes it a worker thread's buffer for `other`. It then stores, unchanged, every event
    /// that `other` may hear, and `pending` returns them.
    void keep_for(const Events& other) {
        wanted_ = other.wanted_;
        wanted_of_all_ = other.wanted_of_all_;
        people_ = other.people_;
        keeps_ = true;
        heard_.clear();
    }
    void reserve(std::size_t count) { reserve_for_play(heard_, count); }
    /// Takes over the listeners of another world. `person_here` maps a person of that world to this one, or to none.
    void listen_as(const Events& other, const auto& person_here) {
        wanted_ = other.wanted_;
        wanted_of_all_ = other.wanted_of_all_;
        everyone_ = other.everyone_;
        for (const auto& [person, listener] : other.by_person_) {
            if (const PersonId here = person_here(person)) {
                by_person_[here] = listener;
                people_ |= bit_of(here);
            }
        }
    }

private:
    struct Listener {
        std::uint64_t lasting = 0; ///< One bit for each kind that is heard every time.
        std::uint64_t once = 0;    ///< One bit for each kind that is heard only the next time.
        bool hears(std::uint64_t kind);
        bool wants(EventKind kind) const { return ((lasting | once) & bit(static_cast<std::size_t>(kind))) != 0; }
    };

    static std::uint64_t bit_of(PersonId person) { return bit(person.index % 64); }
    /// A quick test that passes over most events when the game listens to only a few people.
    bool may_be_heard(const Event& event) const {
        return ((wanted_of_all_ & bit(static_cast<std::size_t>(event.kind))) | (people_ & bit_of(event.person))) != 0;
    }
    void deliver(const Event& event);

    const State* state_;
    std::uint64_t wanted_ = 0;        ///< One bit for each kind that anyone has ever listened to.
    std::uint64_t wanted_of_all_ = 0; ///< Those of `wanted_` that were for everyone.
    std::uint64_t people_ = 0;        ///< The `bit_of` each person who has ever been listened to.
    Listener everyone_;
    std::map<PersonId, Listener> by_person_;
    Array<Event> heard_;
    std::size_t told_ = 0; ///< How many of `heard_` belong to the last step. The rest are pending.
    bool keeps_ = false;   ///< Set by `keep_for`.
};

} // namespace populace::inline model
