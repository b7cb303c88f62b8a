// The data of rules: `Rule` is an entry of `[rules]`, and the rest is saved state. A site is a rule of the world, or a
// rule for places at one of its places. When something that many conditions read has changed, a "sweep" looks at all
// the sites or people again, spread over several ticks. A "reading" is the stored value of a part of a condition that
// is the same for everyone. Readings that are replaced quickly are kept for a while, so that a sweep misses none.

#pragma once

#include "features/deeds/data.hpp"
#include "features/schedules/data.hpp"
#include "map/places.hpp"
#include "model/needs.hpp"

namespace populace::rules {

/// Deeds that are done when a condition comes true: for the world, for each of some places, or for each person.
struct Rule : Trigger {
    std::string name;
    Where where;
    goods::Owner owner = goods::Owner::world;       ///< Whom the rule is for.
    Target at;                                      ///< For a rule for places: the place or the kind.
    std::size_t column = 0;                         ///< For a rule for people: its column in `Rules::people`.
    std::optional<std::vector<ArchetypeId>> people; ///< Whom `on` names, sorted. Without a value, everyone.
    ScheduleId hours = any_time;
    double chance = 1; ///< The odds of firing, each time that the rule might.
    Seconds every = 0; ///< It fires again this often while it holds; 0 for never.
    bool once = false; ///< It fires at most once for each person or site.
    deeds::Deeds deeds;
    std::optional<schedules::Force> force; ///< From `forces`: whom it commits to an activity.
};

/// How one rule stands for the world, a place or a person.
struct RuleMemory {
    std::uint8_t holds = 0;             ///< 1 if the condition held when it was last looked at.
    std::uint8_t unobserved = 0;        ///< 1 if someone has come to the place or left since `holds` was set.
    GameTime tried = GameTime::never(); ///< When the rule last had a chance to fire.
    GameTime fired = GameTime::never(); ///< When the rule last fired.
    std::uint32_t owed = 0;             ///< How many times the condition has come true without a chance to fire yet.
    std::uint32_t seen = 0;             ///< The `number` of the last past reading that `holds` takes into account.
    void fields(auto& visit) {
        visit("holds", holds);
        visit("unobserved", unobserved);
        visit("tried", tried);
        visit("fired", fired);
        visit("owed", owed);
        visit("seen", seen);
    }
};

/// The value of a term: a part of a condition that is the same for everyone, such as `vars.alarm`.
struct TermReading {
    std::uint32_t term = 0; ///< The term's row in `Rules::readings`.
    double value = 0;
    GameTime since = GameTime::never(); ///< When it was taken. Never for the value that the world began with.
    GameTime until{};                   ///< For a past reading: when it may be discarded.
    std::uint32_t number = 0;           ///< For a past reading: a serial number, shared by those kept together.
    void fields(auto& visit) {
        visit("term", term);
        visit("value", value);
        visit("since", since);
        visit("until", until);
        visit("number", number);
    }
};

struct Rules {
    Columns<RuleMemory> people;   ///< By person, and then by `Rule::column`.
    Array<RuleMemory> others;     ///< One for each site.
    std::uint32_t sweep_at = 0;   ///< The row of `others` that the sweep looks at next.
    std::uint32_t sweep_left = 0; ///< How many rows the sweep has yet to look at.
    /// By rule: 1 if the sweep may pass over its sites, as nothing that they read has changed. It is empty if none may.
    std::vector<std::uint8_t> unswept;
    /// The present value of each term of each condition. If this is empty, the readings are taken afresh.
    std::vector<TermReading> readings;
    /// Readings that were replaced before a sweep could have shown them to everyone, in order of `number`.
    std::vector<TermReading> past_readings;
    std::uint32_t last_reading = 0; ///< The highest `number` that a past reading has been given.
    std::uint8_t stirred = 0;       ///< 1 if `readings` is out of date.
    /// 1 if `readings` must be taken again as the tick ends, because a person or place that a condition names has
    /// changed.
    std::uint8_t named_moved = 0;
    void fields(auto& visit) {
        visit("people", people);
        visit("others", others);
        visit("sweep_at", sweep_at);
        visit("sweep_left", sweep_left);
        visit("unswept", visit.growing(unswept));
        visit("readings", visit.growing(readings));
        visit("past_readings", visit.growing(past_readings));
        visit("last_reading", last_reading);
        visit("stirred", stirred);
        visit("named_moved", named_moved);
    }
};

} // namespace populace::rules
