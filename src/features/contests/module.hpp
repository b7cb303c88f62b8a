#pragma once

#include "model/module.hpp"

/// Contests: stages that are won or lost by the strengths of two sides. See docs/goods.md.
///
/// Uses: deeds.
namespace populace::contests {

extern const Module module;

} // namespace populace::contests
