// The phases of a seat. Entering and leaving take fixed times, so that a game can fit its animations to them. The
// library carries its own bodies between the approach point and the seat, and advises the same way for advised ones. It
// carries a body that the game moves only while the game reports no pose for it.

#include "features/bodies/seats.hpp"

#include "features/bodies/crowd_kernel.hpp"

namespace populace::bodies {
namespace {

using Phase = Body::Phase;

/// Metres from a seat to the point in front of it.
constexpr float leg_room = 0.55F;
/// A slot that is at most this many metres above its place is on furniture, and one that is higher is on another floor.
constexpr float highest_seat = 1.2F;
/// Metres from the approach point within which a body enters at once, and within which it enters if it gets no nearer.
constexpr float at_approach = 0.3F;
constexpr float near_approach = 1.2F;
/// Play ticks for which a body tries to get nearer to the approach point.
constexpr std::int64_t trying_ticks = 2 * play_ticks_per_second;

bool is_same_slot(Location a, Location b) { return a.place && a.place == b.place && a.x == b.x && a.y == b.y; }

void begin_phase(const View& view, Body& body, Phase phase, std::int64_t ticks) {
    body.phase = phase;
    body.phase_ends = view.state.clock.play + ticks;
    body.is_posed = 0;
}

void forget_seat(Body& body) {
    body.phase = Phase::none;
    body.phase_ends = {};
    body.seat = {};
    body.seat_point = body.approach_point = {};
}

bool is_on_seat(const Body& body) { return distance(body.position, body.seat_point) < 0.01; }

/// Whether the body has to get out of its seat. It does not if it has died, has been put elsewhere, or only stood
/// there.
bool has_to_get_out(const View& view, const Body& body) {
    const Slot* slot = slot_at(view.map, body.seat);
    const bool is_exact = body.mover == Mover::library && body.phase == Phase::use;
    const double reach = is_exact ? 0.01 : distance(body.seat_point, body.approach_point) + near_approach;
    return slot != nullptr && (slot->pose != "stand" || slot->approach) && body.posture != Body::Posture::absent &&
           distance(body.position, body.seat_point) < reach;
}

/// Has a body that is staying by its seat go on toward the approach point, or enter if it is near enough.
void close_in(const View& view, Body& body) {
    const float away = norm(body.approach_point - body.position);
    const bool has_given_up =
        view.state.clock.play >= body.phase_ends && (away < near_approach || body.mover == Mover::advised);
    const bool enters = away < at_approach || has_given_up || body.mover == Mover::game;
    if (enters) {
        begin_phase(view, body, Phase::enter, enter_ticks);
    }
    body.rest = (enters ? body.seat_point : body.approach_point) - Point{};
}

/// Gives a body that is on no seat the one at `wanted`, if that is a seat.
void take_up(const View& view, Body& body, Location wanted) {
    const Slot* slot = slot_at(view.map, wanted);
    if (slot == nullptr) {
        forget_seat(body);
        return;
    }
    const NavPoint seat = view.navigator.nav_point(wanted);
    const bool is_new = !is_same_slot(body.seat, wanted) || body.phase != Phase::approach;
    body.seat = wanted;
    body.seat_point = seat.point;
    body.approach_point = approach_of(view.navigator, *slot, seat).point;
    if (body.posture != Body::Posture::seated) {
        body.phase = Phase::approach;
        body.phase_ends = {};
    } else if (is_new && is_on_seat(body)) {
        begin_phase(view, body, Phase::use, 0);
    } else {
        if (is_new || body.phase_ends == PlayTime{}) {
            begin_phase(view, body, Phase::approach, trying_ticks);
        }
        close_in(view, body);
    }
}

/// Moves the body that share of the way to the point, unless the game has a hand in where it is.
void carry_toward(Body& body, Point point, float share) {
    if (body.mover == Mover::advised || (body.mover == Mover::game && body.is_posed != 0)) {
        return;
    }
    const Point before = std::exchange(body.position, share >= 1 ? point : blend(body.position, point, share));
    if (body.mover == Mover::library) {
        body.velocity = (body.position - before) * (1 / step_seconds);
        body.climb = (body.position.z - before.z) / step_seconds;
    }
}

/// Returns the seat that a body which has just left one goes on to, if any.
Location next_seat(const View& view, const Body& body) {
    const Location at = view.state.people[body.person].at;
    const bool stays_there = body.posture == Body::Posture::seated && slot_at(view.map, at) != nullptr &&
                             norm(body.rest + (Point{} - view.navigator.point(at))) < 0.1F;
    return body.posture == Body::Posture::walking || stays_there ? at : Location{};
}

} // namespace

NavPoint approach_of(const nav::Navigator& navigator, const Slot& slot, const NavPoint& seat) {
    const bool is_furniture = !slot.pose.empty() && slot.pose != "stand";
    if (!slot.offset || (!slot.approach && !(is_furniture && slot.facing))) {
        return seat;
    }
    const Vector front = toward_degrees(slot.facing.value_or(0));
    // Those who lie down get in from the side.
    Point point = seat.point + slot.approach.value_or((slot.pose == "lie" ? right_of(front) * 1.5F : front) * leg_room);
    if (slot.offset->z > 0 && slot.offset->z <= highest_seat) {
        point.z -= slot.offset->z;
    }
    const nav::Surface surface = navigator.surface();
    NavPoint own = surface.snap_beside(point, seat);
    if (own.is_on_surface() || navigator.walls().is_in_wall(point, seat.area)) {
        own = surface.snap_to_ground(point, seat.area);
    }
    return own.area == seat.area && norm(own.point - point) < 1 && surface.are_connected(own, seat) ? own : seat;
}

NavPoint walk_goal(const View& view, PersonId id) {
    const NavPoint goal = goal_of(view.navigator, view.state, id);
    const Slot* slot = slot_at(view.map, view.state.people[id].at);
    return slot != nullptr ? approach_of(view.navigator, *slot, goal) : goal;
}

void aim_at_seat(const View& view, Body& body, Location wanted) {
    if (!is_held_by_seat(body)) {
        take_up(view, body, wanted);
        return;
    }
    // The game may have moved the place, and the seat with it.
    const bool stays = is_same_slot(body.seat, wanted) && body.posture == Body::Posture::seated &&
                       slot_at(view.map, wanted) != nullptr &&
                       view.navigator.nav_point(wanted).point == body.seat_point;
    const bool is_by_it = has_to_get_out(view, body);
    if (stays && body.phase == Phase::leave) {
        begin_phase(view, body, is_on_seat(body) ? Phase::use : Phase::enter, is_on_seat(body) ? 0 : enter_ticks);
    } else if (stays ? body.mover == Mover::library && body.phase == Phase::use && !is_on_seat(body) : !is_by_it) {
        forget_seat(body);
        take_up(view, body, wanted);
    } else if (!stays && body.phase != Phase::leave) {
        begin_phase(view, body, Phase::leave, leave_ticks);
    }
}

void appear_on_seat(Body& body) {
    if (body.seat.place && body.posture == Body::Posture::seated) {
        body.phase = Phase::use;
        body.position = body.seat_point;
        body.rest = body.seat_point - Point{};
    }
}

Vector wish_at_seat(const Body& body) {
    if (body.mover == Mover::game) {
        return body.velocity;
    }
    const Vector wish = ((body.phase == Phase::leave ? body.approach_point : body.seat_point) - body.position) * 3;
    return wish * (1 / std::max(norm(wish), 1.0F));
}

void step_at_seat(const View& view, Body& body) {
    const auto left = static_cast<float>(body.phase_ends - view.state.clock.play);
    if (body.phase == Phase::approach) {
        close_in(view, body);
    } else if (left > 0) {
        // What is shown lags by a step, so the body is there one step before the phase ends. It slows down into a seat.
        const bool enters = body.phase == Phase::enter;
        carry_toward(body, enters ? body.seat_point : body.approach_point, enters ? 2 / (left + 1) : 1 / left);
    } else if (body.phase == Phase::enter) {
        begin_phase(view, body, Phase::use, 0);
    } else {
        forget_seat(body);
        take_up(view, body, next_seat(view, body));
    }
}

} // namespace populace::bodies
