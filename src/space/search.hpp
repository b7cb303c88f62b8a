#pragma once

#include "space/lane_graph.hpp"
#include "space/walker.hpp"

#include <functional>

namespace populace {

/// A straight part of a walk. Both ends lie on the same edge or spur, or on the same floor.
struct Leg {
    Spot from;
    Spot to;
    Length length = 0;
};

/// Working room for searches, made once so that they never allocate. Each thread needs its own.
class alignas(cache_line) Search {
public:
    explicit Search(const LaneGraph& graph);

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
    void forget_lengths() {
        std::ranges::fill(remembered_, Remembered{});
        traced.reset();
    }
    /// Null where nothing is remembered.
    Remembered* memory_for(const Spot& from, const Spot& to);

    /// By node; `unreachable` between uses.
    Table<NodeId, Length> marks;
    Array<Leg> legs;
    /// The ends of `legs`, if those took no account of locks. One turn often asks for the same walk several times.
    std::optional<std::array<Spot, 2>> traced;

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
Length search_length(const LaneGraph& graph, const Spot& from, const Spot& to, Search& search,
                     const Walker* walker = nullptr);
/// Leaves the shortest walk in `search.legs`, which is empty if there is none.
void search_path(const LaneGraph& graph, const Spot& from, const Spot& to, Search& search,
                 const Walker* walker = nullptr);
/// The spot at a share of the way along a path that is not empty.
Spot spot_along(std::span<const Leg> legs, double share);

} // namespace populace
