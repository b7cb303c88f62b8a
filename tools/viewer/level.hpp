// The polygons of a level, sorted into floors so that the viewer can show one at a time.
#pragma once

#include "common/simulation.hpp"
#include "viewer/box_index.hpp"

#include <set>

namespace populace::viewer {

/// One polygon of the level.
struct Slab {
    Shape shape;
    std::string area;
    float z = 0;   ///< At `middle`.
    Vec middle{};  ///< The mean of its corners.
    Vec slope{};   ///< Metres of rise for each metre along the chart's axes.
    int floor = 0; ///< How many floors lie under it, so on a hillside each house has its own floor 0.
    bool walkable = true;
    bool wet = false;
    float low = 0; ///< The heights of its lowest and its highest corner.
    float high = 0;
    std::vector<std::pair<Vec, Vec>> walls{}; ///< The sides that lead to no other slab.

    float height_at(Vec point) const { return std::clamp(z + dot(slope, point - middle), low, high); }
};

class Level {
public:
    Level() = default;
    /// The level is empty unless the area has tiles, and then has those of all areas. `down` is the sign of the chart's
    /// y in the world.
    Level(const tools::Simulation& simulation, const std::string& area, float down);

    bool is_empty() const { return slabs.items.empty(); }
    /// Returns the walkable slab at the point that is nearest to that height, if any is within `reach` metres of it.
    const Slab* slab_at(Vec point, float z, float reach) const;
    /// Returns the floor of something that stands on the level, or on furniture beside the walkable ground.
    int floor_at(Vec point, float z) const;
    /// Returns the height of the ground round the point, or 0 if the level is empty.
    float height_near(Vec point) const;
    /// Returns whether something is in view when the floors above `shown` are taken off.
    bool shows(Vec point, float z, int shown, std::string_view area = "outdoors") const;

    BoxIndex<Slab> slabs{4}; ///< From the lowest to the highest.
    std::set<std::string, std::less<>> areas;
    int floors = 1;
    Box extent;
    float lowest = 0;
    float highest = 0;

private:
    void find_floors();
    void find_walls();
};

} // namespace populace::viewer
