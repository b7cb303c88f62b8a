#pragma once

#include "sim/influences.hpp"

namespace populace::inline sim {

/// The stage whose effects a person is under: none while they walk, wait or idle.
inline const Stage* effective_stage(const Content& content, const Person& person) {
    if (!person.top.activity || !person.flags.has(PersonFlag::in_stage) || person.flags.has(PersonFlag::walking) ||
        person.top.flags.has(FrameFlag::returning)) {
        return nullptr;
    }
    return &content.activities[person.top.activity].stages[person.top.stage];
}

/// What one of a graded trait's `drains` comes to for someone.
inline Rate drain_rate(const State& state, PersonId id, const society::Grade& grade, double at_most) {
    return to_rate(-at_most * std::clamp(state.vars.own.people[id][grade.column], 0.0, 100.0) / 100);
}

/// A person's needs over time. Nothing is ticked: a level is stored with its time, and the rates since then
/// follow from the person's stage and the history of the environment.
class NeedCurves {
public:
    NeedCurves(const Content& content, const State& state, PersonId id);

    /// Brings `levels`, which start as the stored ones, up to the present.
    void advance(std::span<Level> levels) const;
    std::int64_t rate(std::size_t need) const { return rate_in(present_row(), need); }
    /// For settled needs that are not under the threshold: a time no later than the crossing. It is exact within
    /// the present environment tick, and assumes the worst environment beyond it.
    GameTime earliest_crossing(const Threshold& threshold) const;

private:
    const Rate* row(std::uint32_t entry) const {
        return state_.history.rates.data() + history_row(content_, situation_, entry);
    }
    const Rate* present_row() const { return row(state_.history.entries - 1); }
    void add_drains();
    std::int64_t rate_in(const Rate* rates, std::size_t need) const;

    const Content& content_;
    const State& state_;
    PersonId id_;
    std::size_t situation_;
    std::size_t needs_;
    static constexpr std::array<Rate, limits::needs> no_rates{};
    const Rate* own_ = no_rates.data();
    std::size_t channel_ = 0;
    std::span<const std::uint16_t> regions_;
    std::array<Rate, limits::needs> drained_; ///< Filled only where `own_` points to it.
};

inline NeedCurves::NeedCurves(const Content& content, const State& state, PersonId id)
    : content_(content), state_(state), id_(id),
      situation_(situation_of(content.archetypes[state.people[id].archetype].trait_set, state.people[id].exposure)),
      needs_(state.needs.width), regions_(state.region_strengths[id]) {
    if (const Stage* stage = effective_stage(content, state.people[id])) {
        own_ = stage->rates.empty() ? own_ : stage->rates.data();
        channel_ = stage->channel;
    }
    if (content.society.has_drains) {
        add_drains();
    }
}

/// Stores the present levels. Anything that changes a person's stage or exposure must do this first.
inline void settle_needs(const Content& content, State& state, PersonId id) {
    if (state.people[id].settled != state.now()) {
        NeedCurves(content, state, id).advance(state.needs[id]);
        state.people[id].settled = state.now();
    }
}

/// How long someone may sleep before the history that they need is overwritten.
inline Seconds longest_sleep(const Content& content) { return content.climate.tick * (History::length * 3 / 4); }

} // namespace populace::inline sim
