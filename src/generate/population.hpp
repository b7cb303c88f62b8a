#pragma once

#include "nav/navigator.hpp"

namespace populace::generate {

/// Gives everyone their archetype, home, work, habit, needs and starting point. The tables must be sized already.
void generate_population(const Content& content, const nav::Navigator& navigator, State& state, Report& report);

struct Newcomer {
    ArchetypeId archetype;
    std::optional<PlaceId> home{}; ///< Without these, they are as the archetype has them.
    std::optional<PlaceId> work{};
};

/// Makes one more person, with their goods, in a vacant row or a new one. No index knows of them yet.
PersonId generate_newcomer(const Content& content, const nav::Navigator& navigator, State& state,
                           const Newcomer& newcomer);
/// Fills in the home and workplace that a newcomer is not given, as the archetype has them.
Newcomer with_addresses(const Content& content, const Map& map, const State& state, Newcomer newcomer, Random& random);
/// After a place has gone or come back: whoever has lost their home or workplace is dealt another of their entry's
/// kinds, and whoever lacks the one that their entry names gets it.
void readdress(const Content& content, const Map& map, State& state, PlaceId changed);
/// Sets their needs as at the start. Each `life` draws others.
void draw_needs(const Content& content, State& state, PersonId id, std::uint64_t life);

} // namespace populace::generate
