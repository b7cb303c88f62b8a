#include "ticking.hpp"

#include <algorithm>

void tick_needs(float* __restrict levels, const float* __restrict rates, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        levels[i] = std::min(1.0F, std::max(-1.0F, levels[i] + rates[i]));
    }
}
