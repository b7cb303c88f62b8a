// A* over the lane graph, and the open list and caches of `Query`, which is one thread's working room. The navigator
// searches when the hub labels (precomputed distances) cannot answer, or when locked doors bar a walker. A walk starts
// and ends between nodes, so a search starts from each exit of the start and ends at the best exit of the goal. An exit
// is an end of the point's edge, or a door of its open floor. Lengths are in centimetres.

#include "nav/query.hpp"

#include "nav/doorways.hpp"

#include <functional>

namespace populace::nav {
namespace {

/// The result of a search: the last node before the goal, and the length of the whole walk.
struct Arrival {
    NodeId last;
    Length length = unreachable;
};

/// Returns whether a building stands on both ends of the point's edge.
bool is_shut_in(const LaneGraph& graph, const NavPoint& nav_point) {
    return graph.has_closures() && nav_point.edge && graph.is_built_over(graph.edges()[nav_point.edge].a) &&
           graph.is_built_over(graph.edges()[nav_point.edge].b);
}

/// Searches for the shortest walk, which `query.through` can then trace back from the last node. With `length_only`,
/// the search may take any of several equally short ways.
Arrival a_star(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query, const Walker* walker,
               bool length_only) {
    Arrival best;
    if (graph.component(from) != graph.component(to)) {
        return best;
    }
    // The estimate is the octile distance on a plain grid, and the straight line elsewhere. It is reduced slightly,
    // because rounding to centimetres can make the last legs a little shorter than the straight line.
    const bool eight_ways = graph.is_plain_grid() && to.edge && to.area == outdoors;
    const Point end = eight_ways ? graph.lane_point(to) : to.point;
    // An estimate that is exact on open ground lets the search go straight down one of the many equal ways.
    const bool exact = length_only && eight_ways && graph.is_even_grid();
    const Edge last = exact ? graph.edges()[to.edge] : Edge{};
    const auto estimate = [&](NodeId node) {
        if (const Point here = graph.nodes()[node].point; exact) {
            return to.spur + std::min(graph.open_length(here, graph.nodes()[last.a].point) + to.along,
                                      graph.open_length(here, graph.nodes()[last.b].point) + (last.length - to.along));
        }
        const Vector off = end - graph.nodes()[node].point;
        const double metres = eight_ways ? std::max(std::abs(off.x), std::abs(off.y)) +
                                               (0.41421 * std::min(std::abs(off.x), std::abs(off.y)))
                                         : distance(graph.nodes()[node].point, end);
        return static_cast<Length>(std::max((metres * graph.least_length_per_metre() * 0.999) - 16, 0.0));
    };
    query.reset(exact);
    // Someone who is inside a building that was put up around them may walk out of it.
    const bool shut_in = is_shut_in(graph, from);
    graph.each_exit(from, [&](NodeId node, Length length) {
        if (shut_in || !graph.is_built_over(node)) {
            query.offer(node, length, estimate(node));
        }
    });
    // Each exit of the goal is marked with the length that remains from there.
    graph.each_exit(to, [&](NodeId node, Length length) { query.marks[node] = std::min(query.marks[node], length); });
    while (const NodeId node = query.next(best.length)) {
        ++query.work.nodes;
        const Length here = query.length(node);
        if (here + query.marks[node] < best.length) {
            best = {node, here + query.marks[node]};
        }
        for (const Link& link : graph.links(node)) {
            query.prefetch_for(link.node);
            prefetch(&graph.nodes()[link.node]);
            prefetch(graph.links(link.node).data());
        }
        const bool minds_walls = graph.is_by_a_wall(node);
        for (const Link& link : graph.links(node)) {
            if (here + link.length < query.length(link.node) && !(minds_walls && graph.edges()[link.edge].closed) &&
                (walker == nullptr || !is_barred(graph, *walker, node, link.edge))) {
                query.offer(link.node, here + link.length, estimate(link.node), link.edge);
            }
        }
    }
    graph.each_exit(to, [&](NodeId node, Length /*length*/) { query.marks[node] = unreachable; });
    return best;
}

} // namespace

Query::Query(const LaneGraph& graph) : marks(graph.nodes().size(), unreachable), visits_(graph.nodes().size()) {
    remembered_.resize(graph.is_walled(outdoors) ? 1U << 15U : 0);
    touched_.reserve(graph.nodes().size());
    dive_.reserve(graph.is_even_grid() ? graph.nodes().size() : 0);
    heap_.reserve((graph.edges().size() * 2) + limits::doors_per_open_area);
    edges.reserve(graph.nodes().size() + 8);
    legs.reserve(std::min<std::size_t>(graph.nodes().size(), 20'000) + 8);
}

Query::Remembered* Query::claim_cache_entry(const NavPoint& from, const NavPoint& to) {
    if (remembered_.empty() || !from.edge || !to.edge) {
        return nullptr;
    }
    const auto key_of = [](const NavPoint& nav_point) {
        return (std::uint64_t{nav_point.edge.index} << 32U) | nav_point.along;
    };
    const std::array ends{std::min(key_of(from), key_of(to)), std::max(key_of(from), key_of(to))};
    const std::uint64_t mixed = ((ends[0] >> 32U) * 0x9E3779B97F4A7C15U) + ((ends[1] >> 32U) * 0xC2B2AE3D27D4EB4FU);
    Remembered& known = remembered_[(static_cast<std::size_t>(mixed >> 40U)) % remembered_.size()];
    if (known.ends != ends) {
        known = Remembered{ends, unreachable};
    }
    return &known;
}

void Query::reset(bool diving) {
    for (const NodeId node : touched_) {
        visits_[node] = {};
    }
    touched_.clear();
    heap_.clear();
    dive_.clear();
    depth_ = unreachable;
    diving_ = diving;
}

void Query::offer(NodeId node, Length length, Length estimate, EdgeId through) {
    Visit& visit = visits_[node];
    if (length >= visit.length) {
        return;
    }
    if (visit.length == unreachable) {
        touched_.push_back(node);
    }
    visit = {length, through, false};
    if (diving_ && length + estimate == depth_) {
        dive_.push_back(node);
        return;
    }
    heap_.push_back((std::uint64_t{length + estimate} << 32U) | node.index);
    std::push_heap(heap_.begin(), heap_.end(), std::greater{});
}

NodeId Query::next(Length limit) {
    // A node on the dive stack cannot be offered again, as no way to it is shorter, so it cannot be closed already.
    if (!dive_.empty() && depth_ < limit) {
        const NodeId node = dive_.back();
        dive_.pop_back();
        visits_[node].closed = true;
        return node;
    }
    while (!heap_.empty() && (heap_.front() >> 32U) < limit) {
        const NodeId node(heap_.front() & UINT32_MAX);
        depth_ = static_cast<Length>(heap_.front() >> 32U);
        std::pop_heap(heap_.begin(), heap_.end(), std::greater{});
        heap_.pop_back();
        if (!visits_[node].closed) {
            visits_[node].closed = true;
            return node;
        }
    }
    return {};
}

Length search_length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                     const Walker* walker) {
    const Length direct = LaneGraph::direct(from, to);
    if (direct != unreachable) {
        return direct;
    }
    // A cached length serves both directions, but a building has a way out and none in, so such walks are not cached.
    Query::Remembered* known = walker == nullptr && !is_shut_in(graph, from) && !is_shut_in(graph, to)
                                   ? query.claim_cache_entry(from, to)
                                   : nullptr;
    if (known == nullptr) {
        return a_star(graph, from, to, query, walker, true).length;
    }
    if (known->length == unreachable) {
        known->length = a_star(graph, on_lane(graph, from), on_lane(graph, to), query, nullptr, true).length;
    }
    return std::min(from.spur + known->length + to.spur, unreachable);
}

std::optional<Route> search_route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                                  const Walker* walker) {
    const NodeId last = a_star(graph, from, to, query, walker, false).last;
    if (!last) {
        return std::nullopt;
    }
    query.edges.clear();
    NodeId node = last;
    while (const EdgeId through = query.through(node)) {
        query.edges.push_back(through);
        node = graph.edges()[through].across_from(node);
    }
    std::ranges::reverse(query.edges);
    return Route{from, to, node, last, query.edges};
}

} // namespace populace::nav
