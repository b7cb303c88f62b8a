#pragma once

#include "features/deeds/data.hpp"
#include "features/schedules/data.hpp"
#include "map/places.hpp"
#include "model/needs.hpp"

/// A rule does some deeds when its condition comes true.
namespace populace::rules {

/// Deeds that are done when a condition comes true: for the world, for each of some places, or for each person.
struct Rule : Trigger {
    std::string name;
    Where where;
    goods::Owner owner = goods::Owner::world;
    Target at;
    std::size_t column = 0;                         ///< Among the rules for people.
    std::optional<std::vector<ArchetypeId>> people; ///< Sorted. Without it, everyone.
    ScheduleId hours = any_time;
    double chance = 1;
    Seconds every = 0;
    bool once = false;
    deeds::Deeds deeds;
    std::optional<schedules::Force> force;
};

/// How one rule stands for the world, a place or a person.
struct RuleMemory {
    std::uint8_t holds = 0;
    std::uint8_t unobserved = 0;        ///< Someone has come to the place or left it since `holds` was worked out.
    GameTime tried = GameTime::never(); ///< When its chance was last drawn.
    GameTime fired = GameTime::never();
    std::uint32_t owed = 0; ///< How often it has come true without having had its chance yet.
    std::uint32_t seen = 0; ///< The number of the last past reading that `holds` allows for.
    void fields(auto& visit) {
        visit("holds", holds);
        visit("unobserved", unobserved);
        visit("tried", tried);
        visit("fired", fired);
        visit("owed", owed);
        visit("seen", seen);
    }
};

/// The value of a part of a condition that is the same for everyone, such as `vars.alarm`.
struct TermReading {
    std::uint32_t term = 0; ///< Its row in `Rules::readings`.
    double value = 0;
    GameTime since = GameTime::never(); ///< Never for the value that the world began with.
    GameTime until{};                   ///< These two are for a past one: how long it is kept, and its number.
    std::uint32_t number = 0;
    void fields(auto& visit) {
        visit("term", term);
        visit("value", value);
        visit("since", since);
        visit("until", until);
        visit("number", number);
    }
};

struct Rules {
    Columns<RuleMemory> people;
    Array<RuleMemory> others; ///< For the world and for places. A sweep goes round them.
    std::uint32_t sweep_at = 0;
    std::uint32_t sweep_left = 0;
    std::vector<TermReading> readings;      ///< They are taken afresh if there are none.
    std::vector<TermReading> past_readings; ///< Those that were over before a sweep could be, in order of number.
    std::uint32_t last_reading = 0;
    std::uint8_t stirred = 0;     ///< The readings are out of date.
    std::uint8_t named_moved = 0; ///< Likewise by the end of the tick, as a person or place that is named has changed.
    void fields(auto& visit) {
        visit("people", people);
        visit("others", others);
        visit("sweep_at", sweep_at);
        visit("sweep_left", sweep_left);
        visit("readings", visit.growing(readings));
        visit("past_readings", visit.growing(past_readings));
        visit("last_reading", last_reading);
        visit("stirred", stirred);
        visit("named_moved", named_moved);
    }
};

} // namespace populace::rules
