#pragma once

#include "model/facts.hpp"

namespace populace::rules {

/// The `when` and `hours` of a rule or an interrupt, split into terms that are the same for everyone, and the rest.
///
/// In `vars.alarm and items.gold > 0`, the shared term is `vars.alarm`. When it changes, a sweep goes round all the
/// people or places, which may take 200 ticks. If it changes again meanwhile, its reading is kept in
/// `Rules::past_readings`, so that those who come late in the sweep still see it.
class Condition {
public:
    /// Its readings are those of `Rules::readings` from `first` on.
    Condition(const Content& content, const Map& map, const Expression& when, ScheduleId hours, std::size_t first);

    std::size_t reading_count() const { return terms_.size() + (hours_ != any_time ? 1 : 0); }

    /// Takes the first readings.
    void start(State& state) const;
    struct Update {
        bool changed = false;
        bool kept = false; ///< The readings from before are now among the past ones.
    };
    /// Takes new readings. The old ones are kept for `sweep_time` if they lasted no longer than that.
    Update update(State& state, Seconds sweep_time) const;

    /// By the present readings.
    bool holds(const WorldFacts& facts) const {
        return holds(facts, std::span(facts.state->rules.readings).subspan(first_, reading_count()));
    }
    bool holds(const WorldFacts& facts, std::span<const TermReading> readings) const;
    /// Calls `visit` with each set of its past readings whose number is above `seen`, oldest first.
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
    Expression rest_; ///< It reads the terms by their position.
    ScheduleId hours_;
    std::size_t first_;
};

/// Adds the seconds of the day at which `world.hour` may turn the expression from false to true or back. Gives false
/// if that could be any second, because the hour is not simply compared with a number.
bool add_turns_of_the_hour(const Expression& when, std::vector<Seconds>& turns);

/// Has the rules of the world and of places looked at again, after a change in what they read.
inline void stir_rules(Rules& rules) {
    rules.sweep_left = static_cast<std::uint32_t>(rules.others.size());
    rules.stirred = 1;
}

} // namespace populace::rules
