#pragma once

#include "core/random.hpp"
#include "state/kinship.hpp"

/// What those who explore know of places and of the ground. For anyone else these do nothing.
namespace populace {

inline bool explores(const Definitions& definitions, const State& state, PersonId id) {
    return definitions.society.has_explorers && definitions.cohorts[state.people[id].cohort].character.explores;
}

/// They take in all that is within sight of the straight way between two points.
void look_around(const Definitions& definitions, State& state, PersonId id, Point from, Point to);
/// As it is now, whatever they have to forget for it.
void learn_of(const Definitions& definitions, State& state, PersonId id, PlaceId place);
void forget_place(State& state, PersonId id, PlaceId place);
/// Files a memory from elsewhere under one kind, unless their own is newer or all that they have are of more use.
bool take_in(const Definitions& definitions, State& state, PersonId id, KindId kind, const Recollection& memory,
             std::span<const std::uint8_t> stock);
/// Passes on up to that many places that are news to the listener, first of the kinds that they know nothing of.
void tell_of_places(const Definitions& definitions, State& state, PersonId teller, PersonId listener, std::size_t most);

/// The middle of a cell near the point that they have not seen. Nothing if they have seen them all.
std::optional<Point> somewhere_unseen(const Definitions& definitions, const Fog& fog, Point from, Random random);
void mark_seen(const Definitions& definitions, Fog& fog, Point point);
/// For a life that begins at the point. What is off the map counts as seen.
Fog fog_around(const Definitions& definitions, Point middle);

} // namespace populace
