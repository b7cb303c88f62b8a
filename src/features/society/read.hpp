// Lets the reader of deeds (the results of an activity, a rule or a goal) read the keys that belong to society, such as
// `trains`, `bonds` and `weds`.

#pragma once

#include "load/reading.hpp"

namespace populace::society {

/// Reads the social deeds of one table, or returns null if it has none. `key` looks up the keys that need a person to
/// do them. `builds` needs no person, so it is passed on its own. `usage` says what the expressions may read.
std::shared_ptr<const SocialDeeds> read_social_deeds(load::Reading& reading,
                                                     const std::function<toml::Field(const char*)>& key,
                                                     const toml::Field& builds, const Usage& usage);

} // namespace populace::society
