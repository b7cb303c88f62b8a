// Declares the `Module` of the paths feature.
#pragma once

#include "model/module.hpp"

/// Paths: ground that wears where people walk, and is then quicker to walk on. See docs/settling.md.
///
/// Uses: no other feature.
namespace populace::paths {

extern const Module module;

} // namespace populace::paths
