#pragma once

#include "map/places.hpp"

/// Smart objects: places that offer activities to those who walk past.
namespace populace::objects {

/// One `[objects.NAME]`: what the places of a kind offer to those who pass.
struct Object {
    struct Offer {
        ActivityId activity;
        double weight = 1;
    };

    std::string name;
    Where where;
    Target at;
    std::vector<Offer> offers;
    std::optional<std::vector<ArchetypeId>> users; ///< Sorted. Without it, everyone.
    double chance = 0;                             ///< Over all the calls that someone hears as they walk past.
    float range = 6;
    double filled = 0; ///< The share of its places at which extras are found.
    bool sought = false;
};

} // namespace populace::objects
