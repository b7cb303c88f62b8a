// The parts of the schedules feature's reader that the readers of posts and rules use too.

#pragma once

#include "load/reading.hpp"

namespace populace::schedules {

/// Reads a `forces` table, which commits other people to an activity. Returns nothing if it is absent or names no
/// activity. `has_summoner` is false for a rule of the world or a place, which has no family, household or colleagues.
std::optional<Force> read_force(load::Reading& reading, const toml::Field& field, bool has_summoner);

/// Returns a table of those of `at`, `slot` and `priority` that `keys` has. A schedule entry, an appointment or a post
/// overrides its activity's keys with these.
toml::Value activity_overrides(toml::Fields& keys, Where where);

} // namespace populace::schedules
