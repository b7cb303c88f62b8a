// Gives each walkway its frontage, cost and width, and writes the walkways as lanes, with the roads and the lights.
#include "import/osm/streets.hpp"

namespace populace::tools::osm {
namespace {

/// Cuts the edge wherever it enters or leaves a building or water.
void cut_at_walls(Streets& streets, std::size_t edge) {
    std::vector<Obstacles::Meeting> meetings = streets.obstacles.meetings(streets.walks.segment(edge));
    // The first part of a cut edge keeps its row, so the furthest cut is made first.
    std::ranges::reverse(meetings);
    for (const Obstacles::Meeting& meeting : meetings) {
        if (!meeting.is_fence) {
            streets.walks.cut(edge, meeting.point);
        }
    }
}

void review_edge(const Streets& streets, const Segment& segment, Style& style) {
    const Tags& tags = *streets.ways[style.way].tags;
    const Point middle = segment.at(0.5);
    style.frontage = style.layer == 0 && style.kind != Kind::crossing && !is_passage(tags);
    const Obstacles::Mass* mass = style.layer == 0 ? streets.obstacles.mass_at(middle) : nullptr;
    if (mass != nullptr) {
        style.frontage = false;
        // Nothing says that a way through a building is open to all, unless it is mapped as a passage.
        if (!is_passage(tags) && streets.obstacles.nearest_wall(middle, 0.2) == std::nullopt) {
            style.factor = 3;
        } else if (is_passage(tags)) {
            style.factor = tags["tunnel"] == "building_passage" ? 1.2 : 1.5;
        }
    } else if (style.layer < 0) {
        style.factor = style.kind == Kind::footway ? 1.3 : 2;
    } else if (const auto kerb = streets.kerb_near(middle, style.layer, -0.5); kerb && style.kind != Kind::crossing) {
        style.frontage = false;
        style.factor = kerb->way->road.is_main ? 4 : 1;
    }
}

/// Narrows a walkway that would reach over the kerb, as far as it runs along the road.
void keep_off_road(const Streets& streets, const Segment& segment, Style& style) {
    std::vector<double> gaps;
    for (const Point point : densified({segment.at(0.1), segment.at(0.9)}, 5)) {
        const std::optional<Streets::Kerb> kerb = streets.kerb_near(point, style.layer, style.width / 2);
        const bool runs_along = kerb && streets.roads.segment(kerb->edge).runs_along(segment.direction());
        gaps.push_back(runs_along ? kerb->gap : style.width);
    }
    style.width = std::min(style.width, std::max(std::ceil(4 * quantile_of(gaps, 0.2, 0)) / 2, 1.0));
}

/// Returns the chain's points without those that it runs straight through, unless something is joined there.
Line points_of(const Network& network, const Network::Chain& chain, double tolerance) {
    Line points{network.nodes[chain.nodes.front()].point};
    Line stretch = points;
    for (const std::size_t& node : std::span(chain.nodes).subspan(1)) {
        const Network::Node& own = network.nodes[node];
        stretch.push_back(own.point);
        if (own.is_fixed || own.edges.size() != 2 || &node == &chain.nodes.back()) {
            const Line thin = simplified(stretch, tolerance);
            points.insert(points.end(), thin.begin() + 1, thin.end());
            stretch = {own.point};
        }
    }
    return points;
}

/// Returns the chains of edges that have one style.
std::vector<Network::Chain> runs_of(const Network& network) {
    return network.chains([&network](std::size_t edge, std::size_t /*node*/, std::size_t next) {
        return network.edges[edge].style == network.edges[next].style;
    });
}

void write_lanes(Streets& streets) {
    Network& walks = streets.walks;
    // People take their own line across a lane only at its points, so a wide one needs a point near each end.
    for (std::size_t edge = 0, count = walks.edges.size(); edge < count; ++edge) {
        const Segment segment = walks.segment(edge);
        const double width = walks.edges[edge].style.width;
        if (!walks.edges[edge].is_gone && walks.edges[edge].style.kind == Kind::chord && width > 3 &&
            segment.length() > 3 * width) {
            for (const double share : {1 - (width / segment.length()), width / segment.length()}) {
                walks.nodes[walks.cut(edge, segment.at(share))].is_fixed = true;
            }
        }
    }
    walks.raise();
    KeyCounter keys;
    for (const Network::Chain& chain : runs_of(walks)) {
        const Style& style = walks.edges[chain.edges.front()].style;
        const Line points = points_of(walks, chain, 0.1);
        if (length_of(points) > 0 || points.front().z != points.back().z) {
            streets.plan->lanes.push_back({keys.next(streets.ways[style.way].key), style.width, style.frontage,
                                           style.factor > 1 ? length_of(points) * style.factor : 0, points});
        }
    }
}

void write_roads(Streets& streets) {
    streets.roads.raise();
    KeyCounter keys;
    std::multimap<std::size_t, std::size_t> rows; // by way
    for (const Network::Chain& chain : runs_of(streets.roads)) {
        const Way& way = streets.way_of_road(chain.edges.front());
        rows.emplace(streets.roads.edges[chain.edges.front()].style.way, streets.plan->roads.size());
        streets.plan->roads.push_back({keys.next(way.key), way.road.width, way.road.lanes, way.road.speed,
                                       way.type == WayClass::shared, points_of(streets.roads, chain, 0.1)});
    }
    for (const Streets::Marked& crossing : streets.marked) {
        const Network::Node& node = streets.walks.nodes[crossing.node];
        if (const auto row = rows.find(crossing.way); row != rows.end() && !node.edges.empty()) {
            streets.plan->roads[row->second].crossings.push_back(node.point);
        }
    }
}

/// The lights of a junction share a cycle. Those across one road are green while those across the other are red.
void write_lights(const Streets& streets) {
    constexpr double junction = 45; // metres
    constexpr int cycle = 40;       // seconds of play, which is the default
    std::vector<const Streets::Marked*> leaders;
    Index index(64);
    KeyCounter keys;
    for (const Streets::Marked& crossing : streets.marked) {
        const Network::Node& node = streets.walks.nodes[crossing.node];
        if (!crossing.has_light || node.edges.empty()) {
            continue;
        }
        const std::vector<std::size_t> near = index.within(Box::round(node.point, junction));
        const auto found = std::ranges::find_if(near, [&](std::size_t row) {
            return norm(streets.walks.nodes[leaders[row]->node].point - node.point) < junction;
        });
        const std::size_t leader = found == near.end() ? leaders.size() : *found;
        if (leader == leaders.size()) {
            index.add(Box{node.point, node.point}, leader);
            leaders.push_back(&crossing);
        }
        const bool is_across = std::abs(dot(leaders[leader]->direction, crossing.direction)) < 0.7;
        const Way& way = streets.ways[crossing.way];
        streets.plan->lights.push_back({keys.next(way.key), node.point, std::max(way.to_kerb(), 1.0),
                                        (static_cast<int>(leader * 17 % cycle) + (is_across ? cycle / 2 : 0)) % cycle});
    }
}

} // namespace

void review_walkways(Streets& streets) {
    Network& walks = streets.walks;
    for (std::size_t edge = 0, count = walks.edges.size(); edge < count; ++edge) {
        if (!walks.edges[edge].is_gone && walks.edges[edge].style.layer == 0) {
            cut_at_walls(streets, edge);
        }
    }
    for (std::size_t edge = 0; edge < walks.edges.size(); ++edge) {
        if (Style& style = walks.edges[edge].style; !walks.edges[edge].is_gone) {
            review_edge(streets, walks.segment(edge), style);
            if (style.kind != Kind::pavement && style.kind != Kind::crossing) {
                keep_off_road(streets, walks.segment(edge), style);
            }
        }
    }
}

void plan_lanes(Streets& streets) {
    write_lanes(streets);
    write_roads(streets);
    write_lights(streets);
}

} // namespace populace::tools::osm
