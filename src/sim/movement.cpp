// Starts, redirects and ends people's walks, for verbs and the other parts of the kernel. A walk without a body is not
// stepped: it is a start (`Trip::from`), a goal and a play timer, and `Person::at` holds the goal from the outset. A
// person who stands at no place has a free position, and a walk that ends at no place has a move target. Lengths are in
// centimetres. `State::set_out` is empty on a map without locks, and is tested to skip them.

#include "sim/movement.hpp"

#include "core/assert.hpp"
#include "features/buildings/queries.hpp"
#include "features/queues/queries.hpp"
#include "features/society/queries.hpp"
#include "sim/influences.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"
#include "sim/whereabouts.hpp"

namespace populace::inline sim {

/// Drops the person's move target, if they have one, as the walk to it ends. Unless they stopped on the way, the target
/// becomes their free position.
void Movement::settle_move_target(PersonId id) {
    if (const MoveTarget* move_target = row_of(state.move_targets, id)) {
        if (Location& at = state.people[id].at; at.is_move_target()) {
            state.cold_row(id).free_position.nav_point = move_target->nav_point;
            at = {};
        }
        erase_row(state.move_targets, *move_target);
    }
}

/// Returns the places at the two ends of the trip, from which later searches for nearby places start.
std::array<PlaceId, 2> Movement::ends_of_trip(PersonId id) const {
    const PlaceId to = state.people[id].at.place;
    const PlaceId from = state.trips[id].from.place;
    return to || from ? std::array{to, from} : state.free_position_of(id).near;
}

void Movement::stop_on_the_way(PersonId id) {
    Person& person = state.people[id];
    Trip& trip = state.trips[id];
    trip.way = 0;
    // A person who has had no time to move, or to leave the building, is still at the start.
    bool is_at_start = state.clock.play_us <= trip.departed.count * Clock::us_per_play_tick;
    if (person.flags.has(PersonFlag::embodied)) {
        const bool is_from_building = buildings::way_out_of(state, trip.from.place) > 0;
        is_at_start = trip.from.place && (is_from_building ? row_of(state.sight.insides, id) != nullptr : is_at_start);
    }
    if (is_at_start) {
        person.at = trip.from;
    } else {
        state.cold_row(id).free_position = {locate(view, id), ends_of_trip(id)};
        person.at = {};
    }
}

Length Movement::measure(PersonId id, const NavPoint& from, const NavPoint& to) {
    const Length way = view.navigator.length(from, to, view.query);
    return view.has_own_routes(id)
               ? view.navigator.router().length_for(from, to, way, view.walker(id, state.now()), view.query)
               : way;
}

/// Records the trip, and sets `play_wake` to the time of arrival. The caller still has to file that timer.
inline void Movement::start_trip(PersonId id, Location from, Length way) {
    Person& person = state.people[id];
    const double speed = speed_of(content, state, id);
    const double ticks = std::ceil(metres(way) / speed * play_ticks_per_second);
    // A trip from a building leaves its door once the person has walked there.
    const double indoors = metres(buildings::way_out_of(state, from.place)) / speed * play_ticks_per_second;
    state.trips[id] = {from, state.clock.play_ceiling() + static_cast<std::int64_t>(indoors), way};
    person.play_wake = state.trips[id].departed + std::max<std::int64_t>(static_cast<std::int64_t>(ticks), 1);
    if (!state.set_out.empty()) {
        state.set_out[id] = state.now();
    }
}

Progress Movement::walk(PersonId id, Location to, std::optional<Length> way) {
    Person& person = state.people[id];
    if (!way) {
        way = measure(id, nav_point_of(view.navigator, state, id, person.at),
                      nav_point_of(view.navigator, state, id, to));
    }
    if (*way >= unreachable) {
        const bool is_locked_out =
            map.has_locks &&
            view.navigator.length(nav_point_of(view.navigator, state, id, person.at),
                                  nav_point_of(view.navigator, state, id, to), view.query) < unreachable;
        return sim.stages.fail({is_locked_out ? FailureCause::locked : FailureCause::no_route, to.place});
    }
    sim.systems.stepping_away.call(id);
    const Location from = person.at;
    person.at = to;
    if (*way == 0) {
        settle_move_target(id);
        state.trips[id].way = 0;
        sim.scheduler.expose(id, standing_exposure(map, state, id));
        return Progress::finished;
    }
    // A walk is sheltered within one place, or within indoor areas that make one building.
    bool sheltered = person.exposure == Exposure::sheltered && from.place == to.place;
    if (map.areas.size() > 1) {
        sheltered = sheltered ||
                    same_building(
                        map, (to.place ? view.navigator.nav_point(to.place) : goal_of(view.navigator, state, id)).area,
                        nav_point_of(view.navigator, state, id, from).area);
    }
    sim.systems.setting_out.call(id, from, *way);
    start_trip(id, from, *way);
    person.flags.set(PersonFlag::walking);
    sim.stages.enter_stage(id, sheltered ? Exposure::sheltered : Exposure::walking);
    feel_regions(id, *way);
    sim.tallies.tally(person, Tallied::trip);
    if (events.wanted(EventKind::trip_started)) {
        events.raise({EventKind::trip_started,
                      state.now(),
                      id,
                      person.top.activity,
                      person.top.place ? person.top.place : to.place,
                      {},
                      *way,
                      static_cast<double>(person.top.stage)});
    }
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
    return Progress::running;
}

Progress Movement::walk_to(PersonId id, const NavPoint& goal) {
    if (const PlaceId place = state.people[id].at.place) {
        state.cold_row(id).free_position.near = {place, place};
    }
    insert_row(state.move_targets, {id, goal});
    // A location with no place and an `x` other than 0 stands for the move target.
    const Progress progress = walk(id, {{}, 1, 0}, std::nullopt);
    if (progress == Progress::failed) {
        settle_move_target(id);
    }
    return progress;
}

bool Movement::reroute(PersonId id, const NavPoint& from) {
    POPULACE_ASSERT(state.people[id].flags.has(PersonFlag::walking));
    const Length way = measure(id, from, goal_of(view.navigator, state, id));
    if (way >= unreachable) {
        return false;
    }
    state.cold_row(id).free_position = {from, ends_of_trip(id)};
    start_trip(id, {}, way);
    sim.scheduler.file_play_timer(id);
    // The person may have had no game timer because the play timer came first, and the play timer has just moved.
    sim.scheduler.wake_next_tick(id);
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
    return true;
}

void Movement::share_trip(PersonId id, PersonId other) {
    Trip trip = state.trips[other];
    // A free position and a slot are each one person's own.
    if (!trip.from.place || trip.from.y == Location::on_slot) {
        const FreePosition start{nav_point_of(view.navigator, state, other, trip.from), ends_of_trip(id)};
        state.cold_row(id).free_position = start;
        trip.from = {};
    }
    state.trips[id] = trip;
    if (!state.set_out.empty()) {
        state.set_out[id] = state.set_out[other];
    }
    if (const PlayTime arrives = state.people[other].play_wake; arrives != state.people[id].play_wake) {
        sim.scheduler.set_play_timer(id, arrives);
        sim.scheduler.wake_next_tick(id);
    }
    if (sim.body_lod) {
        sim.body_lod->changed_form(id);
    }
}

void Movement::put_at(PersonId id, const NavPoint& nav_point) {
    Person& person = state.people[id];
    state.cold_row(id).free_position = {nav_point, {person.at.place, person.home}};
    state.trips[id].way = 0;
    person.at = {};
    sim.scheduler.expose(id, standing_exposure(map, state, id));
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
}

Progress Movement::set_out(PersonId id, nav::Reach goal, bool keeps_hours, SlotName slot) {
    Person& person = state.people[id];
    POPULACE_ASSERT(goal.place && person.top.activity);
    // Someone who has gathered others holds their slot already, or is to ask for it on arrival.
    if (const SlotName held = seat_of(state, id).name;
        person.top.place != goal.place || (held != slot && held != Seat::awaited)) {
        sim.reservations.release(id);
        sim.reservations.request(id, goal, slot);
    }
    person.top.flags.set(FrameFlag::keeps_hours, keeps_hours);
    const Table<PlaceId, Admission>& admissions = map.admissions;
    if (admissions[goal.place].fitted) {
        // Someone who has no slot yet makes for the first of those that they want.
        const bool is_slotless = queues::is_slotless(state, id);
        const std::optional<Location> location =
            is_slotless ? queues::front_slot(map, goal.place, slot) : location_for(id, goal.place);
        if (location && (!is_slotless || person.at.place != goal.place)) {
            return walk(id, *location, std::nullopt);
        }
    }
    if (person.at.place == goal.place) {
        return Progress::finished;
    }
    // Between places without bounds the known length will do, except that an explorer's is only a straight line.
    // Otherwise the walk is measured, to a random point within the goal.
    if (!admissions[goal.place].bounded && !(person.at.place && admissions[person.at.place].bounded)) {
        return walk(id, {goal.place, 0, 0},
                    society::explores(content, state, id) ? std::nullopt : std::optional(goal.way));
    }
    return walk(id, spread_over(goal.place, Random(content.seed, Purpose::standing, id.index, person.draws++)),
                std::nullopt);
}

std::optional<Location> Movement::location_for(PersonId id, PlaceId place) {
    Person& person = state.people[id];
    const std::uint16_t slot = state.seating.seats[id].slot;
    if (slot != Seat::none && map.fitting_of(place).slots[slot].offset) {
        return Location{place, slot, Location::on_slot};
    }
    if (person.at.place == place && person.at.y == Location::on_slot) {
        return spread_over(place, Random(content.seed, Purpose::standing, id.index, person.draws++));
    }
    return std::nullopt;
}

void Movement::feel_regions(PersonId id, Length way) {
    constexpr int samples = 16;
    bool traced = false;
    for (std::size_t i = 0; i < content.regions.size(); ++i) {
        const Region& region = content.regions[i];
        const Point end = nav_point_of(view.navigator, state, id, state.people[id].at).point;
        double strength = way == 0 ? region_strength(region, end) : 0;
        if (way > 0 && distance(end, region.position) < metres(way) + region.radius) {
            if (!traced) {
                trace_trip(view, id);
                traced = true;
            }
            for (int sample = 0; sample < samples; ++sample) {
                strength +=
                    region_strength(region, view.query.route.empty()
                                                ? end
                                                : nav::point_along(view.query.route, (sample + 0.5) / samples)) /
                    samples;
            }
        }
        state.region_strengths[id][i] = static_cast<std::uint16_t>(std::min(strength, 1.0) * UINT16_MAX);
    }
}

bool Movement::head_for(PersonId id, PlaceId place) {
    sim.stages.break_off(id);
    const Random random(content.seed, Purpose::standing, id.index, state.people[id].draws++);
    return walk(id, spread_over(place, random), std::nullopt) != Progress::failed;
}

void Movement::finish_walk(PersonId id) {
    sim.systems.walk_ended.call(id);
    if (!state.move_targets.empty()) {
        settle_move_target(id);
    }
    sim.scheduler.expose(id, standing_exposure(map, state, id));
}

} // namespace populace::inline sim
