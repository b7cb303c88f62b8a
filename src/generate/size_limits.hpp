// A guard against worlds whose tables would take too much memory. It is checked before places are made in bulk.

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Returns whether the tables of a world with that many places would be within the limits. If not, it reports why.
bool has_room_for_places(const Content& content, const Map& map, std::size_t places, Report& report);

} // namespace populace::generate
