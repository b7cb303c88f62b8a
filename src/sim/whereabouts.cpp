// Works out where a person is and which way they face, for the API, the body LOD and the kernel. A person with a body
// is wherever the body is. An unseen walker has only a start, a goal and two times, so their route is traced on demand
// and their position is a share of the way along it. A route goes past locks as they were when the person set out, so
// it does not change under them.

#include "sim/whereabouts.hpp"

#include "features/queues/queries.hpp"

namespace populace::inline sim {
namespace {

/// Returns the person as the navigator saw them when they set out, or nothing if their routes are like anyone's.
std::optional<nav::Walker> walker_of(const View& view, PersonId id) {
    if (!view.has_own_routes(id)) {
        return std::nullopt;
    }
    return view.walker(id, view.state.set_out.empty() ? GameTime{} : view.state.set_out[id]);
}

/// Returns the key under which the trip's route is cached. On a map with locks it includes whatever decides which doors
/// open: the time, the archetype, and a hash of which items the person holds.
nav::KeptRoutes::Key key_of_trip(const nav::Navigator& navigator, const State& state, PersonId id) {
    nav::KeptRoutes::Key key{nav_point_of(navigator, state, id, state.trips[id].from), goal_of(navigator, state, id)};
    key.archetype = state.people[id].archetype;
    if (!state.set_out.empty()) {
        key.set_out = state.set_out[id];
        for (const goods::Count count : state.goods.held.people[id]) {
            key.items = (key.items * 0x9E3779B97F4A7C15U) + (count > 0 ? 1 : 0);
        }
    }
    return key;
}

/// Returns where an unseen walker is at a share of their trip, from 0 to 1. If a change to the map has left no route,
/// returns the start. With `keep`, the route is cached for the next call.
NavPoint nav_point_on_trip(const View& view, PersonId id, double share, bool keep = false) {
    const std::optional<nav::Walker> walker = walker_of(view, id);
    return view.navigator.point_on_trip(id, key_of_trip(view.navigator, view.state, id), share, keep, view.query,
                                        walker ? &*walker : nullptr);
}

/// Returns where the body is to the simulation, which for one in a building is the front door.
Point point_of_body(const View& view, const bodies::Body& body) {
    return body.is_inside != 0 ? view.map.buildings.rows[row_of(view.state.sight.insides, body.person)->building].door
                               : body.position;
}

} // namespace

void trace_between(const View& view, PersonId id, const NavPoint& from, const NavPoint& to) {
    const std::optional<nav::Walker> walker = walker_of(view, id);
    view.navigator.router().trace_for(from, to, walker ? &*walker : nullptr, view.query);
}

void trace_strictly(const View& view, PersonId id, const NavPoint& from, const NavPoint& to, nav::Blockage blockage) {
    const std::optional<nav::Walker> walker = walker_of(view, id);
    const nav::Router& router = view.navigator.router();
    if (blockage.empty()) {
        trace_between(view, id, from, to);
    } else {
        router.trace(
            from, to,
            {walker ? &*walker : nullptr, router.radius_of(walker ? &*walker : nullptr), false, nullptr, blockage},
            view.query);
    }
    if (walker && nav::is_barred(view.navigator.ground(), *walker, view.query.route)) {
        view.query.route.clear();
        view.query.traced.reset();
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
    // While a stay is running, `left` holds the game time at which it began or resumed.
    const std::int64_t began = person.top.left * Clock::ns_per_second;
    return person.top.flags.has(FrameFlag::running)
               ? share(state.clock.game_ns - began, stage_end_ns(state, id) - began)
               : 0;
}

NavPoint locate(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    if (!person.flags.has(PersonFlag::walking)) {
        return nav_point_of(view.navigator, view.state, id, person.at);
    }
    if (person.flags.has(PersonFlag::embodied)) {
        const bodies::Body& body = *bodies::find_body(view.state.sight.bodies, id);
        return view.navigator.surface().snap_toward(point_of_body(view, body), body.area,
                                                    goal_of(view.navigator, view.state, id));
    }
    return nav_point_on_trip(view, id, progress_of(view.state, id));
}

Vector idle_heading(const Content& content, PersonId id) {
    return toward_degrees(Random(content.seed, Purpose::gait, id.index, 2).between(0, 360));
}

Pose pose_of(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    if (person.flags.has(PersonFlag::embodied)) {
        const bodies::Body& body = *bodies::find_body(view.state.sight.bodies, id);
        return {point_of_body(view, body), body.area, body.heading};
    }
    const NavPoint nav_point = locate(view, id);
    if (const std::optional<queues::Spot> spot = queues::spot_of(view.navigator, view.state, id)) {
        return {spot->point, nav_point.area, spot->facing};
    }
    Vector facing;
    if (person.flags.has(PersonFlag::walking)) {
        // Face along the route, from 25 cm behind the person to 25 cm ahead.
        const double step = 25.0 / std::max<Length>(view.state.trips[id].way, 1);
        const double share = progress_of(view.state, id);
        const Point ahead = nav_point_on_trip(view, id, std::min(share + step, 1.0)).point;
        const Point behind = nav_point_on_trip(view, id, std::max(share - step, 0.0)).point;
        facing = unit(ahead - behind);
    } else if (const Seat seat = seat_of(view.state, id); seat.slot != Seat::none) {
        const std::optional<float> degrees = view.map.fitting_of(person.top.place).slots[seat.slot].facing;
        if (degrees) {
            facing = toward_degrees(*degrees);
        }
    }
    return {nav_point.point, nav_point.area, facing == Vector{} ? idle_heading(view.content, id) : facing};
}

void trace_trip(const View& view, PersonId id) {
    const std::optional<nav::Walker> walker = walker_of(view, id);
    view.navigator.trace_trip(id, key_of_trip(view.navigator, view.state, id), view.query, walker ? &*walker : nullptr);
}

NavPoint locate_and_keep(const View& view, PersonId id) {
    return nav_point_on_trip(view, id, progress_of(view.state, id), true);
}

NavPoint shown_at(const View& view, PersonId id) {
    if (view.state.people[id].flags.has(PersonFlag::embodied)) {
        const bodies::Body& body = *bodies::find_body(view.state.sight.bodies, id);
        return NavPoint::unsnapped(point_of_body(view, body), body.area);
    }
    const NavPoint nav_point = locate(view, id);
    const std::optional<queues::Spot> spot = queues::spot_of(view.navigator, view.state, id);
    return spot ? NavPoint::unsnapped(spot->point, nav_point.area) : nav_point;
}

} // namespace populace::inline sim
