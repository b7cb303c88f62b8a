// Turns an entry of `[people]` and its role into an archetype, the data that all the entry's people share.
// `read_people` drives it, and features use it to add options of their own. An option is an activity as one archetype
// may do it. A commitment is something that a person is bound to do by a schedule, an appointment, a post or forcing.

#pragma once

#include "load/reading.hpp"

namespace populace::load {

/// The name of the activity that people do at an appointment that names none.
constexpr std::string_view implied_activity = "appointment";

/// What a role and an entry of `[people]` say together, before it is compiled into an archetype.
struct ArchetypeSpec {
    /// The role lists no activities. Besides `activities`, its people then have every activity but those that are only
    /// for orders or for their commitments.
    bool all = false;
    std::vector<ActivityId> activities;
    std::set<ActivityId> without;                ///< The activities to leave out.
    std::map<ActivityId, toml::Value> overrides; ///< The keys that these people change in each activity.
    WrittenSchedule schedule;
    std::vector<WrittenEngagement> appointments;
    std::uint64_t traits = 0;                  ///< One bit for each of `Content::traits`.
    std::map<std::string, ScheduleId> periods; ///< The hours of each named part of the day.
    double threshold = -0.2;                   ///< Under `lowest_need`, the level of a need below which a duty stops.
};

/// Works out once, for each archetype, whatever would otherwise have to be derived again at every choice.
class ArchetypeCompiler {
public:
    explicit ArchetypeCompiler(Reading& reading);

    /// Fills in the archetype's trait set, options, interrupts and reactions, and lets each module add its own, such as
    /// commitments and rules. It also raises the widths in `Content` by which the per-person tables are sized.
    void compile(const ArchetypeSpec& spec, Archetype& archetype);
    /// Gives every trait set a factor for every influence. Call it once all archetypes are compiled, since their
    /// overrides may add activities, and with those influences.
    void finish();

    // For modules that add options.

    /// Returns an option that these people may choose, with the hours in which it can start. The caller adds it.
    Option make_option(ActivityId id, const ArchetypeSpec& spec, const Archetype& archetype);

    /// Returns the activity `base` with these people's overrides applied, and `overrides` on top of those.
    ActivityId variant_for(const ArchetypeSpec& spec, ActivityId base, toml::Value overrides = {});

    /// Returns the position of the archetype's option for the activity. If there is none, it adds one that only a
    /// commitment can start.
    std::uint8_t option_for_commitment(ActivityId id, Archetype& archetype);

private:
    std::size_t trait_set_of(std::uint64_t traits);
    Schedule period_of(const Activity& activity, const ArchetypeSpec& spec, const Archetype& archetype) const;
    std::vector<ActivityId> chosen_activities(const ArchetypeSpec& spec, const Archetype& archetype) const;
    void add_counters(Archetype& archetype);
    void add_reflexes(Archetype& archetype);

    Reading& reading_;
    Content& out_;
    std::vector<Schedule> kind_hours_; ///< By kind of place: when at least one such place is open.
};

} // namespace populace::load
