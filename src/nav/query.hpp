#pragma once

#include "nav/kept_routes.hpp"
#include "nav/ruled_out.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

/// Working room for searches, made once so that they never allocate. Each thread needs its own.
class alignas(cache_line) Query {
public:
    explicit Query(const LaneGraph& graph);

    /// Forgets the last search. With `diving`, a node that ties with the last to come out is the next.
    void reset(bool diving = false);
    /// Notes a way to `node` if it is the shortest so far. Nodes come out in order of `length + estimate`.
    void offer(NodeId node, Length length, Length estimate = 0, EdgeId through = {});
    /// The nearest node that has not come out yet, or none once all that are left lie at `limit` or beyond.
    NodeId next(Length limit = unreachable);

    Length length(NodeId node) const { return visits_[node].length; }
    void prefetch_for(NodeId node) const {
        prefetch(&visits_[node]);
        prefetch(&marks[node]);
    }
    EdgeId through(NodeId node) const { return visits_[node].through; }

    /// On a grid the hub labels reach only a few cells, and the same long walks are measured again and again.
    struct Remembered {
        std::array<std::uint64_t, 2> ends{};
        Length length = unreachable; ///< Without the spurs; `unreachable` until it is known.
    };
    /// After the ways have changed.
    void forget_lengths() {
        std::ranges::fill(remembered_, Remembered{});
        traced.reset();
        kept.clear();
    }
    /// Null where nothing is remembered.
    Remembered* memory_for(const NavPoint& from, const NavPoint& to);

    /// By node; `unreachable` between uses.
    Table<NodeId, Length> marks;
    Array<EdgeId> edges; ///< Of the last route that was found.
    Array<Leg> legs;
    /// The ends of `legs`, if those took no account of locks. One turn often asks for the same walk several times.
    std::optional<std::array<NavPoint, 2>> traced;
    KeptRoutes kept; ///< Only the first thread's search has any.
    RuledOut ruled_out;

    /// Counts of the work done so far, for tests and benchmarks.
    struct Work {
        std::uint64_t lengths = 0; ///< Asked of the labels or of A*.
        std::uint64_t routes = 0;  ///< Likewise.
        std::uint64_t nodes = 0;   ///< That A* has expanded.
        std::uint64_t places = 0;  ///< Looked at beyond the nearest few.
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
    Array<NodeId> touched_;
    Array<std::uint64_t> heap_; ///< Priority above node, so ties break the same everywhere.
    Array<NodeId> dive_;
    Length depth_ = unreachable; ///< The priority of those.
    bool diving_ = false;
};

/// The length of the shortest walk by A*, or `unreachable`. Without a walker no door is locked.
Length search_length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                     const Walker* walker = nullptr);
/// The shortest walk by A*, for two spots that `LaneGraph::direct` does not join. Its edges are `query.edges`.
std::optional<Route> search_route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query,
                                  const Walker* walker = nullptr);

} // namespace populace::nav
