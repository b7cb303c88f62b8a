// The save hooks of the bodies feature, which cover observers, obstacles, bodies and their path corridors. The audits
// run on a loaded state, and refuse a damaged save through `insist`. The carry hooks run when a save is loaded into
// changed content: they copy from `carry.old`, and translate its ids through `carry.match`.

#include "features/bodies/bodies.hpp"
#include "features/bodies/indoors.hpp"
#include "features/bodies/module.hpp"
#include "features/buildings/floor_cache.hpp"
#include "features/buildings/paths.hpp"
#include "features/buildings/queries.hpp"
#include "features/buildings/spots.hpp"
#include "save/audit.hpp"

namespace populace::bodies {
namespace {

void audit_record(const State& state, const Body& body) {
    const bool lent = body.status == Body::Status::lent;
    insist((!lent || body.area) && save::within(body.radius, 0, 10) && body.rank < limits::group_members - 1 &&
               save::within(body.stroll_speed, 0, 1000) &&
               (body.corridor == Body::no_corridor || (lent && body.corridor < state.sight.corridors.size())),
           "bodies");
}

void audit_record(const PathCorridor& corridor) {
    insist(corridor.count <= corridor.waypoints.size() && (corridor.count == 0 || corridor.next < corridor.count),
           "bodies");
}

void audit_record(const Content& content, const Map& map, const State& state, const Inside& inside) {
    insist(inside.building.index < map.buildings.rows.size() && inside.place &&
               (!inside.furniture || inside.furniture.index < content.buildings.furniture.size()),
           "bodies");
    const int floors = buildings::floors_of(map, state, inside.building);
    const auto is_on_grid = [](Vector at) {
        return gap_to({0, 0, most_indoor_cells - 0.5F, most_indoor_cells - 0.5F}, Point{} + at) == 0;
    };
    insist(std::max({inside.floor, inside.next_floor, inside.goal.floor}) < floors && is_on_grid(inside.goal_cell) &&
               inside.climbed >= 0,
           "bodies");
}

/// Copies the observers, the obstacles and the list of areas without bodies, except where the area has gone.
void carry_observers(save::CarryOver& carry) {
    Sight& sight = carry.state.sight;
    sight.used |= carry.old.sight.used;
    sight.observers = carry.old.sight.observers;
    sight.skip_ends_ns = carry.old.sight.skip_ends_ns;
    for (std::size_t i = 0; i < sight.observers.size(); ++i) {
        Observer& observer = sight.observers.at(i);
        if (observer.area && !carry.match.area(observer.area)) {
            carry.report.repair(cat("observer ", i, " has gone with its area"));
        }
        observer.area = carry.match.area(observer.area);
    }
    sight.count_observers();
    for (Obstacle obstacle : carry.old.sight.obstacles) {
        if (obstacle.area = carry.match.area(obstacle.area); obstacle.area) {
            sight.obstacles.push_back(obstacle);
        } else {
            carry.report.repair(cat("obstacle ", obstacle.key, " has gone with its area"));
        }
    }
    for (const AreaId was : carry.old.sight.unstreamed) {
        if (const AreaId area = carry.match.area(was)) {
            sight.unstreamed.insert(std::ranges::upper_bound(sight.unstreamed, area), area);
        }
    }
}

/// Copies the bodies without their paths or leaders. Each stands still until its person is put back in their stage.
void carry_bodies(save::CarryOver& carry) {
    Sight& sight = carry.state.sight;
    sight.astir = carry.old.sight.astir;
    for (Body body : carry.old.sight.bodies) {
        const bool lent = body.status == Body::Status::lent;
        body.person = carry.match.people[body.person];
        body.area = carry.match.area(body.area);
        if (!body.person || body.status == Body::Status::vacant || (lent && !body.area)) {
            carry.note("people in sight have gone, or have lost their body with their area", lent ? 1 : 0);
            continue;
        }
        body.corridor = Body::no_corridor;
        body.leader = {};
        if (std::exchange(body.is_inside, 0) != 0) {
            body.mover = mover_of(carry.state, body.person);
        }
        body.phase = Body::Phase::none;
        body.seat = {};
        if (body.posture != Body::Posture::absent) {
            body.posture = Body::Posture::standing;
        }
        const auto look = static_cast<std::size_t>(body.aside.look);
        const std::optional<std::size_t> row = look < carry.manifest.looks.size()
                                                   ? position_of(carry.manifest.looks[look], carry.content.looks)
                                                   : std::nullopt;
        body.aside.look = row ? static_cast<std::int16_t>(*row) : Aside{}.look;
        sight.bodies.push_back(body);
        carry.state.people[body.person].flags.set(PersonFlag::embodied, lent);
    }
    std::ranges::sort(sight.bodies, {}, &Body::person);
}

/// Whether a saved body's position, seat and goal in a building are all still what they were.
bool still_holds(const Simulation& sim, const Inside& old, BuildingId building, Point position) {
    const int floors = buildings::floors_of(sim.map, sim.state, building);
    if (std::max({old.floor, old.next_floor, old.goal.floor, old.seat.floor}) >= floors ||
        norm(sim.map.buildings.rows[building].to_world(old.at, 0) - position) > 0.001F) {
        return false;
    }
    const auto floor_at = [&](int number) -> const buildings::Floor& {
        return buildings::floor_of(sim.map, sim.state, building, number);
    };
    const auto is_kept = [&](buildings::SpotId id, Vector approach) {
        const auto& spots = floor_at(id.floor).spots;
        return !id || (id.index < spots.size() && spots[id.index].approach.middle() == approach);
    };
    const auto is_free = [&](int number, Vector at) {
        return buildings::nearest_free_cell(floor_at(number), at) == buildings::Square::under(at);
    };
    return is_kept(old.goal, old.goal_cell) && is_kept(old.seat, old.seat_approach) &&
           (old.is_leaving != 0 || is_free(old.goal.floor, old.goal_cell)) &&
           (old.seat || old.floor != old.next_floor || old.at.y < 0.5F || is_free(old.floor, old.at));
}

/// Gives each body indoors its saved spot and step again, where neither its floor nor its person's stay has changed.
/// Anyone who has taken such a spot in the meantime looks for another.
void restore_insides(save::CarryOver& carry, Simulation& sim) {
    Sight& sight = carry.state.sight;
    std::vector<PersonId> restored;
    std::vector<std::uint64_t> claims;
    for (const Inside& old : carry.old.sight.insides) {
        const PersonId id = carry.match.people[old.person];
        Inside* inside = id ? row_of(sight.insides, id) : nullptr;
        const Body& was = *find_body(carry.old.sight.bodies, old.person);
        const PlaceId place = carry.match.place(old.place);
        if (inside == nullptr || !place || inside->is_leaving != old.is_leaving ||
            buildings::building_of(sim.content, sim.map, sim.state, place) != inside->building ||
            !still_holds(sim, old, inside->building, was.position)) {
            continue;
        }
        const BuildingId building = inside->building;
        *inside = old;
        inside->person = id;
        inside->building = building;
        inside->place = place;
        inside->furniture =
            old.seat ? buildings::floor_of(sim.map, sim.state, building, old.seat.floor).spots[old.seat.index].furniture
                     : buildings::FurnitureId{};
        Body& body = *find_body(sight.bodies, id);
        body.position = was.position;
        body.velocity = was.velocity;
        body.climb = was.climb;
        body.heading = was.heading;
        body.phase = was.phase;
        body.phase_ends = was.phase_ends;
        restored.push_back(id);
        if (old.goal) {
            claims.push_back(buildings::key_of(building, old.goal));
        }
    }
    std::ranges::sort(restored);
    std::ranges::sort(claims);
    for (Inside& inside : sight.insides) {
        if (inside.goal && !std::ranges::binary_search(restored, inside.person) &&
            std::ranges::binary_search(claims, buildings::key_of(inside.building, inside.goal))) {
            inside.goal.index = buildings::SpotId::none;
            inside.turn = ~inside.turn;
            inside.is_moving = 1;
        }
    }
    rebuild_claims(sight);
}

} // namespace

void audit(const save::Manifest& /*manifest*/, const State& state) {
    const Sight& sight = state.sight;
    insist(save::is_by_person(sight.bodies, true) && save::ascends(sight.obstacles, &Obstacle::key) &&
               save::ascends(sight.unstreamed, std::identity{}),
           "order of rows");
    for (const Observer& observer : sight.observers) {
        insist(observer.radius >= 0 && observer.everyone <= 1, "observers");
    }
    for (const Obstacle& obstacle : sight.obstacles) {
        insist(obstacle.area && save::within(obstacle.radius, 0, 1), "obstacles");
    }
    for (const PathCorridor& corridor : sight.corridors) {
        audit_record(corridor);
    }
    // No corridor may be used by two bodies, or be both in use and spare.
    std::vector<std::uint32_t> corridors(sight.spare_corridors.begin(), sight.spare_corridors.end());
    std::size_t lent = 0;
    for (const Body& body : sight.bodies) {
        audit_record(state, body);
        const auto flags = state.people[body.person].flags;
        insist(flags.has(PersonFlag::embodied) == (body.status == Body::Status::lent) &&
                   (!flags.has(PersonFlag::gone) || body.status == Body::Status::vacant),
               "bodies");
        lent += flags.has(PersonFlag::embodied) ? 1U : 0U;
        if (body.corridor != Body::no_corridor) {
            corridors.push_back(body.corridor);
        }
    }
    insist(lent == save::count_flagged(state, PersonFlag::embodied) && (sight.used != 0 || sight.bodies.empty()) &&
               (corridors.empty() || std::ranges::max(corridors) < sight.corridors.size()) &&
               save::are_distinct(corridors),
           "bodies");
    insist(sight.observers_used <= limits::observers &&
               std::ranges::none_of(std::span(sight.observers).subspan(sight.observers_used),
                                    [](const Observer& observer) { return static_cast<bool>(observer.area); }),
           "observers");
    insist(sight.obstacles.size() <= limits::obstacles, "obstacles");
    const auto is_inside = [](const Body& body) { return body.is_inside != 0; };
    insist(save::is_by_person(sight.insides, true) &&
               std::ssize(sight.insides) == std::ranges::count_if(sight.bodies, is_inside),
           "bodies");
    for (const Inside& inside : sight.insides) {
        const Body* body = find_body(sight.bodies, inside.person);
        insist(body != nullptr && body->status == Body::Status::lent && is_inside(*body) &&
                   body->corridor == Body::no_corridor && body->mover == Mover::library && !body->seat.place,
               "bodies");
    }
}

void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state) {
    const Sight& sight = state.sight;
    for (const Inside& inside : sight.insides) {
        audit_record(content, navigator.map(), state, inside);
    }
    for (const Body& body : sight.bodies) {
        insist(body.aside.look < std::ssize(content.looks), "bodies");
        if (body.corridor == Body::no_corridor) {
            continue;
        }
        const PathCorridor& corridor = sight.corridors[body.corridor];
        save::audit_nav_point(corridor.origin);
        for (const PathCorridor::Waypoint& waypoint : std::span(corridor.waypoints).first(corridor.count)) {
            insist(waypoint.area && waypoint.light <= navigator.map().lights.size() &&
                       waypoint.terrain.index < navigator.map().terrains.size(),
                   "bodies");
        }
    }
}

void carry_over(save::CarryOver& carry) {
    carry_observers(carry);
    carry_bodies(carry);
}

/// Restarts the walk of a carried body, and ends it again if the body had already arrived.
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id) {
    const Person& person = carry.state.people[id];
    if (const Inside* old = row_of(carry.old.sight.insides, was);
        old != nullptr && person.flags.has(PersonFlag::embodied)) {
        Body& body = *find_body(carry.state.sight.bodies, id);
        const BuildingId building =
            buildings::building_of(sim.content, sim.map, sim.state, carry.match.place(old->place));
        if (body.is_inside == 0 && take_in_where_it_is(sim, body) == nullptr && building &&
            norm(sim.map.buildings.rows[building].to_world(old->at, 0) - body.position) < 0.001F) {
            // A body on the doorstep or a threshold is taken in by the front door, and is put back afterwards.
            const buildings::Square door = buildings::floor_of(sim.map, sim.state, building, 0).door;
            body.position = sim.map.buildings.rows[building].to_world(door.middle(), 0);
            take_in_where_it_is(sim, body);
        }
    }
    if (!carry.old.people[was].flags.has(PersonFlag::walking) || !person.flags.has(PersonFlag::embodied)) {
        return;
    }
    direct_body(sim, id, true);
    if (const Body* body = find_body(carry.old.sight.bodies, was);
        body != nullptr && body->posture == Body::Posture::arrived) {
        end_walk(sim, id, false);
    }
}

void finish_carry(save::CarryOver& carry, Simulation& sim) {
    restore_insides(carry, sim);
    for (Body& body : carry.state.sight.bodies) {
        if (body.status == Body::Status::lent) {
            sync_with_scene(sim, body);
        }
    }
}

} // namespace populace::bodies
