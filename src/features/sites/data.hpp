// The data of sites: how people and rules choose ground for a new place, and the places that are about to come or go.
// To "stake" is to add a place at a site, and to "clear" is to remove one.
#pragma once

#include "features/society/data.hpp"

namespace populace::sites {

/// One `[sites.KIND]`: where a new place of that kind may go.
struct Siting {
    KindId kind;
    std::array<double, 2> distance{5, 40}; ///< The least and the most metres from where the deed is done.
    float apart = 2;                       ///< Metres of open ground between it and any other place.
    float size = 0;                        ///< The side of its square bounds in metres, or 0 for a point.
    std::size_t tries = 32;                ///< How many random points are weighed.
    Expression wanted{1};                  ///< Tested once, before any point.
    Expression when{1};
    Expression prefer;
};

/// A place that is to be added or, if `cleared` is set, removed.
struct Order {
    std::string kind;
    Point position{};
    PlaceId cleared{};
    society::Known by{};
    std::uint8_t claims_home = 0;
    std::uint8_t claims_village = 0;
    void fields(auto& visit) {
        visit("kind", visit.growing(kind));
        visit("position", position);
        visit("cleared", cleared);
        visit("by", by);
        visit("claims_home", claims_home);
        visit("claims_village", claims_village);
    }
};

/// The number in the key of the last place of a kind that was staked, as in "house#12".
struct Numbering {
    std::string kind;
    std::uint32_t last = 0;
    void fields(auto& visit) {
        visit("kind", visit.growing(kind));
        visit("last", last);
    }
};

/// An edit of the places costs by their number, so the orders wait and are carried out together.
struct Sites {
    std::vector<Order> orders;
    GameTime next_edit; ///< No order is carried out before this.
    std::vector<Numbering> numberings;
    void fields(auto& visit) {
        visit("orders", visit.growing(orders));
        visit("next_edit", next_edit);
        visit("numberings", visit.growing(numberings));
    }
};

} // namespace populace::sites
