// Makes the `Ground` from the `Map`, and brings it up to date after each edit, at a cost that goes by the size of the
// edit. The first build is an edit of everything. What it makes depends only on the map, and not on the order of the
// edits, except for the numbers of its rows.

#pragma once

#include "nav/ground.hpp"
#include "nav/patches.hpp"
#include "nav/tile_plans.hpp"

namespace populace::nav {

/// What has changed in the `Map`, by row.
struct GroundEdit {
    std::vector<std::size_t> lanes{};
    std::vector<std::size_t> doors{};
    std::vector<std::size_t> tiles{};
    Patches cells{};
};

/// What an edit has done to the ground.
struct GroundChanges {
    GraphChanges graph;
    Patches patches;           ///< Round all that has come or gone.
    std::vector<AreaId> areas; ///< Those in which any point may now snap differently, sorted.
    /// Empty, unless the edit has broken a limit. The ground is then unfit for use until the edit is undone.
    std::string fault;
    Where where{};
};

class GroundBuilder {
public:
    /// The map must outlive the builder. Faults in it go to `report`.
    GroundBuilder(const Map& map, Report& report);

    const Ground& ground() const { return ground_; }
    /// The result lasts until the next edit.
    const GroundChanges& apply(const GroundEdit& edit);
    /// Adds the layer of the grid that a body of this radius needs, unless it is there.
    void add_layer_for(float radius);
    /// See `DeadEnds::tend`.
    void find_dead_ends(std::size_t steps) { ground_.dead_ends.tend(ground_.mesh, steps); }
    /// See `LaneGraph::release`.
    void release(std::span<const EdgeId> removed) { ground_.graph.release(removed); }

private:
    /// How one side of a door joins the ground.
    struct Hitch {
        NodeSite site;
        NavPoint nav_point;
        std::size_t lane = 0; ///< This and the next two fields are for a side that is hitched to a lane.
        std::uint32_t segment = 0;
        double share = 0;
        NodeSite junction{};
    };
    struct DoorWays {
        std::vector<EdgeId> edges;
        std::vector<Hitch> hitches; ///< One for each side, or none.
    };
    /// The edges of a lane or an open floor, and the sides of doors that are hitched to it, as 2 * door + side.
    struct Ways {
        std::vector<EdgeId> edges;
        std::vector<std::size_t> sides;
    };
    /// What an edit has found that it must do again.
    struct Pending {
        std::set<std::size_t> doors;
        std::set<std::size_t> lanes;
        std::set<AreaId> floors;
        std::vector<NodeId> gates;
        std::vector<Vertex> seeds;
        MeshChanges mesh;
    };

    // ways.cpp
    void lay_lane(std::size_t row, GraphChanges& changes);
    void unhitch(std::size_t door, Pending& pending);
    void hitch(std::size_t door, Pending& pending);
    void lay_door(std::size_t door, GraphChanges& changes);
    void lay_floor(AreaId area, GroundChanges& changes);

    // ground_builder.cpp
    void carry_out(const GroundEdit& edit, GroundChanges& changes, Pending& pending);
    void replace_tiles(std::span<const std::size_t> rows, GroundChanges& changes, Pending& pending);
    void review_sources(GroundChanges& changes);
    void rehang_doors(GroundChanges& changes, Pending& pending);
    /// Renews the gates, the doors in portals and the zones wherever the edit may have changed them.
    void join_up(const GroundChanges& changes, Pending& pending);
    /// Returns how the node joins the cells or the polygons. Any other footing means that it does not.
    NavPoint gate_of(NodeId node) const;
    void set_gate(NodeId node, std::vector<Vertex>& seeds);
    /// Finds the door, if any, that stands in each of the polygon's portals to another area.
    void guard_portals(PolygonId id);

    const Map* map_;
    Ground ground_;
    TilePlanner planner_;
    std::vector<Ways> lanes_;
    std::vector<DoorWays> doors_;
    Table<AreaId, Ways> floors_;
    Table<AreaId, std::array<std::ptrdiff_t, 2>> lane_counts_; ///< Edges of lanes without frontage, and with it.
    std::optional<std::vector<AreaId>> filled_;                ///< The areas that have fillers, once that is known.
    std::multiset<float> clearances_;                          ///< Of each tile that has polygons.
    std::vector<std::optional<float>> clearance_by_tile_;
    // These two keep their room from edit to edit, since a building that is finished changes cells within a step.
    GroundChanges changes_;
    std::vector<Vertex> seeds_;
};

} // namespace populace::nav
