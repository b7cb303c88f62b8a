#pragma once

#include "core/random.hpp"
#include "space/space.hpp"

namespace populace {

inline Spot spot_of(const Space& space, const State& state, PersonId id, Stance stance) {
    if (stance.place) {
        return space.spot(stance);
    }
    const Aim* aim = stance.aims() ? row_of(state.aims, id) : nullptr;
    return aim != nullptr ? aim->spot : state.stray_of(id).spot;
}

/// Where they stand, or where their walk ends.
inline Spot goal_of(const Space& space, const State& state, PersonId id) {
    return spot_of(space, state, id, state.people[id].at);
}

/// In their present stage, in metres a second of play.
inline double speed_of(const Definitions& definitions, const Person& person) {
    const Activity* activity = person.top.activity ? &definitions.activities[person.top.activity] : nullptr;
    const float pace = activity != nullptr && activity->paced ? activity->stages[person.top.stage].pace : 1;
    return definitions.cohorts[person.cohort].speed * pace;
}

inline Seat seat_of(const State& state, PersonId id) {
    return state.seating.seats.empty() ? Seat{} : state.seating.seats[id];
}

/// For someone who is not walking.
inline Exposure standing_exposure(const Definitions& definitions, const State& state, PersonId id) {
    const PlaceId place = state.people[id].at.place;
    const Map& map = definitions.map;
    const bool sheltered = place ? map.admissions[place].shelters : map.areas[state.stray_of(id).spot.area].indoors;
    return sheltered ? Exposure::sheltered : Exposure::outside;
}

inline bool same_building(const Map& map, AreaId a, AreaId b) {
    return map.areas[a].indoors && map.areas[a].building == map.areas[b].building;
}

/// Somewhere within the place's bounds.
inline Stance spread_over(PlaceId place, Random random) {
    const std::uint64_t bits = place ? random.bits() : 0;
    return {place, static_cast<std::uint16_t>(bits),
            std::min<std::uint16_t>(static_cast<std::uint16_t>(bits >> 16U), Stance::on_slot - 1)};
}

/// When their present stay or walk is due to end, on whichever clock.
inline std::int64_t stage_end_ns(const State& state, PersonId id) {
    const Person& person = state.people[id];
    return std::min(person.ends.count * Clock::ns_per_second,
                    person.play_wake == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(person.play_wake));
}

/// Through their present stay or walk, since it last began or resumed.
double progress_of(const State& state, PersonId id);

/// Leaves the route of a walking person's trip in `search.legs`.
void trace_trip(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search);
/// Likewise between any two spots, with the locks as they were when they set out.
void trace_between(const Definitions& definitions, const Space& space, const State& state, PersonId id,
                   const Spot& from, const Spot& to, Search& search);

/// Where someone is at this instant. The route of a trip is found only here, when somebody asks.
Spot locate(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search);
/// Likewise for someone who walks without a body. Their route is kept in `search`, so asking again costs little.
Spot locate_and_keep(const Definitions& definitions, const Space& space, const State& state, PersonId id,
                     Search& search);

struct Pose {
    Point point;
    AreaId area;
    Vector facing;
};

/// That of their body, or the one that a body would have.
Pose pose_of(const Definitions& definitions, const Space& space, const State& state, PersonId id, Search& search);
/// The way that someone faces who has no reason to face any.
Vector idle_heading(const Definitions& definitions, PersonId id);
/// As `LaneGraph::attach`, but whoever has left the lanes for their goal does not go back to them.
Spot attach_toward(const LaneGraph& graph, Point point, AreaId area, const Spot& goal);

} // namespace populace
