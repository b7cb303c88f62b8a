#pragma once

#include <cstddef>

/// One frame of the baseline: adds each need's rate to it, and clamps.
void tick_needs(float* levels, const float* rates, std::size_t count);
