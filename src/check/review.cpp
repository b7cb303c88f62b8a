// Runs all the warnings after a world has loaded, and holds the helpers that they share. It builds a `Review`, which
// lists the doers of each activity, and passes that to each check and each feature. A doer is an archetype (an entry of
// `[people]`) with its option for the activity, which is the activity as those people may do it.

#include "check/review.hpp"

#include "check/check.hpp"
#include "core/text.hpp"
#include "model/module.hpp"

namespace populace::check {
namespace {

/// Returns true if someone may claim a home or be born in one, so that the files do not settle who lives where.
bool gives_homes(const Content& content) {
    return content.has_births || std::ranges::any_of(content.activities, [](const Activity& activity) {
               return std::ranges::any_of(activity.stages, [](const Stage& stage) {
                   return stage.deeds.social && stage.deeds.social->claims;
               });
           });
}

/// Returns the activities that some activity or rule `forces` on people.
std::set<ActivityId> forced_activities(const Content& content) {
    std::set<ActivityId> forced;
    const auto add = [&forced](const std::optional<schedules::Force>& force) {
        if (force) {
            forced.insert(force->activity);
        }
    };
    std::ranges::for_each(content.activities, add, &Activity::force);
    std::ranges::for_each(content.rules, add, &rules::Rule::force);
    return forced;
}

/// Returns true if the archetype's schedule, or one of its appointments, uses this option.
bool is_engaged(const Doer& doer) {
    return std::ranges::any_of(doer.archetype->engagements, [&](const schedules::Engagement& each) {
        return &doer.archetype->options[each.option] == doer.option;
    });
}

} // namespace

bool is_expected(const Doer& doer) { return !doer.option->only_committed || is_engaged(doer); }

bool may_be_committed(const Review& review, const Doer& doer) {
    return doer.option->only_committed || is_engaged(doer) ||
           review.forced.contains(review.activity_of(*doer.option).base);
}

bool is_later_walk(const Activity& activity, const Stage& stage) {
    return stage.goes() && &stage - activity.stages.data() > (activity.gathers ? 1 : 0);
}

void PlaceSet::add(const Archetype::Address& address) {
    if (address.place) {
        add(address.place);
    }
    kinds_.insert(address.kinds.begin(), address.kinds.end());
}

bool PlaceSet::has(PlaceId place) const {
    return places_.contains(place) || std::ranges::any_of(kinds_, [&](KindId kind) {
               return std::ranges::binary_search(map_->kinds[kind].places, place);
           });
}

bool PlaceSet::any(const std::function<bool(PlaceId)>& test) const {
    return std::ranges::any_of(places_, test) || std::ranges::any_of(kinds_, [&](KindId kind) {
               return std::ranges::any_of(map_->kinds[kind].places, test);
           });
}

std::uint32_t slots_at(const Map& map, PlaceId place, SlotName name) {
    return name == ordinary
               ? map.admissions[place].slots
               : static_cast<std::uint32_t>(std::ranges::count(map.fitting_of(place).slots, name, &Slot::name));
}

std::string as_duration(Seconds seconds) {
    const Seconds minutes = (seconds + (minute / 2)) / minute;
    if (minutes == 0) {
        return cat(seconds, "s");
    }
    return cat(minutes >= 60 ? cat(minutes / 60, "h") : "", minutes % 60 > 0 ? cat(minutes % 60, "min") : "");
}

bool never_triggers(const Review& review, const Trigger& trigger) {
    // A need cannot fall under -1.
    const auto at_the_floor = [](const Threshold& threshold) { return threshold.level <= -full_level; };
    return (!trigger.below.empty() && std::ranges::all_of(trigger.below, at_the_floor)) ||
           review.estimator.never_holds(trigger.when);
}

void warn_of_likely_mistakes(const Content& content, const nav::Navigator& navigator, const State& state,
                             nav::Query& query, Report& report) {
    Review review{content,
                  navigator.map(),
                  state,
                  navigator,
                  query,
                  report,
                  Estimator(content),
                  Table<ActivityId, std::vector<Doer>>(content.named_activities),
                  forced_activities(content),
                  gives_homes(content)};
    for (const Archetype& archetype : content.archetypes) {
        for (const Option& option : archetype.options) {
            review.doers[review.activity_of(option).base].push_back({&archetype, &option});
        }
    }
    check_ground(review);
    check_people(review);
    check_activities(review);
    check_destinations(review);
    check_later_stages(review);
    check_minimums(review);
    check_needs(review);
    check_unread(review);
    call_modules(content.modules, &Module::warn, review);
    check_walks(review, navigator, query);
}

} // namespace populace::check
