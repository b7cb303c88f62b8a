#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

inline std::size_t situation_of(std::size_t trait_set, Exposure exposure) {
    return (trait_set * exposure_count) + static_cast<std::size_t>(exposure);
}

/// Where the rates of one entry of the history start, laid out by channel and need.
inline std::size_t history_row(const Content& content, std::size_t situation, std::uint32_t entry) {
    return ((situation * History::length) + (entry % History::length)) * content.channels * content.needs.size();
}

/// The rate that one channel has on one need at present.
inline Rate present_rate(const Content& content, const History& history, std::size_t situation, std::size_t channel,
                         std::size_t need) {
    return history
        .rates[history_row(content, situation, history.entries - 1) + (channel * content.needs.size()) + need];
}

/// Who has to be woken after the environment changed.
enum class Alarm : std::uint8_t { nobody, exposed, everyone };

void size_history(const Content& content, History& history);
/// Works out every influence and interrupt for each situation, and adds the result to the history.
Alarm record_influences(const Content& content, const Map& map, State& state);
/// The interrupts alone, for a change between ticks. A personal one counts as holding, and each person checks it.
Alarm record_triggers(const Content& content, const Map& map, State& state);

/// What one influence does to a need, per game hour and at full strength.
double influence_rate(const Content& content, const Map& map, const State& state, std::size_t situation,
                      std::size_t influence, const Effect& effect);

/// 1 at a region's centre, falling evenly to 0 at its radius.
inline double region_strength(const Region& region, Point point) {
    return std::max(1 - (distance(point, region.position) / region.radius), 0.0);
}

} // namespace populace::inline sim
