// Declares the `Module` of the sites feature.
#pragma once

#include "model/module.hpp"

/// Sites: where people and rules put new places. `MapEditor` adds and removes the places. See docs/settling.md.
///
/// Uses: no other feature.
namespace populace::sites {

extern const Module module;

/// Warns of stakes and spreading that can have no effect.
void warn(const check::Review& review);

} // namespace populace::sites
