// Finds ground again for the people who have lost it in an edit. Lengths are in metres.

#include "world/footholds.hpp"

#include "features/host/commands.hpp"

namespace populace::world {
namespace {

/// How far the room round someone is measured.
constexpr float furthest_look = 12;
/// A body steps to ground that is no further off than this, and is otherwise put on it.
constexpr float furthest_step = 3;

} // namespace

void Footholds::note(PersonId id, const NavPoint& nav_point, const nav::Patches& patches, bool moves_walls) {
    if (!patches.is_within(nav_point.point, 0)) {
        return;
    }
    const nav::Walls walls = sim_.view.navigator.walls();
    Noted& noted = noted_.emplace_back(Noted{id, nav_point.point, nav_point.area});
    if (const nav::Foothold foothold = moves_walls ? walls.foothold_at(noted.point, noted.area) : nav::Foothold{}) {
        std::array<float, directions>& room = noted.room.emplace();
        for (std::size_t row = 0; row < directions; ++row) {
            room.at(row) = furthest_look * walls.free_share(foothold, noted.point, direction(row) * furthest_look);
        }
    }
}

bool Footholds::was_open_to(const Noted& noted, Point point) {
    const Vector way = point - noted.point;
    std::size_t best = 0;
    for (std::size_t row = 1; row < directions; ++row) {
        best = dot(direction(row), way) > dot(direction(best), way) ? row : best;
    }
    return !noted.room || (std::abs(point.z - noted.point.z) < 1 + norm(way) &&
                           noted.room->at(best) + 0.05F >= std::min(norm(way), furthest_look));
}

std::optional<NavPoint> Footholds::ground_in_reach(const Noted& noted) const {
    const nav::Surface surface = sim_.view.navigator.surface();
    std::optional<NavPoint> best;
    float least = furthest_look;
    for (std::size_t row = 0; noted.room && row < directions; ++row) {
        // No ground lies nearer along the line than the nearest does in any direction, so the search can stride.
        for (float along = 0.1F; along < std::min(noted.room->at(row), least);) {
            const Point point = noted.point + direction(row) * along;
            const NavPoint ground = surface.snap_to_ground(point, noted.area);
            if (norm(ground.point - point) < 0.01F && was_open_to(noted, ground.point)) {
                best = ground;
                least = along;
            }
            along += std::max(norm(ground.point - point), 0.1F);
        }
    }
    return best;
}

bool Footholds::keeps_to_a_link(const bodies::Body& body) {
    if (body.corridor == bodies::Body::no_corridor) {
        return false;
    }
    const bodies::PathCorridor& corridor = sim_.state.sight.corridors[body.corridor];
    if (corridor.count == 0 || corridor.waypoints.at(corridor.next).is_door == 0) {
        return false;
    }
    const std::optional<std::size_t> door =
        sim_.view.navigator.surface().nearest_door(corridor.waypoints.at(corridor.next).point, {}, 4);
    if (door && is_within(body.position, sim_.map.doors[*door].sides[0], sim_.map.doors[*door].sides[1], 1.5F)) {
        return true;
    }
    drop_path(body);
    return false;
}

void Footholds::drop_path(const bodies::Body& body) {
    bodies::PathCorridor& corridor = sim_.state.sight.corridors[body.corridor];
    corridor.count = 0;
    corridor.adrift = 1;
}

void Footholds::regain(std::span<std::pair<PersonId, NavPoint>> walkers) {
    const nav::Navigator& navigator = sim_.view.navigator;
    std::vector<std::pair<PersonId, NavPoint>> standing;
    for (const Noted& noted : noted_) {
        const Person& person = sim_.state.people[noted.person];
        bodies::Body* body =
            person.flags.has(PersonFlag::embodied) ? bodies::find_body(sim_.state.sight.bodies, noted.person) : nullptr;
        if ((body != nullptr && keeps_to_a_link(*body)) || !navigator.walls().is_in_wall(noted.point, noted.area)) {
            continue;
        }
        const NavPoint nearest = navigator.surface().snap_to_ground(noted.point, noted.area);
        const std::optional<NavPoint> own = was_open_to(noted, nearest.point) ? std::nullopt : ground_in_reach(noted);
        // An unseen walker is rerouted from the nearest ground, and someone at a place goes there with it.
        const bool gets_there = body != nullptr ? norm(nearest.point - noted.point) <= furthest_step &&
                                                      std::abs(nearest.point.z - noted.point.z) < 1
                                                : person.flags.has(PersonFlag::walking) || person.at.place;
        if (!own && (gets_there || nearest.footing == Footing::nowhere)) {
            continue;
        }
        const NavPoint ground = own.value_or(nearest);
        if (body != nullptr && body->corridor != bodies::Body::no_corridor) {
            body->position = ground.point;
            body->area = ground.area;
            body->velocity = {};
            drop_path(*body);
        } else if (const auto walker = std::ranges::find(walkers, noted.person, &std::pair<PersonId, NavPoint>::first);
                   walker != walkers.end()) {
            walker->second = ground;
        } else {
            standing.emplace_back(noted.person, ground);
        }
    }
    for (const auto& [id, ground] : standing) {
        host::teleport(sim_, id, ground);
    }
}

} // namespace populace::world
