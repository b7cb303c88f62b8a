// Records the rates that the environment has on needs, and the interrupts that it triggers, in `State::history`. The
// world calls this at each environment tick. Everything is kept by situation, which is a trait set in one exposure
// (sheltered, outside or walking), since all people in a situation feel the environment alike. A channel is a group of
// rates: channel 0 acts on everyone, and each other channel on those in one region or stage.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

inline std::size_t situation_of(std::size_t trait_set, Exposure exposure) {
    return (trait_set * exposure_count) + static_cast<std::size_t>(exposure);
}

/// Returns the position in `History::rates` at which one entry starts. Its rates are laid out by channel, then need.
inline std::size_t history_row(const Content& content, std::size_t situation, std::uint32_t entry) {
    return ((situation * History::length) + (entry % History::length)) * content.channels * content.needs.size();
}

/// Returns the rate that one channel has on one need at present, in levels per game second.
inline Rate present_rate(const Content& content, const History& history, std::size_t situation, std::size_t channel,
                         std::size_t need) {
    return history
        .rates[history_row(content, situation, history.entries - 1) + (channel * content.needs.size()) + need];
}

/// Who has to be woken after the environment has changed. `exposed` means those who are not sheltered.
enum class Alarm : std::uint8_t { nobody, exposed, everyone };

void size_history(const Content& content, History& history);
/// Works out every influence and interrupt for each situation, and adds the result to the history.
Alarm record_influences(const Content& content, const Map& map, State& state);
/// Records only the interrupts, for a change between environment ticks. A personal interrupt counts as holding, and
/// each person tests it when they wake.
Alarm record_triggers(const Content& content, const Map& map, State& state);

/// Returns what one effect of an influence does to its need, per game hour and at full strength.
double influence_rate(const Content& content, const Map& map, const State& state, std::size_t situation,
                      std::size_t influence, const Effect& effect);

/// Returns 1 at the region's centre, falling evenly to 0 at its radius.
inline double region_strength(const Region& region, Point point) {
    return std::max(1 - (distance(point, region.position) / region.radius), 0.0);
}

} // namespace populace::inline sim
