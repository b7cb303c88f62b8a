// Indexes the places of the outdoor area by the square tile that they are in. The spawner of extras (ambient NPCs)
// builds this index when it is made, and draws from it the doors that extras step out of and the places that they roam
// to.

#include "features/extras/tiles.hpp"

namespace populace::extras {

Tiles::Tiles(const Map& map, float cell) : map_(map), cell_(cell) {
    for (const PlaceId id : map.places.ids()) {
        if (map.places[id].area == outdoors && !map.admissions[id].gone) {
            places_.emplace_back(tile_of(map.places[id].position), id);
        }
    }
    std::ranges::sort(places_);
    reserve_for_edits(places_);
}

void Tiles::refile(std::span<const PlaceId> places) {
    std::erase_if(places_, [places](const auto& entry) { return std::ranges::binary_search(places, entry.second); });
    const auto stayed = std::ssize(places_);
    for (const PlaceId id : places) {
        if (map_.places[id].area == outdoors && !map_.admissions[id].gone) {
            places_.emplace_back(tile_of(map_.places[id].position), id);
        }
    }
    std::sort(places_.begin() + stayed, places_.end());
    std::inplace_merge(places_.begin(), places_.begin() + stayed, places_.end());
}

Tile tile_at(Point point, float cell) {
    return {static_cast<std::int32_t>(std::floor(point.x / cell)),
            static_cast<std::int32_t>(std::floor(point.y / cell))};
}

Point Tiles::middle_of(Tile tile) const {
    return {(static_cast<float>(tile[0]) + 0.5F) * cell_, (static_cast<float>(tile[1]) + 0.5F) * cell_};
}

PlaceId Tiles::draw_place(Tile tile, std::span<const KindId> kinds, Random& random) const {
    PlaceId drawn;
    std::uint64_t seen = 0;
    for (const auto& [own, place] : places_in(tile)) {
        const auto has_it = [this, id = place](KindId kind) {
            return std::ranges::binary_search(map_.kinds[kind].places, id);
        };
        const bool open_to_all = map_.admissions[place].visitors > 0 && !map_.admissions[place].owned &&
                                 !map_.kinds[map_.places[place].kind].beside;
        // Reservoir sampling: the nth match replaces the pick with a chance of 1 in n, so all are equally likely.
        if ((kinds.empty() ? open_to_all : std::ranges::any_of(kinds, has_it)) && random.below(++seen) == 0) {
            drawn = place;
        }
    }
    return drawn;
}

} // namespace populace::extras
