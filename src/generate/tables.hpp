#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::generate {

/// A state in which nobody has been made yet. The edits must have been made to the definitions.
State empty_state(const Content& content, const Map& map, Edits edits);

/// Gives a row to each person who lacks one, in every table, and makes the table that locks need once there are any.
void size_people_tables(const Content& content, const Map& map, State& state);
/// Gives a row to each place that lacks one, in every table.
void size_place_tables(const Content& content, const Map& map, State& state);
/// How many rows to set aside in a table that only a few people use at a time.
std::size_t room_for_a_few(const Content& content, const State& state);

} // namespace populace::generate
