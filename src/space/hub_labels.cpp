#include "space/hub_labels.hpp"

#include <queue>

namespace populace {
namespace {

void relax_links(const LaneGraph& graph, NodeId node, Search& search) {
    for (const Link& link : graph.links(node)) {
        search.offer(link.node, search.length(node) + link.length);
    }
}

/// No limit on a small map; else the distance within which a typical node has a few hundred others.
Length choose_radius(const LaneGraph& graph, Search& search) {
    constexpr std::size_t small_map = 12'000;
    constexpr std::size_t neighbours = 300;
    constexpr std::size_t samples = 31;
    const std::size_t nodes = graph.nodes().size();
    if (nodes <= small_map && graph.edges().size() <= nodes * 3 / 2) {
        return unreachable;
    }
    std::vector<Length> radii(samples);
    for (std::size_t i = 0; i < samples; ++i) {
        search.reset();
        search.offer(NodeId(((2 * i) + 1) * nodes / (2 * samples)), 0);
        NodeId node;
        for (std::size_t seen = 0; seen < neighbours && (node = search.next()); ++seen) {
            radii[i] = search.length(node);
            relax_links(graph, node, search);
        }
    }
    std::sort(radii.begin(), radii.end());
    return radii[samples / 2];
}

/// Hubs, most important first: the reverse of a minimum-degree elimination, which leaves separators for last.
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
    // Counting how many removals lie beneath a node spreads them evenly, which keeps the hierarchy shallow.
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

HubLabels::HubLabels(const LaneGraph& graph, Search& search) : radius_(choose_radius(graph, search)) {
    Table<NodeId, std::vector<Entry>> labels(graph.nodes().size());
    for (const NodeId hub : rank_nodes(graph)) {
        for (const Entry& entry : labels[hub]) {
            search.marks[entry.hub] = entry.length;
        }
        search.reset();
        search.offer(hub, 0);
        while (const NodeId node = search.next(radius_)) {
            const Length length = search.length(node);
            const auto covers = [&](const Entry& entry) { return search.marks[entry.hub] + entry.length <= length; };
            if (std::ranges::none_of(labels[node], covers)) {
                labels[node].push_back({hub, length});
                relax_links(graph, node, search);
            }
        }
        for (const Entry& entry : labels[hub]) {
            search.marks[entry.hub] = unreachable;
        }
    }
    starts_.push_back(0);
    for (const std::vector<Entry>& own : labels) {
        starts_.push_back(starts_.back() + static_cast<std::uint32_t>(own.size()));
    }
    entries_.reserve(starts_.back());
    for (std::vector<Entry>& own : labels) {
        std::ranges::stable_sort(own, {}, &Entry::length);
        entries_.insert(entries_.end(), own.begin(), own.end());
    }
}

Length HubLabels::shortest_within(const LaneGraph& graph, const Spot& from, const Spot& to, Length bound,
                                  Search& search) const {
    const auto each_hub = [&](const Spot& spot, const auto& visit) {
        graph.each_exit(spot, [&](NodeId node, Length way) {
            for (const Entry& entry : label(node)) {
                if (way + entry.length >= bound) {
                    break;
                }
                visit(search.marks[entry.hub], way + entry.length);
            }
        });
    };
    Length best = unreachable;
    each_hub(from, [](Length& mark, Length way) { mark = std::min(mark, way); });
    each_hub(to, [&best](const Length& mark, Length way) { best = std::min(best, mark + way); });
    each_hub(from, [](Length& mark, Length /*way*/) { mark = unreachable; });
    return best;
}

std::optional<Length> HubLabels::length(const LaneGraph& graph, const Spot& from, const Spot& to,
                                        Search& search) const {
    if (entries_.empty()) {
        return std::nullopt;
    }
    for (const Spot* end : {&from, &to}) {
        graph.each_exit(*end, [this](NodeId node, Length /*way*/) { prefetch_label(node, true); });
    }
    // Most walks are short and fairly straight, and those need only the first few hubs of each label.
    const double likely = (distance(from.point, to.point) * 150) + from.spur + to.spur + 4000;
    const auto bound = static_cast<Length>(std::min<double>(likely, radius_));
    Length best = shortest_within(graph, from, to, bound, search);
    if (best >= bound && bound < radius_) {
        best = shortest_within(graph, from, to, std::min(best + 1, radius_), search);
    }
    return best < radius_ ? std::optional(best) : std::nullopt;
}

} // namespace populace
