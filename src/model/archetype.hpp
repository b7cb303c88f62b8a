#pragma once

#include "features/schedules/data.hpp"
#include "features/senses/data.hpp"
#include "features/society/data.hpp"
#include "model/needs.hpp"

/// Archetypes: all that the people of one entry of `[people]` share, worked out once at load.
namespace populace::inline model {

enum class Chooser : std::uint8_t { voters, lowest_need, host, priorities, planner };

constexpr std::array<const char*, 5> chooser_names{"voters", "lowest_need", "host", "priorities", "planner"};

constexpr std::array<const char*, 9> voter_names{"count", "flow",     "time",        "sequence", "location",
                                                 "needs", "distance", "appointment", "vote"};

using Votes = std::array<float, voter_names.size()>;

/// An activity as one archetype may do it.
struct Option {
    static constexpr std::uint8_t none = 255;

    ActivityId activity;
    ScheduleId hours;  ///< The activity's hours, shifted for these people.
    ScheduleId period; ///< Likewise its periods.
    ScheduleId window; ///< Both of those, while some place for it is open.
    /// Replaces `window` once the kind that it goes to `has_gained_hours`. None if that would change nothing.
    ScheduleId wider_window;
    std::uint8_t counter = none;  ///< Its column among a person's daily counts.
    bool only_committed = false;  ///< Its window never opens.
    bool only_offered = false;    ///< Of those, one that an object starts.
    std::vector<Threshold> stops; ///< A duty ends when one of these is crossed.
};

/// One `[people.NAME]` entry: people who share a role, traits and everything derived from them.
struct Archetype {
    struct Reflex {
        std::size_t interrupt;
        std::uint8_t option;
    };
    struct Offer {
        std::size_t object;
        std::uint8_t option;
        double weight;
    };
    /// A named place, or kinds whose places are shared out.
    struct Address {
        PlaceId place;
        std::vector<KindId> kinds;
        Where where;
    };

    Chooser chooser = Chooser::voters;
    RoleId role;
    std::size_t trait_set = 0;
    std::vector<Option> options;
    std::vector<Reflex> reflexes;       ///< Highest priority first.
    std::vector<std::uint8_t> minimums; ///< The options that have a daily minimum.
    std::vector<Offer> offers;          ///< By object.
    std::vector<schedules::Engagement> engagements;
    std::vector<std::pair<KindId, PlaceId>> owns;
    Votes weights{};
    double speed = 1.35;
    double radius = 0.25;
    Seconds max_walk = 0; ///< 0 for no limit.
    Seconds shift = 0;
    Seconds habit = 0;

    std::string name;
    std::string title; ///< What people call them; may be empty.
    Where where;
    std::optional<std::size_t> family;
    bool numbered = false; ///< Its people are `name#1`, `name#2`...
    std::uint32_t first = 0;
    std::uint32_t count = 1;
    Address home;
    Address work;
    Address start;
    double commute = 0;
    goods::Belongings belongings;
    senses::Senses senses;
    std::vector<std::uint8_t> reactions; ///< Options, highest priority first.
    std::vector<std::size_t> rules;
    std::vector<std::pair<std::size_t, std::uint8_t>> posts; ///< Each post that they may hold, and their option for it.
    society::Character character;
};

} // namespace populace::inline model
