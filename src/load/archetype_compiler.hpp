#pragma once

#include "load/reading.hpp"

namespace populace::load {

/// What people do at an appointment that names no activity.
constexpr std::string_view implied_activity = "appointment";

/// An entry of a schedule, or an appointment, before it is given an option.
struct WrittenEngagement {
    schedules::Engagement engagement;
    ActivityId activity;
    toml::Value overrides;
};

/// What a role and an entry of people say together, before it is compiled.
struct Habits {
    bool all = false; ///< They have every activity that they are not called to, besides these.
    std::vector<ActivityId> activities;
    std::set<ActivityId> without;
    std::map<ActivityId, toml::Value> overrides;
    std::map<std::string, WrittenEngagement> schedule;
    std::vector<WrittenEngagement> appointments;
    std::uint64_t traits = 0;
    std::map<std::string, ScheduleId> periods;
    double threshold = -0.2;
};

/// Works out once, for each archetype, whatever a choice would otherwise have to derive again.
class ArchetypeCompiler {
public:
    explicit ArchetypeCompiler(Reading& reading);

    /// Fills in the archetype's nature, options, calls, reflexes and rules, and widens the world's side tables to suit.
    void compile(const Habits& habits, Archetype& archetype);
    /// Once every archetype is compiled, as overrides add activities and influences.
    void finish();

    // For modules that add options.

    Option make_option(ActivityId id, const Habits& habits, const Archetype& archetype);

    ActivityId variant_for(const Habits& habits, ActivityId base, toml::Value overrides = {});

    /// Their option for the activity. If they have none, one is added that only a call starts.
    std::uint8_t option_for_commitment(ActivityId id, Archetype& archetype);

private:
    std::size_t trait_set_of(std::uint64_t traits);
    Schedule period_of(const Activity& activity, const Habits& habits, const Archetype& archetype) const;
    std::vector<ActivityId> chosen_activities(const Habits& habits, const Archetype& archetype) const;
    void add_counters(Archetype& archetype);
    void add_reflexes(Archetype& archetype);

    Reading& reading_;
    Content& out_;
    std::vector<Schedule> kind_hours_; ///< When any place of each kind is open.
};

} // namespace populace::load
