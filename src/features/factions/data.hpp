// The data of factions. A faction's "standing" toward a person runs from -100 to 100. It is the faction's view of the
// person's own faction, plus the person's reputation with it, which fades. Only those who have a reputation have a row.

#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"
#include "map/places.hpp"

#include <string>
#include <vector>

namespace populace::factions {

/// One `[factions.NAME]`.
struct Faction {
    std::string name;
    std::vector<Target> at;     ///< The places that trade on its behalf.
    std::vector<double> toward; ///< By faction.
    bool is_villages = false;   ///< It has `each`, and stands for one faction in each village.
    double fades = 5;           ///< Points of reputation a day.
    double prices = 1;          ///< The share that it adds to a price at a standing of -100.
    double refuses = -80;       ///< It does not trade at this standing or below.
};

/// One person's reputation with one faction.
struct Reputation {
    PersonId person;
    std::uint16_t faction = 0;
    float value = 0; ///< As of `since`.
    GameTime since;
    /// The time of the last deed that a member witnessed. A deed counts once, however many of them see it.
    GameTime witnessed = GameTime::never();
    float witnessed_change = 0; ///< What that deed changed, which tells two deeds of one second apart.

    void fields(auto& visit) {
        visit("person", person);
        visit("faction", faction);
        visit("value", value);
        visit("since", since);
        visit("witnessed", witnessed);
        visit("witnessed_change", witnessed_change);
    }
};

/// What two villages think of each other, from -100 to 100. Only a pair that has had dealings has a row.
struct Relation {
    std::array<PlaceId, 2> villages; ///< The lower first.
    float value = 0;                 ///< As of `since`.
    GameTime since{};
    void fields(auto& visit) {
        visit("villages", villages);
        visit("value", value);
        visit("since", since);
    }
};

} // namespace populace::factions
