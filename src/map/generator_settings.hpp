// The settings of the two map generators, as read from `[town]` and `[wilds]` in the world files. The loader stores
// them in `Map`, and `generate_town` and `generate_wilds` then make the ground and the places from them.

#pragma once

#include "map/ground.hpp"

namespace populace::inline map {

/// `[town]`: a street plan that grows with the population.
struct Town {
    std::array<double, 2> block{60, 40}; ///< A block's size along x and y, in metres.
    double people_per_block = 80;
    std::size_t neighbourhood = 5; ///< The number of blocks between avenues.
    double jitter = 4;             ///< The most that a street corner is shifted along each axis, in metres.
    double gaps = 0.1;             ///< The share of cross streets that are left out.
    std::optional<Signal> lights;  ///< The timing of the traffic lights where avenues cross, if any.
    float road = 0;     ///< The width of an avenue's carriageway in metres, or 0 if avenues are for walkers too.
    float pavement = 3; ///< The width of the pavement on each side of it.
    std::vector<KindId> whole_blocks; ///< Kinds whose places each fill a block.
    Where where;
};

/// A circle with a wavy edge. Angles are in whole turns, from 0 to 1.
struct Blob {
    Point middle;
    double radius = 0;
    std::array<double, 2> phases{};

    /// Returns the metres from the middle to the edge at that angle.
    double reach(double turns) const {
        return radius * (0.85 + (0.1 * sine_of_turns((2 * turns) + phases[0])) +
                         (0.05 * sine_of_turns((3 * turns) + phases[1])));
    }
    /// Returns the point at that angle that is `beyond` metres outside the edge.
    Point on_rim(double turns, double beyond = 0) const {
        return middle + toward_degrees(turns * 360) * static_cast<float>(reach(turns) + beyond);
    }
    /// Returns whether the point is inside, by the nearest of 48 angles.
    bool has(Point point) const {
        constexpr int angles = 48;
        const Vector off = point - middle;
        // The edge lies between 0.7 of the radius and all of it.
        if (norm(off) < 0.69 * radius || norm(off) > 1.01 * radius) {
            return norm(off) < radius;
        }
        int nearest = 0;
        for (int i = 1; i < angles; ++i) {
            const auto toward = [off](int each) { return dot(off, toward_degrees(360.0 * each / angles)); };
            nearest = toward(i) > toward(nearest) ? i : nearest;
        }
        return norm(off) < reach(static_cast<double>(nearest) / angles);
    }
};

/// One stretch of a region, such as a range of hills.
struct Land {
    std::size_t region = 0; ///< A row of `Wilds::regions`.
    Blob shape;
};

/// `[wilds.coast]` or `[wilds.rivers]`.
struct Water {
    std::string look;
    double width = 0;                            ///< In metres. The sea is at most this wide.
    double apart = 600;                          ///< About how many metres lie between two rivers.
    double fords = 120;                          ///< Metres between the fords of a river.
    std::vector<std::pair<KindId, float>> along; ///< The kinds of place on its banks, and the metres between two.
};

/// A roughly round piece of terrain, such as a lake, a wood or a village's ground. Each camp of `[wilds]` gets `count`
/// of them or, if it has a `region`, each stretch of that region does.
struct Patch {
    /// A number of places of one kind that belong to the patch.
    struct Site {
        KindId kind;
        std::size_t count = 1;
        float size = 0; ///< The side of each place's square bounds in metres, or 0 for a point.
    };

    std::string name;
    std::size_t count = 1;
    std::array<double, 2> radius{10, 10}; ///< The least and the most, in metres.
    std::array<double, 2> distance{0, 0}; ///< The least and the most metres from the camp.
    std::string look;                     ///< How the patch is drawn. If this is empty, it is not drawn.
    bool blocks = false;                  ///< Nobody can walk through the patch.
    bool low = false;                     ///< People can see over the patch, although it blocks their way.
    float apart = 8;                      ///< Metres between the places inside.
    std::optional<std::size_t> region;    ///< A row of `Wilds::regions`.
    std::vector<Site> inside;
    std::vector<Site> around; ///< The places along the patch's edge.
};

/// `[wilds]`: open country on a grid, with a square tract of land for each camp.
struct Wilds {
    /// A kind of country, such as hills, which has patches of its own.
    struct Region {
        std::string name;
        std::string look;
        double share = 0.2;                     ///< Of the whole map.
        std::array<double, 2> radius{100, 200}; ///< Of one stretch: the least and the most, in metres.
    };

    double people_per_camp = 15;
    double size = 160;  ///< The side of a tract, in metres.
    float cell = 2;     ///< The side of a cell of the grid, in metres.
    double between = 0; ///< Metres of country between two tracts.
    double margin = 0;  ///< Metres of country round them all.
    std::optional<Water> coast;
    std::optional<Water> rivers;
    std::vector<Region> regions;
    std::vector<Patch> patches;
    Where where;
};

} // namespace populace::inline map
