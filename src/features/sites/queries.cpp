// Chooses sites. Random points round the doer are tested for room, and the world's own `when` and `prefer` pick among
// the rest. Places that have been ordered and not yet added count as if they stood, so two never share one site.
#include "features/sites/queries.hpp"

#include "features/society/queries.hpp"
#include "nav/navigator.hpp"

namespace populace::sites {
namespace {

/// A player builds where they stand, or on the nearest open ground within this many metres.
constexpr double players_reach = 12;

/// Returns the ground that a place of the kind would take up at the point, with the cell before its door.
Bounds ground_for(const Map& map, KindId kind, float size, Point point) {
    const Bounds own = widened(bounds_at(point), size / 2);
    return size > 0 ? own : joined(own, map.footprint_at(kind, point).value_or(own));
}

Bounds ground_of(const Map& map, PlaceId place) {
    const Place& own = map.places[place];
    return map.admissions[place].bounded ? own.bounds : ground_for(map, own.kind, 0, own.position);
}

bool are_cells_open(const Grid& grid, const Bounds& box) {
    const auto [left, right] = cells_under(box.x0 - grid.origin.x, box.x1 - box.x0, grid.cell, grid.columns);
    const auto [top, bottom] = cells_under(box.y0 - grid.origin.y, box.y1 - box.y0, grid.cell, grid.rows());
    bool is_open = grid.cell_at({box.x0, box.y0}) && grid.cell_at({box.x1, box.y1});
    for (std::size_t y = top; is_open && y < bottom; ++y) {
        for (std::size_t x = left; is_open && x < right; ++x) {
            is_open = !grid.bars((y * grid.columns) + x);
        }
    }
    return is_open;
}

bool has_room(const WorldFacts& facts, const Siting& siting, Point point) {
    const Map& map = *facts.map;
    const Bounds own = ground_for(map, siting.kind, siting.size, point);
    // A walk must stay open all round a building, so that none can shut anyone in.
    const float walkway = map.footprint_at(siting.kind, point) ? map.grid.cell : 0.01F;
    if (map.grid.columns > 0 && !are_cells_open(map.grid, widened(own, walkway))) {
        return false;
    }
    const Bounds wanted = widened(own, std::max(siting.apart, walkway));
    bool is_free = std::ranges::none_of(facts.state->sites.orders, [&](const Order& order) {
        return !order.cleared && gap_to(wanted, order.position) <= map.widest_place;
    });
    const float reach = norm({wanted.x1 - wanted.x0, wanted.y1 - wanted.y0}) + map.widest_place;
    map.each_landmark(point, point, reach, [&](const Landmark& other) {
        is_free = is_free && !overlap(wanted, ground_of(map, other.place));
    });
    return is_free;
}

bool can_be_reached(const nav::Navigator& navigator, Point from, Point point) {
    const nav::Surface surface = navigator.surface();
    const NavPoint there = surface.snap_place(point, outdoors);
    return surface.are_connected(surface.snap_to_ground(from, outdoors), there) &&
           !navigator.walls().is_in_wall(point, outdoors) &&
           (!there.is_on_surface() || norm(surface.onto_ground(there).point - point) < 1.5F);
}

/// Returns where the deed is done: at its place, or else where the person stands.
Point origin_of(const WorldFacts& facts) {
    const State& state = *facts.state;
    const bodies::Body* body =
        facts.self && state.orders.is_player(facts.self) ? find_body(state.sight.bodies, facts.self) : nullptr;
    if (body != nullptr) {
        return body->position;
    }
    return facts.place || !facts.self ? facts.map->places[facts.place].position
                                      : state.free_position_of(facts.self).nav_point.point;
}

std::optional<Point> best_site(WorldFacts facts, const Siting& siting, bool is_player,
                               const nav::Navigator* navigator) {
    const State& state = *facts.state;
    const Grid& grid = facts.map->grid;
    const Point origin = origin_of(facts);
    const std::uint64_t doer = facts.self ? state.person_serials.number_of(facts.self) : ~facts.place.index;
    Random random(facts.content->seed, Purpose::site, (std::uint64_t{siting.kind.index} << 32U) | doer,
                  state.now().count / day);
    const std::size_t tries = is_player ? 64 : siting.tries;
    std::optional<Point> best;
    double highest = 0;
    for (std::size_t i = 0; i < tries && !(is_player && best); ++i) {
        const Vector way = toward_degrees(random.between(0, 360));
        const double away = is_player ? players_reach * static_cast<double>(i) / static_cast<double>(tries)
                                      : random.between(siting.distance[0], siting.distance[1]);
        Point point = origin + way * static_cast<float>(away);
        if (const std::optional<std::size_t> cell = grid.columns > 0 ? grid.cell_at(point) : std::nullopt) {
            const Bounds square = grid.square_of(*cell);
            point = {square.x0 + (grid.cell / 2), square.y0 + (grid.cell / 2), grid.origin.z};
        }
        facts.site = WorldFacts::Site{point, static_cast<float>(away)};
        const bool is_known = is_player || !facts.self || society::has_seen(*facts.content, state, facts.self, point);
        if (!is_known || !has_room(facts, siting, point) || !(is_player || siting.when.holds(facts))) {
            continue;
        }
        const double score = siting.prefer.value(facts);
        if ((!best || score > highest) && (navigator == nullptr || can_be_reached(*navigator, origin, point))) {
            best = point;
            highest = score;
        }
    }
    return best;
}

/// Returns true if the person has claimed a plot that has yet to be added. Until it is, they seem to have claimed none.
bool awaits_claim(const State& state, PersonId id) {
    return id && std::ranges::any_of(state.sites.orders, [&](const Order& order) {
               return (order.claims_home != 0 || order.claims_village != 0) && society::living(state, order.by) == id;
           });
}

} // namespace

Choice choose_site(const WorldFacts& facts, std::span<const std::size_t> sitings, const nav::Navigator* navigator) {
    const bool is_player = facts.self && facts.state->orders.is_player(facts.self);
    Choice choice;
    if (sitings.empty() || !(facts.self || facts.place) || awaits_claim(*facts.state, facts.self)) {
        return choice;
    }
    for (const std::size_t row : sitings) {
        const Siting& siting = facts.content->sitings[row];
        if (!is_player && !siting.wanted.holds(facts)) {
            continue;
        }
        choice.is_wanted = true;
        if (const std::optional<Point> point = best_site(facts, siting, is_player, navigator)) {
            return {&siting, *point, true};
        }
    }
    return choice;
}

double metres_to(const WorldFacts& facts, Point from, KindId kind, PlaceId except) {
    constexpr std::size_t few = 256;
    const Map& map = *facts.map;
    const Kind& own = map.kinds[kind];
    float nearest = farthest;
    const auto measure = [&](PlaceId place) {
        if (place != except && !map.admissions[place].gone) {
            nearest = std::min(nearest, norm(map.places[place].position - from));
        }
    };
    if (own.places.size() <= few) {
        std::ranges::for_each(own.places, measure);
    }
    for (int ring = 0; own.places.size() > few && ring < 4; ++ring) {
        const float within = std::array{24.0F, 80.0F, 280.0F, farthest}.at(static_cast<std::size_t>(ring));
        map.each_landmark(from, from, within, [&](const Landmark& other) {
            if (other.kind == kind) {
                measure(other.place);
            }
        });
        if (nearest < within) {
            break;
        }
    }
    for (const Order& order : facts.state->sites.orders) {
        nearest = order.kind == own.name ? std::min(nearest, norm(order.position - from)) : nearest;
    }
    return nearest;
}

} // namespace populace::sites
