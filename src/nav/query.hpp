// A* over the lane graph, and `Query`, the working room that all the navigator's searches use. A query holds the open
// list and the visited nodes, the last route that was found, and a few caches. Lengths are in centimetres.

#pragma once

#include "nav/kept_routes.hpp"
#include "nav/ruled_out.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

/// A query is made once, so that searches never allocate. Each thread needs its own.
class alignas(cache_line) Query {
public:
    explicit Query(const LaneGraph& graph);

    /// Forgets the last search. With `diving`, a node whose priority equals that of the node last returned by `next` is
    /// returned before any other, so the search follows one of many equally short ways to its end.
    void reset(bool diving = false);
    /// Records a way to `node` that arrives by the edge `through`, if it is the shortest so far. The node's priority is
    /// `length + estimate`.
    void offer(NodeId node, Length length, Length estimate = 0, EdgeId through = {});
    /// Closes and returns the open node of the lowest priority, or none if no priority is under `limit`.
    NodeId next(Length limit = unreachable);

    /// Returns the length of the shortest way to the node so far, or `unreachable`.
    Length length(NodeId node) const { return visits_[node].length; }
    void prefetch_for(NodeId node) const {
        prefetch(&visits_[node]);
        prefetch(&marks[node]);
    }
    /// Returns the last edge of the shortest way to the node, or none if the search started there.
    EdgeId through(NodeId node) const { return visits_[node].through; }

    /// An entry in the cache of lengths. Only a grid has this cache, because there the hub labels reach only a few
    /// cells, and the same long walks are measured again and again.
    struct Remembered {
        std::array<std::uint64_t, 2> ends{}; ///< Each end's edge and position along it, the lesser first.
        Length length = unreachable;         ///< Without the spurs; `unreachable` until it is known.
    };
    /// Clears the cached lengths, legs and routes. Call it after the ways have changed.
    void forget_lengths() {
        std::ranges::fill(remembered_, Remembered{});
        traced.reset();
        kept.clear();
    }
    /// Returns the cache entry for a walk between the two points, evicting any other walk that held it. Returns null if
    /// there is no cache, or if either point has no edge.
    Remembered* claim_cache_entry(const NavPoint& from, const NavPoint& to);

    /// A scratch length for each node. Whoever uses it must set it back to `unreachable`.
    Table<NodeId, Length> marks;
    Array<EdgeId> edges; ///< The edges of the last route that was found.
    Array<Leg> legs;     ///< The legs of the last walk that was traced.
    /// The start and goal of `legs`, if that walk took no account of locks. It saves tracing the walk again, since one
    /// turn often asks for the same walk several times.
    std::optional<std::array<NavPoint, 2>> traced;
    KeptRoutes kept; ///< Only the first thread's query holds any routes.
    RuledOut ruled_out;

    /// Counts of the work done so far, for tests and benchmarks.
    struct Work {
        std::uint64_t lengths = 0; ///< Lengths asked of the hub labels or of A*.
        std::uint64_t routes = 0;  ///< Routes asked of the hub labels or of A*.
        std::uint64_t nodes = 0;   ///< Nodes that A* has expanded.
        std::uint64_t places = 0;  ///< Places looked at beyond the nearest few.
    };
    Work work;

private:
    struct Visit {
        Length length = unreachable;
        EdgeId through;
        bool closed = false;
    };

    Table<NodeId, Visit> visits_;
    Array<Remembered> remembered_;
    Array<NodeId> touched_;      ///< The nodes whose visits `reset` has to clear.
    Array<std::uint64_t> heap_;  ///< Priority in the high half, node in the low, so ties break alike everywhere.
    Array<NodeId> dive_;         ///< When diving, a stack of the open nodes whose priority is `depth_`.
    Length depth_ = unreachable; ///< The priority of the node last taken from the heap.
    bool diving_ = false;
};

/// Returns the length of the shortest walk by A*, or `unreachable`. Without a walker no door is locked.
Length search_length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                     const Walker* walker = nullptr);
/// Returns the shortest walk by A*, if there is any, for two points that `LaneGraph::direct` does not join. Its edges
/// are stored in `query.edges`.
std::optional<Route> search_route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                                  const Walker* walker = nullptr);

} // namespace populace::nav
