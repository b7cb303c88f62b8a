// Lays the crossings. A mapped one is completed where it stops at the middle of the road, as it does when the map has
// only a node for it. Others are supplied across each arm of a junction, where a path ends at a road, and now and then
// between junctions.
#include "import/osm/streets.hpp"

namespace populace::tools::osm {
namespace {

// Metres along a road.
constexpr double junction_reach = 30; // within which a crossing serves a junction
constexpr double signals_reach = 25;  // within which the signals for traffic serve a crossing
constexpr double longest_gap = 140;   // between crossings

class CrossingLayer {
public:
    explicit CrossingLayer(Streets& streets) : streets_(&streets), ids_(streets.roads.nodes.size()) {
        for (const auto& [id, node] : streets.road_nodes) {
            ids_[node] = id;
            if (has_signals(streets.tags_of(id))) {
                signal_index_.add(Box::round(streets.roads.nodes[node].point, signals_reach), node);
            }
        }
    }

    void lay() {
        const Network& roads = streets_->roads;
        std::vector<Network::Chain> chains = roads.chains([&](std::size_t edge, std::size_t node, std::size_t next) {
            return is_road(edge) && is_road(next) && arms_at(node) == 2;
        });
        std::erase_if(chains, [this](const Network::Chain& chain) { return !is_road(chain.edges.front()); });
        std::vector<bool> done(roads.nodes.size());
        for (const Network::Chain& chain : chains) {
            for (std::size_t i = 0; i < chain.nodes.size(); ++i) {
                if (!done[chain.nodes[i]]) {
                    done[chain.nodes[i]] = true;
                    complete(chain, i);
                }
            }
        }
        std::ranges::for_each(chains, [this](const Network::Chain& chain) { supply(chain); });
    }

private:
    /// A place on a road where a crossing may go.
    struct Site {
        Point middle;
        Point direction;
        std::size_t way = 0;
    };

    bool is_road(std::size_t edge) const { return streets_->roads.edges[edge].style.kind == Kind::road; }
    std::ptrdiff_t arms_at(std::size_t node) const {
        return std::ranges::count_if(streets_->roads.nodes[node].edges,
                                     [this](std::size_t edge) { return is_road(edge); });
    }
    bool is_near_signals(Point point) const {
        return std::ranges::any_of(signal_index_.within({point, point}), [&](std::size_t node) {
            return norm(streets_->roads.nodes[node].point - point) < signals_reach;
        });
    }
    Style style_at(const Site& site) const { return {site.way, Kind::crossing, streets_->ways[site.way].layer, 3}; }

    /// Returns the walkway that a crossing reaches on one side, at most `slack` metres behind the kerb. It may lead
    /// over the other half of a divided road.
    std::optional<Network::Hit> far_side(const Site& site, double side, double slack) const {
        const Way& way = streets_->ways[site.way];
        const Segment ray{site.middle + (left_of(site.direction) * (side * 0.5)),
                          site.middle + (left_of(site.direction) * (side * 45))};
        for (const Network::Hit& hit : streets_->walks.hits_of(ray)) {
            const Style& style = streets_->style_of(hit);
            const std::optional<Streets::Kerb> kerb = streets_->kerb_near(hit.point, way.layer, slack + 6);
            if (style.layer != way.layer || style.kind == Kind::crossing || (kerb && kerb->gap < -0.3)) {
                continue;
            }
            const Segment walk{ray.from, hit.point};
            const std::vector<Network::Hit> others = streets_->roads_across(walk, way.layer);
            const double to_kerb = others.empty()
                                       ? way.to_kerb()
                                       : others.back().distance + streets_->way_of_road(others.back().edge).to_kerb();
            const auto is_parallel = [&](const Network::Hit& other) {
                return streets_->way_of_road(other.edge).is_open &&
                       streets_->roads.segment(other.edge).runs_along(site.direction);
            };
            const auto is_astray = [&](Point point) {
                const std::optional<Streets::Kerb> under = streets_->kerb_near(point, way.layer, 0.5);
                return under && !streets_->roads.segment(under->edge).runs_along(site.direction);
            };
            const bool fits = hit.distance < to_kerb + (style.kind == Kind::pavement ? slack : slack + 5) &&
                              (way.layer != 0 || streets_->obstacles.is_clear(walk)) &&
                              std::ranges::all_of(others, is_parallel) &&
                              std::ranges::none_of(densified({walk.from, walk.to}, 2), is_astray);
            return fits ? std::optional(hit) : std::nullopt;
        }
        return std::nullopt;
    }

    void mark(std::size_t node, const Site& site, bool has_light) {
        streets_->walks.nodes[node].is_fixed = true;
        streets_->marked.push_back({node, site.way, site.direction, has_light});
    }

    /// Completes the crossing that the map has at a node of the chain, if any.
    void complete(const Network::Chain& chain, std::size_t index) {
        Network& walks = streets_->walks;
        const Line line = streets_->roads.line_of(chain);
        const std::int64_t id = ids_[chain.nodes[index]];
        const Site site{line[index],
                        unit(line[std::min(index + 1, line.size() - 1)] - line[index - (index > 0 ? 1 : 0)]),
                        streets_->roads.edges[chain.edges[std::min(index, chain.edges.size() - 1)]].style.way};
        const auto known = streets_->walk_nodes.find(id);
        Crossing type = crossing_of(streets_->tags_of(id));
        std::array<bool, 2> has_arm{};
        for (const std::size_t edge :
             known == streets_->walk_nodes.end() ? std::vector<std::size_t>{} : walks.nodes[known->second].edges) {
            const Network::Edge& arm = walks.edges[edge];
            has_arm.at(cross(site.direction, walks.nodes[arm.across_from(known->second)].point - site.middle) > 0 ? 1
                                                                                                                  : 0) =
                true;
            if (arm.style.kind == Kind::crossing && type != Crossing::forbidden) {
                const Crossing own = crossing_of(*streets_->ways[arm.style.way].tags);
                type = type == Crossing::none || type == Crossing::unknown ? own : type;
            }
        }
        if (type <= Crossing::forbidden) {
            return;
        }
        const std::size_t node = known == streets_->walk_nodes.end() ? walks.add_node(site.middle) : known->second;
        for (const std::size_t side : {0U, 1U}) {
            if (const auto hit = has_arm.at(side) ? std::nullopt : far_side(site, side == 1 ? 1 : -1, 8)) {
                walks.add_edge(node, walks.cut(hit->edge, hit->point), style_at(site));
            }
        }
        for (const std::size_t edge : walks.nodes[node].edges) {
            if (walks.segment(edge).length() < streets_->ways[site.way].to_kerb() + 8) {
                walks.edges[edge].style.kind = Kind::crossing;
            }
        }
        if (walks.nodes[node].edges.size() < 2) {
            streets_->plan->skip("mapped crossings that reach no walkway on one side", "n" + std::to_string(id));
        } else if (type != Crossing::unpainted) {
            mark(node, site,
                 type == Crossing::signalled || has_signals(streets_->tags_of(id)) ||
                     (type == Crossing::unknown && is_near_signals(site.middle)));
        }
    }

    /// Adds a crossing at the site if both sides have a walkway, and returns whether they had.
    bool try_site(const Site& site) {
        const Way& way = streets_->ways[site.way];
        const double slack = (way.pavement / 2) + 0.5;
        const std::optional<Network::Hit> left =
            way.is_open && !way.road.is_roundabout ? far_side(site, 1, slack) : std::nullopt;
        if (!left || !far_side(site, -1, slack)) {
            return false;
        }
        Network& walks = streets_->walks;
        const std::size_t node = walks.add_node(site.middle);
        bool is_by_a_pavement = false;
        for (const double side : {1, -1}) {
            // The first cut may have changed the edge on the other side, so each side is looked for afresh.
            if (const std::optional<Network::Hit> hit = far_side(site, side, slack)) {
                is_by_a_pavement = is_by_a_pavement || streets_->style_of(*hit).kind == Kind::pavement;
                walks.add_edge(node, walks.cut(hit->edge, hit->point), style_at(site));
            }
        }
        // A map that draws both sidewalks would draw a real crossing too, so this one is a last resort.
        const bool has_light = is_by_a_pavement && is_near_signals(site.middle);
        if (has_light || (way.road.is_main && is_by_a_pavement)) {
            mark(node, site, has_light);
        } else if (way.road.is_main) {
            for (const std::size_t edge : walks.nodes[node].edges) {
                walks.edges[edge].style.factor = 4;
            }
        }
        ++streets_->plan->supplied["crossings, where the map has none"];
        return true;
    }

    /// Returns the metres along the chain at which people can cross it already, or are forbidden to.
    std::vector<double> crossed_at(const Network::Chain& chain, std::vector<double>& paths) const {
        const Network& walks = streets_->walks;
        std::vector<double> found;
        double along = 0;
        for (std::size_t i = 0; i < chain.edges.size(); ++i) {
            const Segment segment{streets_->roads.nodes[chain.nodes[i]].point,
                                  streets_->roads.nodes[chain.nodes[i + 1]].point};
            if (crossing_of(streets_->tags_of(ids_[chain.nodes[i]])) == Crossing::forbidden) {
                found.push_back(along);
            }
            for (const Network::Hit& hit : walks.hits_of(segment)) {
                const Network::Edge& edge = walks.edges[hit.edge];
                const bool is_through = walks.nodes[edge.a].edges.size() > 1 && walks.nodes[edge.b].edges.size() > 1;
                if (edge.style.layer != streets_->way_of_road(chain.edges[i]).layer) {
                    continue;
                }
                if (edge.style.kind == Kind::crossing && is_through) {
                    found.push_back(along + hit.distance);
                } else if (edge.style.kind == Kind::footway && !is_through) {
                    paths.push_back(along + hit.distance);
                }
            }
            along += segment.length();
        }
        return found;
    }

    void supply(const Network::Chain& chain) {
        const Line line = streets_->roads.line_of(chain);
        const double length = length_of(line);
        std::vector<double> paths;
        std::vector<double> crossed = crossed_at(chain, paths);
        // Tries each metre from `start` in one direction, unless there is a crossing within `gap` of it already.
        const auto try_from = [&](double start, double step, double gap) {
            if (std::ranges::any_of(crossed, [&](double other) { return std::abs(other - start) < gap; })) {
                return;
            }
            for (int i = 0; i < 22 && start + (i * step) >= 0 && start + (i * step) <= length; ++i) {
                const Station station = station_at(line, start + (i * step));
                if (try_site({station.point, station.direction,
                              streets_->roads.edges[chain.edges[station.segment]].style.way})) {
                    crossed.push_back(station.along);
                    return;
                }
            }
        };
        if (arms_at(chain.nodes.front()) > 2) {
            try_from(std::min(4.0, length / 2), 1, junction_reach);
        }
        if (arms_at(chain.nodes.back()) > 2) {
            try_from(std::max(length - 4, length / 2), -1, junction_reach);
        }
        for (const double path : paths) {
            try_from(path, 1, streets_->way_of_road(chain.edges.front()).road.is_main ? 60 : 25);
        }
        const int parts = static_cast<int>(length / longest_gap) + 1;
        for (int part = 1; part < parts; ++part) {
            const double along = length * part / parts;
            if (!streets_->obstacles.masses_within(Box::round(station_at(line, along).point, 60)).empty()) {
                try_from(along, 1, longest_gap / 3);
            }
        }
    }

    Streets* streets_;
    std::vector<std::int64_t> ids_; ///< By node of `roads`, the id that it has in the map.
    Index signal_index_;
};

} // namespace

void lay_crossings(Streets& streets) { CrossingLayer(streets).lay(); }

} // namespace populace::tools::osm
