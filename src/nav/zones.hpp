// Tells at once whether two points of the ground are joined. A zone is all that can be walked without passing a door,
// and a component is the zones that doors join.

#pragma once

#include "nav/cell_layer.hpp"
#include "nav/mesh.hpp"

namespace populace::nav {

struct Ground;

/// A node, a polygon or a part of the grid, under one numbering.
struct Vertex {
    enum class Kind : std::uint8_t { node, polygon, cells };

    Vertex() = default;
    Vertex(Kind kind, std::uint32_t row) : bits((static_cast<std::uint32_t>(kind) << 30U) | row) {}
    explicit Vertex(NodeId node) : Vertex(Kind::node, node.index) {}
    explicit Vertex(PolygonId polygon) : Vertex(Kind::polygon, polygon.index) {}
    Kind kind() const { return static_cast<Kind>(bits >> 30U); }
    std::uint32_t row() const { return bits & 0x3FFF'FFFFU; }

    std::uint32_t bits = 0;
};

/// Each node and each polygon carries the number of its zone. The grid is cut into chunks of 16 by 16 cells, and each
/// connected region of a chunk carries one. The numbers depend on the order of edits, so they are only ever compared.
class Zones {
public:
    /// Finds the regions of the chunks under the box again, and appends them and their neighbours to `seeds`.
    void find_regions(const Ground& ground, const Bounds& box, std::vector<Vertex>& seeds);
    /// Returns the region of an open cell.
    Vertex region_of(Cell cell) const;

    /// Mends the zones after an edit. `seeds` must have all that is new, and both ends of each way that has come or
    /// gone. It spreads from all of them until at most one zone is still growing, so it seldom goes far.
    void update(Ground& ground, std::span<const Vertex> seeds);
    /// Joins the zones into components again. Call it after `update`.
    void join(const Ground& ground);

    std::size_t count() const { return parents_.size(); }
    std::uint32_t zone_of(const Ground& ground, Vertex vertex) const;
    std::uint32_t component_of(std::uint32_t zone) const { return components_[zone]; }
    /// Returns whether the component leads to land that the game has not streamed in yet.
    bool is_open(std::uint32_t component) const { return open_[component]; }

private:
    class Flood;
    /// One of the floods that `update` runs.
    struct Part {
        std::uint32_t parent = 0;
        std::uint32_t waiting = 0; ///< How many of its vertices have yet to be spread from.
        std::uint32_t zone = no_zone;
    };

    static constexpr std::int32_t chunk_side = 16;
    static constexpr std::uint32_t regions_a_chunk = 128;
    static constexpr std::uint8_t closed = UINT8_MAX;

    CellRange cells_of(const CellLayer& layer, std::uint32_t chunk) const;
    void label_chunk(const CellLayer& layer, std::uint32_t chunk);
    std::uint32_t& label_of(Ground& ground, Vertex vertex);
    void each_neighbour(const Ground& ground, Vertex vertex, const auto& visit) const;
    void each_beside_region(const CellLayer& layer, Vertex region, const auto& visit) const;
    std::uint32_t root_of(std::uint32_t label) const;
    /// Makes two zones one, and returns it.
    std::uint32_t merge(std::uint32_t first, std::uint32_t second);

    std::int32_t columns_ = 0;                       ///< Of chunks.
    Array<std::uint8_t> regions_;                    ///< By chunk, and then by cell.
    Array<std::vector<std::uint32_t>> region_zones_; ///< By chunk, and then by region.
    /// Zones that have been joined keep their labels, which form a union-find forest.
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint8_t> ranks_;
    std::vector<std::uint32_t> components_; ///< By zone.
    std::vector<bool> open_;                ///< By component.
    // The working room of `update`.
    std::vector<Vertex> present_;
    std::vector<Part> floods_;
    std::vector<std::pair<Vertex, std::uint32_t>> queue_; ///< Each vertex that has been reached, and its label before.
};

} // namespace populace::nav
