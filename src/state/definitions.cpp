#include "state/definitions.hpp"

namespace populace {
namespace {

void add_sites(const Map& map, std::size_t row, const Target& at, std::vector<Site>& sites) {
    for (const PlaceId place : map.places_of(at)) {
        sites.push_back({static_cast<std::uint32_t>(row), place});
    }
}

} // namespace

std::vector<Site> post_sites(const Definitions& definitions) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < definitions.posts.size(); ++row) {
        add_sites(definitions.map, row, definitions.posts[row].at, sites);
    }
    return sites;
}

std::vector<Site> rule_sites(const Definitions& definitions) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < definitions.rules.size(); ++row) {
        if (definitions.rules[row].owner == Owner::world) {
            sites.push_back({static_cast<std::uint32_t>(row), {}});
        }
        add_sites(definitions.map, row, definitions.rules[row].at, sites);
    }
    return sites;
}

} // namespace populace
