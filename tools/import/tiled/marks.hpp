// What the layers of a Tiled map leave on each cell, and how that settles what the cell is.
#pragma once

#include "import/tiled/grid.hpp"

namespace populace::tools::tiled {

/// A set of flags for each cell of a grid.
class Marks {
public:
    enum Flag : std::uint8_t {
        ground = 1,   ///< Something is drawn there.
        floor = 2,    ///< What is drawn there may be part of the map's floor.
        wall = 4,     ///< Something that is drawn blocks it.
        water = 8,    ///< Water blocks it.
        barrier = 16, ///< A collision layer blocks it.
        shape = 32,   ///< It is blocked by an outline, rather than by a whole tile.
        clutter = 64, ///< A tree, a roof or the like is drawn over it.
    };
    static constexpr unsigned blocked = unsigned{wall} | water | barrier;

    explicit Marks(Grid& grid) : grid_(&grid), flags_(grid.size()) {}

    bool has(std::size_t cell, unsigned flags) const { return (flags_[cell] & flags) != 0; }
    void set(std::size_t cell, unsigned flags) { flags_[cell] = static_cast<std::uint8_t>(flags_[cell] | flags); }
    void clear(std::size_t cell, unsigned flags) { flags_[cell] = static_cast<std::uint8_t>(flags_[cell] & ~flags); }

    /// Returns whether the map has a floor, which is four tiles of it side by side, and at least a twentieth as
    /// many in all as there are other tiles.
    bool has_floor(const Map& map);
    /// Makes all of the map ground. Returns whether any of it was empty.
    bool fill(const Map& map);
    /// Writes the grid's cells.
    void settle(const Source& source);

private:
    bool is_on_floor(std::size_t cell) const;
    /// Opens each cell that an open hexagon overlaps, so that the way between two is never narrower than their side.
    void widen_hexagons(const Layout& layout, const Map& map);

    Grid* grid_;
    std::vector<std::uint8_t> flags_;
};

} // namespace populace::tools::tiled
