#pragma once

#include "expr/estimate.hpp"
#include "model/facts.hpp"

/// What can be told of an expression about a person and a place when only one of the two is known.
namespace populace::inline model {

/// For the person of `facts`, at any place that is at least so far away.
Estimate estimate_at_any_place(const Expression& expression, const WorldFacts& facts, Length nearest = 0);
/// For the place of `facts`, whoever asks and whenever, until `PlaceChanges` next names it.
Estimate estimate_for_anyone(const Expression& expression, const WorldFacts& facts);
/// Whether it may read the length of the walk to the place.
bool reads_distance(const Expression& expression);

} // namespace populace::inline model
