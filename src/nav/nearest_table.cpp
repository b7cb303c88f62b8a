// Fills the `NearestTable`, and keeps track of which entries an edit may have changed. One Dijkstra search for each
// kind finds the members nearest to every node of the lane graph. Members on the same edge or floor as the starting
// place need no node, so `DirectSearch` finds those.

#include "nav/nearest_table.hpp"

#include <queue>

namespace populace::nav {
namespace {

/// Returns the nearest members to each node. It is one search from all the members at once, in which each node admits
/// the first few that reach it.
Table<NodeId, Shortlist> nearest_to_nodes(const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points,
                                          std::span<const Nearby::Member> members) {
    Table<NodeId, Shortlist> lists(graph.nodes().size());
    using Item = std::tuple<Length, PlaceId, NodeId>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
    const auto wanted = [&lists](NodeId node, PlaceId place) {
        return !lists[node].items.back().place && !lists[node].has(place);
    };
    for (const Nearby::Member& member : members) {
        graph.each_exit(nav_points[member.place],
                        [&](NodeId node, Length way) { queue.emplace(way, member.place, node); });
    }
    while (!queue.empty()) {
        const auto [way, place, node] = queue.top();
        queue.pop();
        if (way >= unreachable || !wanted(node, place)) {
            continue;
        }
        lists[node].offer({place, way});
        for (const Link& link : graph.links(node)) {
            if (wanted(link.node, place) && !graph.edges()[link.edge].one_way) {
                queue.emplace(way + link.length, place, link.node);
            }
        }
    }
    return lists;
}

/// Finds the nearest of the members that share an edge or an open floor with a point, and so are reached without
/// passing a node.
class DirectSearch {
public:
    DirectSearch(const Table<PlaceId, NavPoint>& nav_points, std::span<const Nearby::Member> members)
        : nav_points_(nav_points) {
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        order.reserve(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            order.emplace_back(ground_of(nav_points[members[i].place]), i);
        }
        std::ranges::sort(order);
        for (const auto& [ground, member] : order) {
            grounds_.push_back(ground);
            tree_.members.push_back(members[member]);
        }
        tree_.boxes = boxes_round(tree_);
    }

    /// Offers the list those members. If there are many, a tree of boxes skips the ones that are too far away.
    void offer(const NavPoint& from, Shortlist& list) const {
        const auto same = std::ranges::equal_range(grounds_, ground_of(from));
        const Span shared{static_cast<std::size_t>(same.begin() - grounds_.begin()),
                          static_cast<std::size_t>(same.end() - grounds_.begin())};
        if (same.size() <= 4 * Nearby::Tree::leaf_size) {
            offer_each(from, shared, list);
        } else {
            offer_under(1, {0, tree_.boxes.size() / 2 * Nearby::Tree::leaf_size}, shared, from, list);
        }
    }

private:
    /// A half-open range of members.
    using Span = std::array<std::size_t, 2>;

    /// Returns a key that is equal for points on the same edge or the same open floor.
    static std::uint64_t ground_of(const NavPoint& nav_point) {
        return nav_point.footing == Footing::floor
                   ? nav_point.area.index
                   : (bit(32) * static_cast<std::uint64_t>(nav_point.footing)) + nav_point.row;
    }

    void offer_each(const NavPoint& from, Span members, Shortlist& list) const {
        for (std::size_t i = members[0]; i < members[1]; ++i) {
            const PlaceId place = tree_.members[i].place;
            list.offer({place, LaneGraph::direct(from, nav_points_[place])});
        }
    }

    /// Offers the members under a node of the tree, nearer child first. `under` is the range that the node covers, and
    /// `shared` is the range that is on the same edge or floor as `from`.
    void offer_under(std::size_t node, Span under, Span shared, const NavPoint& from, Shortlist& list) const {
        const Span both{std::max(under[0], shared[0]), std::min(under[1], shared[1])};
        if (both[0] >= both[1] || tree_.way_to(node, from.point) >= list.worst()) {
            return;
        }
        if (tree_.is_leaf(node)) {
            offer_each(from, both, list);
            return;
        }
        const std::array<std::size_t, 3> ends{under[0], (under[0] + under[1]) / 2, under[1]};
        const std::size_t nearer =
            tree_.way_to((2 * node) + 1, from.point) < tree_.way_to(2 * node, from.point) ? 1 : 0;
        for (const std::size_t side : {nearer, 1 - nearer}) {
            offer_under((2 * node) + side, {ends.at(side), ends.at(side + 1)}, shared, from, list);
        }
    }

    const Table<PlaceId, NavPoint>& nav_points_;
    std::vector<std::uint64_t> grounds_; ///< `ground_of` each member of the tree, sorted.
    Nearby::Tree tree_;
};

} // namespace

NearestTable::NearestTable(const Ground& ground, const Nearby& nearby, const Table<PlaceId, NavPoint>& nav_points) {
    if (ground.has_surface && std::ranges::none_of(ground.sources, &Ground::Sources::lanes)) {
        return;
    }
    columns_ = nearby.trees().size();
    // The room for new places is not touched until they come.
    first_.reserve(nav_points.capacity() * columns_);
    others_.reserve(nav_points.capacity() * columns_ * (Nearby::count - 1));
    first_.resize(nav_points.size() * columns_);
    others_.resize(first_.size() * (Nearby::count - 1));
    doubts_.fill(std::vector<Patches>(columns_));
    for (std::size_t column = 0; column < columns_; ++column) {
        fill_column(column, nearby.trees()[column], ground.graph, nav_points);
    }
    find_surfaces(ground);
    is_settled_ = surfaces_.boxes.empty();
}

void NearestTable::set(std::size_t cell, const Shortlist& list) {
    first_[cell] = list.items.front();
    std::copy(list.items.begin() + 1, list.items.end(), &others_[cell * (Nearby::count - 1)]);
}

void NearestTable::fill_column(std::size_t column, const Nearby::Tree& tree, const LaneGraph& graph,
                               const Table<PlaceId, NavPoint>& nav_points) {
    const Table<NodeId, Shortlist> by_node = nearest_to_nodes(graph, nav_points, tree.members);
    const DirectSearch direct(nav_points, tree.members);
    for (const PlaceId from : nav_points.ids()) {
        Shortlist list;
        graph.each_exit(nav_points[from], [&](NodeId node, Length way) {
            for (const Reach& reach : by_node[node].items) {
                if (reach.place && LaneGraph::direct(nav_points[from], nav_points[reach.place]) == unreachable) {
                    list.offer({reach.place, way + reach.way});
                }
            }
        });
        direct.offer(nav_points[from], list);
        set((from.index * columns_) + column, list);
    }
}

void NearestTable::find_surfaces(const Ground& ground) {
    surfaces_ = {};
    if (!ground.layers.empty() || std::ranges::any_of(ground.sources, &Ground::Sources::uncharted)) {
        surfaces_.add(everywhere);
    } else if (ground.has_surface) {
        ground.mesh.each_tile([this](const Bounds& box) { surfaces_.add(box); });
    }
    ground.each_doorway(
        [&](const Edge& edge) { surfaces_.add(edge.one_way ? ground.graph.box_of(edge).bounds : no_bounds); });
}

std::optional<Reach> NearestTable::trusted(PlaceId from, Point point, std::size_t column, std::size_t position) const {
    if (columns_ == 0) {
        return std::nullopt;
    }
    const Reach reach = at(from, column, position);
    const auto metres = static_cast<float>((reach.way / least_length_per_metre) + 1);
    const bool is_in_doubt = reach.way == unknown || surfaces_.is_within(point, metres) ||
                             doubts_[0][column].is_within(point, metres) || doubts_[1][column].is_within(point, metres);
    return is_in_doubt ? std::nullopt : std::optional(reach);
}

void NearestTable::unsettle() {
    if (columns_ > 0) {
        is_settled_ = false;
        passes_left_ = 2;
    }
}

void NearestTable::doubt_ground(const Ground& ground, const Patches& patches) {
    for (Patches& own : doubts_[1]) {
        own.add(patches);
    }
    find_surfaces(ground);
    unsettle();
}

void NearestTable::doubt_members(std::span<const std::size_t> columns, Point point) {
    for (const std::size_t column : columns_ > 0 ? columns : columns.first(0)) {
        doubts_[1][column].add(bounds_at(point));
    }
    unsettle();
}

void NearestTable::doubt_row(PlaceId place) {
    first_.resize(std::max(first_.size(), (place.index + 1) * columns_));
    others_.resize(first_.size() * (Nearby::count - 1));
    Shortlist list;
    list.items.fill({{}, unknown});
    for (std::size_t column = 0; column < columns_; ++column) {
        set((place.index * columns_) + column, list);
    }
    unsettle();
}

void NearestTable::tend(const Table<PlaceId, NavPoint>& nav_points,
                        const std::function<Shortlist(PlaceId, std::size_t)>& find) {
    if (next_cell_ == 0 || next_cell_ == first_.size()) {
        doubts_[0] = std::exchange(doubts_[1], std::vector<Patches>(columns_));
        if (--passes_left_ == 0 || first_.empty()) {
            next_cell_ = 0;
            passes_left_ = 0;
            is_settled_ = surfaces_.boxes.empty();
            return;
        }
        next_cell_ = 0;
    }
    const PlaceId place(next_cell_ / columns_);
    const std::size_t column = next_cell_ % columns_;
    const Point point = nav_points[place].point;
    if (!trusted(place, point, column, Nearby::count - 1)) {
        // An entry that would not be trusted in any case is not worth finding.
        const Length nearest = at(place, column, 0).way;
        Shortlist list;
        list.items.fill({{}, unknown});
        set(next_cell_, surfaces_.is_within(point, nearest == unknown ? 0 : static_cast<float>(metres(nearest)))
                            ? list
                            : find(place, column));
    }
    ++next_cell_;
}

} // namespace populace::nav
