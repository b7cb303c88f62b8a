// Read-only questions about birthdays, which any code may ask.

#pragma once

#include "core/random.hpp"
#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::relations {

inline std::int64_t days_in_a_year(const Content& content) {
    const std::int64_t days = content.climate.year() / day;
    return days > 0 ? days : 1;
}

/// Returns how many days of the year come before the person's birthday. That is the day on which they were born in the
/// world, or else the one that their entry gives, or else one that is drawn for them.
inline std::int64_t birthday_of(const Content& content, const State& state, PersonId id) {
    const std::int64_t year = days_in_a_year(content);
    if (!state.society.lives.empty() && state.society.lives[id].generation > 0) {
        return wrap(state.society.lives[id].born / day, year);
    }
    if (const std::optional<std::size_t> written = content.archetypes[state.people[id].archetype].relations.birthday) {
        return static_cast<std::int64_t>(*written);
    }
    Random random(content.seed, Purpose::birthday, state.person_serials.number_of(id));
    return static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(year)));
}

inline bool is_birthday(const Content& content, const State& state, PersonId id, GameTime time) {
    return time.count / day % days_in_a_year(content) == birthday_of(content, state, id);
}

} // namespace populace::relations
