// Adds and removes things (dropped or thrown items) while keeping `Things::index` up to date. Thanks to the index, the
// cost of handling one thing does not grow with the number of things.

#pragma once

#include "features/things/data.hpp"

namespace populace::things {

/// Builds the index from the rows. `items` is the number of items that the world defines.
void index_things(Things& things, std::size_t items);
/// Appends a thing, whose id must be higher than all the others.
void add_thing(Things& things, const Thing& thing);
/// Takes `count` goods from `thing`, which must be one of `things.rows`. If none are left the thing has gone, and
/// pointers to any row may become invalid.
void take_from_thing(Things& things, const Thing& thing, goods::Count count);

/// Returns the thing that rots next, or null if none ever will.
const Thing* first_to_expire(Things& things);
/// Returns the last rows, which include every thing that is still in the air.
std::span<Thing> lately_dropped(Things& things, PlayTime now);

} // namespace populace::things
