// Applies social deeds: the results of an activity, a rule or a goal that move no goods, such as training, gossip,
// building, marriage and birth. The deeds feature calls this as the other results land.

#pragma once

#include "sim/simulation.hpp"

namespace populace::society {

/// Applies the deeds for the person, partner and place of `facts`. `follows` is true if another member of the person's
/// meeting does what is done once for all, in which case `weds`, `claims` and `bears` are skipped.
void land_social_deeds(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts, bool follows);
/// Has the listener hear a piece of news at second hand, which spreads its culprit's reputation. Returns false if they
/// knew it.
bool pass_on(Simulation& sim, PersonId listener, const News& news);

/// Queues a birth, a coming of age or a burial, to be carried out at the end of a tick once its time has come.
void add_life_event(State& state, const LifeEvent& life_event);

} // namespace populace::society
