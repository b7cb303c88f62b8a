// Warns of a `go` stage, after an activity's first walk, that is bound to fail or mostly will. Choosers and schedules
// look only at the place where an activity begins, so people start such an activity again and again in vain. The check
// goes through each "occasion" for the activity: a free choice, a schedule, an appointment, a post, a rule or another
// activity that forces it. destinations.cpp warns of a later place that lacks the slot or bars its visitors.

#include "check/review.hpp"
#include "core/text.hpp"
#include "features/things/queries.hpp"

namespace populace::check {
namespace {

/// One reason for which people start an activity.
struct Occasion {
    ScheduleId hours;
    std::string text;    ///< For the message, such as "their schedule at 21:00-05:00".
    bool is_conditional; ///< A condition, or a best time, may confine it to a part of `hours`.
    bool is_choice = false;
};

/// Returns the occasions on which the doer starts the activity.
std::vector<Occasion> occasions_of(const Review& review, const Doer& doer) {
    const Content& content = review.content;
    const auto [archetype, option] = doer;
    const Activity& activity = review.activity_of(*option);
    const bool has_when = !activity.when.constant();
    std::vector<Occasion> all;
    for (const schedules::Engagement& each : archetype->engagements) {
        if (&archetype->options[each.option] == option) {
            const char* noun = each.kind == schedules::CommitmentKind::schedule ? "schedule" : "appointment";
            all.push_back(
                {each.hours, cat("their ", noun, " at ", each.text), has_when || !each.when.constant() || each.plan});
        }
    }
    for (const auto& [row, own] : archetype->posts) {
        if (const posts::Post& post = content.posts[row]; &archetype->options[own] == option) {
            all.push_back({post.hours, "the post " + in_quotes(post.name), has_when || !post.when.constant()});
        }
    }
    const auto is_theirs = [&](ArchetypeId id) { return &content.archetypes[id] == doer.archetype; };
    const auto may_force = [&](const std::optional<schedules::Force>& force) {
        return force && force->activity == activity.base &&
               (force->circle != schedules::Force::Circle::listed || std::ranges::any_of(force->listed, is_theirs));
    };
    for (const rules::Rule& rule : content.rules) {
        if (may_force(rule.force)) {
            all.push_back({rule.hours, "the rule " + in_quotes(rule.name), true});
        }
    }
    for (const Activity& other : content.activities) {
        if (may_force(other.force)) {
            all.push_back({other.hours, "a call from " + in_quotes(other.name), true});
        }
    }
    if (!option->only_committed || option->only_offered) {
        const bool is_narrowed = has_when || !activity.best.empty() || !activity.vote.constant() ||
                                 !activity.follows.empty() || activity.only_interrupts;
        all.push_back({option->only_offered ? option->hours : option->window, "their own choice", is_narrowed, true});
    }
    return all;
}

/// Returns the place that the target means, or none if it may mean several.
PlaceId sole_place_of(const Map& map, const Target& target) {
    const std::span<const PlaceId> places = map.places_of(target);
    return places.size() == 1 ? places.front() : PlaceId{};
}

/// When a stage is reached, counted from the start of its activity.
struct Arrival {
    Seconds earliest = 0;
    Seconds leeway = 30 * minute; ///< How much later it may be, for walks, waits and `vary`.
    bool is_known = true;         ///< False after a stay whose length is not fixed.

    void pass(const Stage& stage) {
        if (stage.walks() || stage.play_time) {
            return;
        }
        is_known = is_known && stage.lasts.constant() && !stage.until && !stage.stretches;
        const auto length = static_cast<Seconds>(stage.lasts.fixed);
        const Seconds least = stage.stays() ? std::max<Seconds>(length - static_cast<Seconds>(stage.vary), 0) : 0;
        earliest += least;
        leeway += length + static_cast<Seconds>(stage.vary) - least;
    }
};

/// Returns the share of the first weeks of `hours` at which `fails(time)` is true, or 0 if they never come.
double share_of_hours(const Schedule& hours, GameTime start, const auto& fails) {
    constexpr std::size_t most_samples = 700;
    constexpr Seconds interval = 29 * minute;
    std::size_t samples = 0;
    std::size_t failures = 0;
    for (Seconds time = start.count; samples < most_samples; ++samples, time += interval) {
        const std::optional<Schedule::Range> stretch = hours.stretch_from(time);
        if (!stretch || static_cast<double>(stretch->begin) >= limits::clock_days * day) {
            break;
        }
        time = std::max(time, stretch->begin);
        failures += fails(GameTime{} + time) ? 1U : 0U;
    }
    return samples == 0 ? 0 : static_cast<double>(failures) / static_cast<double>(samples);
}

/// Judges the later stages of the activities of one archetype after another. Each stage is warned of once.
class LaterStages {
public:
    explicit LaterStages(const Review& review) : review_(review), content_(review.content), map_(review.map) {}

    void check(const Doer& doer) {
        const Activity& activity = review_.activity_of(*doer.option);
        if (std::ranges::none_of(activity.stages, [&](const Stage& each) { return is_later_walk(activity, each); })) {
            return;
        }
        const std::vector<Occasion> occasions = occasions_of(review_, doer);
        Arrival arrival;
        PlaceId from;
        for (std::size_t row = 0; row < activity.stages.size(); ++row) {
            const Stage& stage = activity.stages[row];
            for (const Occasion& occasion : is_later_walk(activity, stage) ? occasions : std::span<const Occasion>{}) {
                const std::string bar =
                    told_.contains({activity.base, row}) ? "" : bar_to(doer, stage.target, from, occasion, arrival);
                if (!bar.empty()) {
                    told_.insert({activity.base, row});
                    review_.report.warn(activity.where,
                                        cat("stage ", row + 1, " of ", in_quotes(activity.name), " fails for ",
                                            in_quotes(doer.archetype->name), ", as ", bar));
                }
            }
            arrival.pass(stage);
            if (stage.walks()) {
                from = sole_place_of(map_, stage.target);
            }
        }
    }

private:
    /// Returns why the walk to the target fails and how to mend it, or "". `from` is where it starts, if that is known.
    std::string bar_to(const Doer& doer, const Target& target, PlaceId from, const Occasion& occasion,
                       const Arrival& arrival) {
        if (target.goal == Goal::home || target.goal == Goal::work) {
            return lack_of_address(doer, target.goal, occasion);
        }
        const PlaceId to = sole_place_of(map_, target);
        if (from && to && is_cut_off(from, to)) {
            return cat("no route leads from ", in_quotes(map_.places[from].name), " to ",
                       in_quotes(map_.places[to].name), "; join them, or go somewhere else");
        }
        if (map_.places_of(target).empty() || content_.schedules[occasion.hours].never_open()) {
            return {};
        }
        const std::string places =
            to ? in_quotes(map_.places[to].name) : "each place of kind " + in_quotes(map_.kinds[target.kind].name);
        // People choose less at night than the hours would suggest, so a choice has to fail more often.
        const double most = occasion.is_choice ? 0.75 : 0.5;
        const auto how_often = [&occasion](double share) {
            return cat(share == 1 ? "whenever " : cat("about ", std::floor(share * 20) * 5, "% of the time that "),
                       occasion.text, " takes them there");
        };
        if (const double share = closed_share(doer, target, occasion, arrival); share > most) {
            return cat(places, " is closed ", how_often(share),
                       "; change the hours, go to a place that is open, or add even_if_shut = true");
        }
        if (const double share = locked_share(doer, from, to, occasion, arrival); share > most) {
            return cat(places, " is behind a locked door ", how_often(share), "; give them a key, or change the hours");
        }
        return {};
    }

    /// `check_activities` warns of those who choose the activity or have it in their schedule, and this of the others.
    /// A call may go to a whole crowd, so it is a mistake only if nobody who has the activity could follow it.
    std::string lack_of_address(const Doer& doer, Goal goal, const Occasion& occasion) const {
        const bool home = goal == Goal::home;
        const auto lacks = [home](const Doer& each) {
            const Archetype::Address& address = home ? each.archetype->home : each.archetype->work;
            return !address.place && address.kinds.empty() && !is_expected(each);
        };
        if ((home && review_.gives_homes) ||
            !std::ranges::all_of(review_.doers[review_.activity_of(*doer.option).base], lacks)) {
            return {};
        }
        return cat("they have no ", home ? "home" : "workplace", " when ", occasion.text, " sends them there; add ",
                   home ? "home" : "work", R"( = "PLACE")");
    }

    /// A place that is cut off by mistake has a warning of its own, so this is about those with `reachable = false`.
    bool is_cut_off(PlaceId from, PlaceId to) const {
        const nav::Navigator& navigator = review_.navigator;
        return (map_.places[from].meant_unreachable || map_.places[to].meant_unreachable) &&
               !navigator.surface().are_connected(navigator.nav_point(from), navigator.nav_point(to));
    }

    /// Returns when some place of the target is open.
    const Schedule& opening_hours(const Target& target) {
        auto known = opening_hours_.find({target.kind, target.place});
        if (known == opening_hours_.end()) {
            std::set<ScheduleId> each;
            for (const PlaceId place : map_.places_of(target)) {
                each.insert(map_.admissions[place].hours);
            }
            Schedule open = content_.schedules[*each.begin()];
            for (const ScheduleId hours : each.contains(any_time) ? std::set<ScheduleId>{} : each) {
                open = open.either(content_.schedules[hours]);
            }
            known = opening_hours_.emplace(std::pair(target.kind, target.place), std::move(open)).first;
        }
        return known->second;
    }

    /// Returns the share of the occasion's hours at which the walk finds every place closed. Where that cannot be
    /// known, it returns 1 if it is certain to be all, and otherwise 0.
    double closed_share(const Doer& doer, const Target& target, const Occasion& occasion, const Arrival& arrival) {
        PlaceSet own(map_);
        own.add(doer.archetype->home);
        own.add(doer.archetype->work);
        if (target.even_if_shut || target.goal == Goal::shelter ||
            (target.place && (own.has(target.place) || review_.gives_homes))) {
            return 0;
        }
        const Schedule& open = opening_hours(target);
        if (open.never_open()) {
            // `check_destinations` warns of this if anyone chooses the activity.
            const auto chooses = [this](const Doer& each) {
                return !content_.schedules[each.option->window].never_open();
            };
            return std::ranges::any_of(review_.doers[review_.activity_of(*doer.option).base], chooses) ? 0 : 1;
        }
        if (!arrival.is_known || open.at(content_.start).until == GameTime::never()) {
            return 0;
        }
        const Schedule& hours = content_.schedules[occasion.hours];
        const Schedule in_time = open.widened(arrival.leeway, 0).later_by(-arrival.earliest);
        if (in_time.both(hours).never_open()) {
            return 1;
        }
        const auto is_closed = [&in_time](GameTime time) { return !in_time.at(time).open; };
        return occasion.is_conditional ? 0 : share_of_hours(hours, content_.start, is_closed);
    }

    /// Returns true if these people may come by an item that opens some lock.
    bool may_get_a_key(const Archetype& archetype) const {
        std::set<std::size_t> obtainable;
        const auto add = [&obtainable](const deeds::Deeds& deeds) {
            for (const auto* amounts : {&deeds.makes, &deeds.takes, &deeds.buys, &deeds.gives}) {
                for (const deeds::Amount& amount : *amounts) {
                    obtainable.insert(amount.of);
                }
            }
        };
        for (const Option& option : archetype.options) {
            for (const Stage& stage : review_.activity_of(option).stages) {
                add(stage.deeds);
                if (const things::Fetch* fetch = things::fetch_of(stage)) {
                    obtainable.insert(fetch->items.begin(), fetch->items.end());
                }
            }
        }
        for (const std::size_t row : archetype.rules) {
            add(content_.rules[row].deeds);
        }
        for (const auto& [item, count] : archetype.belongings.items) {
            obtainable.insert(item);
        }
        const auto is_obtainable = [&obtainable](std::size_t item) { return obtainable.contains(item); };
        return std::ranges::any_of(map_.doors, [&](const Door& door) {
            return door.lock && std::ranges::any_of(door.lock->items, is_obtainable);
        });
    }

    /// Returns the share of the occasion's hours at which a door that they cannot go round is locked to these people.
    /// It asks for the first person of the entry, and only about a walk between two known places.
    double locked_share(const Doer& doer, PlaceId from, PlaceId to, const Occasion& occasion,
                        const Arrival& arrival) const {
        const Archetype& archetype = *doer.archetype;
        if (!map_.has_locks || !from || !to || !arrival.is_known || archetype.count == 0 || may_get_a_key(archetype)) {
            return 0;
        }
        const PersonId id(archetype.first);
        if (&content_.archetypes[review_.state.people[id].archetype] != &archetype) {
            return 0;
        }
        const nav::Navigator& navigator = review_.navigator;
        const auto is_locked_at = [&](GameTime time) {
            return navigator.router().doorways().cuts_off(navigator.nav_point(from), navigator.nav_point(to),
                                                          {content_, map_, review_.state, id, time});
        };
        const double share = share_of_hours(content_.schedules[occasion.hours], content_.start, [&](GameTime time) {
            return is_locked_at(time + arrival.earliest) && is_locked_at(time + arrival.earliest + arrival.leeway);
        });
        return occasion.is_conditional && share < 1 ? 0 : share;
    }

    const Review& review_;
    const Content& content_;
    const Map& map_;
    std::set<std::pair<ActivityId, std::size_t>> told_;
    std::map<std::pair<KindId, PlaceId>, Schedule> opening_hours_;
};

} // namespace

void check_later_stages(const Review& review) {
    LaterStages stages(review);
    for (const std::vector<Doer>& doers : review.doers) {
        for (const Doer& doer : doers) {
            stages.check(doer);
        }
    }
}

} // namespace populace::check
