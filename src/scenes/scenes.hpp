#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Marks the places at which some activity picks a partner. Only there is a list kept of who is present.
void mark_social_places(Definitions& definitions);
void size_scenes(const Definitions& definitions, Scenes& scenes);
/// Adds the rules of `pick` and `go = "partner"`.
void add_scenes(Features& features);

} // namespace populace
