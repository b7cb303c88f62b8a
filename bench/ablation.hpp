// What the ablation benchmark switches off, and how it runs each built-in world.
#pragma once

#include "common/simulation.hpp"

namespace populace::ablation {

/// One part of a world, and the `--set` values that switch it off.
struct Switch {
    std::string name;
    std::vector<std::string> settings;
    int days = 0;          ///< The length of a run for a part that seldom acts, or 0 for the world's.
    std::size_t seeds = 0; ///< More seeds than the world's, for a part whose effect is near the spread between them.
};

struct AblatedWorld {
    std::string name;
    int days = 0;             ///< The length of a run, unless the command line gives another.
    std::size_t seeds = 6;    ///< How many seeds pick the measures. As many again confirm them.
    std::uint32_t people = 0; ///< As `--people`; 0 leaves the population as written.
    std::string play{};       ///< A script in tests/plays/ that each run plays, for a world that needs a player.
    std::vector<Switch> mechanisms{};
};

/// Returns the world's row of the table. A world without a row is run for 28 days, and has no mechanisms.
AblatedWorld ablated_world(const std::string& name);

/// Returns a switch for each need and each trait that the world's files define.
std::vector<Switch> needs_and_traits_of(const tools::Setup& setup);

} // namespace populace::ablation
