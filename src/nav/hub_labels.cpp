// Reads hub labels, which give shortest walks without a search. Each node's label lists its distance to a few hub
// nodes, and the shortest walk between two nodes goes through the best hub that both list. Lengths are in centimetres.

#include "nav/hub_labels.hpp"

namespace populace::nav {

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

void HubLabels::each_edge_to_hub(const Entry& entry, const auto& visit) const {
    const std::uint32_t first = first_steps_[static_cast<std::size_t>(&entry - entries_.data())];
    for (Step step = steps_[first]; step.edge; step = steps_[step.next]) {
        visit(step.edge);
    }
}

std::optional<HubLabels::Ends> HubLabels::route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to,
                                                Query& query) const {
    struct Half {
        NodeId exit;
        const Entry* entry = nullptr;
    };
    Table<NodeId, Length>& marks = query.marks;
    std::array<Half, 2> halves;
    Length best = radius_;
    // Of two walks that are equally long, the one with the lesser fraction wins, as it does in a search.
    const auto fraction_of_half = [&](Half half) {
        Cost sum = fraction_of(graph.nodes()[half.exit].key);
        each_edge_to_hub(*half.entry, [&](EdgeId edge) { sum += fraction_of(graph.edges()[edge].key); });
        return sum;
    };
    const auto offer = [&](Half outward, Half inward) {
        if (halves[0].entry == nullptr || fraction_of_half(outward) + fraction_of_half(inward) <
                                              fraction_of_half(halves[0]) + fraction_of_half(halves[1])) {
            halves = {outward, inward};
        }
    };
    each_hub(graph, from, radius_, [&](NodeId /*exit*/, const Entry& entry, Length way) {
        marks[entry.hub] = std::min(marks[entry.hub], way);
    });
    each_hub(graph, to, radius_,
             [&](NodeId /*exit*/, const Entry& entry, Length way) { best = std::min(best, marks[entry.hub] + way); });
    each_hub(graph, to, best < radius_ ? best + 1 : 0, [&](NodeId last, const Entry& inward, Length rest) {
        if (marks[inward.hub] + rest != best) {
            return;
        }
        each_hub(graph, from, best - rest + 1, [&](NodeId first, const Entry& outward, Length way) {
            if (outward.hub == inward.hub && way + rest == best) {
                offer({first, &outward}, {last, &inward});
            }
        });
    });
    each_hub(graph, from, radius_,
             [&](NodeId /*exit*/, const Entry& entry, Length /*way*/) { marks[entry.hub] = unreachable; });
    if (halves[0].entry == nullptr) {
        return std::nullopt;
    }
    Array<EdgeId>& edges = query.edges;
    const auto add = [&edges](EdgeId edge) { edges.push_back(edge); };
    edges.clear();
    each_edge_to_hub(*halves[0].entry, add);
    const auto turn = std::ssize(edges);
    each_edge_to_hub(*halves[1].entry, add);
    std::reverse(edges.begin() + turn, edges.end());
    return Ends{halves[0].exit, halves[1].exit, best};
}

void HubLabels::mark(NodeId node, Length way, Query& query) const {
    query.marked.push_back(node);
    query.marks[node] = std::min(query.marks[node], way);
    for (const Entry& entry : label(node)) {
        query.marks[entry.hub] = std::min(query.marks[entry.hub], way + entry.length);
    }
}

Length HubLabels::least_to_marks(NodeId node, const Query& query) const {
    Length least = std::min(query.marks[node], radius_);
    for (const Entry& entry : label(node)) {
        if (entry.length >= least) {
            break;
        }
        least = std::min(least, query.marks[entry.hub] + entry.length);
    }
    return least;
}

void HubLabels::clear_marks(Query& query) const {
    for (const NodeId node : query.marked) {
        query.marks[node] = unreachable;
        for (const Entry& entry : label(node)) {
            query.marks[entry.hub] = unreachable;
        }
    }
    query.marked.clear();
}

} // namespace populace::nav
