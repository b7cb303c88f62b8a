// Bounds the value of an expression about a person and a place when only one of the two is known. The search for a
// place uses this to rule places out without trying each one for each person.

#pragma once

#include "expr/estimate.hpp"
#include "model/facts.hpp"

namespace populace::inline model {

/// Returns bounds that hold for the person of `facts` at every place that is at least `nearest` away.
Estimate estimate_at_any_place(const Expression& expression, const WorldFacts& facts, Length nearest = 0);
/// Returns bounds that hold at the place of `facts` for any person at any time, until `PlaceChanges` next logs that
/// place.
Estimate estimate_for_anyone(const Expression& expression, const WorldFacts& facts);
/// Returns true if the expression may read `place.distance`, the length of the walk to the place.
bool reads_distance(const Expression& expression);

} // namespace populace::inline model
