#pragma once

#include "model/content.hpp"
#include "model/events.hpp"

/// Opinions, news, marriages and homes.
namespace populace::society {

/// Their tie to the other, which takes the place of their weakest if it is new. Null if that would mean forgetting
/// family for someone less close.
Tie* meet(State& state, PersonId id, PersonId other);
void change_opinion(State& state, PersonId id, PersonId other, double change);
/// They have sensed it or been told of it, and it moves their opinion of the culprit. False if they knew.
bool hear(const Content& content, State& state, Events& events, PersonId id, const News& news);
void settle_news(State& state, PersonId id, std::size_t kind, PersonId culprit, bool settled);
/// Sorts those whom they know into circles, and has them lean toward the one that they like best.
void find_circles(const Content& content, State& state, PersonId id);

/// Adds someone who is alive to their home's household or, with -1, takes them out.
void count_in_household(State& state, PersonId id, int change);
void count_households(State& state);
void move_in(const Content& content, State& state, PersonId id, PlaceId home, bool householder);
/// It ends any marriage that either had. With nobody it only ends theirs.
void marry(State& state, PersonId id, PersonId other);

} // namespace populace::society
