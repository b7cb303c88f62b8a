#include "content/loader.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <set>

namespace populace {
namespace {

void check_kinds(const Map& map, const Activity& activity, Report& report) {
    for (const Stage& stage : activity.stages) {
        if (stage.verb != Verb::go || stage.target.goal != Goal::kind) {
            continue;
        }
        const Kind& kind = map.kinds[stage.target.kind];
        const auto has_room = [&](PlaceId place) {
            return map.admissions[place].slots > 0 || stage.target.slot != ordinary;
        };
        if (kind.places.empty() && kind.beside) {
            continue;
        }
        if (kind.places.empty()) {
            report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name), ": there is no place of kind ",
                                            in_quotes(kind.name), "; add one"));
        } else if (std::ranges::none_of(kind.places, has_room)) {
            report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name), ": each place of kind ",
                                            in_quotes(kind.name), " has slots = 0; give one some slots"));
        }
    }
}

void check_slots(const Definitions& definitions, const Activity& activity, Report& report) {
    const Map& map = definitions.map;
    for (const Stage& stage : activity.stages) {
        const std::span<const PlaceId> places = map.places_of(stage.target);
        const auto has_it = [&](PlaceId place) {
            return std::ranges::count(map.fitting_of(place).slots, stage.target.slot, &Slot::name) > 0;
        };
        if (stage.target.slot != ordinary && !places.empty() && std::ranges::none_of(places, has_it)) {
            report.warn(activity.where,
                        cat("nobody can do ", in_quotes(activity.name), ": no place that it goes to has slots called ",
                            in_quotes(map.slot_names[stage.target.slot]), "; add some"));
        }
    }
}

/// Whether someone may claim a home, or be born in one.
bool gives_homes(const Definitions& definitions) {
    return definitions.has_births || std::ranges::any_of(definitions.activities, [](const Activity& activity) {
               return std::ranges::any_of(activity.stages, [](const Stage& stage) {
                   return stage.deeds.social && stage.deeds.social->claims;
               });
           });
}

void check_option(const Definitions& definitions, const Cohort& cohort, const Option& option, Report& report) {
    const Activity& activity = definitions.activities[option.activity];
    // Those who may be drawn in by others need not all be able to come.
    const auto engaged = [&](const Engagement& each) { return &cohort.options[each.option] == &option; };
    if (option.only_offered) {
        check_slots(definitions, activity, report);
    }
    if (option.only_called && std::ranges::none_of(cohort.engagements, engaged)) {
        return;
    }
    check_slots(definitions, activity, report);
    for (const Stage& stage : activity.stages) {
        const bool home = stage.target.goal == Goal::home;
        const Cohort::Address& address = home ? cohort.home : cohort.work;
        if ((home || stage.target.goal == Goal::work) && !address.place && address.kinds.empty() &&
            !(home && gives_homes(definitions))) {
            const char* key = home ? "home" : "work";
            report.warn(cohort.where, cat(in_quotes(cohort.name), " cannot do ", in_quotes(activity.name),
                                          " without a ", home ? "home" : "workplace", "; add ", key, " = \"PLACE\""));
        }
    }
    if (!option.only_called && definitions.schedules[option.window].never_open()) {
        report.warn(activity.where, cat(in_quotes(activity.name), " can never start for the role ",
                                        in_quotes(definitions.roles[cohort.role.index]),
                                        "; make its hours, its periods and its places' hours overlap"));
    }
}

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

void check_chosen(const Activity& activity, const Cohort& cohort, Report& report) {
    for (const Stage& stage : activity.stages) {
        const SocialDeeds* social = stage.deeds.social.get();
        if (social != nullptr && !stage.together && !activity.choosing && !activity.reaction &&
            (social->weds || social->bonds || social->impresses || social->settles ||
             social->tells_places + social->tells_news > 0)) {
            report.warn(activity.where, cat(in_quotes(activity.name),
                                            R"( has deeds that need a partner; add "with", or a pick before them)"));
        }
        if (stage.lasts.constant() && 2 * (stage.lasts.fixed + stage.vary) < static_cast<double>(stage.every)) {
            report.warn(activity.where, cat("the deeds of ", in_quotes(activity.name),
                                            R"( never land, as "lasts" is under half of "every"; change one of them)"));
        }
    }
    if (activity.force && activity.force->circle == Force::Circle::family && !cohort.family) {
        report.warn(cohort.where, cat(in_quotes(cohort.name), " has no family for ", in_quotes(activity.name),
                                      R"( to call; add family = "NAME", or force it on "household")"));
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

void check_scripts(const Definitions& definitions, Report& report) {
    for (const Script& script : definitions.scripts) {
        const auto visits = [&](const Activity& activity) {
            return std::ranges::any_of(activity.stages, [&](const Stage& stage) {
                const auto is_its = [&](PlaceId place) { return definitions.map.is_among(script.at, place); };
                return address_bit(stage.target.goal) != 0 || stage.target.goal == Goal::shelter ||
                       (script.at.kind && stage.target.kind == script.at.kind) ||
                       std::ranges::any_of(definitions.map.places_of(stage.target), is_its);
            });
        };
        if (std::ranges::none_of(definitions.activities, visits)) {
            report.warn(script.where, cat("nobody comes to be cast in ", in_quotes(script.name),
                                          R"(; give an activity "at" its place, or have an object there offer one)"));
        }
    }
}

/// The middle of a way between two walls that is at most that many cells wide.
std::optional<Point> find_narrow_gap(const Grid& grid, std::size_t widest) {
    const std::size_t rows = grid.blocked.size() / grid.columns;
    for (std::size_t cell = 0; cell < grid.blocked.size(); ++cell) {
        const std::size_t x = cell % grid.columns;
        const std::size_t y = cell / grid.columns;
        for (const auto& [step, room] : {std::pair{std::size_t{1}, grid.columns - x}, {grid.columns, rows - y}}) {
            std::size_t run = 1;
            while (grid.blocked[cell] && run <= widest && run + 1 < room && !grid.blocked[cell + (run * step)]) {
                ++run;
            }
            if (run > 1 && grid.blocked[cell + (run * step)]) {
                const Vector in{static_cast<float>(x + (step == 1 ? 1 : 0)),
                                static_cast<float>(y + (step == 1 ? 0 : 1))};
                return grid.origin + (in + Vector{0.5F, 0.5F}) * grid.cell;
            }
        }
    }
    return std::nullopt;
}

void check_grid(const Definitions& definitions, Report& report) {
    const Map& map = definitions.map;
    if (map.grid.columns == 0 || std::ranges::count(map.lanes, outdoors, &Lane::area) > 0) {
        return;
    }
    for (const Place& place : map.places) {
        if (place.area == outdoors && !map.grid.cell_at(place.position)) {
            report.warn(place.where, cat(in_quotes(place.name), " is off the grid; move it, or add to the map's rows"));
        }
    }
    const auto widest = std::ranges::max_element(definitions.cohorts, {}, &Cohort::radius);
    const double across = widest != definitions.cohorts.end() ? 2 * widest->radius : 0;
    if (const std::optional<Point> gap = find_narrow_gap(map.grid, static_cast<std::size_t>(across / map.grid.cell))) {
        report.warn(widest->where, cat(in_quotes(widest->name), " has bodies ", across,
                                       " m wide, and routes may lead "
                                       "them into gaps that are no wider, as at ",
                                       gap->x, ",", gap->y, "; lower their radius, or use larger cells"));
    }
}

} // namespace

void warn_of_likely_mistakes(const Definitions& definitions, Report& report) {
    Table<ActivityId, std::uint8_t> used(definitions.activities.size());
    Table<ActivityId, std::uint8_t> in_some_form(used.size());
    check_grid(definitions, report);
    check_scripts(definitions, report);
    for (const Post& post : definitions.posts) {
        check_post(definitions, post, report);
    }
    for (const Cohort& cohort : definitions.cohorts) {
        const auto roams = [&](const ExtraKind& kind) { return &definitions.cohorts[kind.cohort] == &cohort; };
        if (std::ranges::all_of(cohort.options, &Option::only_offered) &&
            (cohort.count > 0 || std::ranges::none_of(definitions.spawning.kinds, roams))) {
            report.warn(cohort.where, cat(in_quotes(cohort.name), " has nothing to do; give the role some activities"));
        }
        for (const Option& option : cohort.options) {
            used[option.activity] = 1;
            in_some_form[definitions.activities[option.activity].base] = 1;
            check_option(definitions, cohort, option, report);
            if (!option.only_called) {
                check_chosen(definitions.activities[option.activity], cohort, report);
            }
        }
        check_character(definitions, cohort, report);
        for (const Engagement& engagement : cohort.engagements) {
            check_engagement(definitions, cohort, engagement, report);
        }
    }
    for (const ActivityId id : definitions.activities.ids()) {
        const Activity& activity = definitions.activities[id];
        if (activity.base == id && in_some_form[id] == 0 && !activity.for_orders) {
            report.warn(activity.where,
                        cat("nobody has the activity ", in_quotes(activity.name),
                            "; list it in a role that has people, add for_orders = true, or remove it"));
        } else if (used[id] != 0) {
            check_kinds(definitions.map, activity, report);
        }
    }
}

} // namespace populace
