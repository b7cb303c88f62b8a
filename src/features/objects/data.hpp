// The content of smart objects. A smart object is a place, such as a bench or a pump, that offers activities to people
// who walk past, so that no role has to list them. The feature has no state of its own.

#pragma once

#include "map/places.hpp"

namespace populace::objects {

/// One `[objects.NAME]`: what one place, or each place of a kind, offers to passers-by.
struct Object {
    struct Offer {
        ActivityId activity;
        double weight = 1; ///< Its odds in the draw among the offers that a person can take up.
    };

    std::string name;
    Where where;
    Target at;
    std::vector<Offer> offers;
    std::optional<std::vector<ArchetypeId>> users; ///< Who may use it, sorted. Without it, everyone may.
    double chance = 0;   ///< The chance that it tempts a person, over the whole of one walk past it.
    float range = 6;     ///< The most metres from a person's route at which it tempts them.
    double filled = 0;   ///< The share of its places at which extras are spawned already busy.
    bool sought = false; ///< If true, its offers are also ordinary choices, so people set out for it.
};

} // namespace populace::objects
