#pragma once

#include "content/reading.hpp"

#include <set>

namespace populace {

/// What people do at an appointment that names no activity.
constexpr std::string_view implied_activity = "appointment";

/// An entry of a schedule, or an appointment, before it is given an option.
struct Commitment {
    Engagement engagement;
    ActivityId activity;
    Value overrides;
};

std::optional<Commitment> read_commitment(Reading& reading, const Field& item, CallKind kind);

/// What a role and an entry of people say together, before it is compiled.
struct Habits {
    bool all = false; ///< They have every activity that they are not called to, besides these.
    std::vector<ActivityId> activities;
    std::set<ActivityId> without;
    std::map<ActivityId, Value> overrides;
    std::map<std::string, Commitment> schedule;
    std::vector<Commitment> appointments;
    std::uint64_t traits = 0;
    std::map<std::string, ScheduleId> periods;
    double threshold = -0.2;
};

/// Works out once, for each cohort, whatever a choice would otherwise have to derive again.
class Menus {
public:
    explicit Menus(Reading& reading);

    /// Fills in the cohort's nature, options, calls, reflexes and rules, and widens the world's side tables to suit.
    void compile(const Habits& habits, Cohort& cohort);
    /// Once every cohort is compiled, as overrides add activities and influences.
    void finish();

private:
    std::size_t nature_of(std::uint64_t traits);
    Schedule period_of(const Activity& activity, const Habits& habits, const Cohort& cohort) const;
    Option make_option(ActivityId id, const Habits& habits, const Cohort& cohort);
    ActivityId variant_for(const Habits& habits, ActivityId base, Value overrides = {});
    /// Their option for the activity. If they have none, one is added that only a call starts.
    std::uint8_t option_for_call(ActivityId id, Cohort& cohort);
    void add_calls(const Habits& habits, Cohort& cohort);
    void add_offers(const Habits& habits, Cohort& cohort);
    std::uint8_t option_for_offer(const Habits& habits, std::size_t index, ActivityId base, Cohort& cohort);
    bool is_within(const Force& force, const Cohort& cohort) const;
    std::vector<ActivityId> chosen_activities(const Habits& habits, const Cohort& cohort) const;
    void add_counters(Cohort& cohort);
    void add_reflexes(Cohort& cohort);

    Reading& reading_;
    Definitions& out_;
    std::vector<std::pair<Force, ActivityId>> forces_; ///< Each with the activity that has it, if any.
    std::vector<Schedule> kind_hours_;                 ///< When any place of each kind is open.
};

} // namespace populace
