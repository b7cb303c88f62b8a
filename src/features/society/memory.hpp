// What explorers know of the map. An explorer is a person whose role has `explores = true`, and who knows only the
// places that they have seen or been told of. Each remembers a few places of each kind, and has a `Fog`: a grid of the
// cells that they have seen. `look_around`, `learn_of` and `tell_of_places` do nothing for other people.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::society {

/// Has the person see the places and cells that are within sight of the straight line between two points.
void look_around(const Content& content, const Map& map, State& state, PersonId id, Point from, Point to);
/// Has the person remember the place as it is at present, even if they must forget a more useful place to make room.
void learn_of(const Content& content, const Map& map, State& state, PersonId id, PlaceId place);
/// Tells the people whom the person knows, and who are of their village if they have one, how the place is now. Unless
/// it `is_new`, only those who remember it take note.
void spread_word(const Content& content, const Map& map, State& state, PersonId id, PlaceId place, bool is_new);
void forget_place(State& state, PersonId id, PlaceId place);
/// Stores a memory from another person or from a save among the person's places of `kind`. It is dropped if the
/// person's own memory of that place is as recent, or if all the places that they remember are at least as useful.
/// Returns true only if it was stored and the person did not know the place.
bool take_in(const Content& content, const Map& map, State& state, PersonId id, KindId kind, const Recollection& memory,
             std::span<const std::uint8_t> stock);
/// Passes on up to `most` places that the listener does not know, starting with the kinds of which the listener knows
/// no place.
void tell_of_places(const Content& content, const Map& map, State& state, PersonId teller, PersonId listener,
                    std::size_t most);

} // namespace populace::society
