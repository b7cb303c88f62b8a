// Finds the water that a map has no closed outline for. The sea is mapped only by its coastline, and an extract often
// has just one bank of a lake or a river. The map's box is cut along those lines, and each piece is land or water.
#include "import/osm/obstacles.hpp"
#include "import/osm/regions.hpp"

namespace populace::tools::osm {
namespace {

/// Returns the nearest point just outside the box.
Point way_out(const Box& box, Point point) {
    const Ring rim = box.grown(1).corners();
    const std::vector<Segment> sides = sides_of(rim);
    const auto away = [point](const Segment& side) { return side.distance(point); };
    return box.holds(point) ? std::ranges::min(sides, {}, away).nearest(point) : point;
}

/// Returns how many more segments of the lines have the piece on their right than on their left, and how many have it
/// on either.
std::pair<int, int> count_sides(const Region& piece, const std::vector<Line>& lines) {
    Box box;
    for (const Ring& ring : piece) {
        std::ranges::for_each(ring, [&box](Point point) { box.add(point); });
    }
    std::pair counts(0, 0);
    for (const Line& line : lines) {
        for (const Segment& segment : segments_of(line.size() > 1 ? densified(line, 20) : line)) {
            for (const int side : {-1, 1}) {
                const Point beside = segment.at(0.5) + (left_of(segment.direction()) * -side);
                if (box.holds(beside) && holds(piece, beside)) {
                    counts = {counts.first + side, counts.second + 1};
                }
            }
        }
    }
    return counts;
}

} // namespace

Region water_beyond_banks(const OsmData& data, TownPlan& plan, std::vector<Line> banks, const Line& land) {
    constexpr double margin = 60;
    std::vector<std::int64_t> ways;
    std::vector<Line> coast; // The sea is on its right.
    for (const Shape& shape : shapes_of(data, [](const Tags& tags) { return tags["natural"] == "coastline"; })) {
        ways.push_back(shape.ways.front());
        std::ranges::move(rings_of(data, plan, shape.ways, Gaps::broken), std::back_inserter(coast));
    }
    std::vector<Line> lines = rings_of(data, plan, ways, Gaps::broken);
    lines.insert(lines.end(), banks.begin(), banks.end());
    std::erase_if(lines, [](const Line& line) { return line.size() < 2; });
    if (lines.empty() || land.empty()) {
        return {};
    }
    const Box box = Box::of(land).grown(margin);
    Region cuts;
    for (Line& line : lines) {
        if (line.front() != line.back()) {
            line.insert(line.begin(), way_out(box, line.front()));
            line.push_back(way_out(box, line.back()));
        }
        std::ranges::move(thickened(simplified(line, 0.2), 0.1, true), std::back_inserter(cuts));
    }
    Region water;
    for (const Region& piece : pieces_of(without({box.corners()}, cuts))) {
        const auto [seaward, on_coast] = count_sides(piece, coast);
        if (on_coast > 0 ? seaward <= 0 : count_sides(piece, banks).second == 0) {
            continue;
        }
        // Piers and boathouses may stand in the water, but few beside all that is on land.
        const Box own = Box::of(piece.front());
        const auto dry = std::ranges::count_if(land, [&](Point at) { return own.holds(at) && holds(piece, at); });
        if (dry <= std::ssize(land) / (on_coast > 0 ? 10 : 100)) {
            water.insert(water.end(), piece.begin(), piece.end());
        }
    }
    for (const std::vector<Line>* each : {&coast, &banks}) {
        for (const Line& line : *each) {
            if (std::ranges::any_of(line, [&box](Point at) { return box.holds(at); }) &&
                (water.empty() || count_sides(water, {line}).second == 0)) {
                ++plan.skipped["shores of which the file has too little to tell land from water"];
            }
        }
    }
    return water;
}

} // namespace populace::tools::osm
