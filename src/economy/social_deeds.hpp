#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Lands them for the person and place of `facts`. One who `follows` leaves out what is done once for a whole scene.
void land_social_deeds(Executor& run, const SocialDeeds& deeds, const WorldFacts& facts, bool follows);
/// For the end of a tick.
void add_passage(State& state, const Passage& passage);

} // namespace populace
