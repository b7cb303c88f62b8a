// Builds and reads hub labels, which give the navigator shortest walks without a search. Each node's label lists its
// distance to a few hub nodes, and the shortest walk between two nodes goes through the best hub that both list. The
// labels are built with the navigator, by one Dijkstra search from each node in order of importance. A search is pruned
// wherever earlier hubs already give a way that is as short. Lengths are in centimetres.

#include "nav/hub_labels.hpp"

#include <functional>
#include <iterator>
#include <queue>

namespace populace::nav {
namespace {

void relax_links(const LaneGraph& graph, NodeId node, Query& query) {
    for (const Link& link : graph.links(node)) {
        query.offer(link.node, query.length(node) + link.length, 0, link.edge);
    }
}

/// Returns how far the labels reach: `unreachable` (no limit) on a small map, and otherwise the distance within which a
/// typical node has a few hundred others.
Length choose_radius(const LaneGraph& graph, Query& query) {
    constexpr std::size_t small_map = 12'000;
    constexpr std::size_t neighbours = 300;
    constexpr std::size_t samples = 31;
    const std::size_t nodes = graph.nodes().size();
    // A map's size is judged mainly by its junctions, since the many bends of a real street add little to a label.
    std::size_t junctions = 0;
    for (const NodeId node : graph.nodes().ids()) {
        junctions += graph.links(node).size() > 2 ? 1U : 0U;
    }
    if (junctions <= small_map && nodes <= 5 * small_map && graph.edges().size() <= nodes * 3 / 2) {
        return unreachable;
    }
    std::vector<Length> radii(samples);
    for (std::size_t i = 0; i < samples; ++i) {
        query.reset();
        query.offer(NodeId(((2 * i) + 1) * nodes / (2 * samples)), 0);
        NodeId node;
        for (std::size_t seen = 0; seen < neighbours && (node = query.next()); ++seen) {
            radii[i] = query.length(node);
            relax_links(graph, node, query);
        }
    }
    std::sort(radii.begin(), radii.end());
    return radii[samples / 2];
}

/// Returns the nodes in order of their importance as hubs, the most important first. That is the reverse of a
/// minimum-degree elimination, which removes last the nodes that separate parts of the graph.
std::vector<NodeId> rank_nodes(const LaneGraph& graph) {
    // Past this degree, joining the neighbours costs more than the better order saves.
    constexpr std::size_t largest_clique = 48;
    Table<NodeId, std::vector<NodeId>> neighbours(graph.nodes().size());
    using Item = std::pair<std::size_t, NodeId>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
    for (const NodeId node : graph.nodes().ids()) {
        std::vector<NodeId>& own = neighbours[node];
        for (const Link& link : graph.links(node)) {
            own.push_back(link.node);
        }
        std::sort(own.begin(), own.end());
        own.erase(std::unique(own.begin(), own.end()), own.end());
        queue.emplace(own.size(), node);
    }
    // A node's cost includes how many levels of removals lie beneath it. That spreads the removals evenly, which keeps
    // the hierarchy shallow.
    Table<NodeId, std::size_t> depth(graph.nodes().size());
    Table<NodeId, std::uint8_t> removed(graph.nodes().size());
    std::vector<NodeId> order;
    std::vector<NodeId> merged;
    while (!queue.empty()) {
        const auto [cost, node] = queue.top();
        queue.pop();
        if (removed[node] != 0 || cost != neighbours[node].size() + depth[node]) {
            continue;
        }
        removed[node] = 1;
        order.push_back(node);
        const std::vector<NodeId> around = std::move(neighbours[node]);
        for (const NodeId other : around) {
            if (around.size() <= largest_clique) {
                merged.clear();
                std::ranges::set_union(neighbours[other], around, std::back_inserter(merged));
                neighbours[other] = merged;
                std::erase(neighbours[other], other);
            }
            std::erase(neighbours[other], node);
            depth[other] = std::max(depth[other], depth[node] + 1);
            queue.emplace(neighbours[other].size() + depth[other], other);
        }
    }
    std::reverse(order.begin(), order.end());
    return order;
}

} // namespace

HubLabels::HubLabels(const LaneGraph& graph, Query& query) : radius_(choose_radius(graph, query)) {
    struct Found {
        Entry entry;
        std::uint32_t step;
    };
    const bool keeps_steps = !graph.is_walled(outdoors);
    Table<NodeId, std::vector<Found>> labels(graph.nodes().size());
    const auto add = [&](NodeId node, NodeId hub) {
        labels[node].push_back({{hub, query.length(node)}, static_cast<std::uint32_t>(steps_.size())});
        if (const EdgeId edge = query.through(node); keeps_steps) {
            steps_.push_back({edge, edge ? labels[graph.edges()[edge].across_from(node)].back().step : 0});
        }
    };
    for (const NodeId hub : rank_nodes(graph)) {
        for (const Found& found : labels[hub]) {
            query.marks[found.entry.hub] = found.entry.length;
        }
        query.reset();
        query.offer(hub, 0);
        while (const NodeId node = query.next(radius_)) {
            const auto is_as_short = [&, length = query.length(node)](const Found& found) {
                return query.marks[found.entry.hub] + found.entry.length <= length;
            };
            if (std::ranges::none_of(labels[node], is_as_short)) {
                add(node, hub);
                relax_links(graph, node, query);
            }
        }
        for (const Found& found : labels[hub]) {
            query.marks[found.entry.hub] = unreachable;
        }
    }
    starts_.push_back(0);
    for (const std::vector<Found>& own : labels) {
        starts_.push_back(starts_.back() + static_cast<std::uint32_t>(own.size()));
    }
    entries_.reserve(starts_.back());
    first_steps_.reserve(steps_.size());
    for (std::vector<Found>& own : labels) {
        std::ranges::sort(own, {}, [](const Found& found) { return std::pair(found.entry.length, found.entry.hub); });
        for (const Found& found : own) {
            entries_.push_back(found.entry);
            if (keeps_steps) {
                first_steps_.push_back(found.step);
            }
        }
        own = std::vector<Found>();
    }
}

void HubLabels::each_hub(const LaneGraph& graph, const NavPoint& nav_point, Length bound, const auto& visit) const {
    graph.each_exit(nav_point, [&](NodeId node, Length way) {
        for (const Entry& entry : label(node)) {
            if (way + entry.length >= bound) {
                break;
            }
            visit(node, entry, way + entry.length);
        }
    });
}

Length HubLabels::shortest_within(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Length bound,
                                  Query& query) const {
    // The three passes mark the hubs of `from`, find the best of those among the hubs of `to`, and clear the marks.
    Table<NodeId, Length>& marks = query.marks;
    Length best = unreachable;
    each_hub(graph, from, bound, [&](NodeId /*exit*/, const Entry& entry, Length way) {
        marks[entry.hub] = std::min(marks[entry.hub], way);
    });
    each_hub(graph, to, bound,
             [&](NodeId /*exit*/, const Entry& entry, Length way) { best = std::min(best, marks[entry.hub] + way); });
    each_hub(graph, from, bound,
             [&](NodeId /*exit*/, const Entry& entry, Length /*way*/) { marks[entry.hub] = unreachable; });
    return best;
}

void HubLabels::add_edges_to_hub(const Entry& entry, Array<EdgeId>& edges) const {
    const std::uint32_t first = first_steps_[static_cast<std::size_t>(&entry - entries_.data())];
    for (Step step = steps_[first]; step.edge; step = steps_[step.next]) {
        edges.push_back(step.edge);
    }
}

std::optional<Route> HubLabels::route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to,
                                      Query& query) const {
    if (steps_.empty()) {
        return std::nullopt;
    }
    Table<NodeId, Length>& marks = query.marks;
    Route route{from, to, {}, {}, {}};
    const Entry* outward = nullptr;
    const Entry* inward = nullptr;
    Length best = radius_;
    each_hub(graph, from, radius_, [&](NodeId /*exit*/, const Entry& entry, Length way) {
        marks[entry.hub] = std::min(marks[entry.hub], way);
    });
    each_hub(graph, to, radius_, [&](NodeId exit, const Entry& entry, Length way) {
        if (marks[entry.hub] + way < best) {
            best = marks[entry.hub] + way;
            inward = &entry;
            route.last = exit;
        }
    });
    each_hub(graph, from, radius_, [&](NodeId exit, const Entry& entry, Length way) {
        if (inward != nullptr && entry.hub == inward->hub && way == marks[entry.hub]) {
            outward = &entry;
            route.first = exit;
        }
    });
    each_hub(graph, from, radius_,
             [&](NodeId /*exit*/, const Entry& entry, Length /*way*/) { marks[entry.hub] = unreachable; });
    if (outward == nullptr) {
        return std::nullopt;
    }
    Array<EdgeId>& edges = query.edges;
    edges.clear();
    add_edges_to_hub(*outward, edges);
    auto turn = std::ssize(edges);
    add_edges_to_hub(*inward, edges);
    // An edge that ends both halves is dropped. Otherwise a hub just past a doorway of no length would make the walker
    // step in and out again.
    for (; turn > 0 && turn < std::ssize(edges) && *(edges.begin() + turn - 1) == edges.back(); --turn) {
        edges.pop_back();
        edges.erase(edges.begin() + turn - 1);
    }
    std::reverse(edges.begin() + turn, edges.end());
    route.edges = edges;
    return route;
}

std::optional<Length> HubLabels::length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to,
                                        Query& query) const {
    if (entries_.empty()) {
        return std::nullopt;
    }
    for (const NavPoint* end : {&from, &to}) {
        graph.each_exit(*end, [this](NodeId node, Length /*way*/) { prefetch_label(node, true); });
    }
    // Most walks are short and fairly straight, and those need only the first few hubs of each label.
    const double likely = (distance(from.point, to.point) * 150) + from.spur + to.spur + 4000;
    const auto bound = static_cast<Length>(std::min<double>(likely, radius_));
    Length best = shortest_within(graph, from, to, bound, query);
    if (best >= bound && bound < radius_) {
        best = shortest_within(graph, from, to, std::min(best + 1, radius_), query);
    }
    return best < radius_ ? std::optional(best) : std::nullopt;
}

} // namespace populace::nav
