// Works out a person's needs on demand. Nothing is ticked: the levels are stored with their time, and the rates since
// then follow from the person's stage and the history of the environment. To "settle" needs is to bring the stored
// levels up to the present, which a person's turn does first.

#pragma once

#include "sim/influences.hpp"

namespace populace::inline sim {

/// Returns the stage whose effects act on the person, or null while they walk, idle or wait to return to a stage.
inline const Stage* effective_stage(const Content& content, const Person& person) {
    if (!person.top.activity || !person.flags.has(PersonFlag::in_stage) || person.flags.has(PersonFlag::walking) ||
        person.top.flags.has(FrameFlag::returning)) {
        return nullptr;
    }
    return &content.activities[person.top.activity].stages[person.top.stage];
}

/// Returns the rate of one of a graded trait's `drains` for the person. `at_most` is the loss per game hour at a grade
/// of 100, so a grade of 50 loses half of it.
inline Rate drain_rate(const State& state, PersonId id, const society::Grade& grade, double at_most) {
    return to_rate(-at_most * std::clamp(state.vars.own.people[id][grade.column], 0.0, 100.0) / 100);
}

/// One person's needs as functions of time. It is valid only while their stage and exposure stay the same.
class NeedCurves {
public:
    NeedCurves(const Content& content, const State& state, PersonId id);

    /// Brings `levels`, which start as the stored ones, up to the present.
    void advance(std::span<Level> levels) const;
    /// Returns the present rate of a need, in levels per game second.
    std::int64_t rate(std::size_t need) const { return rate_in(present_row(), need); }
    /// Returns a time no later than that at which the need falls under the threshold. The needs must be settled, and
    /// not under it yet. The time is exact within the present environment tick, and assumes the worst environment
    /// after.
    GameTime earliest_crossing(const Threshold& threshold) const;
    /// Returns false if the need cannot be under the threshold by `time`, even in the worst environment. This is much
    /// cheaper than `earliest_crossing`.
    bool may_cross(const Threshold& threshold, GameTime time) const {
        const std::int64_t fall = std::min<std::int64_t>(worst_rate(threshold.need), 0) * (time - state_.now());
        return state_.needs[id_][threshold.need] + fall < threshold.level;
    }

private:
    std::int64_t worst_rate(std::size_t need) const {
        return std::int64_t{state_.history.worst[(situation_ * needs_) + need]} + own_[need];
    }
    const Rate* row(std::uint32_t entry) const {
        return state_.history.rates.data() + history_row(content_, situation_, entry);
    }
    const Rate* present_row() const { return row(state_.history.entries - 1); }
    void add_drains();
    std::int64_t rate_in(const Rate* rates, std::size_t need) const;

    const Content& content_;
    const State& state_;
    PersonId id_;
    std::size_t situation_; ///< The person's trait set and exposure, as an index into the history.
    std::size_t needs_;     ///< How many needs there are.
    static constexpr std::array<Rate, limits::needs> no_rates{};
    const Rate* own_ = no_rates.data();       ///< The constant rates of the stage and the drains, by need.
    std::size_t channel_ = 0;                 ///< The history's channel for the stage's varying effects, or 0.
    std::span<const std::uint16_t> regions_;  ///< The strength of each region on the person.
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

/// Stores the person's present levels. Code that changes their stage or exposure must call this first.
inline void settle_needs(const Content& content, State& state, PersonId id) {
    if (state.people[id].settled != state.now()) {
        NeedCurves(content, state, id).advance(state.needs[id]);
        state.people[id].settled = state.now();
    }
}

/// Returns how long a person may go without a turn, so that the history that they need is not overwritten first.
inline Seconds longest_sleep(const Content& content) { return content.climate.tick * (History::length * 3 / 4); }

} // namespace populace::inline sim
