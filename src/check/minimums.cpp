// Warns, after every load, of daily minimums (`per_day`) that cannot be met. Either one person's day cannot hold all
// the runs that they must do, or a place has too few slots for everyone to have a turn. A run is one performance of an
// activity, and its window is the hours in which it may start. A `Doer` is an archetype (an entry of `[people]`) with
// its option for an activity. Runs are taken at their shortest and without walks, so that a warning is certain. All
// times are in game seconds.

#include "check/review.hpp"
#include "core/text.hpp"
#include "features/contests/queries.hpp"

namespace populace::check {
namespace {

using Stretch = Schedule::Range;

/// The least time that one run of an activity takes, without its walks.
struct ShortestRun {
    /// A first stay that ends at a time of day, by `until`. No window contains that time, so within one stretch of a
    /// window a later start gives a shorter run.
    struct UntilStay {
        const Schedule* until;
        Seconds shift; ///< How much later these people keep their hours.
        Seconds early; ///< How much sooner the stay may end, by its `vary`.
        Seconds most;  ///< The stay's length if `until` does not come first.
    };

    Seconds fixed = 0;      ///< The total of the stays that have no `until`.
    bool cut_short = false; ///< Closing time or the end of a period may finish the run sooner.
    std::optional<UntilStay> opening{};

    /// Returns the least length of a run that starts at that time.
    Seconds length_from(Seconds start) const {
        const auto end = opening ? opening->until->stretch_from(start - opening->shift) : std::nullopt;
        return fixed +
               (end ? std::clamp<Seconds>(end->begin + opening->shift - opening->early - start, 0, opening->most) : 0);
    }

    /// Returns the least length of any run that starts in both the window and the stretch `within`.
    Seconds shortest(const Schedule& window, Stretch within) const {
        Seconds least = fixed + (opening ? opening->most : 0);
        for (auto open = window.stretch_from(within.begin); open && open->begin < within.end;
             open = open->end < within.end ? window.stretch_from(open->end) : std::nullopt) {
            least = std::min(least, length_from(std::min(open->end, within.end)));
        }
        return least;
    }
};

/// Works out the activity's stint. With `one_place`, it counts only the time until the person leaves the first place.
/// Without a `shift`, a stay that has `until` counts as taking no time.
ShortestRun stint_of(const Review& review, const Activity& activity, bool one_place, std::optional<Seconds> shift) {
    const Map& map = review.map;
    ShortestRun shortest{0, activity.duty};
    const auto first_stay = std::ranges::find_if(activity.stages, &Stage::stays);
    std::size_t walks = 0;
    for (const Stage& stage : activity.stages) {
        if (walks += stage.goes() ? 1U : 0U; one_place && walks > 1) {
            break;
        }
        shortest.cut_short = shortest.cut_short || std::ranges::any_of(map.places_of(stage.target), [&](PlaceId place) {
                                 return map.admissions[place].hours != any_time;
                             });
        // A stay with a partner, a contest and a stay that the game plays out may all end at any moment.
        if (stage.stays() && !stage.together && contests::contest_of(stage) == nullptr &&
            stage.host == Hosting::never) {
            const double least = std::clamp<double>(review.estimator.of(stage.lasts).low - stage.vary, 0, day);
            const auto length = static_cast<Seconds>(least * (stage.play_time ? review.content.scale : 1));
            if (!stage.until) {
                shortest.fixed += length;
            } else if (shift && &stage == &*first_stay) {
                shortest.opening = {&review.content.schedules[stage.until], *shift, static_cast<Seconds>(stage.vary),
                                    length};
            }
        }
    }
    return shortest;
}

/// Returns how many runs, one after another, can start in both the window and the stretch `within`.
std::int64_t most_starts(const Schedule& window, Stretch within, const ShortestRun& shortest) {
    std::int64_t starts = 0;
    for (Seconds time = within.begin; time < within.end;) {
        const std::optional<Stretch> open = window.stretch_from(time);
        if (!open || open->begin >= within.end) {
            break;
        }
        time = std::max(time, open->begin);
        const Seconds end = std::min(open->end, within.end);
        const Seconds length = std::max<Seconds>(shortest.length_from(time), 1);
        // Runs that end by `until` differ in length, so they are counted one by one, unless they are under a minute.
        const std::int64_t more = shortest.opening && length >= minute ? 1 : (end - time + length - 1) / length;
        starts += more;
        time += more * length;
        if (shortest.cut_short) {
            time = std::min(time, end);
        }
    }
    return starts;
}

/// Returns the days of the first week. Each begins when these people's daily counts start again.
std::vector<Stretch> days_of(const Content& content, const Archetype& archetype) {
    std::vector<Stretch> days;
    const Seconds first = wrap(content.day_starts + archetype.shift, day);
    for (Seconds begin = first; begin < first + content.climate.week(); begin += day) {
        days.push_back({begin, begin + day});
    }
    return days;
}

/// Returns the part of `whole` from the window's first opening to its last closing, or nothing if it stays closed.
std::optional<Stretch> open_part(const Schedule& window, Stretch whole) {
    const std::optional<GameTime> last = window.last_closing(GameTime::at(whole.begin), GameTime::at(whole.end));
    return last ? std::optional(Stretch{std::max(window.stretch_from(whole.begin)->begin, whole.begin), last->count})
                : std::nullopt;
}

/// Returns true if these people are certain to have a daily minimum for the activity. A minimum applies only while the
/// activity's `when` holds, so that must always be true.
bool must_do(const Review& review, const Doer& doer) {
    const Activity& activity = review.activity_of(*doer.option);
    return activity.at_least > 0 && !doer.option->only_committed &&
           !review.estimator.of(activity.when, doer.archetype).may_fail();
}

/// One activity's minimum on one day.
struct Quota {
    const Activity* activity;
    Stretch open; ///< From the first to the last time at which a run can start that day.
    Seconds each; ///< The least length of one run.

    Seconds total() const { return each * activity->at_least; }
};

/// Lists the activities for a message, as in `"eat", "work" and "sleep"`.
std::string names_in(std::span<const Quota> quotas) {
    std::string names;
    for (const Quota& quota : quotas) {
        const char* joint = &quota == &quotas.back() ? " and " : ", ";
        names += cat(names.empty() ? "" : joint, in_quotes(quota.activity->name));
    }
    return names;
}

/// Returns some quotas that cannot all be met on their day, or none if it finds no clash. A clash is a set that must
/// all start within one stretch, and cannot even if the longest run comes last. It may also be a pair of which
/// whichever goes first runs past the other's last start.
std::vector<Quota> find_clash(std::span<const Quota> quotas) {
    for (const Quota& first : quotas) {
        for (const Quota& last : quotas) {
            std::vector<Quota> inside;
            Seconds total = 0;
            Seconds longest = 0;
            for (const Quota& quota : quotas) {
                if (quota.open.begin >= first.open.begin && quota.open.end <= last.open.end) {
                    inside.push_back(quota);
                    total += quota.total();
                    longest = std::max(longest, quota.each);
                }
            }
            if (inside.size() > 1 && total - longest >= last.open.end - first.open.begin) {
                return inside;
            }
            if (&first != &last && first.open.begin + first.each >= last.open.end &&
                last.open.begin + last.each >= first.open.end) {
                return {first, last};
            }
        }
    }
    return {};
}

/// Returns what is wrong with an archetype's minimums, and how to mend it, or "" if they fit.
std::string misfit_of(const Review& review, const Archetype& archetype) {
    const std::vector<Stretch> days = days_of(review.content, archetype);
    std::vector<std::vector<Quota>> quotas(days.size());
    Seconds in_all = 0;
    for (const std::uint8_t row : archetype.minimums) {
        const Option& option = archetype.options[row];
        if (!must_do(review, {&archetype, &option})) {
            continue;
        }
        const Activity& activity = review.activity_of(option);
        const Schedule& window = window_of(review.content, review.map, option);
        const ShortestRun shortest = stint_of(review, activity, false, archetype.shift);
        std::int64_t best = 0;
        for (std::size_t i = 0; i < days.size(); ++i) {
            best = std::max(best, most_starts(window, days[i], shortest));
            const Seconds each = shortest.shortest(window, days[i]);
            if (const std::optional<Stretch> open = open_part(window, days[i]);
                open && !shortest.cut_short && each > 0) {
                in_all += quotas[i].emplace_back(Quota{&activity, *open, each}).total();
            }
        }
        if (best > 0 && best < activity.at_least) {
            return cat(in_quotes(activity.name), " ", activity.at_least, " times a day, but its hours hold only ", best,
                       " of ", as_duration(shortest.shortest(window, {days.front().begin, days.back().end})),
                       R"(; lower "per_day" or "lasts", or widen its hours)");
        }
    }
    // The last run of a day may go on into the next, but not day after day.
    if (in_all > std::ssize(days) * day) {
        const auto fullest = std::ranges::max_element(quotas, {}, &std::vector<Quota>::size);
        return cat(names_in(*fullest), " for at least ", as_duration(in_all / std::ssize(days)),
                   R"( a day; lower a "per_day" or a "lasts")");
    }
    for (const std::vector<Quota>& today : quotas) {
        if (const std::vector<Quota> clash = find_clash(today); !clash.empty()) {
            return cat(
                names_in(clash),
                R"( each day, but their hours cannot hold them all; lower a "per_day" or a "lasts", or widen the hours)");
        }
    }
    return {};
}

/// Returns true if the activity raises some need that no other activity of these people can raise.
bool is_only_relief(const Review& review, const Doer& doer) {
    return std::ranges::any_of(review.activity_of(*doer.option).gains, [&](const Activity::Gain& gain) {
        const auto raises = [&](const Stage& stage) { return may_move(review, stage, gain.need, 1); };
        return gain.total > 0 && std::ranges::none_of(doer.archetype->options, [&](const Option& other) {
                   return &other != doer.option && std::ranges::any_of(review.activity_of(other).stages, raises);
               });
    });
}

/// Returns how many runs a week one person cannot do without. An activity at home that alone raises a need, such as
/// sleep in a named bed, counts as needed daily even without a minimum.
std::int64_t weekly_demand(const Review& review, const Doer& doer) {
    const Activity& activity = review.activity_of(*doer.option);
    const bool is_bed = activity.target.goal == Goal::home && is_only_relief(review, doer);
    const std::int64_t daily = must_do(review, doer) ? activity.at_least : std::uint32_t{is_bed};
    const Schedule& window = review.content.schedules[doer.option->window];
    return daily == 0 ? 0 : daily * std::ranges::count_if(days_of(review.content, *doer.archetype), [&](Stretch whole) {
                                return open_part(window, whole).has_value();
                            });
}

/// All who depend on one variant of an activity (the activity with one set of overrides), and so on its slots.
struct Demand {
    std::vector<std::pair<const Archetype*, std::int64_t>> weekly; ///< Each with its runs a week for one person.
    std::set<ScheduleId> windows;
};

/// How many people depend on some slots, and how many runs a week they need in all.
struct Load {
    std::int64_t people = 0;
    std::int64_t starts = 0;
};

/// Returns the load on each home or workplace, if the activity is at one. For any other target the people share all its
/// places, and the one load is filed under no place.
std::map<PlaceId, Load> loads_of(const Review& review, const Target& target, const Demand& demand) {
    std::map<PlaceId, Load> loads;
    const auto add = [&loads](PlaceId place, std::int64_t people, std::int64_t starts) {
        loads[place].people += people;
        loads[place].starts += people * starts;
    };
    for (const auto& [archetype, starts] : demand.weekly) {
        if (address_bit(target.goal) == 0) {
            add({}, archetype->count, starts);
            continue;
        }
        for (std::uint32_t i = 0; i < archetype->count; ++i) {
            const Person& person = review.state.people[PersonId(archetype->first + i)];
            const PlaceId own = target.goal == Goal::home ? person.home : person.work;
            if (own && !person.flags.has(PersonFlag::dead) && slots_at(review.map, own, target.slot) != unlimited) {
                add(own, 1, starts);
            }
        }
    }
    return loads;
}

/// Warns if the people who depend on the activity cannot all have their runs, even by taking turns in its slots.
void check_slots_suffice(const Review& review, const Activity& activity, const Demand& demand) {
    const Content& content = review.content;
    const Map& map = review.map;
    const Seconds week = content.climate.week();
    Schedule window(week, {});
    for (const ScheduleId each : demand.windows) {
        window = window.either(content.schedules[each]);
    }
    const Seconds shift = demand.weekly.front().first->shift;
    const bool in_step = std::ranges::all_of(demand.weekly, [&](const auto& row) { return row.first->shift == shift; });
    const ShortestRun shortest = stint_of(review, activity, true, in_step ? std::optional(shift) : std::nullopt);
    // Count a week from a time when the window is closed, so that no open stretch is split in two.
    const Seconds from = window.opposite().stretch_from(week).value_or(Stretch{0, 0}).begin;
    const std::int64_t turns = most_starts(window, {from, from + week}, shortest);
    for (const auto& [own, load] : loads_of(review, activity.target, demand)) {
        std::int64_t slots = 0;
        for (const PlaceId place : own ? std::span(&own, 1) : map.places_of(activity.target)) {
            slots += slots_at(map, place, activity.target.slot);
        }
        // Having none at all, and one person's minimum that cannot fit, have warnings of their own.
        if (slots > 0 && slots < load.people && slots * turns < load.starts) {
            review.report.warn(own ? map.places[own].where : activity.where,
                               cat(load.people, " people depend on ", in_quotes(activity.name),
                                   own ? cat(" at ", in_quotes(map.places[own].name)) : "", ", but with ", slots,
                                   slots == 1 ? " slot" : " slots", " and ",
                                   as_duration(shortest.shortest(window, {from, from + week})),
                                   " a turn they cannot all have theirs each day; add slots, or widen its hours"));
        }
    }
}

} // namespace

void check_minimums(const Review& review) {
    std::set<RoleId> told;
    for (const Archetype& archetype : review.content.archetypes) {
        // Only the `voters` chooser pursues minimums. Each role gets at most one warning.
        const bool pursues = archetype.chooser == Chooser::voters && !told.contains(archetype.role);
        if (const std::string misfit = pursues ? misfit_of(review, archetype) : ""; !misfit.empty()) {
            told.insert(archetype.role);
            review.report.warn(archetype.where, cat(in_quotes(archetype.name), " must do ", misfit));
        }
    }
    for (const std::vector<Doer>& doers : review.doers) {
        std::map<ActivityId, Demand> demands;
        for (const Doer& doer : doers) {
            const Target& target = review.activity_of(*doer.option).target;
            // Ordinary slots at home are left to the warning of a home with more residents than slots.
            const bool counted = target.goal != Goal::here && (target.goal != Goal::home || target.slot != ordinary);
            if (const std::int64_t starts = counted ? weekly_demand(review, doer) : 0; starts > 0) {
                demands[doer.option->activity].weekly.emplace_back(doer.archetype, starts);
                demands[doer.option->activity].windows.insert(doer.option->window);
            }
        }
        for (const auto& [form, demand] : demands) {
            check_slots_suffice(review, review.content.activities[form], demand);
        }
    }
}

} // namespace populace::check
