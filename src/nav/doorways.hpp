#pragma once

#include "nav/route.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

/// Tells which doors a walk has to do with, without looking at each door. It does not depend on which are locked.
///
/// The doors cut the lanes and floors into zones, which a spanning forest joins again. Most doors, such as a house's
/// only one, are then the sole way between their two sides, and a walk passes those on its path through the forest.
/// The other doors lie on loops, and only its route tells whether a walk passes one of those.
class Doorways {
public:
    Doorways() = default;
    Doorways(const Map& map, const LaneGraph& graph);

    /// Whether a door that every walk between the spots has to pass bars the walker.
    bool cuts_off(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, const Walker& walker) const;
    /// False only if no door on a loop bars the walker on any walk that is no longer than `way`.
    bool may_divert(const NavPoint& from, const NavPoint& to, Length way, const Walker& walker) const;
    /// False only if every way into the goal's area is barred.
    bool may_enter(AreaId from, AreaId to, const Walker& walker) const;
    bool has_door_within(const NavPoint& nav_point, double metres) const;

private:
    struct Zone {
        std::uint32_t parent = 0;
        std::uint32_t depth = 0;
        std::uint32_t door = 0;     ///< To the parent.
        bool is_inner_side = false; ///< The door's lock bars the way from the parent, and not the way to it.
        bool on_loop = false;       ///< There is another way to the parent.
    };
    struct Side {
        AreaId area;
        Point point;
        std::uint32_t door = 0;
    };

    void find_zones(const LaneGraph& graph);
    void join_zones(const LaneGraph& graph);
    /// Calls `visit(zone, leaving)` for each door on the forest's path, by the zone of it that is the child.
    static void each_between(auto& zones, std::uint32_t from, std::uint32_t to, const auto& visit);

    const Map* map_ = nullptr;
    Table<NodeId, std::uint32_t> zone_of_; ///< Empty if the map has no doors.
    Array<Zone> zones_;
    Array<std::uint32_t> loop_doors_;
    Array<Side> sides_; ///< By area, then x.
};

/// Whether the edge is a doorway that the walker may not enter from that node.
inline bool is_barred(const LaneGraph& graph, const Walker& walker, NodeId from, EdgeId edge) {
    const std::optional<std::size_t> door = graph.door_of(edge);
    return door && graph.edges()[edge].a == from && walker.is_barred_by(*door);
}

bool is_barred(const LaneGraph& graph, const Walker& walker, const Route& route);

} // namespace populace::nav
