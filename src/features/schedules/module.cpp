// Registers the schedules feature, which commits people to be at an activity by a time, through schedules, appointments
// and `forces`. The hooks here size and reset each person's `Commitments`, and warn of an engagement (an entry of a
// schedule, or an appointment) that can never be kept. module.hpp declares the hooks that other files define.

#include "features/schedules/module.hpp"

#include "check/review.hpp"

namespace populace::schedules {
namespace {

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.commitments.resize(content.has_commitments ? people : 0);
}

/// Drops the person's commitments, which refer to their archetype's options. `served` stays, so that no appointment
/// runs twice.
void person_reset(Simulation& sim, PersonId id) {
    if (!sim.state.commitments.empty()) {
        Commitments& commitments = sim.state.commitments[id];
        commitments = {{}, {}, {}, {}, commitments.served, GameTime::never()};
    }
}

/// Warns if every place for the engagement's activity is closed throughout the engagement's hours. A named place that
/// is the person's own home or workplace counts as always open.
void check_engagement(const Content& content, const Map& map, const Archetype& archetype, const Engagement& engagement,
                      Report& report) {
    const Activity& activity = content.activities[archetype.options[engagement.option].activity];
    const std::span<const PlaceId> places = map.places_of(activity.target);
    std::set<ScheduleId> hours;
    for (const PlaceId place : places) {
        const bool theirs =
            activity.target.goal == Goal::place && (place == archetype.home.place || place == archetype.work.place);
        hours.insert(theirs ? any_time : map.admissions[place].hours);
    }
    const auto shut = [&](ScheduleId open) {
        return open != any_time && content.schedules[open].both(content.schedules[engagement.hours]).never_open();
    };
    if (!hours.empty() && std::ranges::all_of(hours, shut)) {
        report.warn(archetype.where,
                    cat(in_quotes(archetype.name), " cannot keep ", in_quotes(activity.name), " at ", engagement.text,
                        ", as its place is closed then; change the time or the place's hours"));
    }
}

void warn(const check::Review& review) {
    for (const Archetype& archetype : review.content.archetypes) {
        for (const Engagement& engagement : archetype.engagements) {
            check_engagement(review.content, review.map, archetype, engagement, review.report);
        }
    }
}

} // namespace

constexpr Module module{
    .prepare_document = add_implied_activity,
    .read_activity_keys = read_activity_keys,
    .read_before_people = list_forces,
    .read_role_keys = read_role_keys,
    .list_started_activities = list_started_activities,
    .add_personal_options = add_personal_options,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_reset = person_reset,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = nullptr,
    .carry_commitments = carry_commitments,
    .can_carry_frame = can_carry_frame,
    .frame_carried = frame_carried,
    .carry_links = carry_links,
};

} // namespace populace::schedules
