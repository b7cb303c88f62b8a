// Read-only questions about queues, which any code may ask: who waits, in what order, and where they stand.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::nav {
class Navigator;
} // namespace populace::nav

namespace populace::queues {

/// The metres from each person in a line to the next.
constexpr float spacing = 0.75F;

/// Returns true if the person is bound for a place, or is at it, and has yet to be given a slot there.
inline bool is_slotless(const State& state, PersonId id) { return seat_of(state, id).name == Seat::awaited; }

/// Returns true if the person's activity cannot go on until they have a slot: they are on their way to ask for one, or
/// are in line.
inline bool awaits_slot(const Content& content, const State& state, PersonId id) {
    if (!content.has_queues || !is_slotless(state, id)) {
        return false;
    }
    const Frame& top = state.people[id].top;
    return top.flags.has(FrameFlag::returning) || content.activities[top.activity].stages[top.stage].goes();
}

/// Returns how many people are ahead of the person in their line, so 0 for its head, or nothing if they are not
/// waiting. The line is at their `top.place`.
inline std::optional<std::uint32_t> rank_of(const State& state, PersonId id) {
    if (state.queues.waiters.empty() || !is_slotless(state, id)) {
        return std::nullopt;
    }
    const std::span<const Waiter> line = state.queues.line_at(state.people[id].top.place);
    const auto found = std::ranges::find(line, id, &Waiter::person);
    return found == line.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - line.begin()));
}

/// Returns true if the place has a queue with room for one more, so that it is worth going there though it is full.
inline bool can_join(const Map& map, const State& state, PlaceId place) {
    const Admission& admission = map.admissions[place];
    return admission.queue && (admission.slots > 0 || admission.fitted) &&
           state.queues.line_at(place).size() < map.fitting_of(place).queue.longest;
}

/// Returns the game seconds for which the activity uses a place from its stage `first` on, if that is a short use.
std::optional<double> short_use(const Activity& activity, std::size_t first);

/// Returns true if the person, who is setting out on a walk of that length, is to ask for their slot only on arrival.
bool claims_on_arrival(const Content& content, const Map& map, const State& state, PersonId id, PlaceId place,
                       Length way, SlotName slot);

/// Returns the first slot of that name that has a position. A line leads to it.
std::optional<Location> front_slot(const Map& map, PlaceId place, SlotName name);

/// Where one person in a line stands, and which way they face.
struct Spot {
    Point point;
    Vector facing;
};

/// Returns where the person stands in their line. Returns nothing if they are not waiting, or if they wait inside a
/// building that is only a door.
std::optional<Spot> spot_of(const nav::Navigator& navigator, const State& state, PersonId id);

} // namespace populace::queues
