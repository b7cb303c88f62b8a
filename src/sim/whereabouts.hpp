#pragma once

#include "sim/view.hpp"

namespace populace::inline sim {

inline NavPoint nav_point_of(const nav::Navigator& navigator, const State& state, PersonId id, Location location) {
    if (location.place) {
        return navigator.nav_point(location);
    }
    const MoveTarget* move_target = location.move_targets() ? row_of(state.move_targets, id) : nullptr;
    return move_target != nullptr ? move_target->nav_point : state.free_position_of(id).nav_point;
}

/// The same as `nav_point_of(...).point`, but quicker.
inline Point point_of(const nav::Navigator& navigator, const State& state, PersonId id, Location location) {
    return location.place ? navigator.point(location) : nav_point_of(navigator, state, id, location).point;
}

/// Where they stand, or where their walk ends.
inline NavPoint goal_of(const nav::Navigator& navigator, const State& state, PersonId id) {
    return nav_point_of(navigator, state, id, state.people[id].at);
}

/// In their present stage, in metres a second of play.
inline double speed_of(const Content& content, const Person& person) {
    const Activity* activity = person.top.activity ? &content.activities[person.top.activity] : nullptr;
    const float pace = activity != nullptr && activity->paced ? activity->stages[person.top.stage].pace : 1;
    return content.archetypes[person.archetype].speed * pace;
}

inline bool same_building(const Map& map, AreaId a, AreaId b) {
    return map.areas[a].indoors && map.areas[a].building == map.areas[b].building;
}

/// When their present stay or walk is due to end, on whichever clock.
inline std::int64_t stage_end_ns(const State& state, PersonId id) {
    const Person& person = state.people[id];
    return std::min(person.ends.count * Clock::ns_per_second,
                    person.play_wake == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(person.play_wake));
}

/// Through their present stay or walk, since it last began or resumed.
double progress_of(const State& state, PersonId id);

/// Leaves the route of a walking person's trip in `query.legs`.
void trace_trip(const View& view, PersonId id);
/// Likewise between any two spots, with the locks as they were when they set out.
void trace_between(const View& view, PersonId id, const NavPoint& from, const NavPoint& to);

/// Where someone is at this instant. The route of a trip is found only here, when somebody asks.
NavPoint locate(const View& view, PersonId id);
/// Likewise for someone who walks without a body. Their route is kept in `query`, so asking again costs little.
NavPoint locate_and_keep(const View& view, PersonId id);

struct Pose {
    Point point;
    AreaId area;
    Vector facing;
};

/// That of their body, or the one that a body would have.
Pose pose_of(const View& view, PersonId id);
/// The way that someone faces who has no reason to face any.
Vector idle_heading(const Content& content, PersonId id);

/// The goal for a short walk to a point, from where the person stands. See `Surface::snap_goal`.
inline NavPoint footing_at(const View& view, PersonId id, Point point, AreaId area) {
    return view.navigator.surface().snap_goal(point, area, goal_of(view.navigator, view.state, id));
}

/// Where their body is, or where they would appear.
NavPoint shown_at(const View& view, PersonId id);

} // namespace populace::inline sim
