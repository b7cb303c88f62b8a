#pragma once

#include "activity/executor.hpp"

/// A group is a scene that walks: its first member leads, and the rest go wherever they do.
namespace populace {

/// Null unless they are `grouped`.
inline const Scene* group_of(const State& state, PersonId id) {
    return state.people[id].flags.has(PersonFlag::grouped) ? &state.scenes.rows[state.scenes.company[id].group]
                                                           : nullptr;
}

inline bool is_follower(const State& state, PersonId id) {
    const Scene* group = group_of(state, id);
    return group != nullptr && group->members.front() != id;
}

/// They are in no group, and nothing that is more pressing has them.
bool may_join_group(const Person& person);
void form_group(Executor& run, std::span<const PersonId> people);
/// For anyone. The next in the group takes over from a leader, and one alone is no group.
void leave_group(Executor& run, PersonId id);
/// The leader gives the word to one after another. It follows from the time, so it needs no state.
PersonId talker_of(const Definitions& definitions, const State& state, const Scene& group);

std::unique_ptr<Feature> make_groups(Executor& run);

} // namespace populace
