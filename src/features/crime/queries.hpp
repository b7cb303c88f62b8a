// Read-only questions about who is wanted, and what is whose, which any code may ask.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::crime {

inline bool is_open(const Content& content, const State& state, const Offence& offence) {
    return offence.is_paid == 0 && state.now() - offence.time < content.stimuli[offence.kind].wanted;
}

/// Returns true if the person is wanted for that kind of crime or, without one, for any.
inline bool is_wanted(const Content& content, const State& state, PersonId id, std::optional<std::size_t> kind = {}) {
    return id && !state.people[id].flags.has(PersonFlag::dead) &&
           std::ranges::any_of(rows_of(state.crimes.offences, id), [&](const Offence& offence) {
               return kind.value_or(offence.kind) == offence.kind && is_open(content, state, offence);
           });
}

/// Returns true if the person lives at the place, works there or owns it.
inline bool belongs_at(const Content& content, const State& state, PersonId id, PlaceId place) {
    const Person& person = state.people[id];
    return place && (is_own(person, place) || std::ranges::count(content.archetypes[person.archetype].owns, place,
                                                                 &std::pair<KindId, PlaceId>::second) > 0);
}

/// Returns true if the place is not open to visitors.
inline bool is_private(const Map& map, PlaceId place) {
    return map.admissions[place].owned || map.admissions[place].visitors == 0;
}

} // namespace populace::crime
