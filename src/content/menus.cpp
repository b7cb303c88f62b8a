#include "content/menus.hpp"

#include "content/inheritance.hpp"
#include "core/text.hpp"

#include <bit>

namespace populace {

Menus::Menus(Reading& reading) : reading_(reading), out_(reading.out) {
    for (const Kind& kind : out_.map.kinds) {
        std::set<ScheduleId> distinct;
        for (const PlaceId place : kind.places) {
            distinct.insert(out_.map.admissions[place].hours);
        }
        if (kind.people_per_place > 0 || kind.beside || distinct.empty()) {
            distinct.insert(kind.admission.hours);
        }
        Schedule any(out_.climate.week(), {});
        for (const ScheduleId hours : distinct) {
            any = any.either(out_.schedules[hours]);
        }
        kind_hours_.push_back(std::move(any));
    }
    for (const Activity& activity : out_.activities) {
        if (activity.force) {
            forces_.emplace_back(*activity.force, activity.base);
        }
    }
    for (const Rule& rule : out_.rules) {
        if (rule.force) {
            forces_.emplace_back(*rule.force, ActivityId{});
        }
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
    Schedule hours = out_.schedules[activity.hours];
    if (const auto stay = std::ranges::find_if(activity.stages, &Stage::stays);
        stay != activity.stages.end() && stay->until) {
        // Nobody starts what would be over at once.
        hours = hours.both(out_.schedules[stay->until].widened(5 * minute, Stage::just_passed).opposite());
    }
    hours = hours.later_by(cohort.shift);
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

ActivityId Menus::variant_for(const Habits& habits, ActivityId base, Value overrides) {
    if (const auto own = habits.overrides.find(base); own != habits.overrides.end()) {
        overrides.key_where = own->second.key_where;
        inherit(overrides, own->second);
    }
    return variant_of(reading_, base, overrides);
}

std::uint8_t Menus::option_for_call(ActivityId id, Cohort& cohort) {
    const auto known = std::ranges::find(cohort.options, id, &Option::activity);
    if (known != cohort.options.end()) {
        return static_cast<std::uint8_t>(known - cohort.options.begin());
    }
    Option& option = cohort.options.emplace_back();
    option.activity = id;
    option.only_called = true;
    option.hours = option.period = any_time;
    option.window = reading_.intern({out_.climate.week(), {}}, cohort.where);
    return static_cast<std::uint8_t>(cohort.options.size() - 1);
}

bool Menus::is_within(const Force& force, const Cohort& cohort) const {
    const auto has = [](const Cohort::Address& address) { return address.place || !address.kinds.empty(); };
    const std::array within{std::ranges::count(force.listed, CohortId(out_.cohorts.size())) > 0,
                            cohort.family.has_value(), has(cohort.home), has(cohort.work)};
    return within.at(static_cast<std::size_t>(force.circle));
}

std::vector<ActivityId> Menus::chosen_activities(const Habits& habits, const Cohort& cohort) const {
    std::set<ActivityId> called;
    for (const auto& [hours, commitment] : habits.schedule) {
        called.insert(commitment.activity);
    }
    for (const Commitment& commitment : habits.appointments) {
        called.insert(commitment.activity);
    }
    for (const auto& [activity, overrides] : reading_.post_activities) {
        called.insert(activity);
    }
    for (const auto& [force, by] : forces_) {
        if (force.activity != by && is_within(force, cohort)) {
            called.insert(force.activity);
        }
    }
    for (const Object& object : out_.objects) {
        for (const Object::Offer& offer : object.offers) {
            called.insert(offer.activity);
        }
    }
    std::vector<ActivityId> chosen;
    for (std::size_t i = 0; habits.all && i < out_.named_activities; ++i) {
        const Activity& activity = out_.activities[ActivityId(i)];
        if (!activity.for_orders &&
            (activity.interrupt || (!called.contains(activity.base) && activity.name != implied_activity))) {
            chosen.push_back(activity.base);
        }
    }
    for (const ActivityId id : habits.activities) {
        if (std::ranges::count(chosen, id) == 0) {
            chosen.push_back(id);
        }
    }
    std::erase_if(chosen, [&habits](ActivityId id) { return habits.without.contains(id); });
    return chosen;
}

void Menus::add_calls(const Habits& habits, Cohort& cohort) {
    for (const auto& [force, by] : forces_) {
        if (is_within(force, cohort) && !habits.without.contains(force.activity)) {
            option_for_call(variant_for(habits, force.activity), cohort);
        }
    }
    const auto add = [&](const Commitment& commitment) {
        cohort.engagements.push_back(commitment.engagement);
        cohort.engagements.back().option =
            option_for_call(variant_for(habits, commitment.activity, commitment.overrides), cohort);
        out_.has_calls = true;
    };
    for (const auto& [hours, commitment] : habits.schedule) {
        add(commitment);
    }
    std::ranges::for_each(habits.appointments, add);

    const CohortId id(out_.cohorts.size());
    for (std::size_t i = 0; i < out_.posts.size(); ++i) {
        Post& post = out_.posts[i];
        const auto works_at = [&](PlaceId place) {
            const auto has_it = [&](KindId kind) {
                return std::ranges::binary_search(out_.map.kinds[kind].places, place);
            };
            return place == cohort.work.place || std::ranges::any_of(cohort.work.kinds, has_it);
        };
        if (!post.listed && (std::ranges::count(cohort.work.kinds, post.at.kind) > 0 ||
                             std::ranges::any_of(out_.map.places_of(post.at), works_at))) {
            post.staff.push_back(id);
        }
        if (std::ranges::count(post.staff, id) > 0) {
            const auto& [activity, overrides] = reading_.post_activities[i];
            cohort.posts.emplace_back(i, option_for_call(variant_for(habits, activity, overrides), cohort));
        }
    }
}

void Menus::add_offers(const Habits& habits, Cohort& cohort) {
    for (std::size_t i = 0; i < out_.objects.size(); ++i) {
        const Object& object = out_.objects[i];
        if (object.users && !std::ranges::binary_search(*object.users, CohortId(out_.cohorts.size()))) {
            continue;
        }
        for (const Object::Offer& offer : object.offers) {
            if (!habits.without.contains(offer.activity) && cohort.options.size() <= limits::options) {
                cohort.offers.push_back({i, option_for_offer(habits, i, offer.activity, cohort), offer.weight});
            }
        }
    }
}

std::uint8_t Menus::option_for_offer(const Habits& habits, std::size_t index, ActivityId base, Cohort& cohort) {
    const Object& object = out_.objects[index];
    const Target own = out_.activities[base].target;
    const bool sought_before = object.at.kind && out_.map.kinds[object.at.kind].sought;
    const bool goes_there = own.kind == object.at.kind && own.place == object.at.place;
    const ActivityId id = variant_for(habits, base, goes_there ? Value{} : reading_.object_places[index]);
    if (object.at.kind) {
        // Those who are drawn in know which place it is, so the nearest of the kind need not be listed.
        const auto comes_back = [&](const Stage& stage) { return stage.target.kind == object.at.kind; };
        out_.map.kinds[object.at.kind].sought =
            sought_before || object.sought || std::ranges::count_if(out_.activities[id].stages, comes_back) > 1;
    }
    const auto known = std::ranges::find(cohort.options, id, &Option::activity);
    if (known != cohort.options.end()) {
        return static_cast<std::uint8_t>(known - cohort.options.begin());
    }
    Option& option = cohort.options.emplace_back(make_option(id, habits, cohort));
    if (!object.sought) {
        option.only_called = option.only_offered = true;
        option.window = reading_.intern({out_.climate.week(), {}}, cohort.where);
    }
    return static_cast<std::uint8_t>(cohort.options.size() - 1);
}

/// Every form of one activity shares its daily count.
void Menus::add_counters(Cohort& cohort) {
    std::map<ActivityId, std::uint8_t> counters;
    for (std::size_t i = 0; i < cohort.options.size(); ++i) {
        Option& option = cohort.options[i];
        const Activity& activity = out_.activities[option.activity];
        if (activity.at_most != unlimited) {
            option.counter = counters.emplace(activity.base, static_cast<std::uint8_t>(counters.size())).first->second;
        }
        if (activity.at_least > 0 && !option.only_called) {
            cohort.minimums.push_back(static_cast<std::uint8_t>(i));
        }
    }
    out_.counters = std::max(out_.counters, counters.size());
}

void Menus::add_reflexes(Cohort& cohort) {
    std::uint64_t priorities = 0;
    for (std::size_t i = 0; i < cohort.options.size(); ++i) {
        const Activity& activity = out_.activities[cohort.options[i].activity];
        if (activity.reaction && !cohort.options[i].only_called) {
            cohort.reactions.push_back(static_cast<std::uint8_t>(i));
        }
        if (activity.interrupt && !cohort.options[i].only_called) {
            cohort.reflexes.push_back({*activity.interrupt, static_cast<std::uint8_t>(i)});
            priorities |= bit(activity.priority);
            out_.has_thresholds = out_.has_thresholds || !out_.interrupts[*activity.interrupt].below.empty();
        }
    }
    const auto rank = [&](std::uint8_t option) {
        const Activity& activity = out_.activities[cohort.options[option].activity];
        return std::pair(-activity.priority, activity.base);
    };
    std::ranges::sort(cohort.reflexes, {}, [&](const Cohort::Reflex& reflex) { return rank(reflex.option); });
    std::ranges::sort(cohort.reactions, {}, rank);
    // Only a higher priority interrupts an interrupt, so a stack cannot grow past this.
    out_.paused_depth = std::max(out_.paused_depth, static_cast<std::size_t>(std::popcount(priorities)));
}

void Menus::compile(const Habits& habits, Cohort& cohort) {
    cohort.nature = nature_of(habits.traits);
    for (std::size_t i = 0; i < out_.traits.size(); ++i) {
        cohort.shift += (habits.traits & bit(i)) != 0 ? out_.traits[i].shift : 0;
    }
    for (const ActivityId id : chosen_activities(habits, cohort)) {
        if (cohort.options.size() <= limits::options) {
            cohort.options.push_back(make_option(variant_for(habits, id), habits, cohort));
        }
    }
    add_calls(habits, cohort);
    add_offers(habits, cohort);
    if (cohort.options.size() > limits::options) {
        reading_.report.error(cohort.where,
                              cat(in_quotes(cohort.name), " has more than ", limits::options,
                                  " activities, with those that they are called to; list fewer in the role"));
        return;
    }
    for (const Option& option : cohort.options) {
        out_.has_thresholds = out_.has_thresholds || !option.stops.empty();
    }
    add_counters(cohort);
    add_reflexes(cohort);
    for (std::size_t i = 0; i < out_.rules.size(); ++i) {
        const Rule& rule = out_.rules[i];
        if (rule.owner == Owner::person &&
            (!rule.people || std::ranges::binary_search(*rule.people, CohortId(out_.cohorts.size())))) {
            cohort.rules.push_back(i);
        }
    }
}

void Menus::finish() {
    // The game may order anyone to any activity.
    for (const Activity& activity : out_.activities) {
        for (const Stage& stage : activity.stages) {
            out_.has_scenes = out_.has_scenes || stage.looks_around();
            out_.has_work = out_.has_work || stage.verb == Verb::work || stage.verb == Verb::contest;
        }
    }
    out_.has_scenes = out_.has_scenes || !out_.scripts.empty();
    const bool pauses = out_.has_scenes || !out_.objects.empty() || !out_.stimuli.empty();
    out_.paused_depth = std::max<std::size_t>(out_.paused_depth, pauses ? 1 : 0);
    for (Nature& nature : out_.natures) {
        nature.factors.resize(out_.influences.size(), 1);
    }
}

} // namespace populace
