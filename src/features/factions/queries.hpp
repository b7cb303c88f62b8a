// Read-only questions about factions and what they think of a person, which any code may ask.

#pragma once

#include "features/society/queries.hpp"
#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::factions {

/// Returns what is left of a reputation, or of a relation between villages, by now.
inline double faded(const Faction& faction, const auto& reputation, GameTime now) {
    const double lost = faction.fades * static_cast<double>(now - reputation.since) / day;
    return std::copysign(std::max(std::abs(double{reputation.value}) - lost, 0.0), reputation.value) + 0.0;
}

/// Returns the faction's standing toward the person, from -100 to 100.
inline double standing_of(const Content& content, const State& state, std::size_t faction, PersonId id) {
    const Faction& own = content.factions[faction];
    const std::optional<std::size_t> theirs = content.archetypes[state.people[id].archetype].faction;
    double standing = theirs ? own.toward[*theirs] : 0;
    for (const Reputation& reputation : rows_of(state.reputations, id)) {
        standing += reputation.faction == faction ? faded(own, reputation, state.now()) : 0;
    }
    return std::clamp(standing, -100.0, 100.0);
}

/// Returns the village of a person or a place, or none.
inline PlaceId village_of(const Map& map, const State& state, Holder holder) {
    return holder.person ? society::village_of(state, holder.person) : map.villages.of(holder.place);
}

/// Returns what two villages think of each other, which is 0 if they are one or if either is none.
inline double relation_between(const Faction& faction, const State& state, PlaceId one, PlaceId other) {
    const std::array pair{std::min(one, other), std::max(one, other)};
    const auto found = std::ranges::lower_bound(state.relations, pair, {}, &Relation::villages);
    return found != state.relations.end() && found->villages == pair ? faded(faction, *found, state.now()) : 0;
}

/// Returns the standing toward the person of `judge`, who is of that faction.
inline double standing_in_view_of(const Content& content, const Map& map, const State& state, std::size_t faction,
                                  Holder judge, PersonId id) {
    const Faction& own = content.factions[faction];
    const double relation =
        own.is_villages ? relation_between(own, state, village_of(map, state, judge), society::village_of(state, id))
                        : 0;
    return std::clamp(standing_of(content, state, faction, id) + relation, -100.0, 100.0);
}

/// Returns a person's faction, or the first for which a place trades.
inline std::optional<std::size_t> faction_of(const Content& content, const Map& map, const State& state,
                                             Holder holder) {
    if (holder.person) {
        return content.archetypes[state.people[holder.person].archetype].faction;
    }
    for (std::size_t faction = 0; holder.place && faction < content.factions.size(); ++faction) {
        if ((content.factions[faction].is_villages && map.villages.of(holder.place)) ||
            std::ranges::any_of(content.factions[faction].at,
                                [&](const Target& at) { return map.is_among(at, holder.place); })) {
            return faction;
        }
    }
    return std::nullopt;
}

/// Returns true if some faction may think anything but 0 of the person.
inline bool is_judged(const Content& content, const State& state, PersonId id) {
    if (content.factions.empty() || !id) {
        return false;
    }
    const std::optional<std::size_t> theirs = content.archetypes[state.people[id].archetype].faction;
    return row_of(state.reputations, id) != nullptr || !state.relations.empty() ||
           (theirs &&
            std::ranges::any_of(content.factions, [&](const Faction& each) { return each.toward[*theirs] != 0; }));
}

/// How a person or a place trades with someone.
struct Terms {
    double markup = 0; ///< The share that is added to what they charge, and taken from what they pay.
    bool is_refused = false;
};

inline Terms terms_for(const Content& content, const Map& map, const State& state, Holder trader, PersonId id) {
    const std::optional<std::size_t> faction =
        is_judged(content, state, id) ? faction_of(content, map, state, trader) : std::nullopt;
    if (!faction) {
        return {};
    }
    const Faction& own = content.factions[*faction];
    const double standing = standing_in_view_of(content, map, state, *faction, trader, id);
    // A good name earns a quarter of what a bad one costs, so that nothing is ever given away.
    return {own.prices * standing / (standing < 0 ? -100 : -400), standing <= own.refuses};
}

} // namespace populace::factions
