// Compiles each entry of `[people]` into an archetype, the data that all its people share. `read_people` calls this
// once an entry, with the `ArchetypeSpec` that the entry and its role give. The main product is the list of options. An
// option is an activity as these people may do it, with their overrides applied and the hours in which it can start
// worked out. A commitment is something that a person is bound to do by a schedule, an appointment, a post or forcing.

#include "load/archetype_compiler.hpp"

#include "model/module.hpp"

#include <bit>

namespace populace::load {

ArchetypeCompiler::ArchetypeCompiler(Reading& reading) : reading_(reading), out_(reading.out) {
    for (const Kind& kind : reading_.map.kinds) {
        std::set<ScheduleId> distinct;
        for (const PlaceId place : kind.places) {
            distinct.insert(reading_.map.admissions[place].hours);
        }
        // Generated places do not exist yet, and will have the kind's own hours.
        if (kind.people_per_place > 0 || kind.beside || distinct.empty()) {
            distinct.insert(kind.admission.hours);
        }
        Schedule any(out_.climate.week(), {});
        for (const ScheduleId hours : distinct) {
            any = any.either(out_.schedules[hours]);
        }
        kind_hours_.push_back(std::move(any));
    }
}

/// Returns the row of `Content::trait_sets` for these traits (one bit each), and adds it if need be. A trait set gives
/// the factor by which each influence on needs is scaled for its people.
std::size_t ArchetypeCompiler::trait_set_of(std::uint64_t traits) {
    const auto known = std::ranges::find(out_.trait_sets, traits, &TraitSet::traits);
    if (known != out_.trait_sets.end()) {
        return static_cast<std::size_t>(known - out_.trait_sets.begin());
    }
    TraitSet trait_set{traits, std::vector<double>(out_.influences.size(), 1)};
    const auto each_trait = [&](std::uint64_t set, const auto& apply) {
        for (std::size_t i = 0; i < out_.traits.size(); ++i) {
            if ((set & bit(i)) != 0) {
                apply(out_.traits[i]);
            }
        }
    };
    const auto switch_to = [&trait_set](double factor) {
        return [&trait_set, factor](const Trait& trait) {
            for (const std::size_t influence : trait.enables) {
                trait_set.factors[influence] = factor;
            }
        };
    };
    // An influence that some trait enables is off for people who have no trait that enables it.
    each_trait(~traits, switch_to(0));
    each_trait(traits, switch_to(1));
    each_trait(traits, [&trait_set](const Trait& trait) {
        for (const auto& [influence, factor] : trait.scales) {
            trait_set.factors[influence] *= factor;
        }
    });
    out_.trait_sets.push_back(std::move(trait_set));
    return out_.trait_sets.size() - 1;
}

/// Returns the hours that the activity's `periods` cover for these people, moved by their `shift`. The period "free" is
/// whatever their other periods leave.
Schedule ArchetypeCompiler::period_of(const Activity& activity, const ArchetypeSpec& spec,
                                      const Archetype& archetype) const {
    const Seconds week = out_.climate.week();
    if (activity.periods.empty()) {
        return Schedule::always(week);
    }
    Schedule taken(week, {});
    std::vector<std::string> known{"free"};
    for (const auto& [name, hours] : spec.periods) {
        taken = taken.either(out_.schedules[hours]);
        known.push_back(name);
    }
    Schedule allowed(week, {});
    for (const auto& [name, where] : activity.periods) {
        if (const std::optional<std::size_t> position = find_name(name, known)) {
            allowed =
                allowed.either(*position == 0 ? taken.opposite() : out_.schedules[spec.periods.at(known[*position])]);
        } else {
            reading_.report.error(where, cat("no period ", in_quotes(name), " in [periods]", suggest(name, known)));
        }
    }
    return allowed.later_by(archetype.shift);
}

Option ArchetypeCompiler::make_option(ActivityId id, const ArchetypeSpec& spec, const Archetype& archetype) {
    const Activity& activity = out_.activities[id];
    Schedule hours = out_.schedules[activity.hours];
    if (const auto stay = std::ranges::find_if(activity.stages, &Stage::stays);
        stay != activity.stages.end() && stay->until) {
        // Nobody starts a stay that would be over at once. With `until = "18:00"`, it cannot start from 17:55 to 21:00.
        hours = hours.both(out_.schedules[stay->until].widened(5 * minute, Stage::just_passed).opposite());
    }
    hours = hours.later_by(archetype.shift);
    const Schedule period = period_of(activity, spec, archetype);
    Schedule window = hours.both(period);
    if (activity.target.goal == Goal::kind && !activity.target.even_if_shut) {
        window = window.both(kind_hours_[activity.target.kind.index]);
    }
    Option option;
    option.activity = id;
    option.hours = reading_.intern(hours, archetype.where);
    option.period = reading_.intern(period, archetype.where);
    option.window = reading_.intern(window, archetype.where);
    // Under `lowest_need`, a duty stops when any need that it does not raise falls under the threshold.
    if (activity.duty && archetype.chooser == Chooser::lowest_need) {
        for (std::size_t need = 0; need < out_.needs.size(); ++need) {
            const auto raises = [need](const Activity::Gain& gain) { return gain.need == need && gain.total > 0; };
            if (std::ranges::none_of(activity.gains, raises)) {
                option.stops.push_back({need, to_level(activity.threshold.value_or(spec.threshold))});
            }
        }
    }
    return option;
}

ActivityId ArchetypeCompiler::variant_for(const ArchetypeSpec& spec, ActivityId base, toml::Value overrides) {
    if (const auto own = spec.overrides.find(base); own != spec.overrides.end()) {
        overrides.key_where = own->second.key_where;
        toml::inherit(overrides, own->second);
    }
    return variant_of(reading_, base, overrides);
}

std::uint8_t ArchetypeCompiler::option_for_commitment(ActivityId id, Archetype& archetype) {
    const auto known = std::ranges::find(archetype.options, id, &Option::activity);
    if (known != archetype.options.end()) {
        return static_cast<std::uint8_t>(known - archetype.options.begin());
    }
    Option& option = archetype.options.emplace_back();
    option.activity = id;
    option.only_committed = true;
    option.hours = option.period = any_time;
    // The window never opens, so no chooser picks this option.
    option.window = reading_.intern({out_.climate.week(), {}}, archetype.where);
    return static_cast<std::uint8_t>(archetype.options.size() - 1);
}

/// Returns the activities that these people may start by themselves: those that they list, less their `without`. With
/// `ArchetypeSpec::all` they also have every other activity that is not `for_orders`, except one that a feature starts
/// for them and that is no interrupt.
std::vector<ActivityId> ArchetypeCompiler::chosen_activities(const ArchetypeSpec& spec,
                                                             const Archetype& archetype) const {
    std::set<ActivityId> committed; // NOLINT(misc-const-correctness): the hooks add to it
    call_modules(out_.modules, &Module::list_started_activities, reading_, spec, archetype, committed);
    std::vector<ActivityId> chosen;
    for (std::size_t i = 0; spec.all && i < out_.named_activities; ++i) {
        const Activity& activity = out_.activities[ActivityId(i)];
        if (!activity.for_orders &&
            (activity.interrupt || (!committed.contains(activity.base) && activity.name != implied_activity))) {
            chosen.push_back(activity.base);
        }
    }
    for (const ActivityId id : spec.activities) {
        if (std::ranges::count(chosen, id) == 0) {
            chosen.push_back(id);
        }
    }
    std::erase_if(chosen, [&spec](ActivityId id) { return spec.without.contains(id); });
    return chosen;
}

/// Gives each option with a daily maximum a column among a person's daily counts, and lists the options with a daily
/// minimum. All variants of one activity share a column.
void ArchetypeCompiler::add_counters(Archetype& archetype) {
    std::map<ActivityId, std::uint8_t> counters;
    for (std::size_t i = 0; i < archetype.options.size(); ++i) {
        Option& option = archetype.options[i];
        const Activity& activity = out_.activities[option.activity];
        if (activity.at_most != unlimited) {
            option.counter = counters.emplace(activity.base, static_cast<std::uint8_t>(counters.size())).first->second;
        }
        if (activity.at_least > 0 && !option.only_committed) {
            archetype.minimums.push_back(static_cast<std::uint8_t>(i));
        }
    }
    out_.counters = std::max(out_.counters, counters.size());
}

/// Lists the options that start as interrupts (the reflexes) and as reactions to stimuli, highest priority first.
void ArchetypeCompiler::add_reflexes(Archetype& archetype) {
    std::uint64_t priorities = 0;
    for (std::size_t i = 0; i < archetype.options.size(); ++i) {
        const Activity& activity = out_.activities[archetype.options[i].activity];
        if (activity.reaction && !archetype.options[i].only_committed) {
            archetype.reactions.push_back(static_cast<std::uint8_t>(i));
        }
        if (activity.interrupt && !archetype.options[i].only_committed) {
            archetype.interrupt_options.push_back({*activity.interrupt, static_cast<std::uint8_t>(i)});
            priorities |= bit(activity.priority);
            const std::vector<Threshold>& below = out_.interrupts[*activity.interrupt].below;
            (below.empty() ? archetype.by_conditions : archetype.by_needs) |= bit(*activity.interrupt);
            archetype.watched.insert(archetype.watched.end(), below.begin(), below.end());
        }
    }
    std::ranges::sort(archetype.watched, {}, [](const Threshold& each) { return std::pair(each.need, -each.level); });
    const auto lower = std::ranges::unique(archetype.watched, {}, &Threshold::need);
    archetype.watched.erase(lower.begin(), lower.end());
    out_.has_thresholds = out_.has_thresholds || !archetype.watched.empty();
    const auto rank = [&](std::uint8_t option) {
        const Activity& activity = out_.activities[archetype.options[option].activity];
        return std::pair(-activity.priority, activity.base);
    };
    std::ranges::sort(archetype.interrupt_options, {},
                      [&](const Archetype::InterruptOption& entry) { return rank(entry.option); });
    std::ranges::sort(archetype.reactions, {}, rank);
    // Only a higher priority interrupts an interrupt, so a person has at most one paused activity for each priority.
    out_.paused_depth = std::max(out_.paused_depth, static_cast<std::size_t>(std::popcount(priorities)));
}

void ArchetypeCompiler::compile(const ArchetypeSpec& spec, Archetype& archetype) {
    archetype.trait_set = trait_set_of(spec.traits);
    for (std::size_t i = 0; i < out_.traits.size(); ++i) {
        archetype.shift += (spec.traits & bit(i)) != 0 ? out_.traits[i].shift : 0;
    }
    for (const ActivityId id : chosen_activities(spec, archetype)) {
        if (archetype.options.size() <= limits::options) {
            archetype.options.push_back(make_option(variant_for(spec, id), spec, archetype));
        }
    }
    call_modules(out_.modules, &Module::add_personal_options, reading_, *this, spec, archetype);
    call_modules(out_.modules, &Module::add_place_options, reading_, *this, spec, archetype);
    if (archetype.options.size() > limits::options) {
        reading_.report.error(archetype.where,
                              cat(in_quotes(archetype.name), " has more than ", limits::options,
                                  " activities, with those that they are called to; list fewer in the role"));
        return;
    }
    for (const Option& option : archetype.options) {
        out_.has_thresholds = out_.has_thresholds || !option.stops.empty();
    }
    add_counters(archetype);
    add_reflexes(archetype);
}

void ArchetypeCompiler::finish() {
    for (TraitSet& trait_set : out_.trait_sets) {
        trait_set.factors.resize(out_.influences.size(), 1);
    }
}

} // namespace populace::load
