#pragma once

#include "model/facts.hpp"

namespace populace::rules {

/// The `when` and `hours` of a rule or an interrupt, split into terms that are the same for everyone, and the rest.
/// `ConditionWatcher` has one for each, so that a condition that holds only briefly is not missed.
///
/// In `vars.alarm and items.gold > 0`, the shared term is `vars.alarm`. Its stored value is a "reading". When that
/// changes, a sweep looks at all the people or places again, which may take 200 ticks. If it changes again meanwhile,
/// the replaced reading is kept in `Rules::past_readings`, so that those who come late in the sweep still see it.
class Condition {
public:
    /// The condition's readings will be the rows of `Rules::readings` from `first` on.
    Condition(const Content& content, const Map& map, const Expression& when, ScheduleId hours, std::size_t first);

    /// There is one reading for each shared term, and a last one for the hours if there are any.
    std::size_t reading_count() const { return terms_.size() + (hours_ != any_time ? 1 : 0); }

    /// Takes the first readings, for a world or a save that has none.
    void start(State& state) const;
    struct Update {
        bool changed = false; ///< Some reading has a different value.
        bool kept = false;    ///< The replaced readings have been added to `Rules::past_readings`.
    };
    /// Takes the readings again. Replaced ones that lasted no longer than `sweep_time` are kept for that long. A
    /// `sweep_time` of 0 keeps none.
    Update update(State& state, Seconds sweep_time) const;

    /// Returns true if the condition holds for the person or place in `facts`, by the present readings.
    bool holds(const WorldFacts& facts) const {
        return holds(facts, std::span(facts.state->rules.readings).subspan(first_, reading_count()));
    }
    /// Returns true if the condition holds by these readings, which may be past ones.
    bool holds(const WorldFacts& facts, std::span<const TermReading> readings) const;
    /// Calls `visit` with each set of this condition's past readings whose number is above `seen`, oldest first.
    void each_past(const Rules& rules, std::uint32_t seen, const auto& visit) const {
        const std::span<const TermReading> past = rules.past_readings;
        const auto unseen = std::ranges::upper_bound(past, seen, {}, &TermReading::number) - past.begin();
        for (auto row = static_cast<std::size_t>(unseen); reading_count() > 0 && row + reading_count() <= past.size();
             ++row) {
            if (past[row].term == first_) {
                visit(past.subspan(row, reading_count()));
            }
        }
    }

private:
    double read_term(const State& state, std::size_t term) const;

    const Content* content_;
    const Map* map_;
    std::vector<Expression> terms_;
    Expression rest_; ///< `when`, with each shared term replaced by a look-up of its reading.
    ScheduleId hours_;
    std::size_t first_;
};

/// Appends to `turns` the seconds of the day at which `world.hour` may turn `when` from false to true or back. Returns
/// false if that could be any second, because the hour is not simply compared with a number.
bool add_turns_of_the_hour(const Expression& when, std::vector<Seconds>& turns);

/// Has the readings taken again, and every site looked at.
inline void sweep_all_rules(Rules& rules) {
    rules.sweep_left = static_cast<std::uint32_t>(rules.others.size());
    rules.unswept.clear();
    rules.stirred = 1;
}

} // namespace populace::rules
