// How fast bodies turn.

#pragma once

#include "features/bodies/crowd.hpp"
#include "features/bodies/data.hpp"

namespace populace::bodies {

/// Returns the cosine and sine of the most that a body turns in one step.
inline Vector largest_turn_of(const BodySettings& settings) {
    const double turns = double{settings.turning} * step_seconds / 360;
    return {static_cast<float>(sine_of_turns(turns + 0.25)), static_cast<float>(sine_of_turns(turns))};
}

/// Returns `heading` turned toward `wanted` by at most the angle whose cosine and sine are `largest`. A zero `wanted`
/// leaves the heading as it is.
inline Vector turned(Vector heading, Vector wanted, Vector largest) {
    if (wanted == Vector{} || dot(heading, wanted) >= largest.x) {
        return wanted == Vector{} ? heading : wanted;
    }
    const Vector side = right_of(heading) * (dot(right_of(heading), wanted) > 0 ? 1.0F : -1.0F);
    return unit(heading * largest.x + side * largest.y);
}

} // namespace populace::bodies
