// Declares the factions module.

#pragma once

#include "model/module.hpp"

/// Factions: what each thinks of the others and of a person, and what that does to prices. See docs/crime.md.
///
/// Uses: no other feature.
namespace populace::factions {

extern const Module module;

} // namespace populace::factions
