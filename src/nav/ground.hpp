// All that can be walked on, in the form that searches and walls read: the graph of lanes and doors, the polygons, the
// cells of the grid, and the zones that they form. `GroundBuilder` makes it from the `Map` and keeps it in step.
//
// The three join at gates. A gate is a node of the graph that lies on a polygon or a free cell.

#pragma once

#include "nav/carriageways.hpp"
#include "nav/dead_ends.hpp"
#include "nav/zones.hpp"

namespace populace::nav {

struct Ground {
    /// Which kinds of ground an area has. With none it is an open floor.
    struct Sources {
        bool lanes = false;
        bool frontage = false; ///< Some lane has frontage. If none has, all of them count as having it.
        bool passages = false; ///< Some lane has no frontage.
        bool cells = false;
        bool tiles = false;
        bool fillers = false;
        bool uncharted = false; ///< Its ground is streamed, and goes on beyond the tiles so far.
        bool operator==(const Sources&) const = default;

        /// Returns whether routes lead over polygons.
        bool has_polygons() const { return tiles || (fillers && !lanes); }
        bool has_walls() const { return cells || tiles || fillers; }
    };

    const Map* map = nullptr;
    LaneGraph graph;
    Mesh mesh;
    /// Empty without a grid. Otherwise the first is one cell wide, and the rest are for wider bodies.
    std::vector<CellLayer> layers;
    Zones zones;
    Carriageways carriageways;
    DeadEnds dead_ends;
    Table<AreaId, Sources> sources;
    std::vector<EdgeId> doorways;       ///< By door; none for one that has gone.
    std::vector<NodeId> gates;          ///< Sorted, and with those that lead to uncharted land.
    bool has_surface = false;           ///< Routes lead over cells or polygons somewhere.
    float least_clearance = beyond_all; ///< Of any tile.

    std::vector<std::pair<float, std::size_t>> lights; ///< The x and the row of each traffic light, sorted.

    /// Returns the traffic light that stands within half a metre of the point, if any.
    std::optional<std::size_t> light_near(Point point, AreaId area) const {
        for (auto each = std::ranges::lower_bound(lights, std::pair(point.x - 0.5F, std::size_t{0}));
             each != lights.end() && each->first < point.x + 0.5F; ++each) {
            if (const Light& light = map->lights[each->second];
                light.area == area && distance(light.position, point) < 0.5) {
                return each->second;
            }
        }
        return std::nullopt;
    }
    void each_doorway(const auto& visit) const {
        for (const EdgeId edge : doorways) {
            if (edge) {
                visit(graph.edges()[edge]);
            }
        }
    }
    /// Returns the layer for a body of that radius, which must have been added. There must be a grid.
    const CellLayer& layer_for(float radius) const {
        return *std::ranges::find(layers, CellLayer::width_for(map->grid, radius), &CellLayer::width);
    }
};

} // namespace populace::nav
