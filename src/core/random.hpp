// Deterministic random numbers. There is no shared generator: code makes a small `Random` where it needs one, keyed by
// the world's seed, a purpose and a subject such as a person. Results therefore do not depend on the order in which
// people are updated, or on the number of threads.

#pragma once

#include <cstdint>

namespace populace::inline core {

/// What a draw is for. It keeps the streams of different features apart. The numeric values key the streams, and so
/// affect every hash of the state: add values only at the end.
enum class Purpose : std::uint8_t {
    choice,
    duration,
    scene_duration,
    standing,
    unused, ///< A placeholder that keeps the later values at their numbers.
    habit,
    need_start,
    home,
    work,
    weather,
    temperature,
    cycle,
    streets,
    plots,
    contest,
    rule,
    cue,
    gait,
    spawning,
    passing,
    action,
    reaction,
    throwing,
    furniture,
    life,
    goal,
    circles,
    luck,
    exploring,
    wilds,
    strolling,
    indoors,
    speech,
    birthday,
    visit,
    site,
    country,
};

/// A counter-based random stream. Its numbers depend only on the constructor's arguments, and never on what other
/// streams have drawn. `counter` tells apart the streams of one subject and purpose.
class Random {
public:
    Random(std::uint64_t seed, Purpose purpose, std::uint64_t subject, std::uint64_t counter = 0)
        : state_(mix(mix(seed + (golden * (static_cast<std::uint64_t>(purpose) + 1))) + (golden * subject)) ^
                 (counter * 0xD1342543DE82EF95U)) {}

    /// Draws 64 random bits.
    std::uint64_t bits() { return mix(state_ += golden); }
    /// Draws a number in [0, 1).
    double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    /// Returns what `unit` would give after `draws` more draws, without advancing the stream.
    double at(std::uint64_t draws) const {
        Random later = *this;
        later.state_ += golden * draws;
        return later.unit();
    }
    double between(double low, double high) { return low + ((high - low) * unit()); }
    /// Draws a whole number in [0, count). `count` must be below 2^32.
    std::size_t below(std::uint64_t count) { return static_cast<std::size_t>(((bits() >> 32U) * count) >> 32U); }
    /// Draws a whole number in [-spread, spread].
    std::int64_t around(std::int64_t spread) {
        return static_cast<std::int64_t>(below(static_cast<std::uint64_t>((2 * spread) + 1))) - spread;
    }

private:
    static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;

    /// The SplitMix64 finaliser.
    static constexpr std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

    std::uint64_t state_;
};

/// Picks an index with a chance in proportion to its weight, given a `roll` in [0, 1). With the weights {1, 3}, a roll
/// under 0.25 gives 0 and any other gives 1. Weights of 0 or less are never picked, and the result is -1 if no weight
/// is positive.
template <class Weights> int weighted_index(const Weights& weights, double roll) {
    double total = 0;
    for (const double weight : weights) {
        total += weight > 0 ? weight : 0;
    }
    double left = roll * total;
    int found = -1;
    int index = 0;
    for (const double weight : weights) {
        if (weight > 0) {
            found = index;
            left -= weight;
            if (left < 0) {
                break;
            }
        }
        ++index;
    }
    return found;
}

} // namespace populace::inline core
