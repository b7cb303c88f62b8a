// The C API's functions for viewers and debug tools: scenery, the grid of blocked cells, regions, opening hours, the
// people near a point, and the profiler's hook. None of them changes how the world runs. Returned arrays point into
// buffers of the `populace_world`.

#include "api/handle.hpp"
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
        Array<std::uint32_t>& found = world->gathered;
        found.clear();
        // The body LOD's spatial index narrows the search, though it may list a person twice. Without it, try everyone.
        if (const BodyLod* body_lod = in.body_lod()) {
            body_lod->gather_bound_for(*inner(point), radius, found);
        } else {
            found.resize(in.state.people.size());
            std::iota(found.begin(), found.end(), 0U);
        }
        std::erase_if(found, [&](std::uint32_t row) {
            const Person& person = in.state.people[PersonId(row)];
            return person.flags.has(PersonFlag::gone) ||
                   norm(nav_point_of(in.navigator, in.state, PersonId(row), person.at).point - *inner(point)) > radius;
        });
        std::ranges::sort(found);
        world->neighbours.clear();
        for (const std::uint32_t row : std::span(found.begin(), std::ranges::unique(found).begin())) {
            world->neighbours.push_back(outer(in, PersonId(row)));
        }
        *people = array_of(world->neighbours);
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
