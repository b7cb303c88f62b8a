// Measures and thins lines, and files shapes in a grid of square cells.
#include "import/osm/plane.hpp"

namespace populace::tools::osm {

std::optional<double> Segment::meets(const Segment& other) const {
    constexpr double slack = 1e-9;
    const double turn = cross(to - from, other.to - other.from);
    if (std::abs(turn) < slack) {
        return std::nullopt;
    }
    const double own = cross(other.from - from, other.to - other.from) / turn;
    const double theirs = cross(other.from - from, to - from) / turn;
    return std::min(own, theirs) > -slack && std::max(own, theirs) < 1 + slack ? std::optional(own) : std::nullopt;
}

Box Box::of(const Line& points) {
    Box box;
    for (const Point point : points) {
        box.add(point);
    }
    return box;
}

std::vector<Segment> segments_of(const Line& line) {
    std::vector<Segment> segments;
    for (std::size_t i = 1; i < line.size(); ++i) {
        segments.push_back({line[i - 1], line[i]});
    }
    return segments;
}

std::vector<Segment> sides_of(const Ring& ring) {
    std::vector<Segment> sides = segments_of(ring);
    if (!sides.empty()) {
        sides.push_back({ring.back(), ring.front()});
    }
    return sides;
}

double length_of(const Line& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length += norm(line[i] - line[i - 1]);
    }
    return length;
}

double area_of(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return twice / 2;
}

bool holds(const Ring& ring, Point point) {
    bool inside = false;
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        const Point a = ring[before];
        const Point b = ring[i];
        if ((a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

bool holds(const Region& region, Point point) {
    return std::ranges::count_if(region, [point](const Ring& ring) { return holds(ring, point); }) % 2 == 1;
}

Station station_at(const Line& line, double along) {
    double left = along;
    std::size_t i = 0;
    for (; i + 2 < line.size() && left > norm(line[i + 1] - line[i]); ++i) {
        left -= norm(line[i + 1] - line[i]);
    }
    const Segment segment{line[i], line[i + 1]};
    return {segment.at(std::min(left / std::max(segment.length(), 1e-9), 1.0)), segment.direction(), along, i};
}

Line densified(const Line& line, double step) {
    Line dense;
    for (const Segment& segment : segments_of(line)) {
        const int parts = static_cast<int>(std::ceil(segment.length() / step));
        for (int part = 0; part < parts; ++part) {
            dense.push_back(segment.at(static_cast<double>(part) / parts));
        }
    }
    dense.push_back(line.back());
    return dense;
}

Line simplified(const Line& line, double tolerance) {
    Line kept{line.front()};
    // The method is Douglas and Peucker's. The stack has the ends of the stretches that are still to be thinned.
    std::vector<std::size_t> ends{line.size() - 1};
    for (std::size_t first = 0; !ends.empty();) {
        const Segment chord{line[first], line[ends.back()]};
        std::pair furthest(tolerance, first);
        for (std::size_t i = first + 1; i < ends.back(); ++i) {
            const Point off = chord.nearest(line[i]) - line[i];
            furthest = std::max(furthest, {norm(off) + std::abs(off.z), i});
        }
        if (furthest.second != first) {
            ends.push_back(furthest.second);
        } else {
            first = ends.back();
            ends.pop_back();
            kept.push_back(line[first]);
        }
    }
    return kept;
}

double quantile_of(std::vector<double> values, double share, double otherwise) {
    if (values.empty()) {
        return otherwise;
    }
    const auto row = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, row);
    return *row;
}

void Index::each_cell(const Box& box, const auto& visit) const {
    const auto cell_of = [this](double metres) { return static_cast<std::int32_t>(std::floor(metres / cell_)); };
    for (std::int32_t y = cell_of(box.low.y); y <= cell_of(box.high.y); ++y) {
        for (std::int32_t x = cell_of(box.low.x); x <= cell_of(box.high.x); ++x) {
            visit((std::uint64_t{static_cast<std::uint32_t>(y)} << 32U) | static_cast<std::uint32_t>(x));
        }
    }
}

void Index::each_cell(const Segment& segment, double width, const auto& visit) const {
    const int parts = 1 + static_cast<int>(segment.length() / (2 * cell_));
    for (int part = 0; part < parts; ++part) {
        Box box;
        box.add(segment.at(static_cast<double>(part) / parts));
        box.add(segment.at(static_cast<double>(part + 1) / parts));
        each_cell(box.grown((width / 2) + 0.01), visit);
    }
}

void Index::add(const Box& box, std::size_t row) {
    each_cell(box, [&](std::uint64_t cell) { cells_[cell].push_back(row); });
}

void Index::add(const Segment& segment, std::size_t row, double width) {
    each_cell(segment, width, [&](std::uint64_t cell) { cells_[cell].push_back(row); });
}

std::vector<std::size_t> Index::gather(const auto&... shape) const {
    std::vector<std::size_t> rows;
    each_cell(shape..., [&](std::uint64_t cell) {
        if (const auto found = cells_.find(cell); found != cells_.end()) {
            rows.insert(rows.end(), found->second.begin(), found->second.end());
        }
    });
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

std::vector<std::size_t> Index::within(const Box& box) const { return gather(box); }

std::vector<std::size_t> Index::along(const Segment& segment, double width) const { return gather(segment, width); }

} // namespace populace::tools::osm
