#include "activity/whereabouts.hpp"

namespace populace {

void trace_trip(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    trace_between(definitions, space, state, id, spot_of(space, state, id, state.trips[id].from),
                  goal_of(space, state, id), search);
}

void trace_between(const Definitions& definitions, const Space& space, const State& state, PersonId id,
                   const Spot& from, const Spot& to, Search& search) {
    if (!state.set_out.empty()) {
        const Walker walker{definitions, state, id, state.set_out[id]};
        search_path(space.graph(), from, to, search, &walker);
    }
    // Someone who loses their key on the way still arrives.
    if (state.set_out.empty() || search.legs.empty()) {
        search_path(space.graph(), from, to, search);
    }
}

double progress_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    const auto share = [](auto part, auto whole) {
        return std::clamp(static_cast<double>(part) / std::max(static_cast<double>(whole), 1.0), 0.0, 1.0);
    };
    if (person.flags.has(PersonFlag::walking)) {
        const PlayTime departed = state.trips[id].departed;
        return share(state.clock.play_us - (departed.count * Clock::us_per_play_tick),
                     (person.play_wake - departed) * Clock::us_per_play_tick);
    }
    const std::int64_t began = person.top.left * Clock::ns_per_second;
    return person.top.flags.has(FrameFlag::running)
               ? share(state.clock.game_ns - began, stage_end_ns(state, id) - began)
               : 0;
}

Spot attach_toward(const LaneGraph& graph, Point point, AreaId area, const Spot& goal) {
    const Spot nearest = graph.attach(point, area);
    if (area != goal.area || !goal.edge || graph.is_walled(area)) {
        return nearest;
    }
    const Length from_lane = length_between(point, graph.lane_point(goal));
    const Length to_goal = length_between(point, goal.point);
    constexpr Length slack = 150;
    return from_lane + to_goal <= goal.spur + slack || to_goal < nearest.spur
               ? Spot{point, goal.edge, goal.along, from_lane, area}
               : nearest;
}

Spot locate(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    const Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::walking)) {
        return spot_of(space, state, id, person.at);
    }
    if (person.flags.has(PersonFlag::embodied)) {
        const Body& body = *row_of(state.sight.bodies, id);
        return attach_toward(space.graph(), body.position, body.area, goal_of(space, state, id));
    }
    trace_trip(definitions, space, state, id, search);
    if (search.legs.empty()) {
        // The map has changed under them.
        return spot_of(space, state, id, state.trips[id].from);
    }
    return spot_along(search.legs, progress_of(state, id));
}

Vector idle_heading(const Definitions& definitions, PersonId id) {
    return toward_degrees(Random(definitions.seed, Purpose::gait, id.index, 2).between(0, 360));
}

Pose pose_of(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    const Person& person = state.people[id];
    if (person.flags.has(PersonFlag::embodied)) {
        const Body& body = *row_of(state.sight.bodies, id);
        return {body.position, body.area, body.heading};
    }
    const Spot spot = locate(definitions, space, state, id, search);
    Vector facing;
    if (person.flags.has(PersonFlag::walking) && !search.legs.empty()) {
        const double step = 25.0 / std::max<Length>(state.trips[id].way, 1);
        const double share = progress_of(state, id);
        facing = unit(spot_along(search.legs, std::min(share + step, 1.0)).point -
                      spot_along(search.legs, std::max(share - step, 0.0)).point);
    } else if (const Seat seat = seat_of(state, id); seat.slot != Seat::none) {
        const std::optional<float> degrees = definitions.map.fitting_of(person.top.place).slots[seat.slot].facing;
        facing = degrees ? toward_degrees(*degrees) : facing;
    }
    return {spot.point, spot.area, facing == Vector{} ? idle_heading(definitions, id) : facing};
}

} // namespace populace
