// Read-only questions about day plans and engagements (schedule entries and appointments), which any code may ask.
// Each takes `holds`, a function that evaluates a condition for the person, so that a forecast can pass its own.

#pragma once

#include "features/relations/queries.hpp"

namespace populace::schedules {

/// Returns the time by whose date a commitment is judged. That is its start, so that Friday's night shift is still
/// Friday's after midnight, unless it has been going on for a day.
inline GameTime date_for(GameTime from, GameTime now) { return now - from >= day ? now : from; }

/// Returns true if the plan's `days` take in the day of `date`.
inline bool is_for_day(const Content& content, const State& state, PersonId id, const DayPlan& plan, GameTime date) {
    return content.schedules[plan.days].at(date).open &&
           (!plan.on_birthday || relations::is_birthday(content, state, id, date));
}

/// Returns the row of `Content::day_plans` of the first of the person's plans that fits, if any does.
std::optional<std::size_t> plan_that_fits(const Content& content, const State& state, PersonId id, GameTime date,
                                          const auto& holds) {
    for (const std::size_t row : content.archetypes[state.people[id].archetype].day_plans) {
        if (is_for_day(content, state, id, content.day_plans[row], date) && holds(content.day_plans[row].when)) {
            return row;
        }
    }
    return std::nullopt;
}

/// Returns true if the engagement binds the person on that date: its plan is the one that fits, and its `when` holds.
bool applies(const Content& content, const State& state, PersonId id, const Engagement& engagement, GameTime date,
             const auto& holds) {
    return (!engagement.on_birthday || relations::is_birthday(content, state, id, date)) &&
           (!engagement.plan || engagement.plan == plan_that_fits(content, state, id, date, holds)) &&
           holds(engagement.when);
}

} // namespace populace::schedules
