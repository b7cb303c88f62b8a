// Works out a person's needs at the present time, and predicts when one will fall under a threshold. Needs are not
// ticked. They are stored with a time (`Person::settled`), and brought forward through the `History`, a ring of the
// environment's past rates. A person's rate is the sum of their stage's constant rates, their traits' drains, and the
// history's channels: channel 0 for everyone, one for each region, and one for the stage's varying effects.

#include "sim/need_curves.hpp"

namespace populace::inline sim {

/// Adds the drains of the person's graded traits to their own constant rates.
void NeedCurves::add_drains() {
    for (std::size_t need = 0; need < needs_; ++need) {
        drained_[need] = own_[need];
    }
    for (const society::Grade& grade : content_.society.grades) {
        for (const auto& [need, rate] : grade.drains) {
            drained_[need] += drain_rate(state_, id_, grade, rate);
        }
    }
    own_ = drained_.data();
}

/// Returns the person's total rate on one need, given one entry of the history.
std::int64_t NeedCurves::rate_in(const Rate* rates, std::size_t need) const {
    std::int64_t rate = std::int64_t{rates[need]} + own_[need];
    if (channel_ != 0) {
        rate += rates[(channel_ * needs_) + need];
    }
    for (std::size_t region = 0; region < regions_.size(); ++region) {
        rate += std::int64_t{rates[((region + 1) * needs_) + need]} * regions_[region] / UINT16_MAX;
    }
    return rate;
}

void NeedCurves::advance(std::span<Level> levels) const {
    if (state_.people[id_].flags.has(PersonFlag::dead)) {
        return;
    }
    const History& history = state_.history;
    const auto start = [&history](std::uint32_t entry) { return history.starts[entry % History::length]; };
    GameTime from = state_.people[id_].settled;
    // The ring's entry after the newest is scratch room, so one entry fewer than the ring's length can be read.
    const std::uint32_t oldest = history.entries - std::min(history.entries, History::length - 1);
    std::uint32_t entry = history.entries - 1;
    // Go back to the entry that held at `from`. If the rates have not changed since, as is usual indoors, the newest
    // entry serves for the whole time.
    while (history.steady_since[situation_] > from && entry > oldest && start(entry) > from) {
        --entry;
    }
    for (; entry < history.entries; ++entry) {
        const GameTime to = entry + 1 < history.entries ? start(entry + 1) : state_.now();
        const Rate* rates = row(entry);
        const auto add = [&](const auto& rate_of) {
            for (std::size_t need = 0; need < needs_; ++need) {
                const std::int64_t level = levels[need] + (rate_of(need) * (to - from));
                levels[need] = static_cast<Level>(std::clamp<std::int64_t>(level, -full_level, full_level));
            }
        };
        if (channel_ == 0 && regions_.empty()) {
            add([&](std::size_t need) { return std::int64_t{rates[need]} + own_[need]; });
        } else {
            add([&](std::size_t need) { return rate_in(rates, need); });
        }
        from = to;
    }
}

GameTime NeedCurves::earliest_crossing(const Threshold& threshold) const {
    if (threshold.level <= -full_level) {
        return GameTime::never();
    }
    const std::int64_t level = state_.needs[id_][threshold.need];
    const std::int64_t now_rate = rate(threshold.need);
    const GameTime tick_ends = state_.environment.next_tick;
    const std::int64_t then = std::min<std::int64_t>(level + (now_rate * (tick_ends - state_.now())), full_level);
    if (then < threshold.level && now_rate < 0) {
        return state_.now() + (((level - threshold.level) / -now_rate) + 1);
    }
    // Beyond this environment tick the rate is unknown, so assume its recorded floor.
    const std::int64_t worst = worst_rate(threshold.need);
    return worst >= 0 ? GameTime::never() : tick_ends + (((then - threshold.level) / -worst) + 1);
}

} // namespace populace::inline sim
