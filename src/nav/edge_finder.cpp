// `EdgeFinder` is the spatial index of the lane graph's edges. The graph uses it to attach a point to the nearest edge,
// and to list the edges in a box. Each edge is sampled along its length and listed in the cells of a uniform grid, and
// `nearest` searches rings of cells outward from the point until no nearer edge is possible.

#include "nav/lane_graph.hpp"

namespace populace::nav {
namespace {

/// Returns where the segment comes nearest to the point, from 0 at `a` to 1 at `b`.
double nearest_share(Point point, Point a, Point b) {
    const std::array<double, 3> along{double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
    const double squared = (along[0] * along[0]) + (along[1] * along[1]) + (along[2] * along[2]);
    const double dot = (along[0] * (double{point.x} - a.x)) + (along[1] * (double{point.y} - a.y)) +
                       (along[2] * (double{point.z} - a.z));
    return squared > 0 ? std::clamp(dot / squared, 0.0, 1.0) : 0;
}

/// Returns how far the coordinate is outside the range from `start` to `start + length`, or 0 if it is inside.
double gap_to(double coordinate, double start, double length) {
    return std::max({start - coordinate, coordinate - (start + length), 0.0});
}

} // namespace

EdgeFinder::EdgeFinder(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges) {
    const std::size_t lane_edges = edges.size();
    if (lane_edges == 0) {
        return;
    }
    corner_ = nodes.front().point;
    Point far = corner_;
    for (const Node& node : nodes) {
        corner_ = {std::min(corner_.x, node.point.x), std::min(corner_.y, node.point.y), 0};
        far = {std::max(far.x, node.point.x), std::max(far.y, node.point.y), 0};
    }
    const auto span_of = [&nodes](const Edge& edge) { return distance(nodes[edge.a].point, nodes[edge.b].point); };
    double total = 0;
    for (std::size_t i = 0; i < lane_edges; ++i) {
        total += span_of(edges[EdgeId(i)]);
    }
    // There are up to 32 cells for each edge, since a town may be a small part of the ground that its roads span. Cells
    // are never so small that long edges fill the index.
    const double width = double{far.x} - corner_.x + 1;
    const double height = double{far.y} - corner_.y + 1;
    const auto count = static_cast<double>(lane_edges);
    cell_ = std::max({std::sqrt(width * height / (32 * count)), std::max(width, height) / count, total / count / 2});
    columns_ = static_cast<std::int64_t>(width / cell_) + 1;
    rows_ = static_cast<std::int64_t>(height / cell_) + 1;

    std::vector<std::pair<std::uint32_t, EdgeId>> filed;
    for (std::size_t i = 0; i < lane_edges; ++i) {
        const Edge& edge = edges[EdgeId(i)];
        // Samples at most a cell apart leave every point of the edge within half a cell of a sample.
        const auto steps = static_cast<std::size_t>(span_of(edge) / cell_) + 1;
        for (std::size_t step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / static_cast<double>(steps);
            const auto [x, y] = cell_of(blend(nodes[edge.a].point, nodes[edge.b].point, share));
            const std::pair entry(static_cast<std::uint32_t>((y * columns_) + x), EdgeId(i));
            if (filed.empty() || filed.back() != entry) {
                filed.push_back(entry);
            }
        }
    }
    starts_.assign(static_cast<std::size_t>(columns_ * rows_) + 1, 0);
    for (const auto& [cell, edge] : filed) {
        ++starts_[cell];
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) {
        starts_[i] += starts_[i - 1];
    }
    // This is a counting sort. Each cell is filled from its end, which leaves `starts_` at the cell's start and the
    // cell's edges in order.
    entries_.resize(filed.size());
    for (std::size_t i = filed.size(); i-- > 0;) {
        entries_[--starts_[filed[i].first]] = filed[i].second;
    }
}

std::array<std::int64_t, 2> EdgeFinder::cell_of(Point point) const {
    const auto along = [this](double offset, std::int64_t cells) {
        return std::clamp<std::int64_t>(static_cast<std::int64_t>(offset / cell_), 0, cells - 1);
    };
    return {along(double{point.x} - corner_.x, columns_), along(double{point.y} - corner_.y, rows_)};
}

void EdgeFinder::gather(const Bounds& box, Array<std::uint32_t>& out) const {
    if (entries_.empty()) {
        return;
    }
    const auto rim = static_cast<float>(cell_);
    const std::array<std::int64_t, 2> low = cell_of({box.x0 - rim, box.y0 - rim});
    const std::array<std::int64_t, 2> high = cell_of({box.x1 + rim, box.y1 + rim});
    for (std::int64_t y = low[1]; y <= high[1]; ++y) {
        const std::uint32_t end = starts_[static_cast<std::size_t>((y * columns_) + high[0] + 1)];
        for (std::uint32_t i = starts_[static_cast<std::size_t>((y * columns_) + low[0])]; i < end; ++i) {
            out.push_back(entries_[i].index);
        }
    }
}

EdgeFinder::Hit EdgeFinder::nearest(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges, Point point,
                                    AreaId area) const {
    Hit best;
    double least = 1e30;
    const auto search_cell = [&](std::int64_t x, std::int64_t y) {
        if (x < 0 || x >= columns_) {
            return;
        }
        const auto cell = static_cast<std::size_t>((y * columns_) + x);
        if (starts_[cell] == starts_[cell + 1]) {
            return;
        }
        // Each point of an edge is within half a cell of a cell that lists the edge. The extra allows for rounding.
        const double reach = least + (0.51 * cell_) + 0.25;
        const double across = gap_to(point.x, corner_.x + (static_cast<double>(x) * cell_), cell_);
        const double down = gap_to(point.y, corner_.y + (static_cast<double>(y) * cell_), cell_);
        if ((across * across) + (down * down) > reach * reach) {
            return;
        }
        for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
            const Edge& edge = edges[entries_[i]];
            const double share = nearest_share(point, nodes[edge.a].point, nodes[edge.b].point);
            const double away = distance(point, blend(nodes[edge.a].point, nodes[edge.b].point, share));
            if (edge.area == area && edge.frontage && (away < least || (away == least && entries_[i] < best.edge))) {
                least = away;
                best = {entries_[i], share};
            }
        }
    };
    const std::array<std::int64_t, 2> centre = cell_of(point);
    const auto beyond_reach = [&](std::int64_t ring) { return (static_cast<double>(ring) - 1.5) * cell_ > least; };
    for (std::int64_t ring = 0; ring < std::max(columns_, rows_) && !beyond_reach(ring); ++ring) {
        for (std::int64_t y = std::max<std::int64_t>(centre[1] - ring, 0); y <= centre[1] + ring && y < rows_; ++y) {
            const bool whole_row = y == centre[1] - ring || y == centre[1] + ring;
            for (std::int64_t x = centre[0] - ring; x <= centre[0] + ring; x += whole_row ? 1 : 2 * ring) {
                search_cell(x, y);
            }
        }
    }
    return best;
}

} // namespace populace::nav
