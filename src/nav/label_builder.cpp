// The phases of building hub labels. The builder chooses how far the labels reach, ranks the nodes by their importance
// as hubs, runs one Dijkstra search from each in that order, and packs the result. A search is pruned wherever earlier
// hubs already give a way that is as short.

#include "nav/label_builder.hpp"

#include <iterator>

namespace populace::nav {
namespace {

constexpr std::uint32_t taken_out = UINT32_MAX;

} // namespace

LabelBuilder::LabelBuilder(const LaneGraph& graph, std::size_t entries)
    : is_small_(graph.is_small()), entries_(entries) {
    reserve_for_play(first_links_, graph.nodes().size() + 1);
    reserve_for_play(links_, 2 * graph.edges_in_use());
    first_links_.push_back(0);
    for (const NodeId node : graph.nodes().ids()) {
        std::ranges::copy_if(graph.links(node), std::back_inserter(links_),
                             [&graph](const Link& link) { return !graph.edges()[link.edge].one_way; });
        first_links_.push_back(static_cast<std::uint32_t>(links_.size()));
    }
    reached_.resize(graph.nodes().size());
}

void LabelBuilder::start_from(NodeId node) {
    for (const NodeId each : touched_) {
        reached_[each] = {};
    }
    touched_.assign(1, node);
    reached_[node].cost = 0;
    while (!heap_.empty()) {
        heap_.pop();
    }
    heap_.emplace(0, node);
}

NodeId LabelBuilder::next_within(Cost limit) {
    while (!heap_.empty() && heap_.top().first < limit) {
        const auto [cost, node] = heap_.top();
        heap_.pop();
        if (cost == reached_[node].cost) {
            return node;
        }
    }
    return {};
}

void LabelBuilder::relax_links(NodeId node) {
    for (const Link& link : links(node)) {
        if (const Cost cost = plus(reached_[node].cost, link.cost()); cost < reached_[link.node].cost) {
            touched_.push_back(link.node);
            reached_[link.node] = {cost, link.edge, node};
            heap_.emplace(cost, link.node);
        }
    }
}

void LabelBuilder::end_phase() {
    phase_ = static_cast<Phase>(static_cast<int>(phase_) + 1);
    done_ = 0;
}

/// The labels have no limit on a small map. Otherwise they reach as far as a typical node has a few hundred others.
Effort LabelBuilder::measure() {
    constexpr std::size_t neighbours = 300;
    constexpr std::size_t samples = 31;
    if (is_small_ || done_ == samples) {
        std::ranges::sort(radii_);
        labels_.radius_ = is_small_ ? unreachable : radii_[samples / 2];
        end_phase();
        return 0;
    }
    start_from(NodeId(((2 * done_++) + 1) * reached_.size() / (2 * samples)));
    Length& radius = radii_.emplace_back();
    NodeId node;
    for (std::size_t seen = 0; seen < neighbours && (node = next_within(infinite_cost)); ++seen) {
        radius = length_of(reached_[node].cost);
        relax_links(node);
    }
    return 10 * neighbours;
}

Effort LabelBuilder::list() {
    if (done_ == 0) {
        reserve_for_play(neighbours_, reached_.size());
        reserve_for_play(found_, reached_.size());
    }
    if (done_ == reached_.size()) {
        end_phase();
        return 0;
    }
    const NodeId node(done_++);
    std::vector<NodeId>& own = neighbours_.emplace_back();
    std::ranges::transform(links(node), std::back_inserter(own), &Link::node);
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    ranking_.emplace(own.size(), node);
    depths_.add(0);
    found_.emplace_back();
    marks_.add(infinite_cost);
    return 20;
}

/// The first labels are built as the world loads, and so may have huge pages.
void LabelBuilder::reserve(auto& table, std::size_t count) const {
    entries_ == 0 ? table.reserve(count) : reserve_for_play(table, count);
}

/// The order of the hubs is the reverse of a minimum-degree elimination, which removes last the nodes that separate
/// parts of the graph. A node's cost includes its depth, which spreads the removals and keeps the hierarchy shallow.
Effort LabelBuilder::rank() {
    // Past this degree, joining the neighbours costs more than the better order saves.
    constexpr std::size_t largest_clique = 48;
    if (ranking_.empty()) {
        // A table that has to grow leaves its earlier copies in the heap.
        constexpr std::size_t usual_label = 40;
        reserve(labels_.steps_, std::max(entries_ + (entries_ / 2), usual_label * reached_.size()));
        end_phase();
        return 0;
    }
    const auto [cost, node] = ranking_.top();
    ranking_.pop();
    if (depths_[node] == taken_out || cost != neighbours_[node].size() + depths_[node]) {
        return 15;
    }
    const std::uint32_t depth = std::exchange(depths_[node], taken_out);
    order_.push_back(node);
    const std::vector<NodeId> around = std::move(neighbours_[node]);
    for (const NodeId other : around) {
        if (around.size() <= largest_clique) {
            merged_.clear();
            std::ranges::set_union(neighbours_[other], around, std::back_inserter(merged_));
            neighbours_[other] = merged_;
            std::erase(neighbours_[other], other);
        }
        std::erase(neighbours_[other], node);
        depths_[other] = std::max(depths_[other], depth + 1);
        ranking_.emplace(neighbours_[other].size() + depths_[other], other);
    }
    return static_cast<Effort>(15 + (around.size() * (10 + around.size())));
}

Effort LabelBuilder::label() {
    if (const NodeId node = hub_ ? next_within(cost_of(labels_.radius_)) : NodeId{}) {
        const Reached& reached = reached_[node];
        std::vector<Found>& own = found_[node];
        if (std::ranges::none_of(own, [&](const Found& found) {
                return marks_[found.hub] <= reached.cost && found.cost <= reached.cost - marks_[found.hub];
            })) {
            own.push_back({hub_, static_cast<std::uint32_t>(labels_.steps_.size()), reached.cost});
            labels_.steps_.push_back({reached.through, reached.through ? found_[reached.before].back().step : 0});
            relax_links(node);
        }
        return static_cast<Effort>(20 + (own.size() / 4));
    }
    for (const Found& found : hub_ ? found_[hub_] : std::span<const Found>{}) {
        marks_[found.hub] = infinite_cost;
    }
    if (order_.empty()) {
        end_phase();
        return 0;
    }
    hub_ = order_.back();
    order_.pop_back();
    for (const Found& found : found_[hub_]) {
        marks_[found.hub] = found.cost;
    }
    start_from(hub_);
    return 30;
}

Effort LabelBuilder::pack() {
    if (done_ == 0) {
        labels_.starts_.assign(1, 0);
        labels_.entries_.reserve(labels_.steps_.size());
        reserve(labels_.first_steps_, labels_.steps_.size());
    }
    if (done_ == found_.size()) {
        end_phase();
        return 0;
    }
    std::vector<Found> own = std::move(found_[NodeId(done_++)]);
    std::ranges::sort(own, {}, &Found::cost);
    for (const Found& found : own) {
        labels_.entries_.push_back({found.hub, length_of(found.cost)});
        labels_.first_steps_.push_back(found.step);
    }
    labels_.starts_.push_back(static_cast<std::uint32_t>(labels_.entries_.size()));
    return static_cast<Effort>(10 + (4 * own.size()));
}

bool LabelBuilder::advance(Effort& effort) {
    while (effort > 0 && phase_ != Phase::done) {
        switch (phase_) {
        case Phase::measure: effort -= measure(); break;
        case Phase::list: effort -= list(); break;
        case Phase::rank: effort -= rank(); break;
        case Phase::label: effort -= label(); break;
        default: effort -= pack(); break;
        }
    }
    return phase_ == Phase::done;
}

} // namespace populace::nav
