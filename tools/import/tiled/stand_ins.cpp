// Picks natural sites for stand-ins, evenly spread.
#include "import/tiled/stand_ins.hpp"

#include <algorithm>

namespace populace::tools::tiled {
namespace {

/// Adds to `taken` the cells that are too near a place for another.
std::vector<bool> crowded_cells(std::vector<bool> taken, const Grid& grid, const std::vector<Place>& places) {
    const auto elbow_room = static_cast<int>(2 / grid.side());
    for (const Place& place : places) {
        for (int y = -elbow_room; y <= elbow_room; ++y) {
            for (int x = -elbow_room; x <= elbow_room; ++x) {
                taken[grid.cell_nearest(place.position + Point{1.0 * x, 1.0 * y} * grid.side())] = true;
            }
        }
    }
    return taken;
}

/// Returns the ground outside all places. If that has fewer cells than are wanted, returns the ground outside the
/// buildings, and failing that all of it.
Ground free_ground(const Ground& ground, std::size_t wanted, Grid& grid, const std::vector<Place>& places) {
    for (const bool buildings_only : {false, true}) {
        std::vector<bool> claimed(grid.size());
        const auto claim = [&](const Outline& outline) {
            for (const std::size_t cell : grid.cells_in(outline)) {
                claimed[cell] = true;
            }
        };
        for (const Place& place : places) {
            // A building's rooms may reach beyond its bounds, which are only one rectangle.
            const bool is_building = place.thing != nullptr && place.use != nullptr && place.use->indoors;
            if (place.bounds && is_building) {
                claim(place.thing->outline());
            } else if (place.bounds && !buildings_only) {
                const auto [low, high] = *place.bounds;
                claim({{low, {high.x, low.y}, high, {low.x, high.y}}});
            }
        }
        if (Ground rest = ground.without(claimed); rest.size() >= wanted) {
            return rest;
        }
    }
    return ground;
}

/// Returns the best sites of which there are enough: below a wall, like a door, for an indoor kind, then in the open,
/// then clear of the edges and of other places, and at last anywhere.
std::vector<Point> sites_for(const Names::Use& use, std::size_t wanted, const Ground& ground, const Grid& grid,
                             const std::vector<bool>& taken) {
    const auto is_below_wall = [&](Point at) {
        const auto walled = [&](double x) { return grid.at(at + Point{x, -1}) == Cell::wall; };
        return use.indoors && walled(-1) && walled(0) && walled(1) && ground.holds(Box::around(at + Point{0, 1}, 1.5));
    };
    const std::vector<std::size_t> tour = ground.tour();
    for (int rank = 0;; ++rank) {
        std::vector<Point> sites;
        for (const std::size_t cell : tour) {
            const Point at = grid.centre(cell);
            const bool roomy = rank == 0 ? is_below_wall(at) : ground.holds(Box::around(at, rank == 1 ? 1.5 : 0.5));
            if (rank == 4 || (roomy && (rank == 3 || !taken[cell]))) {
                sites.push_back(at);
            }
        }
        // A few sites that are all in one corner would put the stand-ins in a heap.
        if (rank == 4 || sites.size() >= wanted * (rank == 0 ? 3 : 1)) {
            return sites;
        }
    }
}

} // namespace

void add_stand_ins(const Names& names, const Ground& ground, Grid& grid, const std::vector<bool>& cluttered,
                   std::vector<Place>& places) {
    double phase = 0;
    for (const Names::Use& use : names.uses) {
        phase += 1 / static_cast<double>(names.uses.size() + 1);
        if (std::ranges::any_of(places, [&use](const Place& place) { return place.use == &use && !place.is_locked; })) {
            continue;
        }
        const std::size_t wanted = count_stand_ins(use, grid.tiles_in(ground.size()));
        const Ground room = free_ground(ground, wanted, grid, places);
        const std::vector<Point> sites = sites_for(use, wanted, room, grid, crowded_cells(cluttered, grid, places));
        for (std::size_t i = 0; i < wanted; ++i) {
            const double share = (static_cast<double>(i) + phase) / static_cast<double>(wanted);
            Place& place = places.emplace_back(Place{stand_in_for(use, i)});
            place.position = sites[static_cast<std::size_t>(share * static_cast<double>(sites.size()))];
            if (!use.indoors && room.holds(Box::around(place.position, 1.5))) {
                place.bounds = Box::around(place.position, 1.5);
            }
        }
    }
}

} // namespace populace::tools::tiled
