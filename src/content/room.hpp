#pragma once

#include "state/definitions.hpp"

namespace populace {

/// Whether the tables of a world with that many places would be within the limits. If not, it reports why.
bool has_room_for_places(const Definitions& definitions, std::size_t places, Report& report);

} // namespace populace
