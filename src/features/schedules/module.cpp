// Registers the schedules feature, which commits people to be at an activity by a time, through schedules, appointments
// and `forces`. The hooks here size and reset each person's `Commitments`, and warn of an engagement (an entry of a
// schedule, or an appointment) that can never be kept. module.hpp declares the hooks that other files define.

#include "features/schedules/module.hpp"

#include "check/review.hpp"

namespace populace::schedules {
namespace {

constexpr std::array<std::string_view, 1> sections{"day_plans"};

void read_before_people(load::Reading& reading) {
    list_forces(reading);
    read_day_plans(reading);
}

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
    if (!hours.empty() && !activity.target.even_if_shut && !content.schedules[engagement.hours].never_open() &&
        std::ranges::all_of(hours, shut)) {
        report.warn(engagement.where,
                    cat(in_quotes(archetype.name), " cannot keep ", in_quotes(activity.name), " at ", engagement.text,
                        ", as its place is closed then; change the time or the place's hours"));
    }
}

/// Warns of an entry whose hours never come on its plan's days.
void check_entries(const Content& content, const Archetype& archetype, Report& report) {
    const auto activity_of = [&](const Engagement& each) -> const Activity& {
        return content.activities[archetype.options[each.option].activity];
    };
    for (const Engagement& each : archetype.engagements) {
        if (each.plan && content.schedules[each.hours].never_open()) {
            const DayPlan& plan = content.day_plans[*each.plan];
            report.warn(plan.where,
                        cat(in_quotes(activity_of(each).name), " at ", each.text, " never falls on the days of ",
                            in_quotes(plan.name), " (", plan.days_text, "); change one of the two"));
        }
    }
}

/// Warns of a day plan that nobody has, or that is never reached since those before it leave no day to it.
void check_day_plans(const Content& content, Report& report) {
    enum class Use : std::uint8_t { unlisted, hidden, reached };
    std::vector<Use> uses(content.day_plans.size());
    for (const Archetype& archetype : content.archetypes) {
        Schedule left = Schedule::always(content.climate.week());
        for (const std::size_t row : archetype.day_plans) {
            const DayPlan& plan = content.day_plans[row];
            const Schedule& days = content.schedules[plan.days];
            uses[row] = std::max(uses[row], left.both(days).never_open() ? Use::hidden : Use::reached);
            if (plan.when.constant() && plan.when.fixed != 0 && !plan.on_birthday) {
                left = left.both(days.opposite());
            }
        }
    }
    for (std::size_t row = 0; row < uses.size(); ++row) {
        const DayPlan& plan = content.day_plans[row];
        if (uses[row] == Use::unlisted) {
            report.warn(plan.where, cat("nobody has the day plan ", in_quotes(plan.name),
                                        R"(; add it to the "day_plans" of a role or a person)"));
        } else if (uses[row] == Use::hidden) {
            report.warn(plan.where, cat("the day plan ", in_quotes(plan.name), " is never reached, as an earlier one ",
                                        R"(always fits on its days; list it first, or give it a "priority")"));
        }
    }
}

void warn(const check::Review& review) {
    check_day_plans(review.content, review.report);
    for (const Archetype& archetype : review.content.archetypes) {
        check_entries(review.content, archetype, review.report);
        for (const Engagement& engagement : archetype.engagements) {
            check_engagement(review.content, review.map, archetype, engagement, review.report);
        }
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .prepare_document = add_implied_activity,
    .read_activity_keys = read_activity_keys,
    .read_before_people = read_before_people,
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
