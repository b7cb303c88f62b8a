#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// What those who explore know of places and of the ground. For anyone else these do nothing.
namespace populace::society {

/// They take in all that is within sight of the straight way between two points.
void look_around(const Content& content, const Map& map, State& state, PersonId id, Point from, Point to);
/// As it is now, whatever they have to forget for it.
void learn_of(const Content& content, const Map& map, State& state, PersonId id, PlaceId place);
void forget_place(State& state, PersonId id, PlaceId place);
/// Files a memory from elsewhere under one kind, unless their own is newer or all that they have are of more use.
bool take_in(const Content& content, const Map& map, State& state, PersonId id, KindId kind, const Recollection& memory,
             std::span<const std::uint8_t> stock);
/// Passes on up to that many places that are news to the listener, first of the kinds that they know nothing of.
void tell_of_places(const Content& content, const Map& map, State& state, PersonId teller, PersonId listener,
                    std::size_t most);

/// The middle of a cell near the point that they have not seen. Nothing if they have seen them all.
std::optional<Point> somewhere_unseen(const Content& content, const Fog& fog, Point from, Random random);
void mark_seen(const Content& content, Fog& fog, Point point);
/// For a life that begins at the point. What is off the map counts as seen.
Fog fog_around(const Content& content, const Map& map, Point middle);

} // namespace populace::society
