// Cuts the world into the square tiles in which extras (ambient NPCs) are spawned. The spawner uses this to find the
// places of a tile that extras can step out of, use or roam to.

#pragma once

#include "core/random.hpp"
#include "map/map.hpp"

namespace populace::extras {

/// A tile's column and row.
using Tile = std::array<std::int32_t, 2>;

/// Returns the tile that holds the point. `cell` is the width of a tile, in metres.
Tile tile_at(Point point, float cell);

/// An index of the outdoor area's places by tile. It is rebuilt from the map, and never saved.
class Tiles {
public:
    Tiles(const Map& map, float cell);

    /// Files those places again, which are sorted.
    void refile(std::span<const PlaceId> places);

    Tile tile_of(Point point) const { return tile_at(point, cell_); }
    Point middle_of(Tile tile) const;
    std::span<const std::pair<Tile, PlaceId>> places_in(Tile tile) const {
        return std::ranges::equal_range(places_, tile, {}, &std::pair<Tile, PlaceId>::first);
    }
    /// Returns a random place of the tile that is of one of `kinds` or, if that is empty, that is open to any visitor.
    /// Returns none if the tile has no such place.
    PlaceId draw_place(Tile tile, std::span<const KindId> kinds, Random& random) const;

private:
    const Map& map_;
    float cell_;
    Array<std::pair<Tile, PlaceId>> places_; ///< Sorted by tile.
};

} // namespace populace::extras
