// The C API's functions for viewers and debug tools: scenery, the grid of blocked cells, regions, opening hours, the
// people near a point or at a place, and the profiler's hook. None of them changes how the world runs. Returned arrays
// point into buffers of the `populace_world`.

#include "api/handle.hpp"
#include "features/buildings/queries.hpp"
#include "features/queues/queries.hpp"
#include "sim/whereabouts.hpp"

#include <numeric>

using namespace populace;
using namespace populace::api;

namespace {

/// Whether the region would at present change a need of someone who stood in it, in the open, with any of the world's
/// trait sets.
bool acts_on_anyone(const world::World& world, std::size_t region) {
    const Content& content = world.content;
    const Map& map = world.map;
    // A region acts through the influence whose channel is the region's index plus one.
    const auto row = std::ranges::find(content.influences, region + 1, &Influence::channel);
    for (std::size_t trait_set = 0; trait_set < content.trait_sets.size(); ++trait_set) {
        const auto acts = [&](const Effect& effect) {
            return influence_rate(content, map, world.state, situation_of(trait_set, Exposure::outside),
                                  static_cast<std::size_t>(row - content.influences.begin()), effect) != 0;
        };
        if (std::ranges::any_of(row->effects, acts)) {
            return true;
        }
    }
    return false;
}

/// Metres to allow for the snapping of a spot to the ground, and for rounding.
constexpr double stray_margin = 2;

/// Fills `found` with everyone who stays, walks or is bound within the radius, going by their routes and not by their
/// bodies. It may list other people too, and repeats. Without the body LOD's spatial index, it lists everyone.
void gather_by_goals(const world::World& world, Point point, double radius, Array<std::uint32_t>& found) {
    found.clear();
    if (const BodyLod* body_lod = world.body_lod()) {
        body_lod->gather_bound_for(point, radius, found);
    } else {
        found.resize(world.state.people.size());
        std::iota(found.begin(), found.end(), 0U);
    }
}

/// As `gather_by_goals`, but it lists everyone who may be shown within the radius. The index has people in a building
/// at its door, those in a line at its head, and bodies at their goals.
void gather_for_positions(const world::World& world, Point point, float radius, Array<std::uint32_t>& found) {
    double reach = radius;
    world.map.buildings.each_near({point.x - radius, point.y - radius, point.x + radius, point.y + radius},
                                  [&](BuildingId id) {
                                      if (const Building& building = world.map.buildings.rows[id];
                                          building.gap_to(point) <= radius + stray_margin) {
                                          reach = std::max<double>(reach, norm(building.door - point));
                                      }
                                  });
    gather_by_goals(world, point, reach + stray_margin, found);
    for (const bodies::Body& body : world.state.sight.bodies) {
        if (body.person) {
            found.push_back(body.person.index);
        }
    }
    for (const queues::Waiter& waiter : world.state.queues.waiters) {
        found.push_back(waiter.person.index);
    }
}

/// Returns false only if the person is certainly outside the radius. It finds no route and lays out no floor or line.
bool may_be_shown_within(const world::World& world, PersonId id, Point point, double radius) {
    const State& state = world.state;
    const Person& person = state.people[id];
    const double reach = radius + stray_margin;
    if (person.flags.has(PersonFlag::embodied)) {
        return true;
    }
    if (const BuildingId building = buildings::building_around(world.content, world.map, state, id);
        building && world.map.buildings.rows[building].gap_to(point) <= reach) {
        return true;
    }
    const double to_goal = norm(point_of(world.navigator, state, id, person.at) - point);
    if (person.flags.has(PersonFlag::walking)) {
        const Trip& trip = state.trips[id];
        const double length = trip.way / nav::least_length_per_metre;
        const double walked = length * progress_of(state, id);
        return to_goal <= reach + length - walked &&
               norm(point_of(world.navigator, state, id, trip.from) - point) <= reach + walked;
    }
    const std::optional<std::uint32_t> rank = queues::rank_of(state, id);
    return to_goal <=
           reach + (rank ? (2 * world.map.radius_of(person.top.place)) + ((*rank + 4.0) * queues::spacing) : 0);
}

/// Keeps those of the gathered people who have not been removed and who pass the test, once each and in order.
void keep_gathered(const world::World& world, Array<std::uint32_t>& found, const auto& passes) {
    std::erase_if(found, [&](std::uint32_t row) {
        return world.state.people[PersonId(row)].flags.has(PersonFlag::gone) || is_away(world.state, PersonId(row)) ||
               !passes(PersonId(row));
    });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
}

populace_array list_gathered(const world::World& world, std::span<const std::uint32_t> found,
                             Array<populace_person>& out) {
    out.clear();
    for (const std::uint32_t row : found) {
        out.push_back(outer(world, PersonId(row)));
    }
    return array_of(out);
}

} // namespace

populace_status populace_get_scenery(populace_world* world, populace_array* scenery) {
    return world == nullptr || scenery == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->scenery.clear();
        for (const Scenery& piece : world->world->map.scenery) {
            world->scenery.push_back({piece.name.c_str(), piece.look.c_str(), array_of(piece.points), piece.width});
        }
        *scenery = array_of(world->scenery);
        return POPULACE_OK;
    });
}

populace_status populace_get_grid(populace_world* world, populace_grid* grid) {
    return world == nullptr || !has_size(grid) ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        const Grid& own = world->world->map.grid;
        // A cell is 0 if it is free, 1 for a wall, and 2 if it is blocked but low enough to see over.
        world->cells.assign(own.blocked.begin(), own.blocked.end());
        for (std::size_t cell = 0; cell < own.low.size(); ++cell) {
            if (own.blocked[cell] && own.low[cell]) {
                world->cells[cell] = 2;
            }
        }
        return deliver(grid, {0, static_cast<std::uint32_t>(own.columns),
                              static_cast<std::uint32_t>(own.blocked.size() / std::max<std::size_t>(own.columns, 1)),
                              own.cell, outer(own.origin), array_of(world->cells)});
    });
}

populace_status populace_get_regions(populace_world* world, populace_array* regions) {
    return world == nullptr || regions == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->regions.clear();
        for (const Region& region : world->world->content.regions) {
            world->regions.push_back({region.name.c_str(), outer(region.position), static_cast<float>(region.radius),
                                      acts_on_anyone(*world->world, world->regions.size())});
        }
        *regions = array_of(world->regions);
        return POPULACE_OK;
    });
}

populace_status populace_get_hours(populace_world* world, populace_place place, double from, double to,
                                   populace_array* openings) {
    const bool sound = from >= 0 && to >= from && to <= limits::clock_days * day && to - from <= 366.0 * day;
    if (world == nullptr || openings == nullptr || !sound) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PlaceId id = inner(*world->world, place);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        const Content& content = world->world->content;
        const Map& map = world->world->map;
        const Schedule& hours = content.schedules[map.admissions[id].hours];
        world->openings.clear();
        for (double time = from; time < to;) {
            const Schedule::Status status = hours.at(GameTime::at(static_cast<Seconds>(time)));
            const double until = std::min<double>(status.until.count, to);
            if (status.open) {
                world->openings.push_back({time, until});
            }
            time = until;
        }
        *openings = array_of(world->openings);
        return POPULACE_OK;
    });
}

populace_status populace_get_people_near(populace_world* world, populace_point point, float radius,
                                         populace_array* people) {
    const bool sound = inner(point) && radius >= 0 && radius <= 4 * limits::coordinate;
    return world == nullptr || people == nullptr || !sound ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        const world::World& in = *world->world;
        const Point centre = *inner(point);
        gather_for_positions(in, centre, radius, world->gathered);
        keep_gathered(in, world->gathered, [&](PersonId id) { return may_be_shown_within(in, id, centre, radius); });
        keep_gathered(in, world->gathered,
                      [&](PersonId id) { return distance(shown_position(in, id).position, centre) <= radius; });
        *people = list_gathered(in, world->gathered, world->neighbours);
        return POPULACE_OK;
    });
}

populace_status populace_get_people_at(populace_world* world, populace_place place, populace_array* people) {
    if (world == nullptr || people == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const PlaceId id = inner(in, place);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        gather_by_goals(in, in.navigator.nav_point(id).point, in.map.radius_of(id) + stray_margin, world->gathered);
        keep_gathered(in, world->gathered, [&](PersonId person) { return in.state.people[person].at.place == id; });
        *people = list_gathered(in, world->gathered, world->queries.people_at);
        return POPULACE_OK;
    });
}

populace_status populace_set_profiler(populace_world* world, populace_phase_hook hook, void* context) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    world->world->profiler = {hook, context};
    return POPULACE_OK;
}
