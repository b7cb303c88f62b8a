// Forms and breaks up groups. A group is a few people who walk together: its first member leads and chooses activities
// as usual, and the others follow wherever the leader goes. Groups are formed for actors who leave a scripted scene
// together, and for extras who are spawned together.

#pragma once

#include "sim/simulation.hpp"

namespace populace::scenes {

/// Returns true if the person is in no group, and is not busy with an order, a commitment or an interrupt.
bool may_join_group(const Person& person);
/// Makes a group of these people. The first of them leads.
void form_group(Simulation& sim, std::span<const PersonId> people);
/// Takes the person out of their group, if they are in one. If the leader leaves, the next member leads. A group with
/// only one member left is dissolved.
void leave_group(Simulation& sim, PersonId id);
/// Returns the member who is talking. A talker is drawn at random for each turn from the time alone, so this needs no
/// state.
PersonId talker_of(const Content& content, const State& state, const Scene& group);

} // namespace populace::scenes
