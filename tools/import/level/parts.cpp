// Polygons of one square share their corners. Those of two squares meet along the line between them, as far as their
// sides overlap there at about the same height, which is also how the library joins them.
#include "import/level/parts.hpp"

#include <numeric>

namespace populace::tools::level {
namespace {

struct Side {
    Vec from;
    Vec to;
    std::size_t polygon = 0;
};

/// Returns the axis and the number of the line between squares that the side runs along, if any.
std::optional<std::pair<int, long>> line_of(const Side& side) {
    for (int axis = 0; axis < 2; ++axis) {
        double Vec::*const across = axis == 0 ? &Vec::x : &Vec::y;
        const long line = std::lround(side.from.*across / square_side);
        if (side.from.*across == side.to.*across &&
            std::abs(side.from.*across - (static_cast<double>(line) * square_side)) < 0.01) {
            return std::pair(axis, line);
        }
    }
    return std::nullopt;
}

} // namespace

Parts::Parts(const Baked& ground) : ground_(&ground), parents_(ground.polygons.size()) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
    std::ranges::transform(ground.polygons, std::back_inserter(areas_), &Polygon::area);
    std::ranges::transform(ground.polygons, std::back_inserter(undersides_),
                           [](const Polygon& each) { return each.facing == Facing::underside ? each.area() : 0; });
    std::map<std::pair<Vec, Vec>, std::size_t> sides;
    std::map<std::tuple<int, long, std::int32_t>, std::vector<Side>> lines;
    for (std::size_t row = 0; row < ground.polygons.size(); ++row) {
        const Polygon& polygon = ground.polygons[row];
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const Side side{polygon.corners[i], polygon.corners[(i + 1) % polygon.corners.size()], row};
            if (const std::optional<std::pair<int, long>> line = line_of(side)) {
                std::vector<Side>& others =
                    lines[{line->first, line->second, line->first == 0 ? polygon.square.second : polygon.square.first}];
                for (const Side& other : others) {
                    if (ground.polygons[other.polygon].square != polygon.square) {
                        join_along({nearest_between(side.from, side.to, other.to),
                                    nearest_between(side.from, side.to, other.from),
                                    {row, other.polygon}});
                    }
                }
                others.push_back(side);
            } else if (const auto other = sides.find({side.to, side.from}); other != sides.end()) {
                join_along({side.from, side.to, {row, other->second}});
            } else {
                sides.emplace(std::pair(side.from, side.to), row);
            }
        }
    }
}

void Parts::join_along(const Threshold& stretch) {
    const Polygon& first = ground_->polygons[stretch.polygons[0]];
    const Polygon& second = ground_->polygons[stretch.polygons[1]];
    const Vec middle = (stretch.a + stretch.b) * 0.5;
    if (first.square != second.square && (flat_length_of(stretch.b - stretch.a) < 0.05 ||
                                          std::abs(first.nearest_to(middle).z - second.nearest_to(middle).z) > 0.49)) {
        return;
    }
    join(stretch.polygons[0], stretch.polygons[1]);
    if (first.building != second.building) {
        thresholds_.push_back(stretch);
    }
}

std::size_t Parts::part_of(std::size_t polygon) const {
    while (parents_[polygon] != polygon) {
        polygon = parents_[polygon];
    }
    return polygon;
}

void Parts::join(std::size_t first, std::size_t second) {
    first = part_of(first);
    second = part_of(second);
    if (areas_[first] < areas_[second]) {
        std::swap(first, second);
    }
    areas_[first] += first != second ? areas_[second] : 0;
    undersides_[first] += first != second ? undersides_[second] : 0;
    parents_[second] = first;
}

void Parts::each_near(const Box& box, Vec point, double reach, const std::function<void(const Spot&)>& visit) const {
    const std::vector<Polygon>& polygons = ground_->polygons;
    // A node may lie anywhere, but the ground lies within the limit on coordinates.
    const auto column_at = [](double x) { return square_at({std::clamp(x, -1e6, 1e6), 0}).first; };
    const auto column_of = [](const Polygon& polygon) { return polygon.square.first; };
    const auto end = std::ranges::upper_bound(polygons, column_at(box.high.x + reach), {}, column_of);
    for (auto each = std::ranges::lower_bound(polygons, column_at(box.low.x - reach), {}, column_of); each < end;
         ++each) {
        if (each->box.gap_to(box) > reach) {
            continue;
        }
        if (const Spot spot{each->nearest_to(point), static_cast<std::size_t>(each - polygons.begin())};
            box.gap_to(spot.point) <= reach) {
            visit(spot);
        }
    }
}

std::optional<Parts::Spot> Parts::nearest(const Box& box, Vec point, double reach,
                                          const std::function<bool(const Spot&)>& accepts) const {
    std::optional<Spot> best;
    each_near(box, point, reach, [&](const Spot& spot) {
        if ((!best || length_of(spot.point - point) < length_of(best->point - point)) && (!accepts || accepts(spot))) {
            best = spot;
        }
    });
    return best;
}

} // namespace populace::tools::level
