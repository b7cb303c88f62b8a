#pragma once

#include "activity/executor.hpp"
#include "state/thing_index.hpp"

/// Goods that are dropped, thrown and picked up.
namespace populace {

/// Takes goods from their holder and puts them on the ground. With a point to throw them from, they fly there first.
/// Gives the thing's id.
std::uint32_t put_down(Executor& run, Holder holder, std::size_t item, Count count, const Pose& at,
                       std::optional<Point> thrown_from = std::nullopt);
/// In front of a person, that many metres off or as far as walls allow, or anywhere within a place.
void drop(Executor& run, Holder holder, std::size_t item, Count count, float metres);
/// As many as they have room for. Whatever is in their hand makes way for another of that kind. Tells if any moved.
bool pick_up(Executor& run, PersonId id, std::uint32_t thing);
/// It counts as lost.
void destroy_thing(Executor& run, const Thing& thing);

/// It reaches people from the next tick of play on.
void emit(Executor& run, Stimulus stimulus);
/// With its own range, from where a person or a place is.
void emit_from(Executor& run, std::size_t kind, Holder holder);

/// Lands what flies, and clears away what has lain long enough.
std::unique_ptr<Feature> make_things(Executor& run);

} // namespace populace
