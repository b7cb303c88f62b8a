#pragma once

#include "features/society/queries.hpp"

/// Who is together with whom. Any code may ask these.
namespace populace::scenes {

/// Whether the person is at a meeting that a `pick` formed.
inline bool is_in_scene(const State& state, PersonId id) { return state.people[id].flags.has(PersonFlag::in_scene); }

/// Those staying at a social place: first those who wait for a partner, and then the others, latest first. It stops
/// early once `visit` returns false.
void each_present(const Scenes& scenes, PlaceId place, const auto& visit) {
    PersonId other = scenes.gatherings[place].first;
    while (other && visit(other)) {
        other = scenes.company[other].next;
    }
}

/// Whom they have sought out, or someone else at their meeting or, in a reaction, the source of its stimulus.
inline PersonId partner_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    if (person.top.flags.has(FrameFlag::sought)) {
        return society::living(state, state.society.quarries[id].who);
    }
    if (!person.flags.has(PersonFlag::in_scene)) {
        return person.top.flags.has(FrameFlag::reacting) ? row_of(state.stimuli.notices, id)->cause.source : PersonId{};
    }
    const Scene& scene = state.scenes.rows[state.scenes.company[id].scene];
    return scene.members[scene.members.front() == id ? 1 : 0];
}

/// Null unless they are `cast`.
inline const Scene* cast_of(const State& state, PersonId id) {
    const Person& person = state.people[id];
    return person.flags.has(PersonFlag::cast) ? &state.scenes.rows[state.scenes.gatherings[person.at.place].staged]
                                              : nullptr;
}

/// Null unless they are `grouped`.
inline const Scene* group_of(const State& state, PersonId id) {
    return state.people[id].flags.has(PersonFlag::grouped) ? &state.scenes.rows[state.scenes.company[id].group]
                                                           : nullptr;
}

inline bool is_follower(const State& state, PersonId id) {
    const Scene* group = group_of(state, id);
    return group != nullptr && group->members.front() != id;
}

} // namespace populace::scenes
