#pragma once

#include "core/time.hpp"
#include "expr/expression.hpp"

namespace populace::cues {

/// An outward sign. It changes nothing, so it is worked out only for people whom the game listens to.
struct Cue {
    std::string name;
    Expression when{1};
    Seconds every = 30 * minute;
    double chance = 1;
    std::string animation;
    std::vector<std::string> lines;
};

} // namespace populace::cues
