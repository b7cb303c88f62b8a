// Answers from hub labels that may be older than the graph. A removed edge matters only if it is on the labels' route,
// and an added one only if it gives a walk that is as short. Taken with the added edges, the labels never overestimate
// a length, so they are an almost exact estimate for A*, which then looks at little but the route itself.

#include "nav/lane_router.hpp"

#include "nav/search.hpp"

namespace populace::nav {

LaneRouter::LaneRouter(const Ground& ground, bool uses_labels) : ground_(&ground), uses_labels_(uses_labels) {
    Effort endless = INT64_MAX;
    tend(endless, true);
}

bool LaneRouter::is_intact(const Query& query) const {
    return std::ranges::none_of(query.edges,
                                [this](EdgeId edge) { return ground_->graph.edges()[edge].kind == Edge::Kind::gone; });
}

bool LaneRouter::mark_goal(const NavPoint& from, const NavPoint& to, Length length, Query& query) const {
    const LaneGraph& graph = ground_->graph;
    std::array<const Edge*, 128> near{};
    std::size_t count = 0;
    for (const EdgeId id : since_labels_.added) {
        if (const Edge& edge = graph.edges()[id];
            may_pass(bounds_at(graph.nodes()[edge.a].point), from.point, to.point, length)) {
            if (count == near.size()) {
                return false;
            }
            near.at(count++) = &edge;
        }
    }
    graph.each_exit(to, [&](NodeId node, Length way) { labels_.mark(node, way, query); });
    // An added edge counts as a centimetre shorter than it is, so that a walk over it wins any tie.
    for (std::size_t marked = 0; std::exchange(marked, query.marked.size()) != query.marked.size();) {
        for (const Edge* edge : std::span(near).first(count)) {
            const std::pair one(labels_.least_to_marks(edge->a, query), edge->a);
            const std::pair other(labels_.least_to_marks(edge->b, query), edge->b);
            const auto& [nearer, further] = std::minmax(one, other);
            if (const Length way = nearer.first + std::max<Length>(edge->length, 1) - 1; way < further.first) {
                labels_.mark(further.second, way, query);
            }
        }
        // A chain of edges is taken in one pass if it is met in the right order.
        std::ranges::reverse(std::span(near).first(count));
    }
    return true;
}

bool LaneRouter::may_be_beaten(const NavPoint& from, const NavPoint& to, Length length, Query& query) const {
    const auto is_near = [&](EdgeId id) {
        return may_pass(bounds_at(ground_->graph.nodes()[ground_->graph.edges()[id].a].point), from.point, to.point,
                        length);
    };
    if (std::ranges::none_of(since_labels_.added, is_near)) {
        return false;
    }
    bool is_beaten = !mark_goal(from, to, length, query);
    ground_->graph.each_exit(from, [&](NodeId node, Length way) {
        is_beaten = is_beaten || way + labels_.least_to_marks(node, query) < length;
    });
    labels_.clear_marks(query);
    return is_beaten;
}

bool LaneRouter::search(const NavPoint& from, const NavPoint& to, Query& query, const auto& use) const {
    if (!Surface(*ground_).are_connected(from, to)) {
        return false;
    }
    const bool is_guided =
        !is_fresh() && labels_.entries() > 0 && ground_->graph.is_small() && mark_goal(from, to, unreachable, query);
    Search search(*ground_, {.lanes_only = true, .guide = is_guided ? &labels_ : nullptr}, query);
    const bool found = search.run(from, to);
    labels_.clear_marks(query);
    if (found) {
        use(search);
    }
    return found;
}

Length LaneRouter::find_length(const NavPoint& from, const NavPoint& to, std::optional<Length> known,
                               Query& query) const {
    const auto is_cut = [&] {
        return since_labels_.removals.may_be_passed(from.point, to.point, *known) &&
               labels_.route(ground_->graph, from, to, query) && !is_intact(query);
    };
    Length length = unreachable;
    if (known && !is_cut() && !may_be_beaten(from, to, *known, query)) {
        return *known;
    }
    search(from, to, query, [&length](const Search& found) { length = found.length(); });
    return length;
}

bool LaneRouter::trace(const NavPoint& from, const NavPoint& to, Query& query, RouteBuilder& route) const {
    const std::optional<HubLabels::Ends> ends = labels_.route(ground_->graph, from, to, query);
    if (!ends || (!is_fresh() && (!is_intact(query) || may_be_beaten(from, to, ends->length, query)))) {
        return search(from, to, query, [&route](const Search& found) { found.trace(route); });
    }
    for (const EdgeId edge : query.edges) {
        prefetch(&ground_->graph.edges()[edge]);
    }
    route.leave(from, ends->first);
    NodeId node = ends->first;
    for (const EdgeId edge : query.edges) {
        node = route.add_edge(node, edge);
    }
    route.arrive(node, to);
    return true;
}

void LaneRouter::note(const GroundChanges& changes) {
    const LaneGraph& graph = ground_->graph;
    if (changes.graph.added.empty() && changes.graph.removed.empty()) {
        return;
    }
    for (Since* since : {&since_labels_, &since_building_}) {
        since->added.insert(since->added.end(), changes.graph.added.begin(), changes.graph.added.end());
        std::erase_if(since->added, [&graph](EdgeId edge) { return graph.edges()[edge].kind == Edge::Kind::gone; });
        for (const EdgeId edge : changes.graph.removed) {
            since->removed.push_back(edge);
            since->removals.add(graph.box_of(graph.edges()[edge]).bounds);
        }
    }
    has_edits_ = true;
    quiet_ = 0;
}

std::vector<EdgeId> LaneRouter::tend(Effort& effort, bool at_once) {
    // Edits tend to come together, so a build waits for a pause in them, but not for ever.
    constexpr std::uint32_t pause = 30;
    constexpr std::uint32_t longest_wait = 600;
    if (has_edits_ && (at_once || (!building_ && (++quiet_ > pause || ++waited_ > longest_wait)))) {
        has_edits_ = false;
        waited_ = 0;
        since_building_ = {};
        ground_->each_doorway([this](const Edge& edge) {
            if (edge.one_way) {
                since_building_.added.push_back(ground_->doorways[edge.owner]);
            }
        });
        if (!uses_labels_) {
            return std::exchange(since_labels_, {}).removed;
        }
        building_.emplace(ground_->graph, labels_.entries());
        effort -= static_cast<Effort>(ground_->graph.edges_in_use());
    }
    if (!building_ || !building_->advance(effort)) {
        return {};
    }
    labels_ = building_->take();
    building_.reset();
    std::vector<EdgeId> unused = std::exchange(since_labels_, since_building_).removed;
    unused.resize(unused.size() - since_labels_.removed.size());
    return unused;
}

} // namespace populace::nav
