// Warns of mistakes to do with the ground: a place that is off the grid or far from any polygon, one that the widest
// body cannot get to, and a kind's footprint in a world with no grid. It runs after every load, as part of
// `warn_of_likely_mistakes`.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

void check_footings(const Review& review) {
    // Metres by which a place may lie off the polygons without a warning.
    constexpr float nearly = 3;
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
