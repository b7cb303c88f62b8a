// The two maths functions that are too long for the header: a sine that gives the same bits on every platform, and the
// Hilbert curve by which places are sorted so that neighbours on the map lie close together in a list.

#include "core/maths.hpp"

#include "core/limits.hpp"

#include <cfloat>
#include <numbers>

static_assert(FLT_EVAL_METHOD == 0, "Extra precision would change results. On 32-bit x86, use -msse2 -mfpmath=sse.");

namespace populace::inline core {

double sine_of_turns(double turns) {
    // Fold the angle to within a quarter turn of 0, where the Taylor series up to x^9 is accurate enough.
    double quarter = turns - std::floor(turns + 0.25); // [-0.25, 0.75)
    if (quarter > 0.25) {
        quarter = 0.5 - quarter;
    }
    const double x = quarter * 2 * std::numbers::pi;
    const double x2 = x * x;
    return std::clamp(x * (1 - (x2 / 6 * (1 - (x2 / 20 * (1 - (x2 / 42 * (1 - (x2 / 72)))))))), -1.0, 1.0);
}

std::uint64_t curve_position(Point point) {
    constexpr std::uint32_t side = 1U << 21U; // one-metre cells
    static_assert(side > 2 * limits::coordinate);
    const auto cell = [](float value) {
        return static_cast<std::uint32_t>(std::clamp(double{value} + limits::coordinate, 0.0, side - 1.0));
    };
    std::uint32_t x = cell(point.x);
    std::uint32_t y = cell(point.y);
    std::uint64_t position = 0;
    // From the coarsest level down, append which quadrant holds the point, and turn the axes to suit that quadrant.
    for (std::uint32_t half = side / 2; half > 0; half /= 2) {
        const std::uint32_t right = (x & half) != 0 ? 1 : 0;
        const std::uint32_t up = (y & half) != 0 ? 1 : 0;
        position = (position * 4) + ((3 * right) ^ up);
        if (up == 0) {
            const std::uint32_t mirror = right * (side - 1);
            x ^= mirror;
            y ^= mirror;
            std::swap(x, y);
        }
    }
    return position;
}

} // namespace populace::inline core
