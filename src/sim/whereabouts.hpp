// Works out where a person is, where they are going and how far they have got. Unseen walkers are not moved step by
// step, so their positions are found here on demand. A `NavPoint` is a point together with its area and its way onto
// the lanes. A stay is a stage that the person spends in one place.

#pragma once

#include "sim/view.hpp"

namespace populace::inline sim {

/// Returns the nav point of one of the person's locations. A location without a place stands for their move target (the
/// goal of a walk to no place) or their free position (where they stand at no place).
inline NavPoint nav_point_of(const nav::Navigator& navigator, const State& state, PersonId id, Location location) {
    if (location.place) {
        return navigator.nav_point(location);
    }
    const MoveTarget* move_target = location.is_move_target() ? row_of(state.move_targets, id) : nullptr;
    return navigator.surface().renew(move_target != nullptr ? move_target->nav_point
                                                            : state.free_position_of(id).nav_point);
}

/// Returns the same as `nav_point_of(...).point`, but more quickly.
inline Point point_of(const nav::Navigator& navigator, const State& state, PersonId id, Location location) {
    if (location.place) {
        return navigator.point(location);
    }
    const MoveTarget* move_target = location.is_move_target() ? row_of(state.move_targets, id) : nullptr;
    return (move_target != nullptr ? move_target->nav_point : state.free_position_of(id).nav_point).point;
}

/// Returns where the person stands, or where their walk ends.
inline NavPoint goal_of(const nav::Navigator& navigator, const State& state, PersonId id) {
    return nav_point_of(navigator, state, id, state.people[id].at);
}

/// Returns the person's walking speed in their present stage, in metres a second of play time.
inline double speed_of(const Content& content, const State& state, PersonId id) {
    const Person& person = state.people[id];
    const Activity* activity = person.top.activity ? &content.activities[person.top.activity] : nullptr;
    float pace = activity != nullptr && activity->paced ? activity->stages[person.top.stage].pace : 1;
    if (const pursuit::Pursuit* own = state.pursuits.empty() ? nullptr : row_of(state.pursuits, id)) {
        pace = own->pace;
    } else if (!state.paths.paces.empty()) {
        pace *= state.paths.paces[id];
    }
    return content.archetypes[person.archetype].speed * pace;
}

inline bool same_building(const Map& map, AreaId a, AreaId b) {
    return map.areas[a].indoors && map.areas[a].building == map.areas[b].building;
}

/// Returns the game time, in nanoseconds, at which the person's stay or walk is due to end, on whichever clock.
inline std::int64_t stage_end_ns(const State& state, PersonId id) {
    const Person& person = state.people[id];
    return std::min(person.ends.count * Clock::ns_per_second,
                    person.play_wake == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(person.play_wake));
}

/// Returns how far the person is through their stay or walk, from 0 to 1, since it last began or resumed.
double progress_of(const State& state, PersonId id);

/// Traces the route of a walking person's trip into `view.query.route`.
void trace_trip(const View& view, PersonId id);
/// Traces a route between any two points into `view.query.route`, with locks as they were when the person set out.
void trace_between(const View& view, PersonId id, const NavPoint& from, const NavPoint& to);

/// As `trace_between`, but it finds no route rather than one through a lock, and keeps out of the blockage.
void trace_strictly(const View& view, PersonId id, const NavPoint& from, const NavPoint& to, nav::Blockage blockage);

/// Returns where the person is at this instant. For an unseen walker this has to find the route of their trip.
NavPoint locate(const View& view, PersonId id);
/// Locates a person who walks without a body, and caches their route in `view.query`, so that asking again costs
/// little.
NavPoint locate_and_keep(const View& view, PersonId id);

struct Pose {
    Point point;
    AreaId area;
    Vector facing;
};

/// Returns the pose of the person's body, or the pose that a body would have.
Pose pose_of(const View& view, PersonId id);
/// Returns the direction that the person faces when nothing gives them one. It is random, but fixed for each person.
Vector idle_heading(const Content& content, PersonId id);

/// Returns the goal for a short walk to a point, from where the person stands. See `Surface::snap_goal`.
inline NavPoint footing_at(const View& view, PersonId id, Point point, AreaId area) {
    return view.navigator.surface().snap_goal(point, area, goal_of(view.navigator, view.state, id));
}

/// Returns where the person's body is, without snapping it to the lanes, or where a body would appear.
NavPoint shown_at(const View& view, PersonId id);

} // namespace populace::inline sim
