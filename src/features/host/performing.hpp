#pragma once

#include "features/deeds/queries.hpp"
#include "sim/simulation.hpp"

namespace populace::host {

/// Why an activity cannot be done on the spot.
struct Hindrance {
    enum class Kind : std::uint8_t { none, takes_them_elsewhere, condition, no_thing, shortage };
    Kind kind = Kind::none;
    deeds::Shortage shortage{};
};

/// Does all of an activity's deeds at once, beside whatever is on their stack, as for a player's button.
Hindrance perform(Simulation& sim, PersonId id, ActivityId base);

} // namespace populace::host
