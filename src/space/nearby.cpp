#include "space/nearby.hpp"

#include "core/text.hpp"

#include <queue>
#include <tuple>

namespace populace {
namespace {

/// The nearest few of the places offered to it, each once.
struct Shortlist {
    std::array<Reach, Nearby::count> items;

    bool has(PlaceId place) const { return std::ranges::find(items, place, &Reach::place) != items.end(); }
    Length worst() const { return items.back().way; }

    void offer(Reach reach) {
        const auto before = [](const Reach& a, const Reach& b) {
            return std::tie(a.way, a.place) < std::tie(b.way, b.place);
        };
        auto* slot =
            std::find_if(items.begin(), items.end() - 1, [&](const Reach& item) { return item.place == reach.place; });
        if (reach.way >= unreachable || !before(reach, *slot)) {
            return;
        }
        for (*slot = reach; slot != items.begin() && before(*slot, *(slot - 1)); --slot) {
            std::iter_swap(slot, slot - 1);
        }
    }
};

/// One search from all the places at once, in which each node admits the first few that reach it.
Table<NodeId, Shortlist> nearest_to_nodes(const LaneGraph& graph, const Table<PlaceId, Spot>& spots,
                                          std::span<const Nearby::Member> members) {
    Table<NodeId, Shortlist> lists(graph.nodes().size());
    using Item = std::tuple<Length, PlaceId, NodeId>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
    const auto wanted = [&lists](NodeId node, PlaceId place) {
        return !lists[node].items.back().place && !lists[node].has(place);
    };
    for (const Nearby::Member& member : members) {
        graph.each_exit(spots[member.place], [&](NodeId node, Length way) { queue.emplace(way, member.place, node); });
    }
    while (!queue.empty()) {
        const auto [way, place, node] = queue.top();
        queue.pop();
        if (way >= unreachable || !wanted(node, place)) {
            continue;
        }
        lists[node].offer({place, way});
        for (const Link& link : graph.links(node)) {
            if (wanted(link.node, place)) {
                queue.emplace(way + link.length, place, link.node);
            }
        }
    }
    return lists;
}

/// Orders spots by their edge or floor, then along it. Two on the same one are at least `offset` apart.
struct Line {
    std::uint64_t which;
    std::int64_t offset;
    PlaceId place;

    Line(const Spot& spot, PlaceId id)
        : which(spot.edge ? spot.edge.index : bit(32) + spot.area.index),
          offset(spot.edge ? spot.along : static_cast<std::int64_t>(spot.point.x * 100.0)), place(id) {}
    auto operator<=>(const Line&) const = default;
};

/// Offers the places that can be walked to without passing a node.
void offer_direct(const std::vector<Line>& lines, const Table<PlaceId, Spot>& spots, PlaceId from, Shortlist& list) {
    constexpr std::ptrdiff_t most_each_way = 2000; // bounds the cost of a great many places in one column
    const Line own(spots[from], from);
    const auto middle = std::lower_bound(lines.begin(), lines.end(), own) - lines.begin();
    for (const std::ptrdiff_t step : {1, -1}) {
        for (std::ptrdiff_t i = step > 0 ? middle : middle - 1;
             i >= 0 && i < std::ssize(lines) && std::abs(i - middle) < most_each_way; i += step) {
            const Line& line = lines[static_cast<std::size_t>(i)];
            if (line.which != own.which || std::abs(line.offset - own.offset) > list.worst() + 1) {
                break;
            }
            list.offer({line.place, LaneGraph::direct(spots[from], spots[line.place])});
        }
    }
}

} // namespace

std::vector<PlaceId> along_the_curve(const Map& map, std::vector<PlaceId> places) {
    std::vector<std::pair<std::uint64_t, PlaceId>> keyed;
    keyed.reserve(places.size());
    for (const PlaceId place : places) {
        keyed.emplace_back(curve_position(map.places[place].position), place);
    }
    std::sort(keyed.begin(), keyed.end());
    keyed.erase(std::unique(keyed.begin(), keyed.end()), keyed.end());
    places.clear();
    for (const auto& [position, place] : keyed) {
        places.push_back(place);
    }
    return places;
}

Nearby::Nearby(const Map& map, const LaneGraph& graph, const Table<PlaceId, Spot>& spots, Report& report)
    : columns_(map.kinds.size()), has_owned_(map.kinds.size()), ranks_(map.places.size()) {
    std::vector<PlaceId> all;
    all.reserve(map.places.size());
    for (const PlaceId place : map.places.ids()) {
        all.push_back(place);
    }
    std::uint32_t rank = 0;
    for (const PlaceId place : along_the_curve(map, std::move(all))) {
        ranks_[place] = rank++;
    }
    for (const KindId kind : map.kinds.ids()) {
        if (!map.kinds[kind].sought) {
            continue;
        }
        columns_[kind] = static_cast<std::uint16_t>(members_.size());
        Array<Member>& members = members_.emplace_back();
        for (const PlaceId place : map.kinds[kind].places) {
            const Admission& admission = map.admissions[place];
            if (!admission.gone && admission.owned) {
                has_owned_[kind] = 1;
            } else if (!admission.gone) {
                members.push_back({place, ranks_[place], map.places[place].position});
            }
        }
        std::ranges::sort(members, {}, &Member::rank);
    }
    const std::size_t cells = map.places.size() * members_.size();
    if (cells > limits::nearby_entries) {
        report.error({0, 1, 1}, cat("places x kinds that activities go to comes to ", cells, "; keep it within ",
                                    limits::nearby_entries));
        return;
    }
    first_.resize(cells);
    others_.resize(cells * (count - 1));
    for (std::size_t column = 0; column < members_.size(); ++column) {
        fill_column(column, graph, spots);
    }
}

void Nearby::fill_column(std::size_t column, const LaneGraph& graph, const Table<PlaceId, Spot>& spots) {
    const Table<NodeId, Shortlist> by_node = nearest_to_nodes(graph, spots, members_[column]);
    std::vector<Line> lines;
    for (const Member& member : members_[column]) {
        lines.emplace_back(spots[member.place], member.place);
    }
    std::sort(lines.begin(), lines.end());
    for (const PlaceId from : spots.ids()) {
        Shortlist list;
        graph.each_exit(spots[from], [&](NodeId node, Length way) {
            for (const Reach& reach : by_node[node].items) {
                if (reach.place && LaneGraph::direct(spots[from], spots[reach.place]) == unreachable) {
                    list.offer({reach.place, way + reach.way});
                }
            }
        });
        offer_direct(lines, spots, from, list);
        const std::size_t cell = (from.index * members_.size()) + column;
        first_[cell] = list.items.front();
        std::copy(list.items.begin() + 1, list.items.end(), &others_[cell * (count - 1)]);
    }
}

std::size_t Nearby::position_among(KindId kind, PlaceId place) const {
    const std::span<const Member> all = members(kind);
    return static_cast<std::size_t>(std::ranges::lower_bound(all, ranks_[place], {}, &Member::rank) - all.begin());
}

} // namespace populace
