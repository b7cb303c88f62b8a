// Changes people's reputations with factions, for deeds, witnesses, gossip and the C API.

#pragma once

#include "sim/simulation.hpp"

namespace populace::factions {

/// Adds to the person's reputation with the faction, which stays within -200 and 200 so that it can outweigh `toward`.
void change_standing(Simulation& sim, std::size_t faction, PersonId id, double change);

/// Does the same for something done to or seen by `other`. If the two are of different villages, it changes what those
/// villages think of each other instead.
void change_standing_by_deed(Simulation& sim, std::size_t faction, Holder other, PersonId id, double change);

/// A witness has sensed the stimulus. The first of each faction to do so changes its source's reputation.
void note_witness(Simulation& sim, PersonId witness, const senses::Stimulus& stimulus);

/// Someone has been told that `culprit` caused that kind of stimulus. Each such telling counts a tenth of the deed.
void note_hearsay(Simulation& sim, PersonId listener, std::size_t kind, PersonId culprit);

} // namespace populace::factions
