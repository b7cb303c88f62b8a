// Stratified sampling of people and places, which bounds the cost of a report.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace populace::tools::report {

/// A world with up to this many people, or places, has all of them followed.
constexpr std::size_t sample_size = 1000;

struct Pick {
    std::size_t index;
    double weight; ///< How many items this one stands for.
};

/// Picks evenly among `count` items, skipping those with no group. Half the sample is shared equally among the groups,
/// so that small groups are seen, and half in proportion to their sizes.
std::vector<Pick> sample_of(std::size_t count, const std::function<std::optional<std::size_t>(std::size_t)>& group_of);

} // namespace populace::tools::report
