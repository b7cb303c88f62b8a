#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace populace::tools::report {

/// Up to this many people, or places, are all followed.
constexpr std::size_t sample_size = 1000;

struct Pick {
    std::size_t index;
    double weight; ///< How many it stands for.
};

/// Picks evenly among `count` things, leaving out those with no group. Half the sample is shared equally among the
/// groups, so that small ones are seen, and half by their sizes.
std::vector<Pick> sample_of(std::size_t count, const std::function<std::optional<std::size_t>(std::size_t)>& group_of);

} // namespace populace::tools::report
