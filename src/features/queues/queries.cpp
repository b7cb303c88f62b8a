// Decides who asks for a slot only on arrival, and lays a line out on the ground. The layout is not stored. It follows
// from the map, a step at a time from the head, so the line bends along walls and kerbs.

#include "features/queues/queries.hpp"

#include "nav/navigator.hpp"

namespace populace::queues {
namespace {

/// The longest use of a place that counts as short, in game seconds.
constexpr double longest_short_use = 5 * minute;
/// A slot within this walk is claimed on setting out, however short its use.
constexpr Length near_way = 1500;
/// The room that someone in a line keeps from walls, in metres.
constexpr float elbow_room = 0.25F;
/// How many of those just ahead a person in a line takes care not to stand on.
constexpr std::size_t remembered = 12;

/// The point that a line leads to, and the directions of its first step back and of the later ones.
struct Front {
    Point point;
    Vector back;
    Vector onward;
};

/// Returns the point at which a walk from inside the box in that direction leaves it.
Point edge_of(const Bounds& box, Point from, Vector direction) {
    const auto room = [](float at, float low, float high, float step) {
        return std::abs(step) < 1e-3F ? 1e9F : std::max(((step > 0 ? high : low) - at) / step, 0.0F);
    };
    return from +
           (direction * std::min(room(from.x, box.x0, box.x1, direction.x), room(from.y, box.y0, box.y1, direction.y)));
}

/// Returns the start of the place's line. Without a `direction`, the head stands behind the slot or toward the lane,
/// and the others stand along the lane, so as not to block it.
Front front_of(const nav::Navigator& navigator, PlaceId place) {
    const Map& map = navigator.map();
    const Fitting& fitting = map.fitting_of(place);
    const NavPoint& middle = navigator.nav_point(place);
    const std::optional<Vector> from_lane = navigator.surface().direction_from_lane(middle);
    const bool has_lane = from_lane && *from_lane != Vector{};
    Front front{middle.point, has_lane ? *from_lane * -1 : Vector{0, -1}, {}};
    const auto placed = std::ranges::find_if(fitting.slots, [](const Slot& slot) { return slot.offset.has_value(); });
    const std::optional<Location> slot =
        placed != fitting.slots.end() ? front_slot(map, place, placed->name) : std::nullopt;
    if (slot) {
        front.point = navigator.point(*slot);
        if (const std::optional<float> facing = placed->facing) {
            front.back = toward_degrees(*facing) * -1;
        }
    }
    front.onward = has_lane ? right_of(*from_lane) : front.back;
    if (const std::optional<float> direction = fitting.queue.direction) {
        front.onward = front.back = toward_degrees(*direction);
    }
    if (!slot && map.admissions[place].bounded) {
        // The line begins at the edge of the place, or at a wall that comes sooner.
        const Point edge = edge_of(map.places[place].bounds, front.point, front.back);
        front.point = navigator.walls().step_from(front.point, middle.area, edge - front.point, elbow_room);
    }
    return front;
}

/// Returns the direction nearest to `wanted` in which the next person can stand, or zero at a dead end.
Vector next_step(const nav::Navigator& navigator, AreaId area, Point from, Vector wanted,
                 std::span<const Point> taken) {
    const nav::Walls walls = navigator.walls();
    const bool is_walled = static_cast<bool>(walls.foothold_at(from, area));
    for (const int degrees : {0, 45, -45, 90, -90, 135, -135}) {
        const Vector turn = toward_degrees(degrees);
        const Vector direction = (wanted * turn.x) + (right_of(wanted) * -turn.y);
        const Point to = from + (direction * spacing);
        const auto is_too_near = [to](Point other) { return norm(other - to) < 0.8F * spacing; };
        const Point beyond = to + (direction * elbow_room);
        if (!navigator.surface().is_on_road(to, area) && std::ranges::none_of(taken, is_too_near) &&
            !walls.is_in_wall(to, area) && (!is_walled || walls.is_clear(from, beyond, area, 0))) {
            return direction;
        }
    }
    return {};
}

} // namespace

std::optional<double> short_use(const Activity& activity, std::size_t first) {
    double seconds = 0;
    for (const Stage& stage : std::span(activity.stages).subspan(first)) {
        if (stage.goes()) {
            break;
        }
        if (!stage.stays()) {
            // Nobody can tell how long a wait for company or a search will take.
            return std::nullopt;
        }
        seconds += stage.typical;
    }
    return seconds <= longest_short_use && first < activity.stages.size() ? std::optional(seconds) : std::nullopt;
}

bool claims_on_arrival(const Content& content, const Map& map, const State& state, PersonId id, PlaceId place,
                       Length way, SlotName slot) {
    const Person& person = state.people[id];
    const Admission& admission = map.admissions[place];
    const bool is_limited =
        slot != ordinary || admission.slots != unlimited || (admission.visitors != unlimited && !is_own(person, place));
    if (!is_limited || person.top.flags.has(FrameFlag::posted)) {
        return false;
    }
    if (admission.queue || !state.queues.line_at(place).empty()) {
        return true;
    }
    // Someone who is expected, or whom the game has sent, keeps their slot however far off they are.
    if (way <= near_way || person.top.flags.has_any(FrameFlags::of(FrameFlag::committed, FrameFlag::ordered))) {
        return false;
    }
    const Activity& activity = content.activities[person.top.activity];
    const std::optional<double> use =
        short_use(activity, person.top.stage + (activity.stages[person.top.stage].goes() ? 1U : 0U));
    return use && metres(way) / content.archetypes[person.archetype].speed * state.clock.game_per_play() > *use;
}

std::optional<Location> front_slot(const Map& map, PlaceId place, SlotName name) {
    const std::vector<Slot>& slots = map.fitting_of(place).slots;
    const auto found =
        std::ranges::find_if(slots, [name](const Slot& slot) { return slot.name == name && slot.offset; });
    if (found == slots.end()) {
        return std::nullopt;
    }
    return Location{place, static_cast<std::uint16_t>(found - slots.begin()), Location::on_slot};
}

std::optional<Spot> spot_of(const nav::Navigator& navigator, const State& state, PersonId id) {
    const std::optional<std::uint32_t> rank = rank_of(state, id);
    const PlaceId place = state.people[id].top.place;
    if (!rank || navigator.map().is_only_a_door(place)) {
        return std::nullopt;
    }
    const Front front = front_of(navigator, place);
    const nav::Walls walls = navigator.walls();
    AreaId area = navigator.nav_point(place).area;
    std::array<Point, remembered> taken;
    taken.fill(front.point);
    Spot spot{front.point, front.back * -1};
    Vector wanted = front.back;
    for (std::uint32_t i = 0; i <= *rank; ++i) {
        const Vector step = next_step(navigator, area, spot.point, wanted, taken);
        if (step == Vector{}) {
            break;
        }
        spot = {spot.point + (step * spacing), step * -1};
        walls.settle(walls.foothold_at(spot.point, area), spot.point, area);
        taken.at(i % remembered) = spot.point;
        // The line keeps to its own direction where it can, but once it has been turned back it goes straight on.
        wanted = i == 0 || dot(step, front.onward) > 0.1F ? front.onward : step;
    }
    return spot;
}

} // namespace populace::queues
