#include "content/menus.hpp"

#include "core/text.hpp"

#include <bit>
#include <set>

namespace populace {

Menus::Menus(Reading& reading) : reading_(reading), out_(reading.out) {
    for (const Kind& kind : out_.map.kinds) {
        std::set<ScheduleId> distinct;
        for (const PlaceId place : kind.places) {
            distinct.insert(out_.map.admissions[place].hours);
        }
        if (kind.people_per_place > 0 || distinct.empty()) {
            distinct.insert(kind.admission.hours);
        }
        Schedule any(out_.climate.week(), {});
        for (const ScheduleId hours : distinct) {
            any = any.either(out_.schedules[hours]);
        }
        kind_hours_.push_back(std::move(any));
    }
}

std::size_t Menus::nature_of(std::uint64_t traits) {
    const auto known = std::ranges::find(out_.natures, traits, &Nature::traits);
    if (known != out_.natures.end()) {
        return static_cast<std::size_t>(known - out_.natures.begin());
    }
    Nature nature{traits, std::vector<double>(out_.influences.size(), 1)};
    const auto each_trait = [&](std::uint64_t set, const auto& apply) {
        for (std::size_t i = 0; i < out_.traits.size(); ++i) {
            if ((set & bit(i)) != 0) {
                apply(out_.traits[i]);
            }
        }
    };
    const auto switch_to = [&nature](double factor) {
        return [&nature, factor](const Trait& trait) {
            for (const std::size_t influence : trait.enables) {
                nature.factors[influence] = factor;
            }
        };
    };
    // What any trait enables is off for those who have no such trait.
    each_trait(~traits, switch_to(0));
    each_trait(traits, switch_to(1));
    each_trait(traits, [&nature](const Trait& trait) {
        for (const auto& [influence, factor] : trait.scales) {
            nature.factors[influence] *= factor;
        }
    });
    out_.natures.push_back(std::move(nature));
    return out_.natures.size() - 1;
}

Schedule Menus::period_of(const Activity& activity, const Habits& habits, const Cohort& cohort) const {
    const Seconds week = out_.climate.week();
    if (activity.periods.empty()) {
        return Schedule::always(week);
    }
    Schedule taken(week, {});
    std::vector<std::string> known{"free"};
    for (const auto& [name, hours] : habits.periods) {
        taken = taken.either(out_.schedules[hours]);
        known.push_back(name);
    }
    Schedule allowed(week, {});
    for (const auto& [name, where] : activity.periods) {
        if (const std::optional<std::size_t> position = find_name(name, known)) {
            allowed =
                allowed.either(*position == 0 ? taken.opposite() : out_.schedules[habits.periods.at(known[*position])]);
        } else {
            reading_.report.error(where, cat("no period ", in_quotes(name), " in [periods]", suggest(name, known)));
        }
    }
    return allowed.later_by(cohort.shift);
}

Option Menus::make_option(ActivityId id, const Habits& habits, const Cohort& cohort) {
    const Activity& activity = out_.activities[id];
    const Schedule hours = out_.schedules[activity.hours].later_by(cohort.shift);
    const Schedule period = period_of(activity, habits, cohort);
    Schedule window = hours.both(period);
    if (activity.target.goal == Goal::kind) {
        window = window.both(kind_hours_[activity.target.kind.index]);
    }
    Option option;
    option.activity = id;
    option.hours = reading_.intern(hours, cohort.where);
    option.period = reading_.intern(period, cohort.where);
    option.window = reading_.intern(window, cohort.where);
    if (activity.duty && cohort.chooser == Chooser::lowest_need) {
        for (std::size_t need = 0; need < out_.needs.size(); ++need) {
            const auto raises = [need](const Activity::Gain& gain) { return gain.need == need && gain.total > 0; };
            if (std::ranges::none_of(activity.gains, raises)) {
                option.stops.push_back({need, to_level(activity.threshold.value_or(habits.threshold))});
            }
        }
    }
    return option;
}

void Menus::add_reflexes(Cohort& cohort) {
    std::uint64_t priorities = 0;
    for (std::size_t i = 0; i < out_.interrupts.size(); ++i) {
        const Interrupt& interrupt = out_.interrupts[i];
        const auto option = std::ranges::find(cohort.options, interrupt.activity, &Option::activity);
        if (option != cohort.options.end()) {
            cohort.reflexes.push_back({i, static_cast<std::uint8_t>(option - cohort.options.begin())});
            priorities |= bit(out_.activities[interrupt.activity].priority);
            out_.has_thresholds = out_.has_thresholds || !interrupt.below.empty();
        }
    }
    std::ranges::stable_sort(cohort.reflexes, std::greater{}, [this](const Cohort::Reflex& reflex) {
        return out_.activities[out_.interrupts[reflex.interrupt].activity].priority;
    });
    // Only a higher priority interrupts an interrupt, so a stack cannot grow past this.
    out_.paused_depth = std::max(out_.paused_depth, static_cast<std::size_t>(std::popcount(priorities)));
}

void Menus::compile(const Habits& habits, Cohort& cohort) {
    cohort.nature = nature_of(habits.traits);
    for (std::size_t i = 0; i < out_.traits.size(); ++i) {
        cohort.shift += (habits.traits & bit(i)) != 0 ? out_.traits[i].shift : 0;
    }
    if (habits.activities.size() > limits::options) {
        reading_.report.error(cohort.where, cat(in_quotes(cohort.name), " has ", habits.activities.size(),
                                                " activities; list at most ", limits::options, " in the role"));
        return;
    }
    std::uint8_t counters = 0;
    for (const ActivityId id : habits.activities) {
        const Activity& activity = out_.activities[id];
        Option option = make_option(id, habits, cohort);
        if (activity.at_most != unlimited) {
            option.counter = counters++;
        }
        if (activity.at_least > 0) {
            cohort.minimums.push_back(static_cast<std::uint8_t>(cohort.options.size()));
        }
        out_.has_thresholds = out_.has_thresholds || !option.stops.empty();
        out_.has_scenes = out_.has_scenes || activity.social;
        cohort.options.push_back(std::move(option));
    }
    out_.counters = std::max<std::size_t>(out_.counters, counters);
    out_.paused_depth = std::max<std::size_t>(out_.paused_depth, out_.has_scenes ? 1 : 0);
    add_reflexes(cohort);
}

} // namespace populace
