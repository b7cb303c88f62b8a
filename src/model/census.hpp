// Who each person is: their key (such as "guards#3"), their name, and which archetype they belong to. A person from the
// world files is identified by their row alone. Anyone who has been added or changed, or has died, also has an
// `Individual` record in `State::census`.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline model {

/// Returns true if the person is alive and in the world.
inline bool is_alive(const State& state, PersonId id) { return !state.people[id].flags.has(PersonFlag::dead); }
/// Returns true for a visitor between visits.
inline bool is_away(const State& state, PersonId id) {
    const auto flags = state.people[id].flags;
    const Individual* own =
        flags.has(PersonFlag::dead) && !flags.has(PersonFlag::gone) ? row_of(state.census.individuals, id) : nullptr;
    return own != nullptr && own->away != 0;
}

/// Returns a copy of the person's `Individual`, or the record that they would be given if they have none.
Individual individual_of(const Content& content, const State& state, PersonId id);
/// Returns the person's `Individual` for writing, and adds one if they have none.
Individual& ensure_individual(const Content& content, State& state, PersonId id);
/// Returns the person's key, such as "ann" or "guards#3".
std::string key_of(const Content& content, const State& state, PersonId id);
/// Returns the name to display for the person, which is empty if they have only a key.
std::string name_of(const Content& content, const State& state, PersonId id);
/// Finds a person by key or by name, in any letter case. Returns none if nobody matches.
PersonId find_person(const Content& content, const State& state, std::string_view wanted);
/// Returns the index of a cause of death in `Census::causes`, and adds the cause if it is not there.
std::uint32_t cause_named(Census& census, std::string_view cause);

/// Returns a number that orders the members of an archetype. Those whom the files put in it come first and the others
/// follow, each in order of row.
inline std::uint32_t rank_in(const Archetype& archetype, PersonId id) {
    return id.index - archetype.first < archetype.count ? id.index
                                                        : id.index + static_cast<std::uint32_t>(limits::people);
}

/// Calls `visit(person)` for each present member of the archetype, in order of `rank_in` and starting at the rank
/// `from`. The dead are included, but not extras or people who have been removed. If `visit` returns false, this stops
/// and returns false.
bool each_member(const Content& content, const State& state, ArchetypeId id, const auto& visit,
                 std::uint32_t from = 0) {
    const Archetype& archetype = content.archetypes[id];
    const auto belongs = [&](PersonId person) {
        return state.people[person].archetype == id && !state.people[person].flags.has(PersonFlag::gone) &&
               !state.people[person].flags.has(PersonFlag::extra);
    };
    for (std::uint32_t i = std::max(from, archetype.first) - archetype.first; i < archetype.count; ++i) {
        if (belongs(PersonId(archetype.first + i)) && !visit(PersonId(archetype.first + i))) {
            return false;
        }
    }
    const Array<Individual>& others = state.census.individuals;
    const PersonId first(std::max<std::size_t>(from, limits::people) - limits::people);
    return std::all_of(std::ranges::lower_bound(others, first, {}, &Individual::person), others.end(),
                       [&](const Individual& other) {
                           return other.person.index - archetype.first < archetype.count || !belongs(other.person) ||
                                  visit(other.person);
                       });
}

} // namespace populace::inline model
