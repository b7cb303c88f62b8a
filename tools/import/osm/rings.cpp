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
                                                   const std::vector<std::int64_t>& ways, Gaps gaps) {
    std::vector<std::vector<std::int64_t>> pieces;
    for (const std::int64_t id : ways) {
        if (const auto way = data.ways.find(id); way != data.ways.end() && !way->second.nodes.empty()) {
            pieces.push_back(way->second.nodes);
        }
    }
    std::vector<std::vector<TownPlan::Point>> rings;
    while (!pieces.empty()) {
        std::vector<std::int64_t> nodes = take_ring(pieces);
        const auto is_known = [&data](std::int64_t node) { return data.locations.contains(node); };
        if (nodes.size() > 1 && nodes.front() == nodes.back()) {
            // It is turned to start at a node that the file has if gaps are bridged, and otherwise at a gap.
            nodes.pop_back();
            std::ranges::rotate(nodes, std::ranges::find(nodes, gaps == Gaps::bridged, is_known));
            nodes.push_back(nodes.front());
        }
        rings.emplace_back();
        for (const std::int64_t node : nodes) {
            if (is_known(node)) {
                rings.back().push_back(plan.project(data.locations.at(node)));
            } else if (gaps == Gaps::broken && !rings.back().empty()) {
                rings.emplace_back();
            }
        }
    }
    return rings;
}

} // namespace populace::tools
