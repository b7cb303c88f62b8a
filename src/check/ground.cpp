// Warns of mistakes to do with the ground: a place that is off the grid or far from any polygon, one that the widest
// body cannot get to, and a kind's footprint in a world with no grid. It runs after every load, as part of
// `warn_of_likely_mistakes`.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

/// Metres by which something may lie off the polygons without a warning.
constexpr float nearly = 3;

void check_footings(const Review& review) {
    const Map& map = review.map;
    for (const PlaceId id : map.places.ids()) {
        const Place& place = map.places[id];
        const NavPoint& own = review.navigator.nav_point(id);
        if (own.footing == Footing::cell && !map.grid.cell_at(place.position)) {
            review.report.warn(place.where,
                               cat(in_quotes(place.name), " is off the grid; move it, or add to the map's rows"));
        } else if (const float gap = norm(own.point - place.position);
                   own.footing == Footing::polygon && gap > nearly && review.navigator.walls().is_tiled(own.area)) {
            review.report.warn(place.where, cat(in_quotes(place.name), " is ", std::lround(gap),
                                                " m from the nearest polygon, and people go there instead; move it"));
        }
    }
}

/// Warns of links that end in the air, and of solids that stand on none of the polygons under them.
void check_heights(const Review& review) {
    const Map& map = review.map;
    const nav::Surface surface = review.navigator.surface();
    for (const Door& link : map.doors) {
        const auto is_off = [&](Point end) {
            const NavPoint own = surface.snap(end, link.areas[0]);
            return own.is_on_surface() && metres(own.spur) > nearly;
        };
        if (link.is_link && std::ranges::any_of(link.sides, is_off)) {
            review.report.warn(link.where, cat("an end of the link ", in_quotes(link.name), " is over ", nearly,
                                               " m from the ground; move it"));
        }
    }
    for (const Solid& solid : map.solids) {
        const Point foot = solid.points.front();
        const Point ground =
            review.navigator.walls().is_tiled(solid.area) ? surface.snap_to_ground(foot, solid.area).point : foot;
        if (norm(ground - foot) < 1 && (ground.z < foot.z - nearly || ground.z > foot.z + solid.height)) {
            review.report.warn(solid.where, cat("the solid ", in_quotes(solid.name), " is at z = ", foot.z,
                                                ", where it stops nobody; the ground there is at ", ground.z));
        }
    }
}

/// Warns of a place that one-way links let people only leave, or only reach.
void check_one_ways(const Review& review) {
    constexpr std::size_t most_tries = 64;
    const nav::Surface surface = review.navigator.surface();
    std::map<std::uint32_t, std::vector<PlaceId>> zones;
    const bool has_any = std::ranges::any_of(review.map.doors, &Door::one_way);
    for (PlaceId id(0); has_any && id.index < review.map.places.size(); ++id.index) {
        zones[surface.zone_of(review.navigator.nav_point(id))].push_back(id);
    }
    std::vector<std::vector<PlaceId>> groups;
    std::ranges::transform(zones, std::back_inserter(groups), [](const auto& zone) { return zone.second; });
    std::ranges::sort(groups, {}, [](const auto& group) { return std::pair(-std::ssize(group), group.front()); });
    for (std::size_t row = 1; row < std::min(groups.size(), most_tries); ++row) {
        std::array ends{groups[0].front(), groups[row].front()};
        const Place& place = review.map.places[ends[1]];
        for (int way = 0; way < 2 && !place.meant_unreachable; ++way, std::swap(ends[0], ends[1])) {
            const std::array points{review.navigator.nav_point(ends[0]), review.navigator.nav_point(ends[1])};
            if (surface.are_connected(points[0], points[1]) &&
                review.navigator.length(points[0], points[1], review.query) >= unreachable) {
                review.report.warn(place.where, cat("no way leads from ", in_quotes(review.map.places[ends[0]].name),
                                                    " to ", in_quotes(review.map.places[ends[1]].name),
                                                    ", since the links between are one-way; add a link back"));
            }
        }
    }
}

/// Tries the walks of the widest body between a few places, and warns of the first that only a narrower one can take.
void check_widths(const Review& review) {
    constexpr std::size_t most_tries = 16;
    const nav::Router& router = review.navigator.router();
    const std::span<const NavPoint> places = review.navigator.nav_points();
    const auto widest = std::ranges::max_element(review.content.archetypes, {}, &Archetype::radius);
    if (!review.navigator.ground().has_surface || widest == review.content.archetypes.end()) {
        return;
    }
    const std::size_t stride = (places.size() / most_tries) + 1;
    for (std::size_t row = stride; row < places.size(); row += stride) {
        if (!review.navigator.surface().are_connected(places[row - stride], places[row]) || review.map.has_locks) {
            continue;
        }
        router.trace(places[row - stride], places[row], {.radius = static_cast<float>(widest->radius)}, review.query);
        if (review.query.route.empty()) {
            review.report.warn(widest->where, cat(in_quotes(widest->name), " has bodies ", 2 * widest->radius,
                                                  " m wide, which cannot get from ",
                                                  in_quotes(review.map.places[PlaceId(row - stride)].name), " to ",
                                                  in_quotes(review.map.places[PlaceId(row)].name),
                                                  "; lower their radius, or widen the way"));
            return;
        }
    }
}

} // namespace

void check_ground(const Review& review) {
    const Map& map = review.map;
    check_footings(review);
    check_heights(review);
    check_one_ways(review);
    check_widths(review);
    for (const Kind& kind : map.kinds) {
        if (kind.footprint.x > 0 && map.grid.columns == 0) {
            review.report.warn(kind.where,
                               cat("the footprint of ", in_quotes(kind.name),
                                   " blocks nothing without a grid; add [wilds] or the rows of [map], or remove it"));
        }
    }
}

} // namespace populace::check
