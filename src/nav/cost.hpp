// The measure that searches compare, and the hashes that break its ties.
//
// Many walks are equally long to the centimetre. Each piece of ground therefore adds a tiny fraction of a centimetre,
// which is a hash of its shape. That makes the cheapest walk unique, so every way of finding it gives the same one,
// whatever the order in which the ground was edited.

#pragma once

#include "core/maths.hpp"

#include <bit>

namespace populace::nav {

/// Centimetres in fixed point.
using Cost = std::uint64_t;

constexpr unsigned fraction_bits = 34;
constexpr Cost cost_of(Length length) { return Cost{length} << fraction_bits; }
constexpr Length length_of(Cost cost) { return static_cast<Length>(cost >> fraction_bits); }
constexpr Cost infinite_cost = cost_of(unreachable);
/// Returns the sum, or `infinite_cost` if that is less.
constexpr Cost plus(Cost a, Cost b) { return b < infinite_cost - a ? a + b : infinite_cost; }

inline Cost cost_of_metres(double metres) {
    // A conversion to a signed integer is a single instruction, so the last bit is put back by a shift.
    return static_cast<Cost>(static_cast<std::int64_t>(std::min(metres * 100, double{unreachable}) * 0x1p33)) << 1U;
}

/// Returns the fraction that something with this key adds to a walk. Thousands of them come to less than a centimetre.
constexpr std::uint32_t fraction_of(std::uint32_t key) { return (key >> 10U) + 1; }

/// Returns a hash of `value` and an earlier hash. It is never 0.
constexpr std::uint32_t mix_key(std::uint32_t key, std::uint32_t value) {
    std::uint64_t bits = ((std::uint64_t{key} << 32U) | value) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 29U)) * 0xBF58476D1CE4E5B9U;
    return static_cast<std::uint32_t>(bits >> 32U) | 1U;
}
inline std::uint32_t mix_key(std::uint32_t key, Point point) {
    for (const float value : {point.x, point.y, point.z}) {
        key = mix_key(key, std::bit_cast<std::uint32_t>(value + 0.0F));
    }
    return key;
}

/// No walk is shorter than this many centimetres for each metre of the straight line, whatever has been rounded.
constexpr double least_length_per_metre = 99.5;

} // namespace populace::nav
