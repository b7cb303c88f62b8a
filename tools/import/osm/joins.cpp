// Joins what was supplied to what the map has, so that the walkways form one network.
#include "import/osm/streets.hpp"

#include <set>

namespace populace::tools::osm {
namespace {

/// Joins the end of a walkway to the nearest other one that it can reach, unless there is a short way round already.
void join_end(Streets& streets, std::size_t node, double reach, bool changes_layer) {
    Network& walks = streets.walks;
    if (walks.nodes[node].edges.empty()) {
        return;
    }
    const Point point = walks.nodes[node].point;
    Style style = walks.edges[walks.nodes[node].edges.front()].style;
    const std::map<std::size_t, double> known = walks.distances_from(std::array{node}, (3 * reach) + 5);
    const auto hit = walks.nearest(point, reach, [&](const Network::Hit& each) {
        const Network::Edge& edge = walks.edges[each.edge];
        const auto is_near_by = [&](std::size_t end) {
            const auto found = known.find(end);
            return found != known.end() &&
                   found->second + norm(walks.nodes[end].point - each.point) < (2 * each.distance) + 4;
        };
        return (edge.style.layer == style.layer || changes_layer) && !is_near_by(edge.a) && !is_near_by(edge.b) &&
               !streets.kerb_near(each.point, edge.style.layer, -0.3) &&
               streets.is_open_walk({point + (unit(each.point - point) * 0.1), each.point}, style.layer);
    });
    if (hit) {
        walks.add_edge(node, walks.cut(hit->edge, hit->point), style);
    }
}

class Mender {
public:
    explicit Mender(Streets& streets) : streets_(&streets), walks_(&streets.walks) { regroup(); }

    /// Returns the group of nodes whose edges are longest in all.
    std::size_t largest() {
        std::map<std::size_t, double> lengths;
        for (std::size_t edge = 0; edge < walks_->edges.size(); ++edge) {
            lengths[groups_.root(walks_->edges[edge].a)] += walks_->segment(edge).length();
        }
        return std::ranges::max_element(lengths, {}, [](const auto& each) { return each.second; })->first;
    }
    std::size_t group_of(std::size_t node) { return groups_.root(node); }

    /// Joins each lesser group to another by its shortest link. Returns whether it joined any.
    bool mend() {
        const std::size_t main = largest();
        std::map<std::size_t, std::pair<std::size_t, Network::Hit>> links;
        for (std::size_t node = 0; node < walks_->nodes.size(); ++node) {
            const std::size_t group = groups_.root(node);
            const auto best = links.find(group);
            if (group == main || walks_->nodes[node].edges.empty()) {
                continue;
            }
            if (const auto hit =
                    link_from(node, best == links.end() ? longest_link : best->second.second.distance - 0.01)) {
                links[group] = {node, *hit};
            }
        }
        for (const auto& [group, link] : links) {
            // An earlier link may have joined the two, or have cut the edge.
            if (const auto hit = link_from(link.first, link.second.distance + 0.01)) {
                Style style = walks_->edges[walks_->nodes[link.first].edges.front()].style;
                if (!streets_->roads_across({walks_->nodes[link.first].point, hit->point}, style.layer).empty()) {
                    style.kind = Kind::crossing;
                }
                const std::size_t end = walks_->cut(hit->edge, hit->point);
                walks_->add_edge(link.first, end, style);
                groups_.join(end, walks_->edges[hit->edge].a);
                groups_.join(link.first, end);
                ++streets_->plan->supplied["links between ways that the map joins by the middle of a road"];
            }
        }
        return !links.empty();
    }

private:
    static constexpr double longest_link = 25;

    void regroup() {
        for (const Network::Edge& edge : walks_->edges) {
            groups_.join(edge.a, edge.b);
        }
    }

    std::optional<Network::Hit> link_from(std::size_t node, double reach) {
        const Point point = walks_->nodes[node].point;
        const Style own = walks_->edges[walks_->nodes[node].edges.front()].style;
        return walks_->nearest(point, std::max(reach, 0.0), [&](const Network::Hit& hit) {
            const Network::Edge& edge = walks_->edges[hit.edge];
            const Segment link{point, hit.point};
            const auto is_shut = [this](const Network::Hit& road) { return !streets_->way_of_road(road.edge).is_open; };
            return groups_.root(edge.a) != groups_.root(node) &&
                   streets_->ways[edge.style.way].network == streets_->ways[own.way].network &&
                   (edge.style.layer == own.layer || (hit.distance < 8 && walks_->nodes[node].edges.size() == 1)) &&
                   (own.layer != 0 || streets_->obstacles.is_clear(link)) && !passes_a_gate(link, own, edge.style) &&
                   std::ranges::none_of(streets_->roads_across(link, own.layer), is_shut);
        });
    }

    /// Returns whether either of the two ways has a shut gate near the link.
    bool passes_a_gate(const Segment& link, const Style& one, const Style& other) const {
        const auto has_gate = [&](const Way& way) {
            return std::ranges::any_of(way.nodes, [&](std::int64_t id) {
                return bars_walkers(streets_->tags_of(id)) && link.distance(streets_->point_of(id)) < longest_link;
            });
        };
        return has_gate(streets_->ways[one.way]) || has_gate(streets_->ways[other.way]);
    }

    Streets* streets_;
    Network* walks_;
    Groups groups_;
};

} // namespace

void join_loose_ends(Streets& streets) {
    for (const Streets::LooseEnd& end : streets.loose_ends) {
        join_end(streets, end.node, end.changes_layer ? 8 : 20, end.changes_layer);
    }
    // A mapped way may stop short of the pavement, or lead to the middle of a road that has none of its own.
    for (const auto& [id, node] : streets.walk_nodes) {
        const Network::Node& own = streets.walks.nodes[node];
        if (own.edges.size() != 1) {
            continue;
        }
        const Style& style = streets.walks.edges[own.edges.front()].style;
        const bool is_by_a_road = streets.kerb_near(own.point, style.layer, 5).has_value();
        if (is_by_a_road && style.kind != Kind::shared && !streets.road_nodes.contains(id)) {
            join_end(streets, node, 6, false);
        }
    }
}

void keep_one_network(Streets& streets) {
    Network& walks = streets.walks;
    if (walks.edges.empty()) {
        return;
    }
    Mender mender(streets);
    while (mender.mend()) {
    }
    const std::size_t main = mender.largest();
    std::set<std::string> kept;
    std::set<std::string> dropped;
    for (std::size_t edge = 0; edge < walks.edges.size(); ++edge) {
        const bool stays = mender.group_of(walks.edges[edge].a) == main;
        (stays ? kept : dropped).insert(streets.ways[walks.edges[edge].style.way].key);
        if (!stays) {
            walks.remove(edge);
        }
    }
    for (const std::string& key : dropped) {
        if (!kept.contains(key)) {
            streets.plan->skip("ways that do not join the main network", key);
        }
    }
}

} // namespace populace::tools::osm
