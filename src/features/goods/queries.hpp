// Read-only questions about goods, which any code may ask. A holder is a person or a place.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::goods {

/// Returns the starting items, room and prices that the files give the holder. A person has those of their archetype,
/// and a place those of its fitting.
inline const Belongings& belongings_of(const Content& content, const Map& map, const State& state, Holder holder) {
    return holder.person ? content.archetypes[state.people[holder.person].archetype].belongings
                         : map.fitting_of(holder.place).belongings;
}

/// Returns the first item that the person has and that is carried in view (`in_hand`), if any.
inline std::optional<std::size_t> item_in_hand(const Content& content, const State& state, PersonId id) {
    for (std::size_t item = 0; content.has_hands && item < content.items.size(); ++item) {
        if (content.items[item].in_hand && state.goods.held[{id}][item] > 0) {
            return item;
        }
    }
    return std::nullopt;
}

} // namespace populace::goods
