// A* over the whole ground: along the edges of the lane graph, from portal to portal across polygons, and by jump point
// search across the grid. A search passes between the three at gates. Lengths are in centimetres.

#pragma once

#include "nav/query.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

class HubLabels;

struct Disc {
    Point middle;
    float radius = 0;
};
/// Ground that the middle of a body has to keep out of.
using Blockage = std::span<const Disc>;

/// Returns whether the segment passes through any of the discs, at about its height.
inline bool blocks(Blockage blockage, Point from, Point to) {
    return std::ranges::any_of(blockage, [&](const Disc& disc) {
        return is_within(disc.middle, from, to, disc.radius) &&
               std::abs(blend(from, to, share_along(disc.middle, from, to)).z - disc.middle.z) < 2;
    });
}

struct SearchRules {
    const Walker* walker = nullptr; ///< Without one, no door or terrain is locked.
    float radius = 0;               ///< Of the body. The grid must have a layer for it.
    bool lanes_only = false;        ///< The search passes no gate.
    /// If this is given, the goal's hubs are marked in `Query::marks`, and they give the estimate of what remains.
    const HubLabels* guide = nullptr;
    Blockage blockage{};
};

/// One search. Its results lie in the query, so it must be traced before the next search is run.
class Search {
public:
    Search(const Ground& ground, const SearchRules& rules, Query& query);

    /// Searches for the shortest walk between two points that `LaneGraph::direct` does not join. Returns whether there
    /// is one.
    bool run(const NavPoint& from, const NavPoint& to);
    /// Searches for the best place at which to leave the tiles so far, for a walk toward a point beyond them.
    std::optional<NavPoint> find_frontier(const NavPoint& from, Point toward);
    /// Returns the length of the walk that `run` has found. It is exact only if the walk keeps to the graph.
    Length length() const { return length_of(best_); }
    /// Adds the legs of the walk that `run` has found to a route that ends at its start.
    void trace(RouteBuilder& route) const;

private:
    using Visit = OpenList::Visit;
    /// The `through` of a visit that was not reached by an edge, a portal or a jump.
    static constexpr std::uint32_t afresh = UINT32_MAX;

    // search.cpp
    void explore();
    void each_end(const NavPoint& end, const auto& visit) const;
    void finish_at(std::uint32_t row, Cost cost);
    Cost estimate_from(Point point) const;
    void offer_node(NodeId node, std::uint32_t parent, std::uint32_t through, Cost cost);
    bool may_take(NodeId from, const Edge& edge) const;
    void expand_node(std::uint32_t row);

    // polygon_search.cpp
    /// Offers the polygon to a walk that starts on it at that point, or comes to it from the graph.
    void step_onto(PolygonId id, std::uint32_t parent, Point at, Cost cost);
    bool may_enter(const Polygon& polygon, const Portal& portal) const;
    /// Offers the polygon beyond that portal of the visit's own polygon.
    void cross(std::uint32_t row, const Polygon& polygon, std::uint32_t through);
    void expand_polygon(std::uint32_t row);
    void trace_polygons(std::span<const std::uint32_t> rows, Point end, RouteBuilder& route) const;

    // jump_search.cpp
    const CellLayer& layer() const { return blocked_layer_ ? *blocked_layer_ : *layer_; }
    Cost estimate_from(Cell cell) const;
    void offer_cell(Cell cell, std::uint32_t parent, std::uint32_t through, Cost cost);
    void jump_straight(std::uint32_t parent, Cell from, Cost cost, Cell step);
    void jump_diagonally(std::uint32_t parent, Cell from, Cost cost, Cell step);
    void expand_cell(std::uint32_t row);
    void trace_cells(std::span<const std::uint32_t> rows, Point end, RouteBuilder& route) const;

    const Ground& ground_;
    const LaneGraph& graph_;
    SearchRules rules_;
    Query& query_;
    OpenList& open_;
    const CellLayer* layer_ = nullptr;
    std::optional<CellLayer> blocked_layer_; ///< A copy of the layer, with the blockage closed.
    Cost straight_ = 0;                      ///< The cost of a step to the next cell, and of one across a corner.
    Cost diagonal_ = 0;

    NavPoint from_;
    NavPoint arrival_; ///< The goal as it was given.
    NavPoint to_;      ///< The goal, moved onto the cells or polygons if it is by them.

    Point target_; ///< Where the goal meets the ground.
    std::optional<Cell> goal_cell_;
    PolygonId goal_polygon_;
    bool seeks_frontier_ = false;
    NavPoint frontier_;
    std::uint32_t last_ = OpenList::none; ///< The last visit of the best walk so far.
    Cost best_ = infinite_cost;
};

} // namespace populace::nav
