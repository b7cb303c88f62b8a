#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// Who someone is. Those of the files are known by their row, and anyone else has an `Individual`.
namespace populace::inline model {

inline bool is_alive(const State& state, PersonId id) { return !state.people[id].flags.has(PersonFlag::dead); }

/// Theirs, or the one that they would be given.
Individual individual_of(const Content& content, const State& state, PersonId id);
/// Adds it if they have none.
Individual& single_out(const Content& content, State& state, PersonId id);
/// "ann", or "guards#3".
std::string key_of(const Content& content, const State& state, PersonId id);
/// Empty if they have none but their key.
const std::string& name_of(const Content& content, const State& state, PersonId id);
/// By key, or by name in any letter case.
PersonId find_person(const Content& content, const State& state, std::string_view wanted);
/// Its position among `Census::causes`, where it is added if need be.
std::uint32_t cause_named(Census& census, std::string_view cause);

/// Puts the members of an archetype in order: first those whom the files put in it, and then the others.
inline std::uint32_t rank_in(const Archetype& archetype, PersonId id) {
    return id.index - archetype.first < archetype.count ? id.index
                                                        : id.index + static_cast<std::uint32_t>(limits::people);
}

/// Those who belong to the archetype now, the dead too but no extras, in order from the rank `from` on. False if
/// `visit` stopped it by returning false.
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
