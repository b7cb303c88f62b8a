// Declares the choice of which businesses open, in a town that has too few workers for them all.

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Returns true if the archetype's people have an activity that `serves`.
bool serves(const Content& content, const Archetype& archetype);

/// For each kind with a `crew`, leaves jobs at only as many places as can each have that many people who serve. The
/// others get a `workers` of 0. Call it before the map's places are indexed.
void concentrate_jobs(const Content& content, Map& map);

} // namespace populace::generate
