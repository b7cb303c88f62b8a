// Turns a Tiled map's objects into places.
#pragma once

#include "import/tiled/ground.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// How far an object may be moved to reach the ground, in tiles.
constexpr double furthest_move = 3;

/// A place that is not yet on the ground.
struct Candidate {
    Place place;
    Outline outline;
    Box box;
    const Thing* door = nullptr; ///< Where it is entered, if it has a door that leads nowhere on the map.
};

/// Returns the places among the things, with those that `doors` stand for. Throws Failure if they have too many kinds.
std::vector<Candidate> find_places(const std::vector<Thing>& things, const std::vector<const Thing*>& doors,
                                   const Names& names, const Rules& rules, Plan& plan);
/// Adds to the plan each candidate that can be put on the ground.
void settle_places(std::vector<Candidate> candidates, const Ground& ground, Grid& grid, Plan& plan);
/// Returns the point if it is on the ground, or else one nearby. Lists the thing if it is moved or out of reach.
std::optional<Point> settle_point(Point point, const std::string& title, const Ground& ground, Plan& plan);
/// Gives each slot to its place. All places so far must come from objects.
void add_slots(const std::vector<Thing>& things, const Names& names, const Ground& ground, Plan& plan);

} // namespace populace::tools::tiled
