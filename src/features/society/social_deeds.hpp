#pragma once

#include "sim/simulation.hpp"

namespace populace::society {

/// Lands them for the person and place of `facts`. One who `follows` leaves out what is done once for a whole scene.
void land_social_deeds(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts, bool follows);
/// For the end of a tick.
void add_life_event(State& state, const LifeEvent& life_event);

} // namespace populace::society
