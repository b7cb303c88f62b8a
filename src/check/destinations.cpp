// Warns of an activity that has nowhere to go: its kind has no places, or they all lack its slots, bar its people or
// are closed. It runs after every load, as part of `warn_of_likely_mistakes`. Each variant of an activity (the activity
// with one set of overrides) is judged for all its people together, so it warns only if none of them could go.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

/// Everyone who has one variant of an activity, taken together.
struct Goers {
    PlaceSet homes;
    PlaceSet workplaces;
    PlaceSet owned;
    std::set<ScheduleId> windows{}; ///< The hours in which those who choose it can start.
    bool committed = false;         ///< Someone may be sent by a schedule, an appointment, a post or forcing.
    bool needs_slot = false;        ///< Someone needs a slot there, which those at a post do not.
};

std::map<ActivityId, Goers> gather_goers(const Map& map, std::span<const Doer> doers, const Review& review) {
    std::map<ActivityId, Goers> forms;
    for (const Doer& doer : doers) {
        const auto [archetype, option] = doer;
        Goers& goers =
            forms.try_emplace(option->activity, Goers{PlaceSet(map), PlaceSet(map), PlaceSet(map)}).first->second;
        goers.homes.add(archetype->home);
        goers.workplaces.add(archetype->work);
        for (const auto& [kind, place] : archetype->owns) {
            goers.owned.add(place);
        }
        goers.committed = goers.committed || may_be_committed(review, doer);
        goers.needs_slot = goers.needs_slot || option->only_offered || is_expected(doer);
        if (!review.content.schedules[option->window].never_open()) {
            goers.windows.insert(option->window);
        }
    }
    return forms;
}

/// Returns why none of the target's places will admit these people, and how to mend it, or "" if one may. `first` is
/// true for the activity's first stage.
std::string refusal_of_places(const Review& review, const Goers& goers, const Target& target, bool first) {
    const Content& content = review.content;
    const Map& map = review.map;
    const std::span<const PlaceId> places = map.places_of(target);
    const auto each = [&] {
        return target.goal == Goal::place ? in_quotes(map.places[target.place].name)
                                          : cat("each place of kind ", in_quotes(map.kinds[target.kind].name));
    };
    const auto is_theirs = [&](PlaceId place) {
        return review.gives_homes || goers.homes.has(place) || goers.workplaces.has(place);
    };
    const auto has_slots = [&](PlaceId place) { return slots_at(map, place, target.slot) > 0; };
    if (target.slot == ordinary && std::ranges::none_of(places, has_slots)) {
        return cat(each(), " has slots = 0; give one some slots");
    }
    if (goers.needs_slot && std::ranges::none_of(places, has_slots)) {
        return cat("no place that it goes to has slots called ", in_quotes(map.slot_names[target.slot]), "; add some");
    }
    const auto lets_in = [&](PlaceId place) {
        const Admission& admission = map.admissions[place];
        return (admission.visitors > 0 || target.slot != ordinary) && (!admission.owned || goers.owned.has(place));
    };
    if (goers.committed || std::ranges::any_of(places, is_theirs)) {
        return {};
    }
    if (std::ranges::none_of(places, lets_in)) {
        return cat(each(),
                   R"( is barred to them by its "owner" or "visitors"; let them in, or have them live or work there)");
    }
    // If the first stage goes to a kind, the windows allow for that kind's hours already. If it goes to one place, its
    // hours are compared with them here. A later stage's place need only be open at some time.
    const auto opens = [&](PlaceId place) {
        const Schedule& open = content.schedules[map.admissions[place].hours];
        const auto meets = [&](ScheduleId window) { return !open.both(content.schedules[window]).never_open(); };
        return first && target.goal == Goal::place ? std::ranges::any_of(goers.windows, meets) : !open.never_open();
    };
    if (!goers.windows.empty() && !target.even_if_shut && std::ranges::none_of(places, opens)) {
        return cat(each(), " is closed whenever they could go; make its hours and the activity's overlap");
    }
    return {};
}

/// Like `refusal_of_places`, but for any target, including home, work and a kind that has no places.
std::string refusal_of(const Review& review, const Goers& goers, const Target& target, bool first) {
    const Map& map = review.map;
    if (target.goal == Goal::home || target.goal == Goal::work) {
        const bool home = target.goal == Goal::home;
        const PlaceSet& own = home ? goers.homes : goers.workplaces;
        // A home with too few ordinary slots has a warning of its own.
        if (!goers.needs_slot || own.empty() || (home && (review.gives_homes || target.slot == ordinary)) ||
            own.any([&](PlaceId place) { return slots_at(map, place, target.slot) > 0; })) {
            return {};
        }
        return cat("none of their ", home ? "homes" : "workplaces", " has slots",
                   target.slot == ordinary ? "" : cat(" called ", in_quotes(map.slot_names[target.slot])),
                   "; add some");
    }
    if (target.goal == Goal::shelter && map.kinds[map.shelter].places.empty()) {
        return "no place gives shelter; add indoors = true to one";
    }
    if (target.goal == Goal::kind && map.kinds[target.kind].places.empty() &&
        !map.kinds[target.kind].may_gain_places()) {
        return cat("there is no place of kind ", in_quotes(map.kinds[target.kind].name), "; add one");
    }
    return map.places_of(target).empty() ? "" : refusal_of_places(review, goers, target, first);
}

} // namespace

void check_destinations(const Review& review) {
    for (const std::vector<Doer>& doers : review.doers) {
        for (const auto& [form, goers] : gather_goers(review.map, doers, review)) {
            const Activity& activity = review.content.activities[form];
            // Only the first walk goes by a commitment. At any later place, people are visitors like any others.
            Goers visitors = goers;
            visitors.committed = false;
            visitors.needs_slot = true;
            for (const Stage& stage : activity.stages) {
                const std::string refusal = refusal_of(review, is_later_walk(activity, stage) ? visitors : goers,
                                                       stage.target, &stage == activity.stages.data());
                if (!refusal.empty()) {
                    review.report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name), ": ", refusal));
                }
            }
        }
    }
}

} // namespace populace::check
