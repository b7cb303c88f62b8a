// Read-only questions about people's lives, ties, news and memories of places. A `Known` is a reference to a person
// that stays safe after their row is reused. `known_as`, `present`, `living`, `progress_at`, `sight_of`, `explores` and
// `has_relations` work in any world. The rest are for a world in which `SocietySettings::used` is true.

#pragma once

#include "model/census.hpp"
#include "model/facts.hpp"

namespace populace::society {

/// An opinion of at least this makes someone a friend, and one of at most its negative makes them an enemy.
constexpr float friendship = 40;
/// The opinion that spouses, or a parent and a child, start with of each other.
constexpr double love_of_family = 60;

inline Known known_as(const State& state, PersonId id) { return {id, id ? state.person_serials.number_of(id) : 0}; }
/// Returns the person referred to, alive or dead, or none if they have been removed.
inline PersonId present(const State& state, Known who) {
    return who.is(known_as(state, who.row)) && !state.people[who.row].flags.has(PersonFlag::gone) ? who.row
                                                                                                  : PersonId{};
}
/// Returns the person referred to, or none if they are dead or have been removed.
inline PersonId living(const State& state, Known who) {
    return present(state, who) && (is_alive(state, who.row) || is_away(state, who.row)) ? who.row : PersonId{};
}
/// Like `living`, but also returns none for a visitor who is away.
inline PersonId reachable(const State& state, Known who) {
    return present(state, who) && is_alive(state, who.row) ? who.row : PersonId{};
}

/// Returns how far the place is built, from 0 to 1. Only a plot, which is a place with a `built` key, can be under 1.
inline double progress_at(const Content& content, const State& state, PlaceId place) {
    return content.society.built ? state.vars.own.places[place][content.society.built_column] : 1;
}

/// Returns how many metres ahead the person sees in full light, allowing for their graded traits.
float sight_of(const Content& content, const State& state, PersonId id);

/// Returns the person's tie to `other`, or null if `other` is a stranger to them.
const Tie* tie_to(const State& state, PersonId id, PersonId other);
/// Returns true if the two are parent and child, or have a parent in common.
bool are_kin(const State& state, PersonId id, PersonId other);
bool is_parent(const State& state, PersonId parent, PersonId child);
/// Returns how alike two people's graded traits are: 1 if they are the same, about 0 for two people drawn at random,
/// and -1 at the least.
double likeness(const Content& content, const State& state, PersonId id, PersonId other);
/// Returns true if the news still counts: it has not been acted on, it is not too old, and its culprit is alive
/// unless it is the news of their death.
bool is_fresh(const Content& content, const State& state, const News& news);
/// Returns the person's news of that kind of stimulus about `culprit`, fresh or not, or null.
const News* news_about(const State& state, PersonId id, std::size_t kind, Known culprit);

/// Returns false if the news is a secret, and the person does not think well enough of the listener to tell it.
/// It is also false for a secret or for ill news about someone who is in the same conversation.
bool may_tell(const Content& content, const State& state, PersonId id, PersonId listener, const News& news);

/// Returns how many more people may live at the place.
double spare_beds(const Map& map, const State& state, PlaceId place);

/// Returns the person's rows for remembered places of a kind. Unused rows, which have no place, may be anywhere among
/// them. The span is empty for a kind that nobody remembers.
inline auto recollections_of(const Content& content, auto& state, PersonId id, KindId kind) {
    const SocietySettings& society = content.society;
    const std::size_t column = society.kind_columns[kind];
    return column < society.kinds.size()
               ? state.society.recollections[id].subspan(column * society.places, society.places)
               : state.society.recollections[id].first(0);
}
/// Returns how many of each item the place held when it was seen, up to 255. `memory` must be a row of `state` itself,
/// not a copy, because its address gives its index.
inline auto stock_of(const Content& content, auto& state, const Recollection& memory) {
    const auto row = static_cast<std::size_t>(&memory - state.society.recollections.values.data());
    return std::span(state.society.stocks.values).subspan(row * content.items.size(), content.items.size());
}
/// Returns how many of the item the person believes that the remembered place holds. Once a memory is stale, the person
/// hopes that an item which had run out is back, to half of the place's `room` for it.
goods::Count believed_stock(const Content& content, const Map& map, const State& state, const Recollection& memory,
                            std::size_t item);

/// Returns true if the person knows only the places that they have seen or been told of.
inline bool explores(const Content& content, const State& state, PersonId id) {
    return content.society.has_explorers && content.archetypes[state.people[id].archetype].character.explores;
}

/// Returns true if the person has seen the ground at the point, as anyone but an explorer has.
bool has_seen(const Content& content, const State& state, PersonId id, Point point);
/// Returns true if an explorer has no ground left to see.
bool has_seen_everything(const Content& content, const Map& map, const State& state, PersonId id);

/// Returns the person's village, or none. This works in any world.
inline PlaceId village_of(const State& state, PersonId id) {
    return state.society.lives.empty() ? PlaceId{} : state.society.lives[id].village;
}

/// Returns how many built places of the kind, other than `except`, are within `map.near` metres. A place that lists
/// `room` for items but holds none, such as a stripped bush, is not counted.
double count_near(const WorldFacts& facts, Point point, KindId kind, PlaceId except = {});

/// What an item is worth to someone at present.
struct Valuation {
    double worth = 0;
    double plenty = 1;
    /// Returns the worth of holding that many.
    double of(double count) const { return worth * plenty * count / (count + plenty); }
};

/// Returns what the item is worth to `facts.self`, by their role's `wants`.
Valuation valuation_of(const WorldFacts& facts, std::size_t item);

/// Returns true if `facts.self` holds the goal's items and meets its `reached` condition.
bool is_met(const Ambition& goal, const WorldFacts& facts);

/// Returns true if anyone has a tie, a spouse or a parent.
bool has_relations(const State& state);

} // namespace populace::society
