// Lets the reader of deeds (the results of an activity, a rule or a goal) read the keys that belong to society, such as
// `trains`, `bonds` and `weds`.

#pragma once

#include "load/reading.hpp"

namespace populace::society {

using KeyFinder = std::function<toml::Field(const char*)>;

/// Reads the social deeds of one table, or returns null if it has none. `for_people` looks up the keys that need a
/// person to do them, and `for_holders` those that a place can do too. `usage` says what the expressions may read.
std::shared_ptr<const SocialDeeds> read_social_deeds(load::Reading& reading, const KeyFinder& for_people,
                                                     const KeyFinder& for_holders, const Usage& usage);

} // namespace populace::society
