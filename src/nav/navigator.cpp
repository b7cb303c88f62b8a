// `Navigator` holds the ground and all that is worked out from it, and passes each edit through them. The nearest
// places of a kind come from the table where that can be trusted, and otherwise from a search that gives the same
// answer.

#include "nav/navigator.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

namespace populace::nav {
namespace {

const char* advice_for(Footing footing) {
    switch (footing) {
    case Footing::cell: return "open a way to it in the map's rows";
    case Footing::polygon: return "move it to ground that is joined to theirs";
    default: return "join its lane to another at a shared point";
    }
}

/// Adds the grid's layers for the radii, and returns the least of them.
float prepare_for(std::span<const float> radii, GroundBuilder& builder) {
    const float least = radii.empty() ? Gait{}.radius : std::ranges::min(radii);
    builder.add_layer_for(least);
    for (const float radius : radii) {
        builder.add_layer_for(radius);
    }
    return least;
}

/// Calls `visit` with the members under a node of the tree, nearest first, for as long as they may be within `reach()`.
void each_member_near(const Nearby::Tree& tree, std::size_t node, Point from, const auto& reach, const auto& visit) {
    const auto may_count = [&](Length straight) {
        return straight * least_length_per_metre / 100 <= reach() + 16.0 && straight < unreachable;
    };
    if (tree.is_leaf(node)) {
        const auto [first, end] = tree.members_of(node);
        std::array<std::pair<Length, PlaceId>, Nearby::Tree::leaf_size> all;
        all.fill({unreachable, {}});
        for (std::size_t i = first; i < end; ++i) {
            all.at(i - first) = {length_between(from, tree.members[i].point), tree.members[i].place};
        }
        std::ranges::sort(all);
        for (const auto& [straight, place] : all) {
            if (may_count(straight)) {
                visit(place);
            }
        }
        return;
    }
    const std::array ways{tree.way_to(2 * node, from), tree.way_to((2 * node) + 1, from)};
    for (const std::size_t side :
         ways[1] < ways[0] ? std::array<std::size_t, 2>{1, 0} : std::array<std::size_t, 2>{0, 1}) {
        if (may_count(ways.at(side))) {
            each_member_near(tree, (2 * node) + side, from, reach, visit);
        }
    }
}

} // namespace

Navigator::Navigator(const Map& map, std::span<const float> radii, bool inhabited, Report& report)
    : builder_(map, report), inhabited_(inhabited && !report.failed()),
      router_(ground(), prepare_for(radii, builder_), inhabited_), places_(ground()) {
    const auto sought = static_cast<std::uint64_t>(std::ranges::count_if(map.kinds, &Kind::sought));
    if (const std::uint64_t wanted = map.places.size() * sought; inhabited_ && wanted > limits::nearby_entries) {
        report.error({0, 1, 1}, cat("places x kinds that activities go to comes to ", wanted, "; keep it within ",
                                    limits::nearby_entries));
    } else if (inhabited_) {
        nearby_ = Nearby(map, places_.all());
        table_ = NearestTable(ground(), nearby_, places_.all());
    }
    warn_of_islands(report);
}

/// Warns of each place that is not connected to the part of the graph that has the most places.
void Navigator::warn_of_islands(Report& report) const {
    std::map<std::uint64_t, std::size_t> sizes;
    for (const NavPoint& each : places_.all()) {
        ++sizes[surface().component_of(each)];
    }
    if (sizes.size() < 2) {
        return;
    }
    // Of two parts that are as large, the one with the earlier place counts.
    const std::uint64_t mainland = surface().component_of(*std::ranges::max_element(
        places_.all(), {}, [&](const NavPoint& each) { return sizes[surface().component_of(each)]; }));
    for (const PlaceId id : places_.all().ids()) {
        if (surface().component_of(nav_point(id)) != mainland && !map().admissions[id].gone &&
            !map().places[id].meant_unreachable) {
            const Place& place = map().places[id];
            report.warn(place.where, cat(in_quotes(place.name), " cannot be reached from most other places; ",
                                         advice_for(nav_point(id).footing), ", or add a door"));
        }
    }
}

Shortlist Navigator::search_nearest(PlaceId from, const Nearby::Tree& tree, std::size_t count, Query& query) const {
    const NavPoint& start = nav_point(from);
    const std::uint64_t component = surface().component_of(start);
    Shortlist list;
    const auto reach = [&] { return list.items.at(count - 1).way; };
    const auto measure = [&](PlaceId place) {
        if (surface().component_of(nav_point(place)) == component) {
            list.offer({place, length(start, nav_point(place), query)});
        }
    };
    if (!tree.members.empty()) {
        each_member_near(tree, 1, start.point, reach, measure);
    }
    return list;
}

Reach Navigator::find_nearest(PlaceId from, KindId kind, std::size_t position, Query& query) const {
    if (const std::optional<Reach> known =
            table_.trusted(from, nav_point(from).point, nearby_.column_of(kind), position)) {
        return *known;
    }
    Query::Nearest& cached = query.cached_nearest(from, kind);
    if (cached.known <= position) {
        cached.known = static_cast<std::uint8_t>(position == 0 ? 1 : Nearby::count);
        cached.places = search_nearest(from, nearby_.tree(kind), cached.known, query).items;
    }
    return cached.places.at(position);
}

void Navigator::trace_trip(PersonId id, const KeptRoutes::Key& trip, Query& query, const Walker* walker) const {
    if (const std::optional<Route> kept = query.kept.find(id, trip)) {
        query.route.assign(kept->begin(), kept->end());
        query.traced.reset();
    } else {
        router_.trace_for(trip.from, trip.to, walker, query);
    }
}

NavPoint Navigator::point_on_trip(PersonId id, const KeptRoutes::Key& trip, double share, bool keep, Query& query,
                                  const Walker* walker) const {
    std::optional<Route> route = query.kept.find(id, trip);
    if (!route) {
        router_.trace_for(trip.from, trip.to, walker, query);
        route = query.route;
        if (keep) {
            query.kept.keep(id, trip, *route);
        }
    }
    if (route->empty()) {
        return trip.from;
    }
    const auto [leg, part] = leg_at(*route, share);
    return nav_point_on(ground(), *route, leg, part, trip.from, trip.to);
}

std::size_t Navigator::effort_of(bool on_surface, Length way) const {
    if (on_surface) {
        return 1 + (way / 4000);
    }
    // On a large map the hub labels reach about this far.
    constexpr Length labelled = 50'000;
    return way < labelled || ground().graph.is_small() ? 1 : 8;
}

void Navigator::refile(std::span<const PlacePoints::Moved> moved) {
    if (!inhabited_ || moved.empty()) {
        return;
    }
    std::vector<PlaceId> places;
    std::ranges::transform(moved, std::back_inserter(places), &PlacePoints::Moved::place);
    const std::vector<std::size_t> columns = nearby_.refile(map(), places_.all(), places);
    if (4 * moved.size() > places_.all().size() + ground().graph.edges_in_use()) {
        table_ = NearestTable(ground(), nearby_, places_.all());
        return;
    }
    for (const auto& [place, before] : moved) {
        table_.doubt_row(place);
        table_.doubt_members(columns, before.point);
        table_.doubt_members(columns, nav_point(place).point);
    }
}

void Navigator::edit_places(std::span<const PlaceId> places) {
    std::vector<PlacePoints::Moved> moved;
    for (const PlaceId place : places) {
        const std::optional<NavPoint> before =
            place.index < places_.all().size() ? std::optional(nav_point(place)) : std::nullopt;
        places_.snap(place);
        moved.push_back({place, before.value_or(nav_point(place))});
    }
    refile(moved);
}

void Navigator::doubt_nearest(const Edited& edited) {
    table_.doubt_ground(ground(), edited.changes.patches);
    // A place that only has another piece of the same lane needs no refiling, as the patches are round it already.
    std::vector<PlacePoints::Moved> shifted;
    Patches reattached;
    for (const PlacePoints::Moved& each : edited.moved) {
        reattached.add(bounds_at(each.before.point));
        if (each.before.point != nav_point(each.place).point) {
            shifted.push_back(each);
        }
    }
    table_.doubt_ground(ground(), reattached);
    refile(shifted);
}

Navigator::Edited Navigator::edit_ground(const GroundEdit& edit) {
    Edited edited{builder_.apply(edit), {}};
    const GraphChanges& graph = edited.changes.graph;
    edited.moved = places_.follow(edited.changes);
    router_.lanes().note(edited.changes);
    router_.renew_doorways();
    if (inhabited_) {
        doubt_nearest(edited);
    }
    if (inhabited_ && !edit.doors.empty()) {
        nearby_.find_premises(map());
    }
    // An edit of much of the map can pay for new tables at once.
    if (4 * (graph.added.size() + graph.removed.size() + edited.moved.size()) >
        ground().graph.edges_in_use() + places_.all().size()) {
        Effort endless = INT64_MAX;
        builder_.release(router_.lanes().tend(endless, true));
        if (inhabited_) {
            table_ = NearestTable(ground(), nearby_, places_.all());
        }
    }
    return edited;
}

void Navigator::edit_locks() {
    router_.renew_doorways();
    nearby_.find_premises(map());
}

void Navigator::tend(Query& query) {
    constexpr Effort slice = 20'000;
    builder_.find_dead_ends(slice / 4);
    Effort effort = table_.needs_tending() ? slice / 2 : slice;
    builder_.release(router_.lanes().tend(effort, false));
    effort += slice / 2;
    const std::function<Shortlist(PlaceId, std::size_t)> find = [&](PlaceId place, std::size_t column) {
        const Query::Work before = query.work;
        const Shortlist list = search_nearest(place, nearby_.trees()[column], Nearby::count, query);
        effort -= static_cast<Effort>(50 + (50 * (query.work.lengths - before.lengths)) +
                                      (15 * (query.work.nodes - before.nodes)));
        query.work = before;
        return list;
    };
    for (; effort > 0 && table_.needs_tending(); effort -= 3) {
        table_.tend(places_.all(), find);
    }
}

} // namespace populace::nav
