#pragma once

#include "core/maths.hpp"
#include "core/memory.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"

#include <array>
#include <span>
#include <utility>

/// Needs, and the influences and traits that move them.
namespace populace::inline model {

/// The level of a need in fixed point. The unit makes ordinary hourly rates whole numbers per second.
using Level = std::int32_t;

constexpr Level full_level = 900'000'000;

constexpr double level_value(Level level) { return static_cast<double>(level) / full_level; }

constexpr Level to_level(double value) { return static_cast<Level>(value * full_level); }

/// Levels per game second.
using Rate = std::int32_t;

constexpr double hourly(std::int64_t rate) { return static_cast<double>(rate * hour) / full_level; }

inline Rate to_rate(double per_hour) {
    return static_cast<Rate>(std::floor((std::clamp(per_hour, -1000.0, 1000.0) * full_level / hour) + 0.5));
}

struct Need {
    std::string name;
    std::array<double, 2> start{0.5, 0.5}; ///< Each person starts somewhere in this range.
};

/// A rate on one need, per game hour.
struct Effect {
    std::size_t need = 0;
    Expression rate;
};

struct Threshold {
    std::size_t need = 0;
    Level level = 0;
};

/// Whether any of the person's settled needs is under its threshold.
inline bool any_crossed(std::span<const Threshold> thresholds, std::span<const Level> levels) {
    return std::ranges::any_of(thresholds, [levels](const Threshold& each) { return levels[each.need] < each.level; });
}

/// Rates that follow the environment. Each feeds a channel, and a person's rate is a sum of channels: channel 0
/// for everyone, each region's by its strength where they are, and that of the stage they are in.
struct Influence {
    std::string name;
    Expression when{1};
    std::vector<Effect> effects;
    std::size_t channel = 0;
};

/// Region `i` feeds channel `i + 1`.
struct Region {
    std::string name;
    Point position;
    double radius = 1;
};

struct Trait {
    std::string name;
    Seconds shift = 0;
    std::vector<std::size_t> enables;                   ///< Influences.
    std::vector<std::pair<std::size_t, double>> scales; ///< Influence and factor.
};

/// A distinct set of traits. All who share it feel the environment alike, so its rates are worked out once.
struct TraitSet {
    std::uint64_t traits = 0;
    std::vector<double> factors; ///< By influence.
};

/// What sets off an interrupt or a rule.
struct Trigger {
    Expression when{1};
    std::vector<Threshold> below; ///< If there are any, one of them must be crossed too.
    bool personal = false;        ///< `when` reads more of a person than their traits and shelter.
    Seconds again_after = 10 * minute;
    std::string text;
};

/// The recent past of every influence, from which sleepers settle their needs when they wake.
/// A situation is a nature in one exposure.
struct History {
    static constexpr std::uint32_t length = 128;

    std::uint32_t entries = 0; ///< Ever written; entry `i` is at `i % length`.
    std::array<GameTime, length> starts;
    Array<Rate> rates;                   ///< By situation, entry, channel and need.
    Array<Rate> worst;                   ///< By situation and need: a floor under every rate so far.
    std::vector<GameTime> steady_since;  ///< By situation: its rates have not changed since.
    std::vector<std::uint64_t> triggers; ///< By situation: the interrupts whose `when` holds.

    std::vector<std::uint64_t> lately; ///< Likewise, but also those that have held in the last few minutes.
    std::vector<GameTime> calm_at;     ///< By situation and interrupt: when it leaves `lately`.
    std::uint64_t shared_inputs = 0;   ///< A digest of what personal triggers read of the world.

    void fields(auto& visit) {
        visit("entries", entries);
        visit("starts", starts);
        visit("rates", rates);
        visit("worst", worst);
        visit("steady_since", steady_since);
        visit("triggers", triggers);
        visit("lately", lately);
        visit("calm_at", calm_at);
        visit("shared_inputs", shared_inputs);
    }
};

} // namespace populace::inline model
