// Declares the list of the library's features. A module is one feature's table of hooks, which the loader, the
// simulation and the save code call without knowing the feature by name.

#pragma once

#include "model/module.hpp"

namespace populace::world {

/// Returns the module of every feature, in the order in which their hooks are called.
Modules all_modules();

} // namespace populace::world
