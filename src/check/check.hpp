// The entry point of the warnings. `World::create` calls it after every load, and `populace check` prints the result.

#pragma once

#include "nav/navigator.hpp"

namespace populace::check {

/// Warns of what loads but is probably not meant, such as an activity that nobody can do. The people in `state` must
/// have their homes and workplaces already. It stays silent wherever it cannot be sure, and changes nothing in the
/// world.
void warn_of_likely_mistakes(const Content& content, const nav::Navigator& navigator, const State& state,
                             nav::Query& query, Report& report);

} // namespace populace::check
