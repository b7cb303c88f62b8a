#pragma once

#include "map/ground.hpp"

/// What the world files ask of the generators of towns and open country.
namespace populace::inline map {

/// `[town]`: a street plan that grows with the population.
struct Town {
    std::array<double, 2> block{60, 40};
    double people_per_block = 80;
    std::size_t neighbourhood = 5;
    double jitter = 4;
    double gaps = 0.1;
    std::optional<Signal> lights;     ///< Where avenues cross.
    std::vector<KindId> whole_blocks; ///< Kinds whose places each fill a block.
    Where where;
};

/// A lake, a wood or a village's ground, of which each camp of `[wilds]` has some.
struct Patch {
    struct Site {
        KindId kind;
        std::size_t count = 1;
        float size = 0; ///< The side of its bounds, or 0 for a point.
    };

    std::string name;
    std::size_t count = 1;
    std::array<double, 2> radius{10, 10};
    std::array<double, 2> distance{0, 0}; ///< From the camp.
    std::string look;
    bool blocks = false;
    bool low = false;
    float apart = 8;
    std::vector<Site> inside;
    std::vector<Site> around;
};

/// `[wilds]`: open country with a tract for each camp.
struct Wilds {
    double people_per_camp = 15;
    double size = 160;
    float cell = 2;
    std::vector<Patch> patches;
    Where where;
};

} // namespace populace::inline map
