// Needs, such as food or rest, and the influences and traits that move them. A need runs from -1 to 1, and higher is
// better. Needs are not updated every tick. A person's levels are stored with a time, and are "settled" (brought up to
// date) from the `History` of rates when the person next wakes.

#pragma once

#include "core/maths.hpp"
#include "core/memory.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"

#include <array>
#include <span>
#include <utility>

namespace populace::inline model {

/// The level of a need in fixed point, where `full_level` is 1. That unit makes ordinary hourly rates whole numbers per
/// second.
using Level = std::int32_t;

constexpr Level full_level = 900'000'000;

constexpr double level_value(Level level) { return static_cast<double>(level) / full_level; }

constexpr Level to_level(double value) { return static_cast<Level>(value * full_level); }

/// How fast a need changes, in units of `Level` per game second.
using Rate = std::int32_t;

/// Converts a `Rate` to the unit of the world files, which is change in the need per game hour.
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

/// A level of one need. It is "crossed" while the need is under that level.
struct Threshold {
    std::size_t need = 0;
    Level level = 0;
};

/// Returns true if any need is under its threshold. `levels` are one person's settled needs.
inline bool any_crossed(std::span<const Threshold> thresholds, std::span<const Level> levels) {
    return std::ranges::any_of(thresholds, [levels](const Threshold& each) { return levels[each.need] < each.level; });
}

/// Effects on needs that follow the environment, such as rain that lowers mood. Each influence feeds a channel, which
/// is one sum of rates. A person feels channel 0, as everyone does, plus each region's channel scaled by its strength
/// where they are, plus the channel of the stage that they are in.
struct Influence {
    std::string name;
    Expression when{1};
    std::vector<Effect> effects;
    std::size_t channel = 0;
};

/// A circle in which an influence acts, fading from the centre to the edge. Region `i` feeds channel `i + 1`.
struct Region {
    std::string name;
    Point position;
    double radius = 1; ///< Metres.
};

/// A quality of some people, such as being cold-blooded, that changes how influences act on them.
struct Trait {
    std::string name;
    Seconds shift = 0;                ///< How much later the person's hours and day are.
    std::vector<std::size_t> enables; ///< Influences that act only on people with a trait that enables them.
    std::vector<std::pair<std::size_t, double>> scales; ///< Influences, each with a factor on its rates.
};

/// A distinct combination of traits. All who share it feel the environment alike, so its rates are worked out once.
struct TraitSet {
    std::uint64_t traits = 0;    ///< One bit for each trait.
    std::vector<double> factors; ///< The factor on each influence, which is 0 if it does not act.
};

/// What sets off an interrupt or a rule.
struct Trigger {
    Expression when{1};
    std::vector<Threshold> below;      ///< If there are any, one of these must be crossed as well.
    bool personal = false;             ///< `when` reads more of a person than their traits and shelter.
    Seconds again_after = 10 * minute; ///< The pause before the trigger may fire again.
    std::string text;                  ///< The condition in words, for messages.
};

/// A ring of the recent rates of every channel, from which people settle their needs when they wake. An entry is added
/// at each environment tick that changes a rate. Rates are kept for each "situation", which is one trait set in one
/// exposure (sheltered, outside or walking).
struct History {
    static constexpr std::uint32_t length = 128;

    std::uint32_t entries = 0;           ///< How many have ever been written. Entry `i` is at `i % length`.
    std::array<GameTime, length> starts; ///< When each entry took effect.
    Array<Rate> rates;                   ///< By situation, entry, channel and need.
    Array<Rate> worst;                   ///< By situation and need: a lower bound on every rate so far.
    std::vector<GameTime> steady_since;  ///< By situation: when its rates last changed.
    std::vector<std::uint64_t> triggers; ///< By situation: one bit for each interrupt whose `when` holds.

    std::vector<std::uint64_t> lately; ///< By situation: `triggers`, plus those that held in the last 10 minutes.
    std::vector<GameTime> calm_at;     ///< By situation and interrupt: when the interrupt leaves `lately`.
    std::uint64_t shared_inputs = 0;   ///< A hash of what personal triggers read of the world, to detect changes.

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
