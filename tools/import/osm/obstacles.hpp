// What nobody can walk through: the buildings, water, walls and fences of a map.
#pragma once

#include "import/osm/town_plan.hpp"
#include "import/osm/way_tags.hpp"

namespace populace::tools::osm {

/// A way or a multipolygon that may enclose some ground.
struct Shape {
    std::string key;
    const Tags* tags = nullptr;
    std::vector<std::int64_t> ways; ///< Those of its outer and its inner rings.
};

/// Returns the ways and multipolygons whose tags pass the test.
std::vector<Shape> shapes_of(const OsmData& data, bool (*passes)(const Tags&));
/// Returns the ground within the shape's closed rings. The others are appended to `open`, if that is given.
Region region_of(const OsmData& data, const TownPlan& plan, const Shape& shape, std::vector<Line>* open = nullptr,
                 Gaps gaps = Gaps::bridged);

class Obstacles {
public:
    /// A building, or a body of water.
    struct Mass {
        Shape shape;
        Region region;
        std::vector<Ring> parts{}; ///< The same ground, in outlines with no holes.
        bool is_water = false;
    };
    /// A wall, a fence, a hedge, a stream or a railway.
    struct Fence {
        std::string key;
        Barrier barrier;
        Line line;
        std::vector<Point> gaps{}; ///< Where a way leads through it.
    };
    /// Where a segment meets a side of a mass or a fence.
    struct Meeting {
        Point point;
        std::size_t row = 0;
        bool is_fence = false;
    };

    void add(Mass mass);
    void add(Fence fence);

    /// Returns the building or the water at the point; a building if there are both.
    const Mass* mass_at(Point point) const;
    std::vector<const Mass*> masses_within(const Box& box) const;
    /// Returns the nearest point on the side of a mass, if there is one within reach.
    std::optional<Point> nearest_wall(Point point, double reach) const;
    /// Returns all that the segment meets, nearest first.
    std::vector<Meeting> meetings(const Segment& segment) const;
    bool is_clear(const Segment& segment) const { return meetings(segment).empty(); }
    /// Opens each fence where the segment crosses it.
    void open_fences(const Segment& segment);

    std::vector<Mass> masses;
    std::vector<Fence> fences;

private:
    struct Side {
        Segment segment;
        std::size_t row = 0;
        bool is_fence = false;
    };
    struct Part {
        Box box;
        std::size_t mass = 0;
        std::size_t row = 0;
    };

    std::vector<Side> sides_;
    Index side_index_;
    std::vector<Part> parts_;
    Index part_index_{64};
    std::vector<std::size_t> vast_parts_; ///< Those that would fill too many cells of the index.
};

/// Finds the obstacles that reach into `extent`.
Obstacles find_obstacles(const OsmData& data, TownPlan& plan, const Box& extent);
/// Returns the sea, and the lakes and rivers of which the file has only some `banks`. `land` has points that are dry.
Region water_beyond_banks(const OsmData& data, TownPlan& plan, std::vector<Line> banks, const Line& land);

} // namespace populace::tools::osm
