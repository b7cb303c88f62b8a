// Read-only questions about who is together with whom: in a meeting that a `pick` stage formed, in the cast of a
// scripted scene, or in a walking group. Any code may include this header.

#pragma once

#include "features/society/queries.hpp"

namespace populace::scenes {

/// Returns true if the person is in a meeting. Casts and groups do not count.
inline bool is_in_scene(const State& state, PersonId id) { return state.people[id].flags.has(PersonFlag::in_scene); }

/// Calls `visit` with each person who is staying at a social place (one that lists who is present), until it returns
/// false. Those who are waiting for a partner come first, and within each of the two sets the latest arrival is first.
void each_present(const Scenes& scenes, PlaceId place, const auto& visit) {
    PersonId other = scenes.gatherings[place].first;
    while (other && visit(other)) {
        other = scenes.company[other].next;
    }
}

/// Returns the person's partner, or none. That is the person whom they set out to visit, or else another member of
/// their meeting, or else the source of the stimulus that they are reacting to.
inline PersonId partner_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    if (person.top.flags.has(FrameFlag::sought)) {
        const society::Known who = state.society.quarries[id].who;
        return state.society.quarries[id].is_dead != 0 ? society::present(state, who) : society::reachable(state, who);
    }
    if (!person.flags.has(PersonFlag::in_scene)) {
        return person.top.flags.has(FrameFlag::reacting) ? row_of(state.stimuli.notices, id)->cause.source : PersonId{};
    }
    const Scene& scene = state.scenes.rows[state.scenes.company[id].scene];
    return scene.members[scene.members.front() == id ? 1 : 0];
}

/// Returns true if anything that the person is doing with others may turn their body, or give it a gesture.
inline bool has_bearing(const State& state, PersonId id) {
    constexpr auto in_company =
        decltype(Person::flags)::of(PersonFlag::cast, PersonFlag::grouped, PersonFlag::in_scene);
    const Person& person = state.people[id];
    return person.flags.has_any(in_company) ||
           person.top.flags.has_any(FrameFlags::of(FrameFlag::reacting, FrameFlag::sought)) ||
           state.orders.talk_of(id, state.now()) != nullptr;
}

/// Returns the cast in which the person has a part, or null.
inline const Scene* cast_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    return person.flags.has(PersonFlag::cast) ? &state.scenes.rows[state.scenes.gatherings[person.at.place].staged]
                                              : nullptr;
}

/// Returns the group that the person is in, or null.
inline const Scene* group_of(const State& state, PersonId id) {
    return state.people[id].flags.has(PersonFlag::grouped) ? &state.scenes.rows[state.scenes.company[id].group]
                                                           : nullptr;
}

/// Returns true if the person is in a group and does not lead it.
inline bool is_follower(const State& state, PersonId id) {
    const Scene* group = group_of(state, id);
    return group != nullptr && group->members.front() != id;
}

} // namespace populace::scenes
