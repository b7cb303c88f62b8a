#pragma once

#include "model/module.hpp"

namespace populace::world {

/// Every feature of the library.
Modules all_modules();

} // namespace populace::world
