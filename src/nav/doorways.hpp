#pragma once

#include "nav/route.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

/// Tells the navigator whether locked doors affect a walk, without a search and without looking at every door. Its
/// tables do not depend on which doors are locked, so they last until the map's lanes or doors change.
///
/// The doors cut the lanes and floors into zones, which a spanning forest joins again. Most doors, such as a house's
/// only one, are the sole way between their two sides, and a walk must pass those on its path through the forest. The
/// other doors lie on loops, and only a walk's route tells whether it passes one of those.
class Doorways {
public:
    Doorways() = default;
    Doorways(const Map& map, const LaneGraph& graph);

    /// Returns whether the walker is barred by a door that every walk between the two points has to pass.
    bool cuts_off(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, const Walker& walker) const;
    /// Returns whether a door on a loop might force the walker to go round. It returns false only if no such door bars
    /// them on any walk that is at most `way` centimetres long.
    bool may_divert(const NavPoint& from, const NavPoint& to, Length way, const Walker& walker) const;
    /// Returns false only if every way into the area `to` is barred to the walker. True is no guarantee.
    bool may_enter(AreaId from, AreaId to, const Walker& walker) const;
    /// Returns whether a door of the point's area is less than that many metres away, in a straight line.
    bool has_door_within(const NavPoint& nav_point, double metres) const;

private:
    /// A part of the graph that can be walked without passing a door. A root of the forest is its own parent.
    struct Zone {
        std::uint32_t parent = 0;
        std::uint32_t depth = 0;
        std::uint32_t door = 0;     ///< The door that leads to the parent.
        bool is_inner_side = false; ///< The door's lock bars the way from the parent, and not the way to it.
        bool on_loop = false;       ///< There is another way to the parent.
    };
    /// One of the two sides of a door.
    struct Side {
        AreaId area;
        Point point;
        std::uint32_t door = 0;
    };

    void find_zones(const LaneGraph& graph);
    void join_zones(const LaneGraph& graph);
    /// Calls `visit(zone, leaving)` for each door on the forest's path between two zones. `zone` is the child among the
    /// door's two zones, and `leaving` is true if the path goes from that zone to its parent.
    static void each_between(auto& zones, std::uint32_t from, std::uint32_t to, const auto& visit);

    const Map* map_ = nullptr;
    Table<NodeId, std::uint32_t> zone_of_; ///< Empty if the map has no doors.
    Array<Zone> zones_;
    Array<std::uint32_t> loop_doors_; ///< The doors that there is a way round.
    Array<Side> sides_;               ///< Sorted by area, then by x.
};

/// Returns whether the edge is a doorway that the walker may not enter from that node.
inline bool is_barred(const LaneGraph& graph, const Walker& walker, NodeId from, EdgeId edge) {
    const std::optional<std::size_t> door = graph.door_of(edge);
    return door && graph.edges()[edge].a == from && walker.is_barred_by(*door);
}

/// Returns whether any door along the route bars the walker.
bool is_barred(const LaneGraph& graph, const Walker& walker, const Route& route);

} // namespace populace::nav
