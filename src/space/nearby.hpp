#pragma once

#include "space/lane_graph.hpp"

namespace populace {

/// A place and the length of the walk to it.
struct Reach {
    PlaceId place;
    Length way = unreachable;
};

/// For each place, the few nearest places of each kind that people seek, by route. Owned places are left out.
class Nearby {
public:
    static constexpr std::size_t count = 4;

    /// A place of some kind. Those close in the list are close on the ground.
    struct Member {
        PlaceId place;
        std::uint32_t rank; ///< Among all places, along the space-filling curve.
        Point point;
    };

    Nearby() = default;
    Nearby(const Map& map, const LaneGraph& graph, const Table<PlaceId, Spot>& spots, Report& report);

    /// The `position`-th nearest, from 0. It has no place if there are not that many.
    Reach nearest(PlaceId from, KindId kind, std::size_t position) const {
        const std::size_t cell = (from.index * members_.size()) + columns_[kind];
        return position == 0 ? first_[cell] : others_[(cell * (count - 1)) + position - 1];
    }
    std::span<const Member> members(KindId kind) const { return members_[columns_[kind]]; }
    bool has_owned(KindId kind) const { return has_owned_[kind] != 0; }
    /// Where a place would stand among `members(kind)`.
    std::size_t position_among(KindId kind, PlaceId place) const;
    /// The nearest of each kind.
    std::span<const Reach> row(PlaceId from) const {
        return {first_.data() + (from.index * members_.size()), members_.size()};
    }

private:
    void fill_column(std::size_t column, const LaneGraph& graph, const Table<PlaceId, Spot>& spots);

    Table<KindId, std::uint16_t> columns_;
    Table<KindId, std::uint8_t> has_owned_;
    Table<PlaceId, std::uint32_t> ranks_;
    std::vector<Array<Member>> members_; ///< By column.
    /// The nearest is nearly always the answer, so it is packed apart from the others.
    Array<Reach> first_;
    Array<Reach> others_;
};

/// The places in order along the space-filling curve.
std::vector<PlaceId> along_the_curve(const Map& map, std::vector<PlaceId> places);

} // namespace populace
