#pragma once

#include "map/map.hpp"
#include "nav/box_tree.hpp"

namespace populace::generate {

/// Keeps the rectangles of buildings clear of each other and of whatever else is on the map.
class Plots {
public:
    /// A line that a building keeps `margin` metres from.
    struct Barrier {
        Point from;
        Point to;
        float margin = 0;
    };

    /// `fixed` has the lanes, roads, walls and so on.
    explicit Plots(std::vector<Barrier> fixed);

    std::vector<Building>& all() { return buildings_; }
    /// Collects the barriers within that many metres of the point, for `fits`.
    void look_round(Point point, float metres) { gather(point, metres, buildings_.size(), false); }
    /// Returns whether the building's ground floor, and the way from its door to `street`, are clear.
    bool fits(const Building& building, Point street) const;
    /// Adds the building, which will never be more than `reach` metres from its origin, and keeps its way clear.
    void claim(const Building& building, Point street, float reach);
    /// Returns the nearest building to the point. One that is low, or has many tenants, counts as further off.
    std::optional<std::size_t> host_near(Point point, float metres) const;
    /// Grows a building's ground floor, or else its upper floors, toward that size in cells.
    void grow(std::size_t row, bool upper, int width, int depth);
    /// Marks a building as one that has upper floors, which then keep clear of the others' upper floors.
    void raise(std::size_t row) { is_tall_[row] = true; }

private:
    void gather(Point point, float metres, std::size_t except, bool upper);
    /// Returns the box round the parts of the barriers that lie within `box`, each widened by its margin. Both are in
    /// metres from the building's origin. What lies before the front wall does not count.
    Bounds barriers_within(const Building& building, const Bounds& box) const;

    std::vector<Barrier> fixed_;
    nav::BoxTree fixed_tree_;
    std::vector<Building> buildings_;
    std::vector<Point> streets_; ///< By building: where the way from its door meets the street.
    std::vector<bool> is_tall_;
    nav::BoxTree building_tree_;
    std::vector<Barrier> near_;
    std::vector<std::uint32_t> neighbours_;
};

} // namespace populace::generate
