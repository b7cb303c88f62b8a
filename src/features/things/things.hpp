// Dropping, throwing and picking up goods. A "thing" is a pile of one item that nobody holds, and a "holder" is a
// person or a place. Deeds, the `fetch` verb and the C API call these functions, which also keep the item's account and
// raise the events.

#pragma once

#include "sim/simulation.hpp"
#include "sim/whereabouts.hpp"

namespace populace::things {

/// Takes goods from the holder, leaves them as a thing at `at`, and returns the thing's id. With no holder, the goods
/// are made from nothing. With `thrown_from`, the thing flies from there before it lands.
std::uint32_t put_down(Simulation& sim, Holder holder, std::size_t item, goods::Count count, const Pose& at,
                       std::optional<Point> thrown_from = std::nullopt);
/// Has a person throw goods about `metres` ahead, or as far as walls allow. With 0 metres, the person puts them down
/// just in front. A place drops goods at a random point within its bounds.
void drop(Simulation& sim, Holder holder, std::size_t item, goods::Count count, float metres);
/// Has the person take as much of the thing with that id as they have room for. Of an `in_hand` item they take one, and
/// drop whatever was in their hand. Returns false if they could take none. The thing must exist.
bool pick_up(Simulation& sim, PersonId id, std::uint32_t thing);
/// Removes the thing, and counts its goods as lost.
void destroy_thing(Simulation& sim, const Thing& thing);

} // namespace populace::things
