// Changes what people are to each other: opinions, news, circles, marriages and homes. A tie is one person's opinion of
// another, from -100 to 100, and need not be mutual. Each person keeps a fixed number of ties and pieces of news, so
// learning one may mean forgetting another. Deeds, senses, ageing and the C API call these functions.

#pragma once

#include "model/content.hpp"
#include "model/events.hpp"

namespace populace::society {

/// Returns the person's tie to `other`, and renews it by setting `Tie::met`. For a stranger, the tie replaces the
/// person's weakest. Returns null if that would mean forgetting family for someone less close.
Tie* meet(State& state, PersonId id, PersonId other);
/// Adds `change` to the person's opinion of `other`. It does nothing if `meet` finds no room for the tie.
void change_opinion(State& state, PersonId id, PersonId other, double change);
/// Gives the person a piece of news that they have sensed or been told, and changes their opinion of the culprit, by
/// half as much for hearsay. Returns false, and does nothing, if they knew it already or are the culprit.
bool hear(const Content& content, State& state, Events& events, PersonId id, const News& news);
/// Sets whether the person has acted on their news of that kind of stimulus about `culprit`.
void settle_news(State& state, PersonId id, std::size_t kind, PersonId culprit, bool settled);
/// Clusters the people whom the person knows into circles, and records the circle that the person likes best.
void find_circles(const Content& content, State& state, PersonId id);

/// Lowers each child's opinion of the parent's enemies, or that of the child `only`, to the role's share of the
/// parent's. Where a grudge is mutual, the enemy holds it against the child in turn.
void hand_down_grudges(const Content& content, State& state, PersonId parent, PersonId only = {});

/// Counts a living person into their home's household, and their village, with a `change` of 1, or out of it with -1.
void count_in_household(State& state, PersonId id, int change);
/// Rebuilds the counts of every household.
void count_households(State& state);
/// Returns true if the person has a village, or is of the faction that has villages.
bool is_villager(const Content& content, const State& state, PersonId id);
/// Makes `home` the person's home, without checking for room, and updates both households. A villager moves to
/// `village` too, unless that is none.
void move_in(const Content& content, State& state, PersonId id, PlaceId home, bool householder, PlaceId village);
/// Marries the two, and ends any marriage that either had. If `other` is none, it only ends the marriage of `id`.
void marry(State& state, PersonId id, PersonId other);

} // namespace populace::society
