// The C API's functions for showing people. An observer is a camera or a player, and people near one are lent a body,
// which is a character that the game draws. The game sets observers and obstacles, says which areas are streamed in,
// reads the bodies in every frame, and reports the poses of those that it moves itself. A record is a 32-byte summary
// of how any person looks, with or without a body.

#include "features/bodies/bodies.hpp"

#include "api/handle.hpp"
#include "core/inline.hpp"
#include "features/bodies/crowd.hpp"
#include "features/bodies/indoors.hpp"
#include "features/bodies/queries.hpp"
#include "features/bodies/seats.hpp"
#include "features/buildings/queries.hpp"
#include "features/buildings/spots.hpp"
#include "features/goods/queries.hpp"
#include "features/scenes/bearing.hpp"
#include "features/scenes/queries.hpp"
#include "features/society/memory.hpp"
#include "sim/need_curves.hpp"
#include "sim/requests.hpp"

#include <numbers>

using namespace populace;
using namespace populace::api;

static_assert(POPULACE_MAX_OBSERVERS == limits::observers && sizeof(populace_record) == 32);

namespace {

/// How a person looks at this instant. `animation`, `held` and `gesture` index `Content::looks`, with -1 for none.
struct Appearance {
    Point position;
    AreaId area;
    std::int16_t animation = -1;
    std::int16_t held = -1;
    std::int16_t gesture = -1;
    PersonId toward{}; ///< Whom the person is turned to, if anyone.
};

/// Returns the angle of `heading` in degrees, to within a thousandth of a degree. This runs for every body in every
/// frame, and `std::atan2` is too slow for that.
POPULACE_ALWAYS_INLINE float degrees_of(Vector heading) {
    const float x = std::abs(heading.x);
    const float y = std::abs(heading.y);
    const float ratio = std::min(x, y) / (std::max(x, y) + 1e-30F);
    const float square = ratio * ratio;
    // The polynomial for the arctangent is from Abramowitz and Stegun, 4.4.47.
    const float small =
        ratio *
        (0.999866F +
         (square * (-0.3302995F + (square * (0.180141F + (square * (-0.085133F + (square * 0.0208351F)))))))) *
        (180 / std::numbers::pi_v<float>);
    const float quarter = 45 - std::copysign(45 - small, x - y);
    return std::copysign(90 - std::copysign(90 - quarter, heading.x), heading.y);
}

/// Returns the same direction as an angle from -180 to 180 degrees.
float in_range(float degrees) { return std::remainder(degrees, 360.0F); }

/// Turns headings into degrees many at a time, which the compiler can do with SIMD instructions.
class FacingBatch {
public:
    /// `degrees` is set by the time that `finish` returns.
    void add(Vector heading, float& degrees) {
        x_[count_] = heading.x;
        y_[count_] = heading.y;
        results_[count_] = &degrees;
        if (++count_ == size) {
            finish();
        }
    }
    void finish() {
        for (std::size_t i = 0; i < size; ++i) {
            x_[i] = degrees_of({x_[i], y_[i]});
        }
        for (std::size_t i = 0; i < count_; ++i) {
            *results_[i] = x_[i];
        }
        count_ = 0;
    }

private:
    static constexpr std::size_t size = 32;
    std::array<float, size> x_{};
    std::array<float, size> y_{};
    std::array<float*, size> results_{};
    std::size_t count_ = 0;
};

/// Converts a definition that `check_observer` has passed. The field of view becomes the cosine of its half angle, or
/// -2 for an observer that sees all round.
bodies::Observer observer_of(const populace_observer_def& def, AreaId area) {
    return {*inner(def.position),
            area,
            def.radius,
            def.view + 0.0F,
            toward_degrees(std::fmod(def.facing, 360.0F)),
            def.field_of_view > 0 && def.field_of_view < 360 ? toward_degrees(def.field_of_view / 2).x : -2,
            def.near_radius > 0 ? def.near_radius : def.radius,
            def.middle_radius > 0 ? def.middle_radius : def.radius,
            static_cast<std::uint8_t>(def.everyone),
            static_cast<std::uint8_t>(def.reports_seen),
            static_cast<float>(def.indoor_radius) + 0.0F};
}

void check_observer(const populace_observer_def& def) {
    const auto within = [](float value, double most) { return value >= 0 && value <= most; };
    demand(inner(def.position).has_value(), "an observer's position must be within 1000000 m of 0");
    demand(within(def.radius, 4 * limits::coordinate) && (def.radius > 0 || def.everyone),
           "an observer's radius must be over 0, and at most 4000000 m");
    demand(within(def.view, def.radius) && within(def.middle_radius, def.radius) &&
               within(def.near_radius, def.middle_radius > 0 ? def.middle_radius : def.radius),
           "an observer's view and middle_radius must be from 0 to its radius, and near_radius within both radii");
    demand(def.indoor_radius >= 0 && def.indoor_radius <= def.radius,
           "an observer's indoor_radius must be from 0 to its radius");
    demand(within(def.field_of_view, 360) && std::isfinite(def.facing),
           "an observer's field_of_view must be from 0 to 360, and its facing a number");
}

/// Returns the body's heading, with its last step's turn spread over the frames until the next.
Vector shown_heading(const bodies::Body& body, float lag) {
    // A plain blend of two directions turns fastest half way, and the cubic term evens that out.
    const float off_middle = (2 * lag) - 1;
    const float bend = (1 - dot(body.heading, body.earlier_heading)) * (1.0F / 6);
    const float share = (1 + (off_middle * (1 + (((off_middle * off_middle) - 1) * bend)))) / 2;
    return body.heading + (body.earlier_heading - body.heading) * share;
}

/// Returns the building that the person, who has no body, is staying in. An extra who has gone in has only vanished.
BuildingId building_of_unseen(const world::World& world, PersonId id) {
    return world.state.people[id].flags.has(PersonFlag::extra)
               ? BuildingId{}
               : buildings::building_around(world.content, world.map, world.state, id);
}

/// Returns the direction that the person faces, in degrees. `body` may be null. The facing of the person's slot wins if
/// they are not walking, and either have no body or have one that the game moves.
double facing_of(const world::World& world, PersonId id, const bodies::Body* body, float lag) {
    const Person& person = world.state.people[id];
    const bool walking = person.flags.has(PersonFlag::walking);
    const Seat seat =
        !walking && (body == nullptr || body->mover == bodies::Mover::game) ? seat_of(world.state, id) : Seat{};
    if (const std::optional<float> facing =
            seat.slot != Seat::none ? world.map.fitting_of(person.top.place).slots[seat.slot].facing : std::nullopt) {
        return in_range(*facing);
    }
    if (body != nullptr) {
        return degrees_of(shown_heading(*body, lag));
    }
    const BuildingId building = building_of_unseen(world, id);
    return degrees_of(
        (building ? buildings::pose_indoors(world.view(), id, building) : pose_of(world.view(), id)).facing);
}

bool is_crossing_a_room(const bodies::Body& body) {
    return body.is_inside != 0 && body.phase != bodies::Body::Phase::use &&
           (body.phase == bodies::Body::Phase::approach || body.velocity != Vector{});
}

/// Someone who has stopped on their way for a talk still has what they carried.
std::int16_t held_in_talk(const world::World& world, PersonId id, std::int16_t held) {
    const std::span<const SuspendedFrame> waiting = rows_of(world.state.orders.suspended, id);
    if (held >= 0 || world.state.people[id].top.activity || waiting.empty()) {
        return held;
    }
    const Frame& frame = waiting.back().frame;
    return world.content.activities[frame.activity].stages[frame.stage].held_look;
}

/// Works out how the person looks from the stage of their activity, what they carry and their company. `body` may be
/// null.
POPULACE_ALWAYS_INLINE Appearance appearance_of(const world::World& world, PersonId id, const bodies::Body* body) {
    const Content& content = world.content;
    const Person& person = world.state.people[id];
    const bool walking = person.flags.has(PersonFlag::walking);
    const NavPoint nav_point = bodies::drawn_at(world.view(), id, body);
    Appearance look{nav_point.point, nav_point.area};
    const Stage* stage =
        person.top.activity ? &content.activities[person.top.activity].stages[person.top.stage] : nullptr;
    if (stage != nullptr && (walking || effective_stage(content, person) != nullptr)) {
        look.animation = stage->animation_look;
        look.held = stage->held_look;
    }
    if (const std::optional<std::size_t> item =
            look.held < 0 && content.has_hands ? goods::item_in_hand(content, world.state, id) : std::nullopt) {
        look.held = content.items[*item].look;
    }
    const bool crossing = body != nullptr && is_crossing(*body) &&
                          (body->mover == bodies::Mover::library || body->posture == bodies::Body::Posture::standing ||
                           body->phase == bodies::Body::Phase::approach);
    if (scenes::has_bearing(world.state, id)) {
        look.held = held_in_talk(world, id, look.held);
        const scenes::Bearing bearing = scenes::bearing_of(world.view(), id);
        look.gesture = crossing ? std::int16_t{-1} : bearing.gesture;
        look.toward = bearing.toward;
    }
    if (crossing || (walking && (stage == nullptr || !stage->walks()))) {
        look.animation = content.walk_look;
    }
    if (body != nullptr && body->corridor != bodies::Body::no_corridor && world.map.terrains.size() > 1) {
        const bodies::PathCorridor& corridor = world.state.sight.corridors[body->corridor];
        const std::int16_t own =
            corridor.count > 0 ? world.map.terrains[corridor.waypoints[corridor.next].terrain].look : std::int16_t{-1};
        look.animation = own >= 0 ? own : look.animation;
    }
    if (body != nullptr && !walking && is_crossing_a_room(*body)) {
        look.animation = content.walk_look;
        look.gesture = -1;
    }
    if (body != nullptr && (body->phase == bodies::Body::Phase::enter || body->phase == bodies::Body::Phase::leave)) {
        look.animation = -1;
    }
    // An aside is a brief animation. It is a gesture, and also replaces the main one if it stops the person.
    if (body != nullptr && (body->aside.look >= 0 || body->aside.holds_up != 0) &&
        body->aside.until > world.state.clock.play) {
        look.gesture = body->aside.look;
        look.animation = body->aside.holds_up != 0 ? body->aside.look : look.animation;
    }
    return look;
}

/// Fills in where the body stays, and what it has to do with a slot there. A slot that has no position is simply used.
void describe_slot(const world::World& world, const bodies::Body& body, float lag, populace_body& out) {
    const Person& person = world.state.people[body.person];
    const PlaceId place = body.seat.place ? body.seat.place : person.at.place;
    std::uint16_t index = body.seat.x;
    out.phase = static_cast<populace_phase>(body.phase);
    out.phase_progress = bodies::phase_progress(world.state.clock, body);
    out.slot_position = outer(body.seat_point);
    if (!body.seat.place) {
        const bool is_there = place && place == person.top.place && body.posture != bodies::Body::Posture::absent;
        index = is_there ? seat_of(world.state, body.person).slot : Seat::none;
        out.slot_position = {};
    }
    out.place = outer(world, place);
    const Slot* slot = bodies::slot_at(world.map, {place, index, Location::on_slot});
    if (slot == nullptr) {
        return;
    }
    if (!body.seat.place) {
        out.phase = is_crossing(body) || slot->offset ? POPULACE_NO_PHASE : POPULACE_USING;
        out.slot_position = out.phase == POPULACE_USING ? out.position : populace_point{};
    }
    out.slot = index;
    out.anchor = or_null(slot->anchor);
    out.pose = or_null(slot->pose);
    if (out.phase != POPULACE_NO_PHASE) {
        out.slot_facing = slot->facing ? in_range(*slot->facing) : degrees_of(shown_heading(body, lag));
    }
}

/// Does as `describe_slot` for a body in a building, whose slots are the spots of its floor.
void describe_spot(const world::World& world, const bodies::Body& body, populace_body& out) {
    const bodies::Inside& inside = *row_of(world.state.sight.insides, body.person);
    const Building& building = world.map.buildings.rows[inside.building];
    out.area = world.map.places[inside.place].name.c_str();
    out.place = outer(world, inside.place);
    const buildings::SpotId id = inside.seat ? inside.seat : inside.goal;
    if (body.phase == bodies::Body::Phase::none || !id) {
        return;
    }
    buildings::FurnitureId furniture = inside.furniture;
    Vector position = inside.seat_point;
    if (!inside.seat) {
        const buildings::Floor& floor = buildings::floor_of(world.map, world.state, inside.building, id.floor);
        const buildings::Spot spot = id.index < floor.spots.size() ? floor.spots[id.index] : buildings::Spot{};
        furniture = spot.furniture;
        position = spot.position;
    }
    out.phase = static_cast<populace_phase>(body.phase);
    out.phase_progress = bodies::phase_progress(world.state.clock, body);
    out.slot = id.index;
    out.anchor = furniture ? world.content.buildings.furniture[furniture].name.c_str() : nullptr;
    out.pose = buildings::pose_at(world.content.buildings, furniture);
    out.slot_position = outer(building.to_world(position, id.floor));
    out.slot_facing = degrees_of(building.turned_to_world(inside.seat ? inside.seat_facing : inside.goal_facing));
}

/// Fills `out` in place. Setting the fields one by one avoids the processor stall of copying a freshly built struct.
void describe_body(world::World& world, const bodies::Body& body, float lag, FacingBatch& facings, populace_body& out) {
    const PersonId id = body.person;
    const Content& content = world.content;
    const Map& map = world.map;
    const Person& person = world.state.people[id];
    const Appearance look = appearance_of(world, id, &body);
    const scenes::Scene* group = scenes::group_of(world.state, id);
    const Request* task = world.state.requests.rows.empty() ? nullptr : task_of(world.state, id);
    out.person = outer(world, id);
    out.request = task != nullptr ? request_of(out.person, task->id) : populace_request{};
    out.position = outer(look.position);
    if (body.mover == bodies::Mover::game) {
        out.facing = static_cast<float>(facing_of(world, id, &body, lag));
    } else {
        facings.add(shown_heading(body, lag), out.facing);
    }
    out.area = map.areas[look.area].name.c_str();
    out.animation = look_name(content, look.animation);
    out.held = look_name(content, look.held);
    out.activity = outer(content, person.top.activity);
    out.progress = static_cast<float>(bodies::shown_progress(world.view(), id, &body));
    out.walking = person.flags.has(PersonFlag::walking);
    out.dead = person.flags.has(PersonFlag::dead) && !is_away(world.state, body.person);
    // Advice is given as it is, since the game has yet to act on it.
    const float back = body.mover == bodies::Mover::library ? lag : 0;
    const Vector velocity = body.velocity + (body.earlier_velocity - body.velocity) * back;
    out.velocity = {velocity.x, velocity.y, body.climb + ((body.earlier_climb - body.climb) * back)};
    out.tier = static_cast<populace_tier>(body.tier);
    out.mover = static_cast<populace_mover>(body.mover) + 1;
    out.extra = person.flags.has(PersonFlag::extra);
    out.gesture = look_name(content, look.gesture);
    out.toward = outer(world, look.toward);
    out.leader = outer(world, group != nullptr ? group->members.front() : PersonId{});
    out.phase = POPULACE_NO_PHASE;
    out.phase_progress = 0;
    out.place = {};
    out.anchor = nullptr;
    out.pose = nullptr;
    out.slot = -1;
    out.slot_position = {};
    out.slot_facing = 0;
    if (body.is_inside != 0) {
        describe_spot(world, body, out);
    } else if (!out.walking || body.phase != bodies::Body::Phase::none) {
        describe_slot(world, body, lag, out);
    }
}

/// Returns the person's record, or a blank one if `id` is none. Progress is scaled to 255, and facing to 256ths of a
/// turn.
populace_record record_of(const world::World& world, PersonId id) {
    if (!id) {
        return {{}, {}, -1, -1, -1, -1, 0, 0, 0, 0};
    }
    const Person& person = world.state.people[id];
    const bodies::Body* body = bodies::body_of(world.state, id);
    const Appearance look = appearance_of(world, id, body);
    const double facing = facing_of(world, id, body, bodies::lag_of(world.state.clock));
    const int absence = is_away(world.state, id) ? POPULACE_IS_AWAY : POPULACE_IS_DEAD;
    const int flags = (person.flags.has(PersonFlag::walking) ? POPULACE_IS_WALKING : 0) +
                      (person.exposure == Exposure::sheltered ? POPULACE_IS_SHELTERED : 0) +
                      (person.flags.has(PersonFlag::dead) ? absence : 0) +
                      (person.flags.has(PersonFlag::embodied) ? POPULACE_HAS_BODY : 0) +
                      (person.flags.has(PersonFlag::extra) ? POPULACE_IS_EXTRA : 0);
    return {
        outer(world, id),
        outer(body == nullptr && building_of_unseen(world, id) ? shown_position(world, id).position : look.position),
        static_cast<std::int16_t>(look.area.index),
        static_cast<std::int16_t>(outer(world.content, person.top.activity)),
        look.gesture >= 0 && !person.flags.has(PersonFlag::walking) ? look.gesture : look.animation,
        look.held,
        person.top.stage,
        static_cast<std::uint8_t>(std::lround(bodies::shown_progress(world.view(), id, body) * 255)),
        static_cast<std::uint8_t>(wrap(std::lround(facing * 256 / 360), 256)),
        static_cast<std::uint8_t>(flags)};
}

} // namespace

Shown populace::api::shown_position(const world::World& world, PersonId id) {
    const bodies::Body* body = bodies::body_of(world.state, id);
    if (const BuildingId building = body == nullptr ? building_of_unseen(world, id) : BuildingId{}) {
        return {buildings::pose_indoors(world.view(), id, building).point,
                world.map.places[world.state.people[id].at.place].name.c_str()};
    }
    const NavPoint nav_point = bodies::drawn_at(world.view(), id, body);
    if (body == nullptr && bodies::building_being_left(world.view(), id)) {
        return {nav_point.point, world.map.places[world.state.trips[id].from.place].name.c_str()};
    }
    const bodies::Inside* inside = row_of(world.state.sight.insides, id);
    return {nav_point.point,
            (inside != nullptr ? world.map.places[inside->place].name : world.map.areas[nav_point.area].name).c_str()};
}

populace_status populace_set_observer(populace_world* world, uint32_t index, const populace_observer_def* def) {
    if (is_recording(world)) {
        return record("set_observer", populace_set_observer, world, index, def);
    }
    return explained(world, [&](world::World& in) {
        demand(index < limits::observers, "an observer's index must be under POPULACE_MAX_OBSERVERS");
        demand(def == nullptr || has_size(def), lacks_size);
        bodies::Observer observer;
        if (def != nullptr) {
            const populace_observer_def known = receive(def);
            check_observer(known);
            observer = observer_of(known, require_area(in, known.area));
        }
        in.set_observer(index, observer);
    });
}

populace_status populace_fill_scene(populace_world* world) {
    if (is_recording(world)) {
        return record("fill_scene", populace_fill_scene, world);
    }
    return world == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->world->fill_scene();
        return POPULACE_OK;
    });
}

populace_status populace_report_seen(populace_world* world, const populace_person* people, size_t count) {
    if (is_recording(world)) {
        return record("report_seen", populace_report_seen, world, people, count);
    }
    if (world == nullptr || (people == nullptr && count > 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    State& state = world->world->state;
    for (const populace_person person : std::span(people, count)) {
        if (bodies::Body* body = bodies::find_body(state.sight.bodies, inner(*world->world, person))) {
            body->seen = state.clock.play;
        }
    }
    return POPULACE_OK;
}

populace_status populace_set_mover(populace_world* world, populace_person person, populace_mover mover) {
    if (is_recording(world)) {
        return record("set_mover", populace_set_mover, world, person, mover);
    }
    return about_person(world, person, mover >= POPULACE_AS_OWNED && mover <= POPULACE_GAME_MOVES,
                        [mover](world::World& in, PersonId id) {
                            bodies::set_mover(in.simulation(), id,
                                              mover == POPULACE_AS_OWNED
                                                  ? std::nullopt
                                                  : std::optional(static_cast<bodies::Mover>(mover - 1)));
                            in.state.census.mark_changed(id);
                            return POPULACE_OK;
                        });
}

populace_status populace_set_obstacle(populace_world* world, uint32_t key, const populace_obstacle_def* def) {
    if (is_recording(world)) {
        return record("set_obstacle", populace_set_obstacle, world, key, def);
    }
    return explained(world, [&](world::World& in) {
        demand(def == nullptr || has_size(def), lacks_size);
        const populace_obstacle_def known = def != nullptr ? receive(def) : populace_obstacle_def{};
        demand(inner(known.position) && inner(known.velocity),
               "an obstacle's position and velocity must be numbers within 1000000 of 0");
        demand(def == nullptr || (known.radius > 0 && known.radius <= bodies::Crowd::largest_radius),
               "an obstacle's radius must be over 0 and at most 0.75; make a larger one of several");
        const AreaId area = require_area(in, known.area);
        bodies::Sight& sight = in.state.sight;
        const auto old = std::ranges::equal_range(sight.obstacles, key, {}, &bodies::Obstacle::key);
        if (def != nullptr && old.empty() && sight.obstacles.size() == limits::obstacles) {
            throw Problem{POPULACE_REFUSED, cat("a world has at most ", limits::obstacles, " obstacles; remove some")};
        }
        const auto position = sight.obstacles.erase(old.begin(), old.end());
        if (def != nullptr) {
            sight.obstacles.insert(position,
                                   {key, *inner(known.position), area, known.radius, *inner(known.velocity) - Point{}});
        }
        sight.astir = 1;
    });
}

populace_status populace_set_streamed(populace_world* world, const char* area, bool streamed) {
    if (is_recording(world)) {
        return record("set_streamed", populace_set_streamed, world, area, streamed);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const AreaId id = area_named(*world->world, area);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        std::vector<AreaId>& unstreamed = world->world->state.sight.unstreamed;
        std::erase(unstreamed, id);
        if (!streamed) {
            unstreamed.insert(std::ranges::upper_bound(unstreamed, id), id);
            bodies::recall_bodies(world->world->simulation(), id);
        }
        return POPULACE_OK;
    });
}

populace_status populace_get_bodies(populace_world* world, populace_array* bodies) {
    if (world == nullptr || bodies == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const State& state = world->world->state;
        const Array<bodies::Body>& all = state.sight.bodies;
        std::size_t count = 0;
        world->bodies.resize(all.size());
        const float lag = bodies::lag_of(state.clock);
        FacingBatch facings;
        // Each person's row is prefetched eight bodies before it is read.
        in_steps<2, 8>(0, all.size(), [&](auto step, std::size_t row) {
            if (step == 0) {
                prefetch(&state.people[all[row].person]);
            } else if (all[row].status == bodies::Body::Status::lent) {
                describe_body(*world->world, all[row], lag, facings, world->bodies[count++]);
            }
        });
        facings.finish();
        world->bodies.resize(count);
        *bodies = array_of(world->bodies);
        return POPULACE_OK;
    });
}

populace_status populace_release_body(populace_world* world, populace_person person) {
    if (is_recording(world)) {
        return record("release_body", populace_release_body, world, person);
    }
    return about_person(world, person, true, [](world::World& in, PersonId id) {
        if (!in.state.people[id].flags.has(PersonFlag::embodied)) {
            return POPULACE_NOT_FOUND;
        }
        bodies::refuse_body(in.simulation(), id);
        return POPULACE_OK;
    });
}

populace_status populace_report_poses(populace_world* world, const populace_pose* poses, size_t count) {
    if (is_recording(world)) {
        return record("report_poses", populace_report_poses, world, poses, count);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    // Check every pose before applying any, so that a bad one changes nothing.
    const populace_status status = receive_each(poses, count, [&in](const populace_pose& pose) {
        if (!inner(pose.position) || !inner(pose.velocity) || !std::isfinite(pose.facing)) {
            return POPULACE_BAD_ARGUMENT;
        }
        return area_named(in, pose.area) ? POPULACE_OK : POPULACE_NOT_FOUND;
    });
    return status != POPULACE_OK ? status : guarded(*world, [&] {
        Simulation& sim = in.simulation();
        return receive_each(poses, count, [&](const populace_pose& pose) {
            const PersonId id = inner(in, pose.person);
            const bodies::Body* body = bodies::find_body(in.state.sight.bodies, id);
            if (id && !in.state.people[id].flags.has(PersonFlag::embodied) && in.state.orders.is_player(id)) {
                bodies::move_unseen(sim, id, *inner(pose.position),
                                    pose.area != nullptr ? area_named(in, pose.area) : AreaId{});
            } else if (body != nullptr && bodies::takes_poses(in.state, *body)) {
                bodies::report_pose(sim, body->person,
                                    NavPoint::unsnapped(*inner(pose.position),
                                                        pose.area != nullptr ? area_named(in, pose.area) : AreaId{}),
                                    toward_degrees(std::fmod(pose.facing, 360.0F)), *inner(pose.velocity));
                society::look_around(in.content, in.map, in.state, inner(in, pose.person), *inner(pose.position),
                                     *inner(pose.position));
            }
            return POPULACE_OK;
        });
    });
}

populace_status populace_get_records(populace_world* world, const populace_person* people, size_t count,
                                     populace_array* records) {
    if (world == nullptr || records == nullptr || (people == nullptr && count > 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const world::World& in = *world->world;
        world->records.clear();
        for (const populace_person person : std::span(people, count)) {
            world->records.push_back(record_of(in, inner(in, person)));
        }
        *records = array_of(world->records);
        return POPULACE_OK;
    });
}
