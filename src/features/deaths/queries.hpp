// Read-only questions about the dead, which any code may ask.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::deaths {

/// Returns what has become of the person, or null if they are alive or the world does not use the feature.
inline const Remains* remains_of(const State& state, PersonId id) {
    const Remains* unburied = row_of(state.deaths.unburied, id);
    return unburied != nullptr ? unburied : row_of(state.deaths.buried, id);
}

/// Returns true for someone dead who is being carried or has been buried, and so has no body to show.
inline bool is_out_of_sight(const State& state, PersonId id) {
    const Remains* remains = state.people[id].flags.has(PersonFlag::dead) ? remains_of(state, id) : nullptr;
    return remains != nullptr && remains->status != Remains::Status::lying;
}

/// Returns true if the dead person lies where `bearer` may take them up, or is being carried by `bearer`.
inline bool is_at_hand(const State& state, PersonId id, PersonId bearer) {
    const Remains* remains = id ? row_of(state.deaths.unburied, id) : nullptr;
    return remains != nullptr && (remains->status == Remains::Status::lying ||
                                  (remains->status == Remains::Status::carried && remains->bearer == bearer));
}

} // namespace populace::deaths
