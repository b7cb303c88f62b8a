// Declares the `Module` of the contests feature, through which the loader reads `contest` stages.

#pragma once

#include "model/module.hpp"

/// Contests are stages that are won or lost by the strengths of two sides, such as a fight. See docs/goods.md.
///
/// Uses: deeds.
namespace populace::contests {

extern const Module module;

} // namespace populace::contests
