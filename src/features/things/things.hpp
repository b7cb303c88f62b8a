#pragma once

#include "sim/simulation.hpp"
#include "sim/whereabouts.hpp"

/// Goods that are dropped, thrown and picked up.
namespace populace::things {

/// Takes goods from their holder and puts them on the ground. With a point to throw them from, they fly there first.
/// Gives the thing's id.
std::uint32_t put_down(Simulation& sim, Holder holder, std::size_t item, goods::Count count, const Pose& at,
                       std::optional<Point> thrown_from = std::nullopt);
/// In front of a person, that many metres off or as far as walls allow, or anywhere within a place.
void drop(Simulation& sim, Holder holder, std::size_t item, goods::Count count, float metres);
/// As many as they have room for. Whatever is in their hand makes way for another of that kind. Tells if any moved.
bool pick_up(Simulation& sim, PersonId id, std::uint32_t thing);
/// It counts as lost.
void destroy_thing(Simulation& sim, const Thing& thing);

} // namespace populace::things
