#pragma once

#include "model/facts.hpp"

/// Questions about lives, ties and memories. All but the first few need a world whose `society` is used.
namespace populace::society {

constexpr float friendship = 40; ///< The opinion from which someone is a friend; under its negative, an enemy.

inline Known known_as(const State& state, PersonId id) { return {id, id ? state.person_serials.number_of(id) : 0}; }
/// None once they have been removed.
inline PersonId present(const State& state, Known who) {
    return who.is(known_as(state, who.row)) && !state.people[who.row].flags.has(PersonFlag::gone) ? who.row
                                                                                                  : PersonId{};
}
inline PersonId living(const State& state, Known who) {
    return present(state, who) && !state.people[who.row].flags.has(PersonFlag::dead) ? who.row : PersonId{};
}

/// From 0 to 1. Only a plot can be under 1.
inline double progress_at(const Content& content, const State& state, PlaceId place) {
    return content.society.built ? state.vars.own.places[place][content.society.built_column] : 1;
}

/// Metres ahead in full light, with their graded traits.
float sight_of(const Content& content, const State& state, PersonId id);

/// Null for a stranger.
const Tie* tie_to(const State& state, PersonId id, PersonId other);
/// Parent and child, or children of one parent.
bool are_kin(const State& state, PersonId id, PersonId other);
bool is_parent(const State& state, PersonId parent, PersonId child);
/// From their graded traits: 1 for the same, about 0 for two drawn at random, and down to -1.
double likeness(const Content& content, const State& state, PersonId id, PersonId other);
/// Whether they have yet to forget it or act on it.
bool is_fresh(const Content& content, const State& state, const News& news);
/// How many more may live there.
double spare_beds(const Map& map, const State& state, PlaceId place);

/// What they remember of places of a kind, with gaps.
inline auto recollections_of(const Content& content, auto& state, PersonId id, KindId kind) {
    const SocietySettings& society = content.society;
    const std::size_t column = society.kind_columns[kind];
    return column < society.kinds.size()
               ? state.society.recollections[id].subspan(column * society.places, society.places)
               : state.society.recollections[id].first(0);
}
/// What the place held, by item and up to 255.
inline auto stock_of(const Content& content, auto& state, const Recollection& memory) {
    const auto row = static_cast<std::size_t>(&memory - state.society.recollections.values.data());
    return std::span(state.society.stocks.values).subspan(row * content.items.size(), content.items.size());
}
/// What they take it to hold now. After a while they hope that what had run out is back.
goods::Count believed_stock(const Content& content, const Map& map, const State& state, const Recollection& memory,
                            std::size_t item);

/// Whether the person knows only the places that they have seen or been told of.
inline bool explores(const Content& content, const State& state, PersonId id) {
    return content.society.has_explorers && content.archetypes[state.people[id].archetype].character.explores;
}

/// Whether the person of `facts` has reached the goal.
bool is_met(const Ambition& goal, const WorldFacts& facts);

/// Whether anyone has a tie, a spouse or a parent.
bool has_relations(const State& state);

} // namespace populace::society
