#pragma once

#include "sim/simulation.hpp"

/// A group is a scene that walks: its first member leads, and the rest go wherever they do.
namespace populace::scenes {

/// They are in no group, and nothing that is more pressing has them.
bool may_join_group(const Person& person);
void form_group(Simulation& sim, std::span<const PersonId> people);
/// For anyone. The next in the group takes over from a leader, and one alone is no group.
void leave_group(Simulation& sim, PersonId id);
/// The leader gives the word to one after another. It follows from the time, so it needs no state.
PersonId talker_of(const Content& content, const State& state, const Scene& group);

} // namespace populace::scenes
