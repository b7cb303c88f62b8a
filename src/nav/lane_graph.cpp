// Adds and removes the edges of the lane graph, each at a cost that does not depend on the size of the graph. A node
// lasts for as long as an edge ends at it. Each node's links lie together, and move to the end of the list of links if
// they outgrow their room.

#include "nav/lane_graph.hpp"

namespace populace::nav {

NodeSite NodeSite::at(Point point, AreaId area, std::uint32_t door_side) {
    const auto rounded = [](float value) { return static_cast<std::int32_t>(std::floor((value * 100.0) + 0.5)); };
    return {{rounded(point.x), rounded(point.y), rounded(point.z)}, area, door_side};
}

Point NodeSite::point() const {
    const auto exact = [](std::int32_t value) { return static_cast<float>(value / 100.0); };
    return {exact(centimetres[0]), exact(centimetres[1]), exact(centimetres[2])};
}

std::uint32_t NodeSite::key() const {
    std::uint32_t key = mix_key(door_side, area.index);
    for (const std::int32_t value : centimetres) {
        key = mix_key(key, static_cast<std::uint32_t>(value));
    }
    return key;
}

double nearest_share(Point point, Point from, Point to) {
    const std::array way{double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
    const double along = ((double{point.x} - from.x) * way[0]) + ((double{point.y} - from.y) * way[1]) +
                         ((double{point.z} - from.z) * way[2]);
    return std::clamp(along / std::max((way[0] * way[0]) + (way[1] * way[1]) + (way[2] * way[2]), 1e-12), 0.0, 1.0);
}

NodeId LaneGraph::find_node(const NodeSite& site) const {
    const auto found = nodes_by_site_.find(site);
    return found != nodes_by_site_.end() ? found->second : NodeId{};
}

Box LaneGraph::box_of(const Edge& edge) const {
    Box box;
    box.add(nodes_[edge.a].point);
    box.add(nodes_[edge.b].point);
    return box;
}

bool LaneGraph::is_small() const {
    // A map's size is judged mainly by its junctions, since the many bends of a real street add little to a label.
    constexpr std::ptrdiff_t most_junctions = 12'000;
    return junctions_ <= most_junctions && nodes_in_use_ <= 5 * most_junctions &&
           std::cmp_less_equal(edges_in_use_, nodes_in_use_ * 3 / 2);
}

NodeId LaneGraph::node_at(const NodeSite& site) {
    NodeId& id = nodes_by_site_[site];
    if (id) {
        return id;
    }
    if (spare_nodes_.empty()) {
        spare_nodes_.push_back(nodes_.add({}));
        sites_.add({});
        holders_.add(0);
    }
    id = spare_nodes_.back();
    spare_nodes_.pop_back();
    nodes_[id] = {site.point(), site.key(), nodes_[id].first_link, 0, nodes_[id].room, no_zone, {}, site.area};
    sites_[id] = site;
    return id;
}

void LaneGraph::count_link(std::uint32_t links, int change) {
    nodes_in_use_ += links == 1 ? change : 0;
    junctions_ += links == 3 ? change : 0;
}

void LaneGraph::add_link(NodeId from, const Link& link) {
    Node& node = nodes_[from];
    if (node.links == node.room) {
        const auto first = static_cast<std::uint32_t>(links_.size());
        node.room = std::max(2 * node.room, 4U);
        links_.resize(links_.size() + node.room);
        std::copy_n(links_.data() + std::exchange(node.first_link, first), node.links, links_.data() + first);
    }
    links_[node.first_link + node.links++] = link;
    count_link(node.links, 1);
    ++holders_[from];
}

EdgeId LaneGraph::add_edge(const EdgePlan& plan) {
    if (spare_edges_.empty()) {
        spare_edges_.push_back(edges_.add({}));
    }
    const EdgeId id = spare_edges_.back();
    spare_edges_.pop_back();
    Edge& edge = edges_[id] = plan.edge;
    edge.a = node_at(plan.a);
    edge.b = node_at(plan.b);
    add_link(edge.a, {edge.b, edge.length, id, fraction_of(edge.key)});
    add_link(edge.b, {edge.a, edge.length, id, fraction_of(edge.key)});
    if (is_indexed_ && edge.kind != Edge::Kind::floor) {
        tree_.insert({box_of(edge), id.index});
    }
    ++edges_in_use_;
    return id;
}

void LaneGraph::remove_edge(EdgeId id) {
    Edge& edge = edges_[id];
    if (std::exchange(edge.kind, Edge::Kind::gone) != Edge::Kind::floor) {
        tree_.erase({box_of(edge), id.index});
    }
    for (const NodeId end : {edge.a, edge.b}) {
        Node& node = nodes_[end];
        const std::span own(links_.data() + node.first_link, node.links);
        *std::ranges::find(own, id, &Link::edge) = own.back();
        count_link(node.links--, -1);
        if (node.links == 0) {
            node.zone = no_zone;
        }
    }
    --edges_in_use_;
}

void LaneGraph::replace(std::vector<EdgeId>& owned, std::span<EdgePlan> plans, GraphChanges& changes) {
    const auto key_of = [this](EdgeId id) { return edges_[id].key; };
    std::vector<EdgeId> old = std::exchange(owned, {});
    std::ranges::sort(old, {}, key_of);
    std::vector<bool> stays(old.size());
    for (EdgePlan& plan : plans) {
        Edge& edge = plan.edge;
        const std::uint32_t traits = (static_cast<std::uint32_t>(edge.kind) << 16U) + (edge.frontage ? 0x200U : 0U) +
                                     (edge.one_way ? 0x100U : 0U) + edge.quarters;
        edge.area = plan.a.area;
        edge.key = mix_key(mix_key(mix_key(plan.a.key(), plan.b.key()), edge.length), traits);
        auto row = static_cast<std::size_t>(std::ranges::lower_bound(old, edge.key, {}, key_of) - old.begin());
        while (row < old.size() && stays[row]) {
            ++row;
        }
        if (row < old.size() && key_of(old[row]) == edge.key && sites_[edges_[old[row]].a] == plan.a) {
            stays[row] = true;
            edges_[old[row]].segment = edge.segment;
            owned.push_back(old[row]);
        } else {
            changes.added.push_back(owned.emplace_back(add_edge(plan)));
        }
    }
    for (std::size_t row = 0; row < old.size(); ++row) {
        if (!stays[row]) {
            remove_edge(changes.removed.emplace_back(old[row]));
        }
    }
}

void LaneGraph::index_edges() {
    std::vector<BoxTree::Item> items;
    for (const EdgeId id : edges_.ids()) {
        items.push_back({box_of(edges_[id]), id.index});
    }
    tree_ = BoxTree(std::move(items));
    is_indexed_ = true;
    reserve_for_edits(nodes_);
    reserve_for_edits(sites_);
    reserve_for_edits(edges_);
    reserve_for_edits(links_);
    nodes_by_site_.reserve(nodes_.capacity());
}

void LaneGraph::release(std::span<const EdgeId> removed) {
    for (const EdgeId id : removed) {
        spare_edges_.push_back(id);
        for (const NodeId end : {edges_[id].a, edges_[id].b}) {
            if (--holders_[end] == 0) {
                nodes_by_site_.erase(sites_[end]);
                spare_nodes_.push_back(end);
            }
        }
    }
}

NavPoint LaneGraph::attach(Point point, EdgeId edge, double share) const {
    const Edge& own = edges_[edge];
    NavPoint nav_point{point, edge.index, own.key,      static_cast<Length>(std::floor((share * own.length) + 0.5)),
                       0,     own.area,   Footing::lane};
    nav_point.spur = length_between(point, lane_point(nav_point));
    return nav_point;
}

Point LaneGraph::lane_point(const NavPoint& nav_point) const {
    const Edge& edge = edge_of(nav_point);
    return blend(nodes_[edge.a].point, nodes_[edge.b].point, nav_point.along / std::max<double>(edge.length, 1));
}

void LaneGraph::set_doors_of_floor(AreaId area, std::vector<NodeId> doors) {
    floors_.resize(std::max<std::size_t>(floors_.size(), area.index + 1U));
    floors_[area] = std::move(doors);
}

} // namespace populace::nav
