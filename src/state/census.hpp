#pragma once

#include "state/state.hpp"

/// Who someone is. Those of the files are known by their row, and anyone else has an `Individual`.
namespace populace {

inline bool is_alive(const State& state, PersonId id) { return !state.people[id].flags.has(PersonFlag::dead); }

/// Theirs, or the one that they would be given.
Individual individual_of(const Definitions& definitions, const State& state, PersonId id);
/// Adds it if they have none.
Individual& single_out(const Definitions& definitions, State& state, PersonId id);
/// "ann", or "guards#3".
std::string key_of(const Definitions& definitions, const State& state, PersonId id);
/// Empty if they have none but their key.
const std::string& name_of(const Definitions& definitions, const State& state, PersonId id);
/// By key, or by name in any letter case.
PersonId find_person(const Definitions& definitions, const State& state, std::string_view wanted);
/// Its position among `Census::causes`, where it is added if need be.
std::uint32_t cause_called(Census& census, std::string_view cause);

/// Puts the members of a cohort in order: first those whom the files put in it, and then the others.
inline std::uint32_t rank_in(const Cohort& cohort, PersonId id) {
    return id.index - cohort.first < cohort.count ? id.index : id.index + static_cast<std::uint32_t>(limits::people);
}

/// Those who belong to the cohort now, the dead too but no extras, in order from the rank `from` on. False if `visit`
/// stopped it by returning false.
bool each_member(const Definitions& definitions, const State& state, CohortId id, const auto& visit,
                 std::uint32_t from = 0) {
    const Cohort& cohort = definitions.cohorts[id];
    const auto belongs = [&](PersonId person) {
        return state.people[person].cohort == id && !state.people[person].flags.has(PersonFlag::gone) &&
               !state.people[person].flags.has(PersonFlag::extra);
    };
    for (std::uint32_t i = std::max(from, cohort.first) - cohort.first; i < cohort.count; ++i) {
        if (belongs(PersonId(cohort.first + i)) && !visit(PersonId(cohort.first + i))) {
            return false;
        }
    }
    const Array<Individual>& others = state.census.individuals;
    const PersonId first(std::max<std::size_t>(from, limits::people) - limits::people);
    return std::all_of(
        std::ranges::lower_bound(others, first, {}, &Individual::person), others.end(), [&](const Individual& other) {
            return other.person.index - cohort.first < cohort.count || !belongs(other.person) || visit(other.person);
        });
}

} // namespace populace
