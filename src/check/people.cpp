#include "check/review.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

void check_character(const Definitions& definitions, const Cohort& cohort, Report& report) {
    const Character& own = cohort.character;
    const auto warn = [&](const std::string& text) { report.warn(cohort.where, cat(in_quotes(cohort.name), text)); };
    if (own.span[1] > 0 && std::max(own.age[0], own.grows_up) >= own.span[1]) {
        warn(R"( die of old age before they start or grow up; make "span" longer than "age" and "grows_up")");
    }
    if (own.becomes && &definitions.cohorts[own.becomes] == &cohort) {
        warn(R"( grow up into themselves; name another entry in "becomes")");
    }
    for (const std::vector<ActivityId>& tier : own.priorities) {
        const auto is_theirs = [&](const Option& option) {
            return std::ranges::count(tier, definitions.activities[option.activity].base) > 0;
        };
        if (std::ranges::none_of(cohort.options, is_theirs)) {
            warn(cat(" have ", in_quotes(definitions.activities[tier.front()].name),
                     " among their priorities but not their activities; add it"));
        }
    }
}

void check_engagement(const Definitions& definitions, const Cohort& cohort, const Engagement& engagement,
                      Report& report) {
    const Activity& activity = definitions.activities[cohort.options[engagement.option].activity];
    const std::span<const PlaceId> places = definitions.map.places_of(activity.target);
    std::set<ScheduleId> hours;
    for (const PlaceId place : places) {
        const bool theirs =
            activity.target.goal == Goal::place && (place == cohort.home.place || place == cohort.work.place);
        hours.insert(theirs ? any_time : definitions.map.admissions[place].hours);
    }
    const auto shut = [&](ScheduleId open) {
        return open != any_time &&
               definitions.schedules[open].both(definitions.schedules[engagement.hours]).never_open();
    };
    if (!hours.empty() && std::ranges::all_of(hours, shut)) {
        report.warn(cohort.where,
                    cat(in_quotes(cohort.name), " cannot keep ", in_quotes(activity.name), " at ", engagement.text,
                        ", as its place is closed then; change the time or the place's hours"));
    }
}

void check_post(const Definitions& definitions, const Post& post, Report& report) {
    std::size_t staff = 0;
    for (const CohortId cohort : post.staff) {
        staff += definitions.cohorts[cohort].count;
    }
    const Schedule& hours = definitions.schedules[post.hours];
    const bool relieved =
        post.handovers && !hours.both(hours.later_by(1)).both(definitions.schedules[post.handovers]).never_open();
    const std::size_t needed = std::size_t{post.count} * (relieved ? 2 : 1);
    if (staff < needed) {
        report.warn(post.where, cat(in_quotes(post.name), " needs ", needed, needed == 1 ? " person" : " people",
                                    relieved ? " to hand over" : "", " but has ", staff,
                                    R"(; list more in "staff", or give them work = "PLACE" there)"));
    }
}

void check_homes(const Definitions& definitions, const State& state, Report& report) {
    Table<PlaceId, std::uint32_t> residents(definitions.map.places.size());
    for (const Person& person : state.people) {
        if (person.home && !person.flags.has(PersonFlag::dead)) {
            ++residents[person.home];
        }
    }
    for (const PlaceId id : residents.ids()) {
        if (const std::uint32_t slots = definitions.map.admissions[id].slots; residents[id] > slots) {
            const Place& place = definitions.map.places[id];
            report.warn(place.where, cat(in_quotes(place.name), " is home to ", residents[id], " people but has ",
                                         slots, " slots, so they cannot all be in at once; add slots"));
        }
    }
}

} // namespace

void check_people(const Review& review) {
    const Definitions& definitions = review.definitions;
    Report& report = review.report;
    for (const Post& post : definitions.posts) {
        check_post(definitions, post, report);
    }
    for (const Cohort& cohort : definitions.cohorts) {
        const auto roams = [&](const ExtraKind& kind) { return &definitions.cohorts[kind.cohort] == &cohort; };
        if (std::ranges::all_of(cohort.options, &Option::only_offered) &&
            (cohort.count > 0 || std::ranges::none_of(definitions.spawning.kinds, roams))) {
            report.warn(cohort.where, cat(in_quotes(cohort.name), " has nothing to do; give the role some activities"));
        }
        check_character(definitions, cohort, report);
        for (const Engagement& engagement : cohort.engagements) {
            check_engagement(definitions, cohort, engagement, report);
        }
    }
    check_homes(definitions, review.state, report);
}

} // namespace populace
