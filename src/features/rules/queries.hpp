// Read-only questions about rules, which any code may ask.

#pragma once

#include "model/content.hpp"

namespace populace::rules {

/// Returns the sites of the rules, sorted: one for each rule of the world, and one for each rule for places at each of
/// its places. `Rules::others` has a row for each, in the same order.
inline std::vector<Site> rule_sites(const Content& content, const Map& map) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < content.rules.size(); ++row) {
        if (content.rules[row].owner == goods::Owner::world) {
            sites.push_back({static_cast<std::uint32_t>(row), {}});
        }
        map.add_sites(row, content.rules[row].at, sites);
    }
    return sites;
}

} // namespace populace::rules
