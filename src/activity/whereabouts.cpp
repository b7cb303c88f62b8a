#include "activity/whereabouts.hpp"

namespace populace {
namespace {

/// Nobody on a map without locks.
std::optional<Walker> walker_of(const Definitions& definitions, const State& state, PersonId id) {
    return state.set_out.empty() ? std::nullopt : std::optional(Walker{definitions, state, id, state.set_out[id]});
}

KeptRoutes::Key key_of_trip(const Space& space, const State& state, PersonId id) {
    KeptRoutes::Key key{spot_of(space, state, id, state.trips[id].from), goal_of(space, state, id)};
    if (!state.set_out.empty()) {
        key.set_out = state.set_out[id];
        key.cohort = state.people[id].cohort;
        for (const Count count : state.goods.held.people[id]) {
            key.items = (key.items * 0x9E3779B97F4A7C15U) + (count > 0 ? 1 : 0);
        }
    }
    return key;
}

Spot spot_on_kept(const Space& space, KeptRoutes::Kept& kept, const Search& search, double share) {
    return kept.found ? kept.cursor.spot_at(space.graph(), search.kept.route_of(kept), share) : kept.key.from;
}

/// Where an unseen walker is at a share of their trip. If the map has changed and left no way, that is at its start.
Spot spot_on_trip(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search,
                  double share) {
    const KeptRoutes::Key key = key_of_trip(space, state, id);
    if (KeptRoutes::Kept* kept = search.kept.find(id, key)) {
        return spot_on_kept(space, *kept, search, share);
    }
    trace_between(definitions, space, state, id, key.from, key.to, search);
    return search.legs.empty() ? key.from : spot_along(search.legs, share);
}

} // namespace

void trace_trip(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search) {
    const KeptRoutes::Key key = key_of_trip(space, state, id);
    if (const KeptRoutes::Kept* kept = search.kept.find(id, key); kept != nullptr && kept->found) {
        lay_legs(space.graph(), search.kept.route_of(*kept), search.legs);
        search.traced.reset();
    } else {
        trace_between(definitions, space, state, id, key.from, key.to, search);
    }
}

void trace_between(const Definitions& definitions, const Space& space, const State& state, PersonId id,
                   const Spot& from, const Spot& to, Search& search) {
    const std::optional<Walker> walker = walker_of(definitions, state, id);
    space.trace(from, to, search, walker ? &*walker : nullptr);
}

Spot locate_and_keep(const Definitions& definitions, const Space& space, const State& state, PersonId id,
                     Search& search) {
    const KeptRoutes::Key key = key_of_trip(space, state, id);
    KeptRoutes::Kept* kept = search.kept.find(id, key);
    if (kept == nullptr) {
        const std::optional<Walker> walker = walker_of(definitions, state, id);
        kept = &search.kept.keep(space.graph(), id, key,
                                 space.route(key.from, key.to, search, walker ? &*walker : nullptr));
    }
    return spot_on_kept(space, *kept, search, progress_of(state, id));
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
    return spot_on_trip(definitions, space, state, id, search, progress_of(state, id));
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
    if (person.flags.has(PersonFlag::walking)) {
        const double step = 25.0 / std::max<Length>(state.trips[id].way, 1);
        const double share = progress_of(state, id);
        const Point ahead = spot_on_trip(definitions, space, state, id, search, std::min(share + step, 1.0)).point;
        const Point behind = spot_on_trip(definitions, space, state, id, search, std::max(share - step, 0.0)).point;
        facing = unit(ahead - behind);
    } else if (const Seat seat = seat_of(state, id); seat.slot != Seat::none) {
        const std::optional<float> degrees = definitions.map.fitting_of(person.top.place).slots[seat.slot].facing;
        facing = degrees ? toward_degrees(*degrees) : facing;
    }
    return {spot.point, spot.area, facing == Vector{} ? idle_heading(definitions, id) : facing};
}

} // namespace populace
