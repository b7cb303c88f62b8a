#pragma once

#include "features/things/data.hpp"

/// Keeps `Things::index` true, and finds things by it. So the cost of one thing does not grow with their number.
namespace populace::things {

/// Builds the index from the rows, in a world with that many items.
void index_things(Things& things, std::size_t items);
void add_thing(Things& things, const Thing& thing);
/// Takes that many from a row. If none are left the thing has gone, and other rows may move.
void take_from_thing(Things& things, const Thing& thing, goods::Count count);

/// The next to rot, or null.
const Thing* first_to_expire(Things& things);
/// The latest rows, among which is every thing that is still in the air.
std::span<Thing> lately_dropped(Things& things, PlayTime now);

} // namespace populace::things
