#pragma once

#include "nav/lane_graph.hpp"

namespace populace::nav {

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

    /// The lowest of the prices that a kind's places set for an item themselves.
    struct Pricing {
        std::size_t item = 0;
        goods::Count least = 0;
        std::size_t places = 0; ///< How many set one.
    };

    /// The buildings that have places of a kind, and the keys to their doors. A building is the areas that doors join
    /// without going outdoors. Each list is sorted.
    struct Premises {
        std::vector<AreaId> areas;
        std::vector<std::size_t> key_items;
        std::vector<ArchetypeId> key_holders;
    };

    /// All the places of a kind, under a binary tree of boxes. Node 1 is the root, and node n has 2n and 2n + 1.
    struct Tree {
        static constexpr std::size_t leaf_size = 8;

        Array<Member> members;
        Array<Bounds> boxes; ///< By node.
        std::vector<Pricing> prices;
        Premises premises;

        bool is_leaf(std::size_t node) const { return 2 * node >= boxes.size(); }
        bool is_empty(std::size_t node) const { return boxes[node].x0 > boxes[node].x1; }
        std::size_t leaf_of(std::size_t member) const { return (boxes.size() / 2) + (member / leaf_size); }
        /// No place under the node is nearer than this.
        Length way_to(std::size_t node, Point from) const {
            const Bounds& box = boxes[node];
            return is_empty(node) ? unreachable
                                  : length_between(from, {std::clamp(from.x, box.x0, box.x1),
                                                          std::clamp(from.y, box.y0, box.y1), from.z});
        }
        /// The first and the end, for a leaf that is not empty.
        std::array<std::size_t, 2> members_of(std::size_t leaf) const {
            const std::size_t first = (leaf - (boxes.size() / 2)) * leaf_size;
            return {first, std::min(first + leaf_size, members.size())};
        }
    };

    Nearby() = default;
    Nearby(const Map& map, const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points, Report& report);

    /// The `position`-th nearest, from 0. It has no place if there are not that many.
    Reach nearest(PlaceId from, KindId kind, std::size_t position) const {
        const std::size_t cell = (from.index * trees_.size()) + columns_[kind];
        return position == 0 ? first_[cell] : others_[(cell * (count - 1)) + position - 1];
    }
    const Tree& tree(KindId kind) const { return trees_[columns_[kind]]; }
    std::span<const Tree> trees() const { return trees_; }
    bool has_owned(KindId kind) const { return has_owned_[kind] != 0; }
    /// Among the members of the kind's tree, if it is one.
    std::optional<std::size_t> position_among(KindId kind, PlaceId place) const {
        return (columns_of_[place] & bit_of(columns_[kind])) != 0 ? find_member(kind, place) : std::nullopt;
    }
    /// The nearest of each kind.
    std::span<const Reach> row(PlaceId from) const {
        return {first_.data() + (from.index * trees_.size()), trees_.size()};
    }

private:
    static std::uint16_t bit_of(std::size_t column) { return static_cast<std::uint16_t>(bit(column % 16)); }
    std::optional<std::size_t> find_member(KindId kind, PlaceId place) const;
    void fill_column(std::size_t column, const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points);

    Table<KindId, std::uint16_t> columns_;
    Table<KindId, std::uint8_t> has_owned_;
    Table<PlaceId, std::uint32_t> ranks_;
    Table<PlaceId, std::uint16_t> columns_of_; ///< Has `bit_of` each column that the place is a member of.
    std::vector<Tree> trees_;                  ///< By column.
    /// The nearest is nearly always the answer, so it is packed apart from the others.
    Array<Reach> first_;
    Array<Reach> others_;
};

/// The places in order along the space-filling curve.
std::vector<PlaceId> along_the_curve(const Map& map, std::vector<PlaceId> places);

} // namespace populace::nav
