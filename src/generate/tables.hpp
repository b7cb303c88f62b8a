// Makes an empty `State` and sizes its tables of people and places. The world calls these functions when it is created
// or loaded, and again whenever it gains people, places or its first lock.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::generate {

/// Returns a state whose tables are sized, but in which nobody has been made yet. The edits must already have been
/// applied to the map.
State empty_state(const Content& content, const Map& map, Edits edits);

/// Gives a row in every table to each person who lacks one. It also sizes `State::set_out` once the map has a lock.
void size_people_tables(const Content& content, const Map& map, State& state);
/// Gives a row in every table to each place that lacks one.
void size_place_tables(const Content& content, const Map& map, State& state);
/// Returns how many rows to reserve in a table that only a few people use at a time.
std::size_t room_for_a_few(const Content& content, const State& state);

} // namespace populace::generate
