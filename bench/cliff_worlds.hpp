#pragma once

#include "common/simulation.hpp"

/// Worlds in which many people cannot do what they would like, each with a twin in which they can.
namespace populace::bench {

struct Cliff {
    std::string name;
    tools::Setup hard;
    tools::Setup easy;
};

/// Nobody has a coin.
Cliff broke();
/// No shop has bread.
Cliff sold_out();
/// In a world with schedules, posts, goods and ties, which is the twin, the shops' staff have no money.
Cliff some_penniless();
/// In a world with schedules, children are born.
Cliff births();
/// Each home has an inside, and a door that only its household can open. With `back_doors` it has two.
Cliff locked_homes(int streets = 64, bool back_doors = false);
/// There is a shop of one kind for each home, and every one of them is locked.
Cliff locked_shops(int streets = 40);

} // namespace populace::bench
