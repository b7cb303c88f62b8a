// The places of each kind that people seek, under a tree of bounding boxes. A search for the nearest one that will do
// goes down that tree. Owned places are left out. Lengths are in centimetres.

#pragma once

#include "nav/lane_graph.hpp"

namespace populace::nav {

/// A place and the length of the walk to it.
struct Reach {
    PlaceId place;
    Length way = unreachable;
};

/// Each kind that is sought has a column, and each column has a tree.
class Nearby {
public:
    static constexpr std::size_t count = 4; ///< How many of the nearest places `Navigator::nearest` gives.

    /// A place in a kind's tree. Members that are close in the list are close on the ground.
    struct Member {
        PlaceId place;
        Point point;
        std::uint64_t rank; ///< Its position along a Hilbert curve.
    };

    /// The lowest of the prices that a kind's places set for an item themselves.
    struct Pricing {
        std::size_t item = 0;
        goods::Count least = 0;
        std::size_t places = 0; ///< How many of the places set a price for the item.
    };

    /// The buildings that have places of a kind, and the keys to their doors. A building is a set of areas that doors
    /// join without going outdoors. Each list is sorted.
    struct Premises {
        std::vector<AreaId> areas;
        std::vector<std::size_t> key_items;
        std::vector<ArchetypeId> key_holders;
    };

    /// The places of a kind, under a binary tree of bounding boxes. Node 1 is the root, and the children of node n are
    /// 2n and 2n + 1.
    struct Tree {
        static constexpr std::size_t leaf_size = 8;

        Array<Member> members;
        Array<Bounds> boxes; ///< By node.
        std::vector<Pricing> prices;
        Premises premises;
        KindId kind;

        bool is_leaf(std::size_t node) const { return 2 * node >= boxes.size(); }
        bool is_empty(std::size_t node) const { return boxes[node].x0 > boxes[node].x1; }
        std::size_t leaf_of(std::size_t member) const { return (boxes.size() / 2) + (member / leaf_size); }
        /// Returns the straight distance to the node's box. No place under the node is nearer than this.
        Length way_to(std::size_t node, Point from) const {
            const Bounds& box = boxes[node];
            return is_empty(node) ? unreachable
                                  : length_between(from, {std::clamp(from.x, box.x0, box.x1),
                                                          std::clamp(from.y, box.y0, box.y1), from.z});
        }
        /// Returns the half-open range of the leaf's members. The leaf must not be empty.
        std::array<std::size_t, 2> members_of(std::size_t leaf) const {
            const std::size_t first = (leaf - (boxes.size() / 2)) * leaf_size;
            return {first, std::min(first + leaf_size, members.size())};
        }
    };

    Nearby() = default;
    Nearby(const Map& map, const Table<PlaceId, NavPoint>& nav_points);

    /// Brings the trees up to date with places that have come, moved or gone, and returns the columns that they are in.
    std::vector<std::size_t> refile(const Map& map, const Table<PlaceId, NavPoint>& nav_points,
                                    std::span<const PlaceId> places);
    /// Works out each tree's premises again, after doors have changed.
    void find_premises(const Map& map);

    std::size_t column_of(KindId kind) const { return columns_[kind]; }
    const Tree& tree(KindId kind) const { return trees_[columns_[kind]]; }
    std::span<const Tree> trees() const { return trees_; }
    /// Returns whether the kind has owned places, which the tree leaves out.
    bool has_owned(KindId kind) const { return has_owned_[kind] != 0; }
    /// Returns the place's index among the members of the kind's tree, or nothing if it is not a member.
    std::optional<std::size_t> position_among(KindId kind, PlaceId place) const {
        return (columns_of_[place] & bit_of(columns_[kind])) != 0 ? find_member(kind, place) : std::nullopt;
    }

private:
    static std::uint16_t bit_of(std::size_t column) { return static_cast<std::uint16_t>(bit(column % 16)); }
    std::optional<std::size_t> find_member(KindId kind, PlaceId place) const;

    Table<KindId, std::uint16_t> columns_;
    Table<KindId, std::uint8_t> has_owned_;
    Table<PlaceId, std::uint64_t> ranks_;
    Table<PlaceId, std::uint16_t> columns_of_; ///< A quick filter: has `bit_of` each column that the place is in.
    std::vector<Tree> trees_;                  ///< By column.
};

/// Returns the bounding box of each node of the tree. A node without members gets an inside-out box.
Array<Bounds> boxes_round(const Nearby::Tree& tree);

/// Returns the places without duplicates, sorted along a Hilbert curve, so that neighbours in the list are close on the
/// ground.
std::vector<PlaceId> along_the_curve(const Map& map, std::vector<PlaceId> places);

} // namespace populace::nav
