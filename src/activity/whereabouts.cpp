#include "activity/whereabouts.hpp"

namespace populace {

void trace_trip(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    const Spot from = spot_of(space, state, id, state.trips[id].from);
    const Spot to = space.spot(state.people[id].at);
    if (!state.set_out.empty()) {
        const Walker walker{definitions, state, id, state.set_out[id]};
        search_path(space.graph(), from, to, search, &walker);
    }
    // Someone who loses their key on the way still arrives.
    if (state.set_out.empty() || search.legs.empty()) {
        search_path(space.graph(), from, to, search);
    }
}

Spot locate(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    const Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::walking)) {
        return spot_of(space, state, id, person.at);
    }
    const PlayTime departed = state.trips[id].departed;
    const auto walked = static_cast<double>(state.clock.play_us - (departed.count * Clock::us_per_play_tick));
    const auto whole = static_cast<double>((person.play_wake - departed) * Clock::us_per_play_tick);
    trace_trip(definitions, space, state, id, search);
    if (search.legs.empty()) {
        // The map has changed under them.
        return spot_of(space, state, id, state.trips[id].from);
    }
    return spot_along(search.legs, std::clamp(walked / std::max(whole, 1.0), 0.0, 1.0));
}

} // namespace populace
