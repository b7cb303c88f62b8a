// Makes people: the whole population when a world is created, and single newcomers (births, extras and people whom the
// game adds) during play. An archetype is one entry of `[people]`. A person's addresses are their home, their workplace
// and the place where they start. Every random draw follows from the world's seed.

#pragma once

#include "nav/navigator.hpp"

namespace populace::generate {

/// Gives everyone their archetype, home, work, habit, needs and starting point. The tables must be sized already.
void generate_population(const Content& content, const nav::Navigator& navigator, State& state, Report& report);

/// Describes a person to add, or what an existing person is to become.
struct Newcomer {
    ArchetypeId archetype;
    /// If `home` or `work` is left empty, it is chosen as the archetype says. A `PlaceId` of none means no such place.
    std::optional<PlaceId> home{};
    std::optional<PlaceId> work{};
    /// Where they stand if they have no place to start at. By default it is [0, 0].
    std::optional<NavPoint> origin{};
};

/// Makes one more person, with their goods, in a vacant row or an added one, and returns their id. The caller must
/// still add the person to the simulation's indexes.
PersonId generate_newcomer(const Content& content, const nav::Navigator& navigator, State& state,
                           const Newcomer& newcomer);
/// Returns the newcomer with any home or workplace that was left empty chosen as the archetype says.
Newcomer with_addresses(const Content& content, const Map& map, const State& state, Newcomer newcomer, Random& random);
/// Sets the person's needs to random starting levels. Each value of `life` gives different levels.
void draw_needs(const Content& content, State& state, PersonId id, std::uint64_t life);

/// Returns the person's home and workplace, with another drawn for each that has gone. Someone who lost the very place
/// that their entry names gets it back if it has been put again.
std::array<PlaceId, 2> mended_addresses(const Content& content, const Map& map, const State& state, PersonId id);

} // namespace populace::generate
