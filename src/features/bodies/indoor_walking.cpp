// Moves the bodies in buildings: in at the front door, from corner to corner across each floor, by the stairs or the
// lift between floors, and into and out of furniture. They slow down behind each other and step aside, but nothing
// stops one, so a narrow flat never jams. Distances are in cells.

#include "features/bodies/indoor_walking.hpp"

#include "features/bodies/bodies.hpp"
#include "features/bodies/doors.hpp"
#include "features/bodies/indoors.hpp"
#include "features/bodies/queries.hpp"
#include "features/bodies/turning.hpp"
#include "features/buildings/floor_cache.hpp"
#include "features/buildings/paths.hpp"
#include "features/households/queries.hpp"
#include "features/scenes/queries.hpp"
#include "sim/movement.hpp"

namespace populace::bodies {
namespace {

using buildings::Floor;
using buildings::Square;

/// Metres a second. Nobody runs faster indoors.
constexpr float indoor_dash = 2.5F;
/// People take the lift for this many floors or more.
constexpr int worth_the_lift = 3;
/// A lift passes a floor in the time that it takes to walk this far.
constexpr float floor_by_lift = 2;
/// How far outside the front wall a body comes out, and lines up to go in.
constexpr float doorstep_cells = 1;

/// The way from one floor's landing to another's.
class Flight {
public:
    Flight(const Floor& floor, PersonId id, int from, int to)
        : from_(static_cast<float>(from)), to_(static_cast<float>(to)) {
        const auto x = static_cast<float>(floor.door.x);
        const float landing = Floor::landing_depth - 0.5F;
        const auto back = static_cast<float>(floor.stairs().y1);
        is_lift_ = std::abs(to - from) > 1;
        if (is_lift_) {
            const Vector outside{x + 2.5F + static_cast<float>(id.index % 2), landing};
            const Vector within = outside + Vector{0, static_cast<float>(1 + (id.index / 2 % 3))};
            points_ = {outside, within, within, outside};
        } else if (to > from) {
            // People keep to the right, so those who go up have the inside of the turn.
            points_ = {{{x - 0.5F, landing}, {x - 0.5F, back - 1.5F}, {x + 0.5F, back - 1.5F}, {x + 0.5F, landing}}};
        } else {
            points_ = {{{x + 1.5F, landing}, {x + 1.5F, back - 0.5F}, {x - 1.5F, back - 0.5F}, {x - 1.5F, landing}}};
        }
    }

    /// Returns the floor that a body on that floor goes to next, on its way to `goal`.
    static int next_floor(const Floor& floor, int from, int goal) {
        return floor.has_lift && std::abs(goal - from) >= worth_the_lift ? goal : from + std::clamp(goal - from, -1, 1);
    }

    Vector start() const { return points_.front(); }
    float length() const { return leg(0) + leg(1) + leg(2); }
    /// Going up the stairs takes longer than its length.
    float pace() const { return !is_lift_ && to_ > from_ ? 0.7F : 1; }
    Vector point_at(float along) const {
        std::size_t i = 0;
        for (; i < 2 && along > leg(i); ++i) {
            along -= leg(i);
        }
        return points_.at(i) + (points_.at(i + 1) - points_.at(i)) * std::min(along / leg(i), 1.0F);
    }
    /// Returns the height in floors.
    float height_at(float along) const {
        const float share = is_lift_ ? (along - leg(0)) / leg(1) : (along - 0.5F) / (length() - 1);
        return from_ + ((to_ - from_) * std::clamp(share, 0.0F, 1.0F));
    }

private:
    float leg(std::size_t i) const {
        return is_lift_ && i == 1 ? floor_by_lift * std::abs(to_ - from_) : norm(points_.at(i + 1) - points_.at(i));
    }

    float from_;
    float to_;
    bool is_lift_ = false;
    std::array<Vector, 4> points_{};
};

std::uint64_t floor_key(const Inside& inside) { return (std::uint64_t{inside.building.index} << 8U) | inside.floor; }

} // namespace

IndoorWalking::IndoorWalking(Simulation& sim)
    : sim_(sim), sight_(sim.state.sight), largest_turn_(largest_turn_of(sim.content.bodies)) {
    if (!sim.map.buildings.rows.empty()) {
        const std::size_t most = std::min(sim.content.bodies.most_bodies, sim.state.people.capacity());
        sight_.insides.reserve(most);
        neighbours_.reserve(most);
        out_.reserve(most);
    }
    sight_.open_doors.reserve(sim.map.buildings.rows.empty() && sim.map.doors.empty() ? 0 : 256);
    rebuild_claims(sight_);
}

const Floor& IndoorWalking::floor_of(const Inside& inside) const {
    return buildings::floor_of(sim_.map, sim_.state, inside.building, inside.floor);
}

bool IndoorWalking::use_seat(Inside& inside, Body& body) const {
    const PlayTime now = sim_.state.clock.play;
    if (!inside.seat) {
        return false;
    }
    if (body.phase == Body::Phase::use && inside.seat != inside.goal) {
        body.phase = Body::Phase::leave;
        body.phase_ends = now + (inside.furniture ? leave_ticks : 0);
    }
    if (body.phase == Body::Phase::use) {
        return true;
    }
    const bool enters = body.phase == Body::Phase::enter;
    const float left = std::clamp(
        static_cast<float>(body.phase_ends - now) / static_cast<float>(enters ? enter_ticks : leave_ticks), 0.0F, 1.0F);
    const Vector end = enters ? inside.seat_point : inside.seat_approach;
    inside.corner = inside.at = end + ((enters ? inside.seat_approach : inside.seat_point) - end) * left;
    if (left == 0) {
        body.phase = enters ? Body::Phase::use : Body::Phase::none;
        inside.seat = enters ? inside.seat : buildings::SpotId{};
    }
    return true;
}

float IndoorWalking::give_way(Inside& inside) const {
    const Vector way = unit(inside.corner - inside.at);
    const auto row = static_cast<std::uint32_t>(&inside - sight_.insides.data());
    float pace = 1;
    float aside = 0;
    for (const Neighbour& other : std::ranges::equal_range(neighbours_, floor_key(inside), {}, &Neighbour::floor)) {
        const float ahead = dot(other.at - inside.at, way);
        const float beside = dot(other.at - inside.at, right_of(way));
        if (other.row == row || ahead < -0.2F || ahead > 3 || std::abs(beside) > 0.95F) {
            continue;
        }
        if (dot(other.way, way) < 0.3F) {
            aside = beside > 0.2F ? -0.12F : 0.12F;
        } else if (ahead < 1.4F && (ahead > 0.2F || other.row < row)) {
            pace = 0.3F;
        }
    }
    const Vector shifted = inside.at + right_of(way) * aside;
    if (aside != 0 && inside.floor == inside.next_floor && norm(inside.corner - inside.at) > 1 &&
        buildings::has_room_at(floor_of(inside), shifted) &&
        buildings::is_clear_walk(floor_of(inside), shifted, inside.corner)) {
        inside.at = shifted;
    }
    return pace;
}

bool IndoorWalking::waits_for_company(const Inside& inside) const {
    const auto to_door = [this](const Inside& each) {
        const Vector door{static_cast<float>(sim_.map.buildings.rows[each.building].upper.left), 0};
        return each.floor == 0 && each.next_floor == 0 ? norm(each.at - door) : 100;
    };
    if (inside.is_leaving == 0 || to_door(inside) > 3 || inside.at.y < 0.5F) {
        return false;
    }
    bool waits = false;
    const auto consider = [&](PersonId id) {
        const Inside* other = id ? row_of(sight_.insides, id) : nullptr;
        waits = waits || (other != nullptr && other->building == inside.building && other->is_leaving != 0 &&
                          other->is_moving != 0 && to_door(*other) > 5);
    };
    const PersonId minder = households::minder_of(sim_.state, inside.person);
    consider(minder);
    households::each_ward(sim_.state, minder ? minder : inside.person, consider);
    if (const scenes::Scene* group = scenes::group_of(sim_.state, inside.person)) {
        std::ranges::for_each(std::span(group->members).first(group->size), consider);
    }
    return waits;
}

bool IndoorWalking::go_on(Inside& inside, Body& body) const {
    const Floor& floor = floor_of(inside);
    const auto door = static_cast<float>(floor.door.x);
    if (inside.at.y < 0.5F && inside.floor == 0) {
        // In the front doorway, people keep to the right.
        const Vector step{door + (inside.is_leaving != 0 ? -0.5F : 0.5F), -doorstep_cells};
        const bool is_lined_up = std::abs(inside.at.x - door) < 0.55F;
        inside.corner = inside.is_leaving == 0 && is_lined_up ? Vector{step.x, 0.5F} : step;
        if (inside.at.y <= 0 || std::abs(inside.at.x - door) < 1) {
            return inside.corner != inside.at;
        }
    }
    const int next = Flight::next_floor(floor, inside.floor, inside.goal.floor);
    Vector target = inside.is_leaving != 0 ? Vector{door - 0.5F, 0.5F} : inside.goal_cell;
    if (next != inside.floor) {
        target = Flight(floor, inside.person, inside.floor, next).start();
    }
    if (inside.at != target) {
        const Vector corner = buildings::next_corner(floor, inside.at, Square::under(target)).value_or(target);
        // Only a damaged save can have a body where it has no way on.
        inside.corner = corner != inside.at ? corner : target;
    } else if (next != inside.floor) {
        inside.next_floor = static_cast<std::uint8_t>(next);
        inside.climbed = 0;
    } else if (inside.is_leaving != 0) {
        inside.corner = {target.x, -doorstep_cells};
    } else {
        if (inside.goal && inside.goal.index < floor.spots.size()) {
            const buildings::Spot& spot = floor.spots[inside.goal.index];
            inside.take_seat(spot.position, spot.furniture);
            body.phase = spot.furniture ? Body::Phase::enter : Body::Phase::use;
            body.phase_ends = sim_.state.clock.play + enter_ticks;
        }
        return false;
    }
    return true;
}

bool IndoorWalking::walk(Inside& inside, Body& body, float cells) {
    for (int legs = 0; legs < 4 && cells > 0; ++legs) {
        if (inside.floor != inside.next_floor) {
            const Flight flight(floor_of(inside), inside.person, inside.floor, inside.next_floor);
            inside.climbed += cells * flight.pace();
            inside.corner = inside.at = flight.point_at(inside.climbed);
            cells = inside.climbed - flight.length();
            inside.floor = cells >= 0 ? inside.next_floor : inside.floor;
        } else if (inside.at != inside.corner) {
            const Vector way = inside.corner - inside.at;
            open_doors(inside, unit(way));
            inside.at = norm(way) <= cells ? inside.corner : inside.at + way * (cells / norm(way));
            // A step ends at a corner, so that the line from one position to the next cuts through nothing.
            return false;
        } else if (!go_on(inside, body)) {
            return true;
        }
    }
    return false;
}

void IndoorWalking::open_doors(const Inside& inside, Vector way) {
    for (const buildings::Doorway& doorway : floor_of(inside).doorways) {
        const Vector off = doorway.middle() - inside.at;
        const float toward = dot(way, doorway.across.as_vector());
        const float ahead = std::abs(toward) > 0.2F ? dot(off, doorway.across.as_vector()) / toward : 100;
        // It opens if the body's line passes through it, and the body is not about to stop short.
        if (ahead > -1 && ahead < std::min(2.5F, norm(inside.corner - inside.at) + 1) &&
            std::abs(dot(way * ahead - off, doorway.along().as_vector())) < 1) {
            const Point position = sim_.map.buildings.rows[inside.building].to_world(doorway.middle(), inside.floor);
            hold_door_open(sim_, inside.person, position, inside.place);
        }
    }
}

void IndoorWalking::step_one(Inside& inside, Body& body) {
    const Building& building = sim_.map.buildings.rows[inside.building];
    const Vector before = inside.at;
    const bool is_held_up = body.aside.holds_up != 0 && body.aside.until > sim_.state.clock.play;
    bool has_arrived = false;
    if (!is_held_up && !use_seat(inside, body)) {
        const double own = sim_.state.people[inside.person].flags.has(PersonFlag::walking) ||
                                   row_of(sim_.state.pursuits, inside.person) != nullptr
                               ? speed_of(sim_.content, sim_.state, inside.person)
                               : 0.85 * sim_.content.archetypes[sim_.state.people[inside.person].archetype].speed;
        body.phase = inside.goal ? Body::Phase::approach : Body::Phase::none;
        const float pace = waits_for_company(inside) ? 0 : give_way(inside);
        has_arrived =
            walk(inside, body, std::min(static_cast<float>(own), indoor_dash) * pace * step_seconds / indoor_cell);
    }
    const float height =
        inside.floor == inside.next_floor
            ? static_cast<float>(inside.floor)
            : Flight(floor_of(inside), inside.person, inside.floor, inside.next_floor).height_at(inside.climbed);
    const Point was = std::exchange(body.position, building.to_world(inside.at, height));
    body.earlier_velocity =
        std::exchange(body.velocity, building.turned_to_world(inside.at - before) * (indoor_cell / step_seconds));
    body.earlier_climb = std::exchange(body.climb, (body.position.z - was.z) / step_seconds);
    Vector wanted = unit(body.velocity);
    if (inside.seat || has_arrived) {
        wanted = body.look != Vector{}
                     ? body.look
                     : building.turned_to_world(inside.seat ? inside.seat_facing : inside.goal_facing);
    }
    body.earlier_heading = std::exchange(body.heading, turned(body.heading, wanted, largest_turn_));
    if (has_arrived && inside.is_leaving != 0) {
        out_.push_back(inside.person);
    }
    const bool is_there = inside.seat ? body.phase == Body::Phase::use && inside.seat == inside.goal : has_arrived;
    const bool is_still = body.velocity == Vector{} && body.earlier_velocity == Vector{} &&
                          body.heading == body.earlier_heading && body.earlier_climb == 0;
    inside.is_moving = is_there && is_still && !is_held_up ? 0 : 1;
}

void IndoorWalking::come_out(PersonId id) {
    Body& body = *find_body(sight_.bodies, id);
    const Point door = sim_.map.buildings.rows[row_of(sight_.insides, id)->building].door;
    leave_indoors(sim_, body);
    body.velocity = body.earlier_velocity;
    // A walk that began at no place, as where the game had left them, begins again from the door.
    const bool is_astray = sim_.state.people[id].flags.has(PersonFlag::walking) && !sim_.state.trips[id].from.place;
    if (!is_astray || !sim_.movement.reroute(id, sim_.view.navigator.surface().snap_place(door, outdoors))) {
        direct_body(sim_, id);
    }
}

void IndoorWalking::step() {
    neighbours_.clear();
    out_.clear();
    if (std::ranges::none_of(sight_.insides, [](const Inside& inside) { return inside.is_moving != 0; })) {
        return;
    }
    for (const Inside& inside : sight_.insides) {
        if (!inside.seat || !inside.furniture) {
            neighbours_.push_back({floor_key(inside), static_cast<std::uint32_t>(&inside - sight_.insides.data()),
                                   inside.at, unit(inside.corner - inside.at)});
        }
    }
    std::ranges::sort(neighbours_, {}, [](const Neighbour& each) { return std::pair(each.floor, each.row); });
    for (Inside& inside : sight_.insides) {
        if (inside.is_moving != 0) {
            step_one(inside, *find_body(sight_.bodies, inside.person));
        }
    }
    sight_.astir = 1;
    for (const PersonId id : out_) {
        come_out(id);
    }
}

} // namespace populace::bodies
