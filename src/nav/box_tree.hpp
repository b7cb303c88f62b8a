// A tree of bounding boxes, which is the one spatial index of the ground. It holds the pieces of the lanes, the tiles,
// and each tile's polygons and occluders. Its shape depends on the order of edits, so a user must not let the order of
// its visits decide a result.

#pragma once

#include "core/maths.hpp"
#include "core/memory.hpp"

#include <span>

namespace populace::nav {

/// A box with a height.
struct Box {
    Bounds bounds = no_bounds;
    float low = beyond_all;
    float high = -beyond_all;

    void add(Point point) { add({bounds_at(point), point.z, point.z}); }
    void add(const Box& other) {
        *this = {joined(bounds, other.bounds), std::min(low, other.low), std::max(high, other.high)};
    }
    /// Returns the metres by which a height lies above or below the box.
    float gap_in_height(float z) const { return std::max({low - z, z - high, 0.0F}); }
    /// Returns whether the segment between the points passes through the box, or within a centimetre of it.
    bool meets(Point from, Point to) const;
};

class BoxTree {
public:
    struct Item {
        Box box;
        std::uint32_t row = 0;
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Item> items);

    void insert(const Item& item);
    /// The item must be in the tree, with this box.
    void erase(const Item& item) { erase_under(root_, item); }
    /// Returns the box round all the items.
    Box box() const { return root_ == none ? Box{} : nodes_[root_].box; }

    /// Calls `visit(row)` for each item for which `may_hold(box)` is true of its box and of all the boxes round it.
    void each(const auto& may_hold, const auto& visit) const {
        if (root_ != none) {
            each_under(root_, may_hold, visit);
        }
    }
    void each_within(const Bounds& bounds, const auto& visit) const {
        each([&bounds](const Box& box) { return overlap(box.bounds, bounds); }, visit);
    }
    /// Calls `visit(row)` for each item whose box is at most `reach` metres from the point as seen from above, roughly
    /// nearest first. `visit` may lower `reach` as it finds nearer things.
    void each_near(Point point, const double& reach, const auto& visit) const {
        if (root_ != none && squared_gap(root_, point) <= reach * reach) {
            each_near_under(root_, point, reach, visit);
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A leaf has no `second`, and its `first` is its item's row.
    struct Node {
        Box box;
        std::uint32_t first = none;
        std::uint32_t second = none;
        std::uint32_t leaves = 1;
        std::uint32_t height = 0;
    };

    std::uint32_t add_node(const Node& node);
    std::uint32_t build(std::span<Item> items);
    /// Frees the nodes under `node`, and appends their items.
    void take_apart(std::uint32_t node, std::vector<Item>& items);
    /// Works out a node's box, leaves and height from its two children.
    void refit(std::uint32_t node);
    /// Returns the node that takes the place of `node`.
    std::uint32_t insert_under(std::uint32_t node, const Item& item);
    bool erase_under(std::uint32_t& node, const Item& item);

    float squared_gap(std::uint32_t node, Point point) const {
        const Bounds& box = nodes_[node].box.bounds;
        const Vector beyond{std::max(box.x0 - point.x, point.x - box.x1), std::max(box.y0 - point.y, point.y - box.y1)};
        const Vector gap{std::max(beyond.x, 0.0F), std::max(beyond.y, 0.0F)};
        return dot(gap, gap);
    }
    void each_under(std::uint32_t row, const auto& may_hold, const auto& visit) const {
        const Node& node = nodes_[row];
        if (!may_hold(node.box)) {
            return;
        }
        if (node.second == none) {
            visit(node.first);
        } else {
            each_under(node.first, may_hold, visit);
            each_under(node.second, may_hold, visit);
        }
    }
    void each_near_under(std::uint32_t row, Point point, const double& reach, const auto& visit) const {
        const Node& node = nodes_[row];
        if (node.second == none) {
            visit(node.first);
            return;
        }
        std::pair nearer(squared_gap(node.first, point), node.first);
        std::pair further(squared_gap(node.second, point), node.second);
        if (further.first < nearer.first) {
            std::swap(nearer, further);
        }
        if (nearer.first <= reach * reach) {
            each_near_under(nearer.second, point, reach, visit);
        }
        if (further.first <= reach * reach) {
            each_near_under(further.second, point, reach, visit);
        }
    }

    Array<Node> nodes_;
    std::vector<std::uint32_t> spare_;
    std::uint32_t root_ = none;
};

} // namespace populace::nav
