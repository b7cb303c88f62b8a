// Decides where each body in a building is bound for: a spot that suits its person's stay, or the street. A body holds
// its spot from the moment that it sets out for it, so no two bodies have the same one.

#include "features/bodies/indoors.hpp"

#include "features/bodies/bodies.hpp"
#include "features/bodies/queries.hpp"
#include "features/buildings/paths.hpp"
#include "features/buildings/queries.hpp"
#include "features/buildings/spots.hpp"
#include "features/households/queries.hpp"
#include "features/scenes/bearing.hpp"
#include "features/scenes/queries.hpp"
#include "model/census.hpp"

namespace populace::bodies {
namespace {

constexpr float usual_indoor_reach = 40;
/// A body within this many metres of a front door can walk in.
constexpr float at_the_door = 4;
/// Play ticks before its walk begins from which a body that appears does so outside the door.
constexpr std::int64_t last_steps = 5;

void drop_claim(Sight& sight, Inside& inside) {
    const auto found = std::ranges::lower_bound(sight.claims, buildings::key_of(inside.building, inside.goal));
    if (inside.goal && found != sight.claims.end()) {
        sight.claims.erase(found);
    }
    inside.goal.index = buildings::SpotId::none;
}

bool looks_indoors(const State& state) {
    return std::ranges::any_of(state.sight.present(),
                               [&](const Observer& observer) { return indoor_reach(state, observer) > 0; });
}

/// Has the body find its way afresh, from wherever it has got to.
void rouse(Sight& sight, Inside& inside) {
    inside.corner = inside.at;
    inside.is_moving = 1;
    sight.astir = 1;
}

void aim_at(Sight& sight, Inside& inside, const buildings::Berth& berth) {
    drop_claim(sight, inside);
    inside.goal = berth.spot;
    inside.goal_cell = berth.cell.middle();
    inside.goal_facing = berth.facing;
    inside.is_leaving = 0;
    if (berth.spot) {
        const std::uint64_t key = buildings::key_of(inside.building, berth.spot);
        sight.claims.insert(std::ranges::lower_bound(sight.claims, key), key);
    }
    rouse(sight, inside);
}

void aim_at_street(Sight& sight, Inside& inside) {
    drop_claim(sight, inside);
    inside.goal.floor = 0;
    inside.is_leaving = 1;
    rouse(sight, inside);
}

/// Makes the body an indoor one, at that point of that floor.
Inside& take_indoors(Simulation& sim, Body& body, BuildingId building, int floor, Vector at) {
    Sight& sight = sim.state.sight;
    Inside inside{body.person, building};
    inside.place = sim.map.buildings.tenants[buildings::tenant_on(sim.map, sim.state, building, floor)].place;
    inside.at = at;
    inside.floor = inside.next_floor = static_cast<std::uint8_t>(floor);
    body.position = sim.map.buildings.rows[building].to_world(at, static_cast<float>(floor));
    body.is_inside = 1;
    body.mover = Mover::library;
    body.phase = Body::Phase::none;
    body.seat = {};
    body.stroll_speed = 0;
    body.rest = body.look = body.remainder = {};
    sim.state.buildings.cache->make_room(sight.insides.size());
    return insert_row(sight.insides, inside);
}

/// Returns the spot of whomever the person is with, if they are in the same building.
buildings::SpotId companion_of(const Content& content, const State& state, const Inside& inside) {
    const scenes::Scene* group = scenes::group_of(state, inside.person);
    PersonId other = scenes::is_in_scene(state, inside.person) ? scenes::partner_of(state, inside.person) : PersonId{};
    if (!other && group != nullptr) {
        other = group->members.front();
    }
    const Person& person = state.people[inside.person];
    const PersonId minder = households::minder_of(state, inside.person);
    if (const PersonId by = minder || other ? minder : households::host_of(content, state, inside.person);
        by && !is_own(person, person.at.place)) {
        const Inside* theirs = row_of(state.sight.insides, by);
        return theirs != nullptr && theirs->building == inside.building ? theirs->goal : buildings::SpotId{};
    }
    // Of two partners, the one who was there first stays put.
    const Inside* theirs = other && other != inside.person ? row_of(state.sight.insides, other) : nullptr;
    const bool stays_put = theirs != nullptr && inside.seat && (!theirs->seat || inside.person < other);
    return theirs != nullptr && theirs->building == inside.building && !stays_put ? theirs->goal : buildings::SpotId{};
}

buildings::Berth find_berth(Simulation& sim, Inside& inside) {
    inside.turn = buildings::turn_of(sim.view, inside.person);
    const buildings::Berth berth =
        buildings::berth_of(sim.view, inside.person, inside.building,
                            {sim.state.sight.claims, inside.goal, companion_of(sim.content, sim.state, inside)});
    aim_at(sim.state.sight, inside, berth);
    return berth;
}

/// Has the small children who are out with the person keep by them, once the person has made for another spot.
void bring_wards_along(Simulation& sim, const Inside& minders) {
    households::each_ward(sim.state, minders.person, [&](PersonId ward) {
        const Person& person = sim.state.people[ward];
        Inside* inside = row_of(sim.state.sight.insides, ward);
        if (inside != nullptr && inside->building == minders.building && inside->is_leaving == 0 &&
            person.flags.has(PersonFlag::in_stage) && !is_own(person, person.at.place)) {
            find_berth(sim, *inside);
        }
    });
}

/// Puts the body straight into the spot that it has just been given.
void settle_at_once(Simulation& sim, Body& body, Inside& inside, const buildings::Berth& berth) {
    const Building& own = sim.map.buildings.rows[inside.building];
    inside.at = inside.corner = berth.position;
    inside.floor = inside.next_floor = berth.spot.floor;
    inside.place = sim.state.people[body.person].at.place;
    inside.take_seat(berth.position, berth.furniture);
    inside.is_moving = 0;
    body.phase = berth.spot ? Body::Phase::use : Body::Phase::none;
    body.position = own.to_world(berth.position, berth.spot.floor);
    body.velocity = body.earlier_velocity = {};
    if (berth.facing != Vector{}) {
        body.heading = body.earlier_heading = own.turned_to_world(berth.facing);
    }
}

void stay_indoors(Simulation& sim, Body& body, BuildingId building, bool fresh) {
    const Person& person = sim.state.people[body.person];
    const Building& own = sim.map.buildings.rows[building];
    Inside* inside = row_of(sim.state.sight.insides, body.person);
    if (inside != nullptr && inside->building != building) {
        leave_indoors(sim, body);
        inside = nullptr;
    }
    const Vector at = own.to_cells(body.position);
    if (inside == nullptr && !fresh && at.y < 0 && distance(body.position, own.door) < at_the_door) {
        inside = &take_indoors(sim, body, building, 0, at);
    }
    const Point was = body.position;
    const bool was_left_here = inside == nullptr && !fresh && sim.map.buildings.at(was) == building;
    if (was_left_here) {
        inside = take_in_where_it_is(sim, body);
    }
    if (inside == nullptr) {
        inside = &take_indoors(sim, body, building, 0, {});
        settle_at_once(sim, body, *inside, find_berth(sim, *inside));
    } else if (!is_alive(sim.state, body.person)) {
        // The dead stay where they are.
        inside->is_moving = 0;
        body.velocity = body.earlier_velocity = {};
        body.climb = body.earlier_climb = 0;
    } else if (person.flags.has(PersonFlag::in_stage) || !inside->goal) {
        inside->place = person.at.place;
        // After a load into changed content, a sleeper does not get up to lie down again.
        if (const buildings::Berth berth = find_berth(sim, *inside);
            was_left_here && distance(was, own.to_world(berth.position, berth.spot.floor)) < 0.1) {
            settle_at_once(sim, body, *inside, berth);
        }
        bring_wards_along(sim, *inside);
    }
    body.posture = is_alive(sim.state, body.person) ? Body::Posture::standing : Body::Posture::absent;
}

} // namespace

float indoor_reach(const State& state, const Observer& observer) {
    if (!observer.area) {
        return 0;
    }
    const float usual = state.requests.owns(Owned::movement) ? 0 : usual_indoor_reach;
    const float reach = observer.indoors > 0 ? observer.indoors : usual;
    return observer.everyone != 0 ? reach : std::min(reach, observer.radius);
}

std::optional<double> indoor_sighting(const State& state, const Building& building, double margin) {
    const Sight& sight = state.sight;
    std::optional<double> nearest;
    for (const Observer& observer : sight.present()) {
        const double away = observer.everyone != 0 ? 0 : building.gap_to(observer.position);
        if (const float reach = indoor_reach(state, observer); reach > 0 && away <= reach + margin) {
            nearest = std::min(away, nearest.value_or(away));
        }
    }
    return nearest && !std::ranges::binary_search(sight.unstreamed, outdoors) ? nearest : std::nullopt;
}

BuildingId building_stood_in(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    const NavPoint& stood = view.state.free_position_of(id).nav_point;
    return person.at.place || person.flags.has(PersonFlag::walking) || stood.area != outdoors
               ? BuildingId{}
               : view.map.buildings.at(stood.point);
}

BuildingId building_being_left(const View& view, PersonId id) {
    const Trip& trip = view.state.trips[id];
    return view.state.people[id].flags.has(PersonFlag::walking) && trip.departed > view.state.clock.play + last_steps
               ? buildings::building_of(view.content, view.map, view.state, trip.from.place)
               : BuildingId{};
}

Inside* take_in_where_it_is(Simulation& sim, Body& body) {
    const BuildingId id = body.area == outdoors ? sim.map.buildings.at(body.position) : BuildingId{};
    const Building* building = id ? &sim.map.buildings.rows[id] : nullptr;
    if (building == nullptr || building->floor_at(body.position) >= buildings::floors_of(sim.map, sim.state, id)) {
        return nullptr;
    }
    const int floor = building->floor_at(body.position);
    const buildings::Square cell = buildings::nearest_free_cell(buildings::floor_of(sim.map, sim.state, id, floor),
                                                                building->to_cells(body.position));
    return &take_indoors(sim, body, id, floor, cell.middle());
}

bool direct_indoors(Simulation& sim, Body& body, bool fresh) {
    if (sim.map.buildings.rows.empty()) {
        return false;
    }
    Sight& sight = sim.state.sight;
    Person& person = sim.state.people[body.person];
    if (const BuildingId building = buildings::building_around(sim.content, sim.map, sim.state, body.person)) {
        stay_indoors(sim, body, building, fresh);
        return true;
    }
    Inside* inside = row_of(sight.insides, body.person);
    const bool walks = person.flags.has(PersonFlag::walking);
    if (const BuildingId left =
            inside == nullptr && fresh ? building_being_left(sim.view, body.person) : BuildingId{}) {
        inside = &take_indoors(sim, body, left, 0, buildings::floor_of(sim.map, sim.state, left, 0).door.middle());
    }
    const bool game_moves = mover_of(sim.state, body.person) == Mover::game;
    const bool is_put_there = !game_moves && building_stood_in(sim.view, body.person);
    // Someone in the middle of a walk stays outdoors, even if its line passes through a building.
    const Trip& trip = sim.state.trips[body.person];
    const bool sets_out_here =
        walks && !trip.from.place && trip.departed >= sim.state.clock.play && (!game_moves || looks_indoors(sim.state));
    if (inside == nullptr && (is_put_there || sets_out_here)) {
        inside = take_in_where_it_is(sim, body);
    }
    const Point stands = sim.state.free_position_of(body.person).nav_point.point;
    const BuildingId entered =
        is_put_there && is_alive(sim.state, body.person) ? sim.map.buildings.at(stands) : BuildingId{};
    if (inside == nullptr && entered && distance(body.position, sim.map.buildings.rows[entered].door) < at_the_door) {
        inside = &take_indoors(sim, body, entered, 0, sim.map.buildings.rows[entered].to_cells(body.position));
    }
    if (inside == nullptr) {
        return false;
    }
    if (is_put_there) {
        // It crosses to where its person stands, as when they follow someone through the rooms.
        const Building& own = sim.map.buildings.rows[inside->building];
        const bool crosses = entered == inside->building;
        const int top = buildings::floors_of(sim.map, sim.state, inside->building) - 1;
        const auto floor =
            crosses ? static_cast<std::uint8_t>(std::clamp(own.floor_at(stands), 0, top)) : inside->floor;
        const buildings::Square cell =
            buildings::nearest_free_cell(buildings::floor_of(sim.map, sim.state, inside->building, floor),
                                         crosses ? own.to_cells(stands) : inside->at);
        aim_at(sight, *inside, {{floor}, cell, cell.middle(), {}, {}});
        body.posture = is_alive(sim.state, body.person) ? Body::Posture::standing : Body::Posture::absent;
        return true;
    }
    if (!is_alive(sim.state, body.person)) {
        leave_indoors(sim, body);
        return false;
    }
    aim_at_street(sight, *inside);
    body.posture = walks ? Body::Posture::walking : Body::Posture::standing;
    if (walks) {
        const Point goal = point_of(sim.view.navigator, sim.state, body.person, person.at);
        body.goal = goal - Point{};
        body.span = norm(goal - body.position);
        person.flags.set(PersonFlag::asking);
    }
    return true;
}

void face_company_indoors(Simulation& sim, Body& body) {
    // Those who only share a table or a scene keep to their furniture.
    const bool is_pointed =
        sim.state.orders.talk_of(body.person, sim.state.now()) != nullptr ||
        sim.state.people[body.person].top.flags.has_any(FrameFlags::of(FrameFlag::reacting, FrameFlag::sought));
    const PersonId toward = is_pointed ? scenes::bearing_of(sim.view, body.person).toward : PersonId{};
    const Body* other = toward ? body_of(sim.state, toward) : nullptr;
    const Vector look = other != nullptr && norm(other->position - body.position) > 0.3F
                            ? unit(other->position - body.position)
                            : Vector{};
    if (std::exchange(body.look, look) != look) {
        row_of(sim.state.sight.insides, body.person)->is_moving = 1;
        sim.state.sight.astir = 1;
    }
}

void review_indoors(Simulation& sim) {
    for (Inside& inside : sim.state.sight.insides) {
        if (inside.is_leaving == 0 && inside.turn != buildings::turn_of(sim.view, inside.person) &&
            buildings::building_around(sim.content, sim.map, sim.state, inside.person) == inside.building &&
            sim.state.people[inside.person].flags.has(PersonFlag::in_stage)) {
            find_berth(sim, inside);
            bring_wards_along(sim, inside);
        }
    }
}

void leave_indoors(Simulation& sim, Body& body) {
    if (Inside* inside = body.is_inside != 0 ? row_of(sim.state.sight.insides, body.person) : nullptr) {
        drop_claim(sim.state.sight, *inside);
        erase_row(sim.state.sight.insides, *inside);
        body.is_inside = 0;
        body.phase = Body::Phase::none;
        body.climb = 0;
        body.mover = mover_of(sim.state, body.person);
    }
}

void rebuild_claims(Sight& sight) {
    sight.claims.clear();
    sight.claims.reserve(sight.insides.capacity());
    for (const Inside& inside : sight.insides) {
        if (inside.goal) {
            sight.claims.push_back(buildings::key_of(inside.building, inside.goal));
        }
    }
    std::ranges::sort(sight.claims);
}

} // namespace populace::bodies
