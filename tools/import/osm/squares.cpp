// Makes open ground walkable. Each square gets a lane round its rim, and wide straight lanes across it between the
// points where ways come in, wherever those save a detour.
#include "import/osm/regions.hpp"
#include "import/osm/streets.hpp"

#include <set>

namespace populace::tools::osm {
namespace {

constexpr double inset = 1.2;         // metres from the edge of a square to its rim
constexpr double longest_chord = 250; // metres

class SquareLayer {
public:
    SquareLayer(Streets& streets, Region square, Style style)
        : streets_(&streets), square_(std::move(square)), loose_(grown(square_, 0.6)), style_(style) {
        for (const Ring& ring : loose_) {
            for (const Segment& side : sides_of(ring)) {
                index_.add(side, sides_.size());
                sides_.push_back(side);
            }
        }
    }

    void lay() {
        const std::vector<std::size_t> entries = find_entries();
        std::vector<std::size_t> corners = lay_rim();
        span(entries, 1.04);
        corners.insert(corners.end(), entries.begin(), entries.end());
        span(corners, 1.3);
    }

private:
    /// Returns the nodes at which the map's ways end in the square or reach its edge.
    std::vector<std::size_t> find_entries() const {
        const Network& walks = streets_->walks;
        std::set<std::size_t> entries;
        for (const std::size_t edge : walks.within(Box::of(square_.front()).grown(1))) {
            for (const std::size_t node : {walks.edges[edge].a, walks.edges[edge].b}) {
                const Point point = walks.nodes[node].point;
                if (walks.edges[edge].style.layer == style_.layer && holds(loose_, point) && is_free(point) &&
                    (walks.nodes[node].edges.size() == 1 || room_at(point, 1.5) < 1.5 ||
                     std::ranges::any_of(walks.nodes[node].edges, [&](std::size_t other) {
                         return walks.edges[other].style.layer != style_.layer;
                     }))) {
                    entries.insert(node);
                }
            }
        }
        return {entries.begin(), entries.end()};
    }

    bool is_free(Point point) const {
        return (style_.layer != 0 || streets_->obstacles.mass_at(point) == nullptr) &&
               !streets_->kerb_near(point, style_.layer, 0);
    }

    /// Returns the metres from the point to the edge of the square, a wall or a kerb, up to `most`.
    double room_at(Point point, double most) const {
        for (const std::size_t row : index_.within(Box::round(point, most))) {
            most = std::min(most, sides_[row].distance(point));
        }
        if (const std::optional<Point> wall = streets_->obstacles.nearest_wall(point, most);
            wall && style_.layer == 0) {
            most = norm(*wall - point);
        }
        const std::optional<Streets::Kerb> kerb = streets_->kerb_near(point, style_.layer, most);
        return kerb ? kerb->gap : most;
    }

    /// Returns the square without the buildings, water, fences and roads that lie in it.
    Region open_ground() const {
        const Box box = Box::of(square_.front());
        Region taken;
        if (style_.layer == 0) {
            for (const Obstacles::Mass* mass : streets_->obstacles.masses_within(box)) {
                taken.insert(taken.end(), mass->region.begin(), mass->region.end());
            }
            for (const Obstacles::Fence& fence : streets_->obstacles.fences) {
                if (std::ranges::any_of(fence.line, [&box](Point point) { return box.holds(point); })) {
                    std::ranges::move(thickened(fence.line, fence.barrier.width, true), std::back_inserter(taken));
                }
            }
        }
        for (const std::size_t edge : streets_->roads.within(box.grown(streets_->widest))) {
            const Segment segment = streets_->roads.segment(edge);
            if (const Way& way = streets_->way_of_road(edge); way.type == WayClass::road && way.layer == style_.layer) {
                std::ranges::move(thickened({segment.from, segment.to}, way.road.width), std::back_inserter(taken));
            }
        }
        return without(square_, taken);
    }

    /// Lays the rim, and returns its corners.
    std::vector<std::size_t> lay_rim() {
        Network& walks = streets_->walks;
        std::vector<std::size_t> corners;
        for (Ring ring : grown(open_ground(), -inset)) {
            ring.push_back(ring.front());
            ring = simplified(ring, 0.6);
            const std::size_t first = corners.size();
            for (std::size_t i = 1; i < ring.size() && ring.size() > 2; ++i) {
                corners.push_back(walks.add_node(ring[i]));
            }
            for (std::size_t i = first; i < corners.size(); ++i) {
                walks.weave(corners[i], corners[i + 1 < corners.size() ? i + 1 : first], style_);
            }
        }
        return corners;
    }

    /// Returns the width that a lane between the points can have, or nothing if it would leave the open ground.
    std::optional<double> width_between(const Segment& chord) const {
        if (std::ranges::any_of(index_.along(chord),
                                [&](std::size_t row) { return chord.meets(sides_[row]).has_value(); }) ||
            !streets_->is_open_walk(chord, style_.layer) || !is_free(chord.at(0.5))) {
            return std::nullopt;
        }
        double half = 6;
        for (const Point point : densified({chord.at(0.15), chord.at(0.85)}, 3)) {
            half = room_at(point, half + 0.6) - 0.6;
            if (half < -0.3) {
                return std::nullopt;
            }
        }
        return std::max(std::floor(2 * half), 2.0);
    }

    /// Joins each two of the nodes, nearest first, unless the walk between them is at most `stretch` times as long.
    void span(const std::vector<std::size_t>& nodes, double stretch) {
        Network& walks = streets_->walks;
        std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (const double gap = norm(walks.nodes[nodes[i]].point - walks.nodes[nodes[j]].point);
                    gap < longest_chord) {
                    pairs.emplace_back(gap, nodes[i], nodes[j]);
                }
            }
        }
        std::ranges::sort(pairs);
        // Walks only get shorter, so a distance that was once short enough need not be found again.
        std::map<std::size_t, std::map<std::size_t, double>> known;
        for (const auto& [gap, a, b] : pairs) {
            const double longest = (gap * stretch) + 2;
            const auto is_short = [&, from = a, to = b] {
                const auto found = known[from].find(to);
                return found != known[from].end() && found->second <= longest;
            };
            const std::optional<double> width =
                is_short() ? std::nullopt : width_between({walks.nodes[a].point, walks.nodes[b].point});
            if (width) {
                known[a] = walks.distances_from(std::array{a}, 1.5 * longest);
                if (!is_short()) {
                    walks.add_edge(a, b, {style_.way, Kind::chord, style_.layer, *width});
                }
            }
        }
    }

    Streets* streets_;
    Region square_;
    Region loose_; ///< A little larger, so that it holds the points on its edge.
    Style style_;
    std::vector<Segment> sides_;
    Index index_;
};

} // namespace

void lay_squares(Streets& streets) {
    std::map<std::string, std::size_t> rows;
    for (std::size_t row = 0; row < streets.ways.size(); ++row) {
        if (streets.ways[row].is_square) {
            rows.emplace(streets.ways[row].key, row);
        }
    }
    // Squares that touch are walked as one.
    std::map<int, Region> layers;
    std::vector<std::pair<std::size_t, Point>> corners;
    for (const Shape& shape : shapes_of(*streets.data, is_square)) {
        if (const auto row = rows.find(shape.key); row != rows.end()) {
            const Region region = grown(region_of(*streets.data, *streets.plan, shape), 0.1);
            Region& layer = layers[streets.ways[row->second].layer];
            layer.insert(layer.end(), region.begin(), region.end());
            if (region.empty()) {
                ++streets.plan->skipped["squares whose outline is not closed"];
            } else {
                corners.emplace_back(row->second, region.front().front());
            }
        }
    }
    for (const auto& [layer, region] : layers) {
        for (Region& square : pieces_of(united(region))) {
            const Region loose = grown({square.front()}, 0.5);
            const auto own = std::ranges::find_if(corners, [&, level = layer](const auto& corner) {
                return streets.ways[corner.first].layer == level && holds(loose, corner.second);
            });
            if (own != corners.end()) {
                SquareLayer(streets, std::move(square), {own->first, Kind::rim, layer}).lay();
            }
        }
    }
}

} // namespace populace::tools::osm
