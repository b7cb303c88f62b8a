#pragma once

#include "core/random.hpp"
#include "space/space.hpp"

namespace populace {

/// Gives everyone their cohort, home, work, habit, needs and starting point. The tables must be sized already.
void generate_population(const Definitions& definitions, const Space& space, State& state, Report& report);

struct Newcomer {
    CohortId cohort;
    std::optional<PlaceId> home{}; ///< Without these, they are as the cohort has them.
    std::optional<PlaceId> work{};
};

/// Makes one more person, with their goods, in a vacant row or a new one. No index knows of them yet.
PersonId generate_newcomer(const Definitions& definitions, const Space& space, State& state, const Newcomer& newcomer);
/// Fills in the home and workplace that a newcomer is not given, as the cohort has them.
Newcomer with_addresses(const Definitions& definitions, const State& state, Newcomer newcomer, Random& random);
/// After a place has gone or come back: whoever has lost their home or workplace is dealt another of their entry's
/// kinds, and whoever lacks the one that their entry names gets it.
void readdress(const Definitions& definitions, State& state, PlaceId changed);
/// Sets their needs as at the start. Each `life` draws others.
void draw_needs(const Definitions& definitions, State& state, PersonId id, std::uint64_t life);

} // namespace populace
