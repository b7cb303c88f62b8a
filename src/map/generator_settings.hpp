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

/// A roughly round piece of terrain, such as a lake, a wood or a village's ground. Each camp of `[wilds]` gets `count`
/// of them.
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
    std::vector<Site> inside;
    std::vector<Site> around; ///< The places along the patch's edge.
};

/// `[wilds]`: open country on a grid, with a square tract of land for each camp.
struct Wilds {
    double people_per_camp = 15;
    double size = 160; ///< The side of a tract, in metres.
    float cell = 2;    ///< The side of a cell of the grid, in metres.
    std::vector<Patch> patches;
    Where where;
};

} // namespace populace::inline map
