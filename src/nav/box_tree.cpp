// Builds and edits a `BoxTree`. A build halves the items along their longer extent. An insertion goes down to where the
// item widens the boxes least, and the lowest branch that has grown too deep for its size is then built afresh.

#include "nav/box_tree.hpp"

#include <bit>
#include <utility>

namespace populace::nav {
namespace {

float girth_of(const Bounds& box) { return (box.x1 - box.x0) + (box.y1 - box.y0); }

} // namespace

bool Box::meets(Point from, Point to) const {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double end, double least, double most) {
        constexpr double slack = 0.01;
        const double pace = 1 / (end == start ? 1e-12 : end - start);
        const double first = (least - slack - start) * pace;
        const double second = (most + slack - start) * pace;
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    };
    clip(from.x, to.x, bounds.x0, bounds.x1);
    clip(from.y, to.y, bounds.y0, bounds.y1);
    clip(from.z, to.z, low, high);
    return enters <= leaves;
}

BoxTree::BoxTree(std::vector<Item> items) {
    if (!items.empty()) {
        nodes_.reserve((2 * items.size()) + (items.size() / 8));
        root_ = build(items);
    }
}

std::uint32_t BoxTree::add_node(const Node& node) {
    if (spare_.empty()) {
        nodes_.push_back(node);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t row = spare_.back();
    spare_.pop_back();
    nodes_[row] = node;
    return row;
}

std::uint32_t BoxTree::build(std::span<Item> items) {
    const std::uint32_t row = add_node({items.front().box, items.front().row});
    if (items.size() == 1) {
        return row;
    }
    const auto middle_of = [](const Item& item) {
        return Point{item.box.bounds.x0 + item.box.bounds.x1, item.box.bounds.y0 + item.box.bounds.y1};
    };
    Bounds middles = no_bounds;
    for (const Item& item : items) {
        middles = joined(middles, bounds_at(middle_of(item)));
    }
    const auto axis = middles.x1 - middles.x0 > middles.y1 - middles.y0 ? &Point::x : &Point::y;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Item& item) { return middle_of(item).*axis; });
    const std::uint32_t first = build(items.first(half));
    const std::uint32_t second = build(items.subspan(half));
    nodes_[row].first = first;
    nodes_[row].second = second;
    refit(row);
    return row;
}

void BoxTree::take_apart(std::uint32_t node, std::vector<Item>& items) {
    spare_.push_back(node);
    if (nodes_[node].second == none) {
        items.push_back({nodes_[node].box, nodes_[node].first});
    } else {
        take_apart(nodes_[node].first, items);
        take_apart(nodes_[node].second, items);
    }
}

void BoxTree::refit(std::uint32_t node) {
    Node& own = nodes_[node];
    const Node& first = nodes_[own.first];
    const Node& second = nodes_[own.second];
    own.box = first.box;
    own.box.add(second.box);
    own.leaves = first.leaves + second.leaves;
    own.height = std::max(first.height, second.height) + 1;
}

void BoxTree::insert(const Item& item) {
    root_ = root_ == none ? add_node({item.box, item.row}) : insert_under(root_, item);
}

std::uint32_t BoxTree::insert_under(std::uint32_t node, const Item& item) {
    if (nodes_[node].second == none) {
        const std::uint32_t leaf = add_node({item.box, item.row});
        node = add_node({{}, node, leaf});
    } else {
        const auto growth = [&](std::uint32_t child) {
            const Bounds& box = nodes_[child].box.bounds;
            return girth_of(joined(box, item.box.bounds)) - girth_of(box);
        };
        const auto side = growth(nodes_[node].first) <= growth(nodes_[node].second) ? &Node::first : &Node::second;
        const std::uint32_t child = insert_under(nodes_[node].*side, item);
        nodes_[node].*side = child;
    }
    refit(node);
    if (nodes_[node].height <= 2 * static_cast<std::uint32_t>(std::bit_width(nodes_[node].leaves))) {
        return node;
    }
    std::vector<Item> items;
    take_apart(node, items);
    return build(items);
}

bool BoxTree::erase_under(std::uint32_t& node, const Item& item) {
    Node& own = nodes_[node];
    if (own.second == none) {
        if (own.first != item.row) {
            return false;
        }
        spare_.push_back(std::exchange(node, none));
        return true;
    }
    if (!overlap(own.box.bounds, item.box.bounds) ||
        (!erase_under(own.first, item) && !erase_under(own.second, item))) {
        return false;
    }
    if (own.first == none || own.second == none) {
        spare_.push_back(std::exchange(node, std::min(own.first, own.second)));
    } else {
        refit(node);
    }
    return true;
}

} // namespace populace::nav
