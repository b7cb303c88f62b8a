#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Those staying at a social place: first those who wait for a partner, and then the others, latest first. It stops
/// early once `visit` returns false.
void each_present(const Scenes& scenes, PlaceId place, const auto& visit) {
    PersonId other = scenes.gatherings[place].first;
    while (other && visit(other)) {
        other = scenes.company[other].next;
    }
}

/// An empty row, for a meeting, a cast or a group.
SceneId open_scene(Executor& run, PersonId founder);
void remove_member(Scene& scene, PersonId id);
void close_scene(Scenes& scenes, SceneId row);

/// Whom they have sought out, or someone else at their meeting or, in a reaction, the source of its stimulus.
PersonId partner_of(const State& state, PersonId id);

/// Marks the places at which some activity looks for a partner, allies or foes, or a script is played. Only there is a
/// list kept of who is present.
void mark_social_places(Definitions& definitions);
/// Adds the rules of `pick` and `go = "partner"`.
void add_scenes(Verbs& verbs);

} // namespace populace
