// Turns standing bodies toward a focus, and has them stroll during a stay with `moves`. A stroll is a short straight
// walk. When it is due and where it leads follow from the seed, the person and the time.

#include "features/bodies/standing.hpp"

#include "features/bodies/detours.hpp"
#include "features/bodies/queries.hpp"
#include "features/households/queries.hpp"
#include "features/scenes/queries.hpp"
#include "sim/need_curves.hpp"

namespace populace::bodies {
namespace {

/// The most metres that a body strays from where its person stands, which is where it would appear if lent again.
constexpr float furthest_stroll = 8;
/// A small child keeps near enough to their minder to leave by the same way.
constexpr float furthest_for_a_child = 2.5F;
constexpr float shortest_stroll = 1;
/// The metres that a stroll ends from any slot or standing body, at least.
constexpr float stroll_clearance = 0.9F;
/// A stroll's share of the person's walking speed.
constexpr double stroll_pace = 0.7;

/// Returns the nearest point on the outline or the line of any scenery with that look.
std::optional<Point> nearest_scenery(const Map& map, const std::string& look, Point from) {
    std::optional<Point> nearest;
    for (const Scenery& piece : map.scenery) {
        const std::size_t count = piece.look == look ? piece.points.size() : 0;
        for (std::size_t i = piece.width > 0 ? 1 : 0; i < count; ++i) {
            const Point a = piece.points[(i + count - 1) % count];
            const Point point = blend(a, piece.points[i], share_along(from, a, piece.points[i]));
            if (!nearest || norm(point - from) < norm(*nearest - from)) {
                nearest = point;
            }
        }
    }
    return nearest;
}

std::optional<Point> point_of_focus(const Map& map, const Focus& focus, Point from) {
    if (focus.point) {
        return focus.point;
    }
    if (!focus.place) {
        return nearest_scenery(map, focus.name, from);
    }
    return map.admissions[focus.place].gone ? std::nullopt : std::optional(map.places[focus.place].position);
}

/// Returns the person's stay if it has them move about, and nothing else has a claim on where they stand.
const Stage* strolling_stage(const View& view, const Body& body) {
    const Person& person = view.state.people[body.person];

    const Stage* stage = effective_stage(view.content, person);
    // Whoever is minding a small child stays put, so that the child's strolls keep near them.
    const bool minds = households::is_minding(view.state, body.person);
    const bool is_free = stage != nullptr && stage->moves.seconds > 0 && !minds &&
                         !scenes::has_bearing(view.state, body.person) && person.at.place &&
                         view.map.admissions[person.at.place].bounded;
    return is_free ? stage : nullptr;
}

/// Whether the point is within the place and clear of its slots, and the body can walk straight there.
bool is_free_spot(const View& view, const Body& body, PlaceId id, Point point) {
    const Place& place = view.map.places[id];
    const Bounds& box = place.bounds;
    const auto is_in_the_way = [&](const Slot& slot) {
        return slot.offset &&
               is_within(place.position + (*slot.offset - Point{}), body.position, point, stroll_clearance) &&
               dot((place.position + (*slot.offset - Point{})) - body.position, point - body.position) > 0;
    };
    const auto stands_there = [&](const Body& other) {
        const Point bound_for = other.stroll_speed > 0 ? other.position + other.rest : other.position;
        return norm(bound_for - point) < stroll_clearance && other.status == Body::Status::lent &&
               other.posture != Body::Posture::walking && other.area == body.area;
    };
    const nav::Walls walls = view.navigator.walls();
    return point.x >= box.x0 && point.x <= box.x1 && point.y >= box.y0 && point.y <= box.y1 &&
           std::ranges::none_of(view.map.fitting_of(id).slots, is_in_the_way) &&
           !view.navigator.surface().is_on_road(point, body.area) &&
           (!walls.foothold_at(body.position, body.area) ||
            walls.is_clear(body.position, point, body.area, body.radius)) &&
           std::ranges::none_of(view.state.sight.bodies, stands_there);
}

/// Draws a few spots, and sends the body to the first that is free.
void stroll(const View& view, Body& body, const Stage& stage) {
    constexpr int draws = 6;
    const Person& person = view.state.people[body.person];
    const double speed = view.content.archetypes[person.archetype].speed * stroll_pace;
    // Strolls take up well under half of the stay.
    const double seconds = stage.moves.play ? stage.moves.seconds : stage.moves.seconds / view.content.scale;
    const double longest = std::clamp<double>(speed * seconds / 2, 2 * shortest_stroll, furthest_stroll);
    const Point origin = view.navigator.point(person.at);
    const float furthest = households::minder_of(view.state, body.person) ? furthest_for_a_child : furthest_stroll;
    Random random(view.content.seed, Purpose::strolling, body.person.index, body.strolls);
    for (int draw = 0; draw < draws; ++draw) {
        const Vector direction = toward_degrees(random.between(0, 360));
        const Vector step = direction * static_cast<float>(random.between(shortest_stroll, longest));
        if (const Point point = body.position + step;
            norm(point - origin) <= furthest && is_free_spot(view, body, person.at.place, point)) {
            body.rest = step;
            body.stroll_speed = static_cast<float>(speed);
            body.look = stage.faces == Facing::place ? unit(view.navigator.nav_point(person.at.place).point - point)
                                                     : look_from(view, body.person, point);
            return;
        }
    }
}

} // namespace

Vector look_from(const View& view, PersonId id, Point point) {
    const Person& person = view.state.people[id];
    const Stage* stage = effective_stage(view.content, person);
    if (stage == nullptr || (!stage->focus && !person.at.place)) {
        return {};
    }
    const std::optional<Focus>& focus = stage->focus ? stage->focus : view.map.fitting_of(person.at.place).focus;
    const std::optional<Point> target = focus ? point_of_focus(view.map, *focus, point) : std::nullopt;
    return target && norm(*target - point) > 0.01F ? unit(*target - point) : Vector{};
}

void reset_stroll(const View& view, Body& body) {
    body.stroll_speed = 0;
    if (const Stage* stage = view.content.bodies.has_strolls ? strolling_stage(view, body) : nullptr) {
        body.strolls = stroll_number(view.content, view.state.clock, body.person, *stage);
    }
}

void start_strolls(Simulation& sim) {
    if (!sim.content.bodies.has_strolls) {
        return;
    }
    for (Body& body : sim.state.sight.bodies) {
        const bool stands = body.status == Body::Status::lent && body.is_inside == 0 &&
                            body.posture == Body::Posture::standing && body.phase == Body::Phase::none &&
                            body.rest == Vector{} && yields(sim.state, body);
        const Stage* stage = stands ? strolling_stage(sim.view, body) : nullptr;
        if (stage == nullptr) {
            continue;
        }
        if (const std::uint32_t number = stroll_number(sim.content, sim.state.clock, body.person, *stage);
            std::exchange(body.strolls, number) != number) {
            stroll(sim.view, body, *stage);
            sim.state.sight.astir |= static_cast<std::uint8_t>(body.stroll_speed > 0);
        }
    }
}

} // namespace populace::bodies
