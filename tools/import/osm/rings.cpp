// Joins OpenStreetMap ways end to end into the rings of a polygon.
#include "import/osm/town_plan.hpp"

#include <algorithm>

namespace populace::tools {
namespace {

std::vector<std::int64_t> take_ring(std::vector<std::vector<std::int64_t>>& pieces) {
    std::vector<std::int64_t> ring = std::move(pieces.back());
    pieces.pop_back();
    while (ring.front() != ring.back()) {
        const auto next = std::ranges::find_if(
            pieces, [&ring](const auto& piece) { return piece.front() == ring.back() || piece.back() == ring.back(); });
        if (next == pieces.end()) {
            break;
        }
        if (next->front() != ring.back()) {
            std::ranges::reverse(*next);
        }
        ring.insert(ring.end(), next->begin() + 1, next->end());
        pieces.erase(next);
    }
    return ring;
}

} // namespace

std::vector<std::vector<TownPlan::Point>> rings_of(const OsmData& data, const TownPlan& plan,
                                                   const std::vector<std::int64_t>& ways) {
    std::vector<std::vector<std::int64_t>> pieces;
    for (const std::int64_t id : ways) {
        if (const auto way = data.ways.find(id); way != data.ways.end() && !way->second.nodes.empty()) {
            pieces.push_back(way->second.nodes);
        }
    }
    std::vector<std::vector<TownPlan::Point>> rings;
    while (!pieces.empty()) {
        std::vector<TownPlan::Point>& ring = rings.emplace_back();
        for (const std::int64_t node : take_ring(pieces)) {
            if (const auto location = data.locations.find(node); location != data.locations.end()) {
                ring.push_back(plan.project(location->second));
            }
        }
    }
    return rings;
}

} // namespace populace::tools
