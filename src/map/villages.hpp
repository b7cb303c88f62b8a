// The index of which village each place belongs to. A village is a place of one kind, such as a camp, with all the
// places that are nearer to it than to any other and within its reach.
#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"
#include "core/tables.hpp"

namespace populace::inline map {

struct Map;

class Villages {
public:
    KindId kind;       ///< None in a world without villages.
    float reach = 100; ///< In metres.

    /// Rebuilds the index, after places have changed.
    void index(const Map& map);
    PlaceId of(PlaceId place) const { return place.index < of_place_.size() ? of_place_[place] : PlaceId{}; }
    /// Returns the village to which a place at the point would belong, or none.
    PlaceId at(const Map& map, Point point) const;
    /// Returns how many places of the kind belong to the village.
    std::uint32_t count_of(PlaceId village, KindId of_kind) const;
    /// Returns how many places belong to the village. A place of several kinds counts once.
    std::uint32_t size_of(PlaceId village) const;

private:
    Table<PlaceId, PlaceId> of_place_;
    std::vector<PlaceId> all_;          ///< Sorted.
    std::vector<std::uint32_t> counts_; ///< By entry of `all_`, and then by kind.
};

} // namespace populace::inline map
