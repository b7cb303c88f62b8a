#pragma once

#include "core/random.hpp"
#include "map/map.hpp"

namespace populace::extras {

using Tile = std::array<std::int32_t, 2>;

Tile tile_at(Point point, float cell);

/// The square tiles of the spawn grid, and the places outdoors in each. An index that can be rebuilt from the map.
class Tiles {
public:
    Tiles(const Map& map, float cell);

    Tile tile_of(Point point) const { return tile_at(point, cell_); }
    Point middle_of(Tile tile) const;
    std::span<const std::pair<Tile, PlaceId>> places_in(Tile tile) const {
        return std::ranges::equal_range(places_, tile, {}, &std::pair<Tile, PlaceId>::first);
    }
    /// One of the tile's places of those kinds or, with none, of those that take visitors. There may be none.
    PlaceId draw_place(Tile tile, std::span<const KindId> kinds, Random& random) const;

private:
    const Map& map_;
    float cell_;
    Array<std::pair<Tile, PlaceId>> places_; ///< Sorted.
};

} // namespace populace::extras
