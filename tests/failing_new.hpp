#pragma once

#include <cstddef>

namespace populace::testing {

/// Has operator new throw once, when `allocations()` comes to that number. 0 is never.
void fail_allocation(std::size_t number);

} // namespace populace::testing
