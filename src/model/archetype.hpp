// An archetype is all that the people of one entry of `[people]` share, worked out once at load. Its main part is its
// options: the activities that these people may do, with their overrides and hours applied. Other code refers to an
// option by its index in `Archetype::options`, which fits in a byte or in one bit of a 64-bit mask.

#pragma once

#include "features/households/data.hpp"
#include "features/relations/data.hpp"
#include "features/schedules/data.hpp"
#include "features/senses/data.hpp"
#include "features/society/data.hpp"
#include "features/visitors/data.hpp"
#include "model/needs.hpp"

namespace populace::inline model {

/// How a person picks their next activity. `voters` is utility AI, and `host` asks the game.
enum class Chooser : std::uint8_t { voters, lowest_need, host, priorities, planner };

constexpr std::array<const char*, 5> chooser_names{"voters", "lowest_need", "host", "priorities", "planner"};

constexpr std::array<const char*, 9> voter_names{"count", "flow",     "time",        "sequence", "location",
                                                 "needs", "distance", "appointment", "vote"};

/// One number for each voter, in the order of `voter_names`. A voter scores an option by one measure, such as distance.
using Votes = std::array<float, voter_names.size()>;

/// An activity as one archetype may do it.
struct Option {
    static constexpr std::uint8_t none = 255;

    ActivityId activity;
    ScheduleId hours;  ///< The activity's hours, moved by the archetype's `shift`.
    ScheduleId period; ///< The hours of the activity's periods, moved by the same `shift`.
    ScheduleId window; ///< When it may start: within `hours` and `period`, while some place for it is open.
    /// Replaces `window` once the game has added a place, of the kind that the activity goes to, with hours that no
    /// place of the files had (`Kind::has_gained_hours`). It is none if that would change nothing.
    ScheduleId wider_window;
    std::uint8_t counter = none;  ///< The column among a person's daily counts, or `none` if it is not counted.
    bool only_committed = false;  ///< People never choose it, as `window` never opens. Something else starts it.
    bool only_offered = false;    ///< It is `only_committed`, and what starts it is a smart object.
    std::vector<Threshold> stops; ///< A duty ends when a need falls under one of these.
};

/// One `[people.NAME]` entry: people who share a role, traits and everything derived from them.
struct Archetype {
    /// One of `Content::interrupts`, and the option that it starts.
    struct InterruptOption {
        std::size_t interrupt;
        std::uint8_t option;
    };
    /// An option that one of `Content::objects` offers to these people.
    struct Offer {
        std::size_t object;
        std::uint8_t option;
        double weight;
    };
    /// Where people live, work or start: one named place, or kinds whose places are shared out among them.
    struct Address {
        PlaceId place;
        std::vector<KindId> kinds;
        Where where;
    };

    Chooser chooser = Chooser::voters;
    RoleId role;
    std::size_t trait_set = 0; ///< An index into `Content::trait_sets`.
    std::vector<Option> options;
    std::vector<InterruptOption> interrupt_options; ///< Highest priority first.
    std::vector<Threshold> watched;  ///< For each need that sets off one of those, the highest level at which it does.
    std::uint64_t by_needs = 0;      ///< A bit for each of `Content::interrupts` that they have and a need sets off.
    std::uint64_t by_conditions = 0; ///< And for each of their others.
    std::vector<std::uint8_t> minimums; ///< The options that have a daily minimum.
    std::vector<Offer> offers;          ///< Sorted by object.
    std::vector<schedules::Engagement>
        engagements;                    ///< The entries of their schedule and plans, and their appointments.
    std::vector<std::size_t> day_plans; ///< Rows of `Content::day_plans`, in the order in which they are tried.
    std::vector<std::pair<KindId, PlaceId>> owns; ///< The places that they own, once under each kind.
    Votes weights{};                              ///< The weight of each voter.
    double speed = 1.35;                          ///< Metres per second of play.
    double radius = 0.25;                         ///< Of a body, in metres.
    Seconds max_walk = 0; ///< The longest walk to a place other than home or work, or 0 for no limit.
    Seconds shift = 0;    ///< How much later their hours, periods, best times and day are.
    Seconds habit = 0;    ///< The most by which one person's best times are early or late.

    std::string name;  ///< The entry's key.
    std::string title; ///< The name to display, which may be empty.
    Where where;
    std::optional<std::size_t> family;
    bool numbered = false;   ///< The people's keys are `name#1`, `name#2` and so on.
    bool unique = false;     ///< `count` is not scaled with the population.
    std::uint32_t first = 0; ///< The people of the files have `count` rows, starting at this one.
    std::uint32_t count = 1;
    Address home;
    Address work;
    Address start;
    double commute = 0;           ///< The most metres by which the search for a job is moved from home, on each axis.
    goods::Belongings belongings; ///< The goods, variables and tags that each person starts with.
    senses::Senses senses;
    std::vector<std::uint8_t> reactions; ///< The options that a stimulus may start, highest priority first.
    std::vector<std::size_t> rules;      ///< Which of `Content::rules` apply to these people.
    std::vector<std::pair<std::size_t, std::uint8_t>> posts; ///< Each post that they may hold, and their option for it.
    society::Character character;
    households::Profile profile;
    std::optional<std::size_t> faction;
    relations::Relations relations;
    std::optional<visitors::Timetable> visits;
};

} // namespace populace::inline model
