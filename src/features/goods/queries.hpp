#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// Questions about goods that any code may ask.
namespace populace::goods {

/// What the files give the holder: the belongings of a person's archetype, or of a place's fitting.
inline const Belongings& belongings_of(const Content& content, const Map& map, const State& state, Holder holder) {
    return holder.person ? content.archetypes[state.people[holder.person].archetype].belongings
                         : map.fitting_of(holder.place).belongings;
}

/// The first item that the person carries in view, if any.
inline std::optional<std::size_t> item_in_hand(const Content& content, const State& state, PersonId id) {
    for (std::size_t item = 0; content.has_hands && item < content.items.size(); ++item) {
        if (content.items[item].in_hand && state.goods.held[{id}][item] > 0) {
            return item;
        }
    }
    return std::nullopt;
}

} // namespace populace::goods
