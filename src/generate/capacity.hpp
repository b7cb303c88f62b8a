#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Lowers the `visitors` of each place with a `space_per_visitor` to what its building or its bounds have room for.
void limit_visitors(const Content& content, Map& map);

} // namespace populace::generate
