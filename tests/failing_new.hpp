#pragma once

#include <cstddef>

namespace populace::testing {

/// Has operator new throw once, when `allocations()` comes to that number. 0 is never.
void fail_allocation(std::size_t number);
/// Calls so far to the operator new that takes an alignment, which is where a table goes without the game's allocator.
std::size_t aligned_allocations();

} // namespace populace::testing
