#include "content/loader.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace populace {
namespace {

void check_kinds(const Map& map, const Activity& activity, Report& report) {
    for (const Stage& stage : activity.stages) {
        if (stage.verb != Verb::go || stage.target.goal != Goal::kind) {
            continue;
        }
        const Kind& kind = map.kinds[stage.target.kind];
        const auto has_room = [&map](PlaceId place) { return map.admissions[place].slots > 0; };
        if (kind.places.empty()) {
            report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name), ": there is no place of kind ",
                                            in_quotes(kind.name), "; add one"));
        } else if (std::ranges::none_of(kind.places, has_room)) {
            report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name), ": each place of kind ",
                                            in_quotes(kind.name), " has slots = 0; give one some slots"));
        }
    }
}

void check_option(const Definitions& definitions, const Cohort& cohort, const Option& option, Report& report) {
    const Activity& activity = definitions.activities[option.activity];
    for (const Stage& stage : activity.stages) {
        const bool home = stage.target.goal == Goal::home;
        const Cohort::Address& address = home ? cohort.home : cohort.work;
        if ((home || stage.target.goal == Goal::work) && !address.place && address.kinds.empty()) {
            const char* key = home ? "home" : "work";
            report.warn(cohort.where, cat(in_quotes(cohort.name), " cannot do ", in_quotes(activity.name),
                                          " without a ", home ? "home" : "workplace", "; add ", key, " = \"PLACE\""));
        }
    }
    if (definitions.schedules[option.window].never_open()) {
        report.warn(activity.where, cat(in_quotes(activity.name), " can never start for the role ",
                                        in_quotes(definitions.roles[cohort.role.index]),
                                        "; make its hours, its periods and its places' hours overlap"));
    }
}

void check_appointments(const Definitions& definitions, const Cohort& cohort, Report& report) {
    for (const Appointment& appointment : cohort.appointments) {
        const auto keeps_it = [&](const Option& option) {
            return definitions.activities[option.activity].target == appointment.target;
        };
        if (std::ranges::none_of(cohort.options, keeps_it) || cohort.chooser != Chooser::voters) {
            report.warn(cohort.where, cat(in_quotes(cohort.name), " cannot keep an appointment; they need the chooser "
                                                                  "\"voters\" and an activity with the same \"at\""));
        }
    }
}

} // namespace

void warn_of_likely_mistakes(const Definitions& definitions, Report& report) {
    Table<ActivityId, std::uint8_t> used(definitions.activities.size());
    for (const Cohort& cohort : definitions.cohorts) {
        if (cohort.options.empty()) {
            report.warn(cohort.where, cat(in_quotes(cohort.name), " has nothing to do; give the role some activities"));
        }
        check_appointments(definitions, cohort, report);
        for (const Option& option : cohort.options) {
            used[option.activity] = 1;
            check_option(definitions, cohort, option, report);
        }
    }
    for (const ActivityId id : definitions.activities.ids()) {
        const Activity& activity = definitions.activities[id];
        if (used[id] == 0) {
            report.warn(activity.where, cat("nobody has the activity ", in_quotes(activity.name),
                                            "; list it in a role that has people, or remove it"));
        } else {
            check_kinds(definitions.map, activity, report);
        }
    }
}

} // namespace populace
