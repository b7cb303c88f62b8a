#include "check/review.hpp"

#include "check/check.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Whether someone may claim a home, or be born in one.
bool gives_homes(const Definitions& definitions) {
    return definitions.has_births || std::ranges::any_of(definitions.activities, [](const Activity& activity) {
               return std::ranges::any_of(activity.stages, [](const Stage& stage) {
                   return stage.deeds.social && stage.deeds.social->claims;
               });
           });
}

std::set<ActivityId> forced_activities(const Definitions& definitions) {
    std::set<ActivityId> forced;
    const auto add = [&forced](const std::optional<Force>& force) {
        if (force) {
            forced.insert(force->activity);
        }
    };
    std::ranges::for_each(definitions.activities, add, &Activity::force);
    std::ranges::for_each(definitions.rules, add, &Rule::force);
    return forced;
}

bool is_engaged(const Doer& doer) {
    return std::ranges::any_of(doer.cohort->engagements, [&](const Engagement& each) {
        return &doer.cohort->options[each.option] == doer.option;
    });
}

} // namespace

bool is_expected(const Doer& doer) { return !doer.option->only_called || is_engaged(doer); }

bool may_be_called(const Review& review, const Doer& doer) {
    return doer.option->only_called || is_engaged(doer) ||
           review.forced.contains(review.activity_of(*doer.option).base);
}

void Haunts::add(const Cohort::Address& address) {
    if (address.place) {
        add(address.place);
    }
    kinds_.insert(address.kinds.begin(), address.kinds.end());
}

bool Haunts::has(PlaceId place) const {
    return places_.contains(place) || std::ranges::any_of(kinds_, [&](KindId kind) {
               return std::ranges::binary_search(map_->kinds[kind].places, place);
           });
}

bool Haunts::any(const std::function<bool(PlaceId)>& test) const {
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
    const auto at_the_floor = [](const Threshold& threshold) { return threshold.level <= -full_level; };
    return (!trigger.below.empty() && std::ranges::all_of(trigger.below, at_the_floor)) ||
           review.estimator.never_holds(trigger.when);
}

void warn_of_likely_mistakes(const Definitions& definitions, const Space& space, const State& state, Search& search,
                             Report& report) {
    Review review{definitions,
                  state,
                  report,
                  Estimator(definitions),
                  Table<ActivityId, std::vector<Doer>>(definitions.named_activities),
                  forced_activities(definitions),
                  gives_homes(definitions)};
    for (const Cohort& cohort : definitions.cohorts) {
        for (const Option& option : cohort.options) {
            review.doers[review.activity_of(option).base].push_back({&cohort, &option});
        }
    }
    check_ground(review);
    check_people(review);
    check_activities(review);
    check_destinations(review);
    check_minimums(review);
    check_needs(review);
    check_items(review);
    check_rules(review);
    check_walks(review, space, search);
}

} // namespace populace
