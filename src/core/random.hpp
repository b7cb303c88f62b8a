#pragma once

#include <cstdint>

namespace populace::inline core {

/// Keeps the draws of different features apart. The values are part of every hash: only append.
enum class Purpose : std::uint8_t {
    choice,
    duration,
    scene_duration,
    standing,
    unused, ///< It keeps the numbers of the rest, which key their draws.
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
};

/// A counter-based stream: its numbers depend on the key alone, never on what else was drawn.
class Random {
public:
    Random(std::uint64_t seed, Purpose purpose, std::uint64_t subject, std::uint64_t counter = 0)
        : state_(mix(mix(seed + (golden * (static_cast<std::uint64_t>(purpose) + 1))) + (golden * subject)) ^
                 (counter * 0xD1342543DE82EF95U)) {}

    std::uint64_t bits() { return mix(state_ += golden); }
    /// In [0, 1).
    double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    /// What `unit` would give after so many draws.
    double at(std::uint64_t draws) const {
        Random later = *this;
        later.state_ += golden * draws;
        return later.unit();
    }
    double between(double low, double high) { return low + ((high - low) * unit()); }
    /// In [0, count), for counts below 2^32.
    std::uint64_t below(std::uint64_t count) { return ((bits() >> 32U) * count) >> 32U; }
    /// In [-spread, spread].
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

/// The index whose weight covers `roll` (in [0, 1)) when weights lie end to end; -1 if none is positive.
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
