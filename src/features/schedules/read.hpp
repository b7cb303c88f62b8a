#pragma once

#include "load/reading.hpp"

/// What the readers of posts and rules need of this feature.
namespace populace::schedules {

std::optional<Force> read_force(load::Reading& reading, const toml::Field& field, bool has_summoner);

/// The overrides by which a schedule, an appointment or a post says where its activity is done.
toml::Value place_overrides(toml::Fields& keys, Where where);

} // namespace populace::schedules
