#include "activity/survey.hpp"

#include "people/influences.hpp"

#include <bit>

namespace populace {

GameTime closing_time(const View& view, PersonId id) {
    const Frame& frame = view.state.people[id].top;
    if (!frame.place || !frame.flags.has(FrameFlag::keeps_hours)) {
        return GameTime::never();
    }
    const Admission& admission = view.definitions.map.admissions[frame.place];
    const GameTime now = view.state.now();
    if (frame.flags.has(FrameFlag::called) && view.state.calls[id].active.from > now) {
        // They are early, and wait for it to open.
        const Schedule::Status then = view.definitions.schedules[admission.hours].at(view.state.calls[id].active.from);
        return then.open ? then.until : now;
    }
    const Schedule::Status& hours = view.agenda.hours(admission.hours);
    return hours.open && (!admission.staffed || view.state.posts.staff[frame.place] > 0) ? hours.until : now;
}

GameTime next_duty(const View& view, const Cohort& cohort, std::uint8_t priority) {
    GameTime first = GameTime::never();
    for (const Option& option : cohort.options) {
        const Activity& activity = view.definitions.activities[option.activity];
        if (activity.duty && activity.priority >= priority) {
            const Schedule::Status window = view.definitions.schedules[option.window].at(view.state.now());
            first = window.open ? first : std::min(first, window.until);
        }
    }
    return first;
}

Survey::Survey(const View& in, PersonId who)
    : view(in), id(who), person(in.state.people[who]), cohort(in.definitions.cohorts[person.cohort]),
      outlook(in.agenda.outlook(person.cohort)),
      seconds_per_centimetre_(in.state.clock.game_per_play() / (100 * cohort.speed)),
      farthest_(cohort.max_walk == 0
                    ? unreachable
                    : static_cast<Length>(std::min<double>(
                          static_cast<double>(cohort.max_walk) / seconds_per_centimetre_, unreachable))),
      standing_at_(person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place),
      triggers_elsewhere_((triggers(Exposure::sheltered) | triggers(Exposure::outside) | triggers(Exposure::walking)) &
                          ~triggers(person.exposure)),
      facts_(in.definitions, in.state, who) {
    facts_.place = standing_at_;
}

std::uint64_t Survey::triggers(Exposure exposure) const {
    return view.state.history.lately[situation_of(cohort.nature, exposure)];
}

const Spot& Survey::spot() {
    if (!spot_) {
        spot_ = locate(view.definitions, view.space, view.state, id, view.search);
    }
    return *spot_;
}

Length Survey::way_to(PlaceId place) {
    if (place == standing_at_) {
        return 0;
    }
    if (cohort.character.explores && view.state.set_out.empty()) {
        // They judge by the straight line, and only the walk that they take is searched for.
        const Spot& there = view.space.spot(place);
        const bool joined = view.space.graph().component(spot()) == view.space.graph().component(there);
        return joined ? length_between(spot().point, there.point) : unreachable;
    }
    const auto measure = [&] {
        // On a grid the walks between the middles of places are remembered.
        const bool from_middle = standing_at_ && view.space.graph().is_walled(outdoors);
        return view.space.length(from_middle ? view.space.spot(standing_at_) : spot(), view.space.spot(place),
                                 view.search);
    };
    if (!is_own(person, place)) {
        return measure();
    }
    std::optional<Length>& known = place == person.home ? way_home_ : way_to_work_;
    if (!known) {
        const Trip& last = view.state.trips[id];
        const bool came_from_there = standing_at_ && last.way > 0 && view.state.set_out.empty() &&
                                     last.from.place == place && !view.definitions.map.admissions[place].bounded;
        known = came_from_there ? last.way : measure();
    }
    return *known;
}

Exposure Survey::exposure_at(PlaceId place) const {
    if (!place) {
        return person.exposure == Exposure::walking ? Exposure::outside : person.exposure;
    }
    return view.definitions.map.admissions[place].shelters ? Exposure::sheltered : Exposure::outside;
}

inline bool Survey::is_wanted(std::size_t option, const Activity& activity) const {
    return is_steady(activity.when) ? (outlook.unwanted & bit(option)) == 0
                                    : (hopeful_ && activity.minds_means) || activity.when.holds(facts_);
}

WorldFacts Survey::facts_at(Reach goal) const {
    WorldFacts facts = facts_;
    facts.place = goal.place ? goal.place : standing_at_;
    facts.way = goal.way;
    facts.recalled = cohort.character.explores ? memory_of(goal.place) : nullptr;
    return facts;
}

/// The usual cases, which need no search: their own place, or the nearest of a kind, will have them.
inline bool Survey::find_at_once(const Target& target, Reach& goal) {
    if (target.goal == Goal::kind) {
        if (!standing_at_ || view.space.nearby().has_owned(target.kind)) {
            return false;
        }
        goal = view.space.nearby().nearest(standing_at_, target.kind, 0);
        return goal.place && goal.way <= farthest_ && admits(goal, true, ordinary) == Refusal::none;
    }
    const PlaceId own = target.goal == Goal::home ? person.home : person.work;
    if (target.goal == Goal::shelter || !own) {
        return false;
    }
    goal = {own, way_to(own)};
    return goal.way < unreachable && admits(goal, false, ordinary) == Refusal::none;
}

/// The interrupt that going there would set off at once, such as taking shelter on stepping into the rain.
ActivityId Survey::interrupter_of(ActivityId activity, Reach goal, bool called) {
    std::uint64_t on_the_way = goal.way > 0 ? triggers(Exposure::walking) & triggers_elsewhere_ : 0;
    if (on_the_way != 0 && goal.place && view.definitions.map.areas.size() > 1 &&
        same_building(view.definitions.map, view.space.spot(goal.place).area, spot().area)) {
        on_the_way = 0;
    }
    const std::uint64_t fresh = (triggers(exposure_at(goal.place)) & triggers_elsewhere_) | on_the_way;
    if (fresh == 0) {
        return {};
    }
    const Table<ActivityId, Activity>& activities = view.definitions.activities;
    for (const Cohort::Reflex& reflex : cohort.reflexes) {
        const Interrupt& interrupt = view.definitions.interrupts[reflex.interrupt];
        const int priority = activities[cohort.options[reflex.option].activity].priority;
        if ((fresh & bit(reflex.interrupt)) != 0 && interrupt.below.empty() &&
            interrupt.activity != activities[activity].base && (outlook.open & bit(reflex.option)) != 0 &&
            priority >= activities[activity].priority + (called ? 1 : 0)) {
            return interrupt.activity;
        }
    }
    return {};
}

/// Nobody sets out on what is bound to fail at a later stage.
Refusal Survey::lacking(const Activity& activity) const {
    if ((activity.addresses & address_bit(Goal::home)) != 0 && !person.home) {
        return Refusal::no_home;
    }
    return (activity.addresses & address_bit(Goal::work)) != 0 && !person.work ? Refusal::no_work : Refusal::none;
}

inline void Survey::assess(Candidate& candidate, const Option& option, const Activity& activity, bool plain) {
    const bool goes = activity.target.goal != Goal::here;
    const bool per_place = !plain && goes && reads(activity.when, Source::place);
    if (count_of(option).started >= activity.at_most) {
        candidate.refusal = Refusal::daily_maximum;
    } else if (person.flags.has(PersonFlag::annexed) && view.state.backoff_of(id).until > view.state.now() &&
               (view.state.backoff_of(id).options & bit(candidate.option)) != 0) {
        candidate.refusal = Refusal::backing_off;
    } else if (activity.addresses != 0 && lacking(activity) != Refusal::none) {
        candidate.refusal = lacking(activity);
    } else if (!per_place && !is_wanted(candidate.option, activity)) {
        candidate.refusal = Refusal::condition;
    } else if (!plain || (goes && !find_at_once(activity.target, candidate.goal))) {
        search_particular(candidate, activity);
    }
    if (candidate.refusal == Refusal::none && triggers_elsewhere_ != 0) {
        candidate.because = interrupter_of(option.activity, candidate.goal, call_ != nullptr);
        candidate.refusal = candidate.because ? Refusal::would_be_interrupted : Refusal::none;
    }
}

void Survey::assess(Candidate& candidate) {
    const Option& option = cohort.options[candidate.option];
    const Activity& activity = view.definitions.activities[option.activity];
    assess(candidate, option, activity, activity.plain && call_ == nullptr);
}

Candidate Survey::assess(const Call& call) {
    Candidate candidate;
    candidate.option = call.option;
    call_ = &call;
    assess(candidate);
    call_ = nullptr;
    return candidate;
}

Departure Survey::departure() const {
    if (view.state.calls.empty()) {
        return {};
    }
    const Calls& calls = view.state.calls[id];
    return calls.for_post.time > view.state.now() && calls.for_post.time < calls.own.time ? calls.for_post : calls.own;
}

/// Nobody walks somewhere only to turn round for a call.
bool Survey::would_miss_call(const Candidate& candidate) const {
    constexpr Seconds shortest_stay = 10 * minute;
    const Departure next = departure();
    const Activity& activity = view.definitions.activities[cohort.options[candidate.option].activity];
    return candidate.goal.way > 0 && candidate.goal.place != next.place &&
           next.time - view.state.now() < walking_time(candidate.goal.way) + std::min(activity.typical, shortest_stay);
}

/// Whoever frees a slot chooses before anyone else can, so without this they could keep it for ever.
bool Survey::hogs(const Candidate& candidate) const {
    if (!candidate.goal.place || person.flags.has(PersonFlag::idled) ||
        view.state.tallies[person.last].in_demand_until <= view.state.now()) {
        return false;
    }
    const Admission& admission = view.definitions.map.admissions[candidate.goal.place];
    return !admission.owned &&
           (admission.slots != unlimited || (admission.visitors != unlimited && !is_own(person, candidate.goal.place)));
}

void Survey::examine(Candidate& candidate) {
    const Option& option = cohort.options[candidate.option];
    const Activity& activity = view.definitions.activities[option.activity];
    if (activity.only_interrupts) {
        candidate.refusal = Refusal::only_interrupts;
        return;
    }
    assess(candidate, option, activity, activity.plain);
    if (candidate.refusal == Refusal::full) {
        turned_away_ |= bit(candidate.option);
    } else if (candidate.refusal == Refusal::none && activity.base == person.last && hogs(candidate)) {
        candidate.refusal = Refusal::others_waiting;
    } else if (candidate.refusal == Refusal::none && view.definitions.has_calls && would_miss_call(candidate)) {
        candidate.refusal = Refusal::called_soon;
    }
}

void Survey::list_candidates(Decision& decision) {
    for (std::uint64_t open = outlook.open; open != 0; open &= open - 1) {
        examine(decision.add(static_cast<std::size_t>(std::countr_zero(open))));
    }
}

void Survey::explain_shut(Candidate& candidate) {
    const Option& option = cohort.options[candidate.option];
    const auto open = [this](ScheduleId schedule) {
        return view.definitions.schedules[schedule].at(view.state.now()).open;
    };
    if (option.only_offered) {
        candidate.refusal = Refusal::only_offered;
    } else if (option.only_called) {
        // What would keep them from answering a call is worth knowing too.
        assess(candidate);
        candidate.refusal = candidate.refusal == Refusal::none ? Refusal::only_called : candidate.refusal;
    } else if (!open(option.hours)) {
        candidate.refusal = Refusal::outside_hours;
    } else {
        candidate.refusal = open(option.period) ? Refusal::closed : Refusal::outside_period;
    }
}

bool Survey::can_resume(const Frame& frame, Reach& goal) {
    const Activity& activity = view.definitions.activities[frame.activity];
    goal = {frame.place, frame.place ? way_to(frame.place) : 0};
    goal.way = way_past_locks(goal);
    const SlotName slot = activity.stages[frame.stage].slot;
    // Whoever covered their post gives up the slot when they are back.
    const bool posted =
        frame.flags.has(FrameFlag::posted) && slot != ordinary && frame.place == view.state.calls[id].active.place;
    if (goal.way >= unreachable || (goal.place && view.definitions.map.admissions[goal.place].gone) ||
        (goal.place && !posted && admits(goal, frame.flags.has(FrameFlag::keeps_hours), slot) != Refusal::none)) {
        return false;
    }
    if (frame.flags.has(FrameFlag::ordered)) {
        return true;
    }
    if (frame.flags.has(FrameFlag::called)) {
        if (view.state.calls[id].active.hours_end() <= view.state.now() + walking_time(goal.way)) {
            return false;
        }
    } else if (activity.duty &&
               !view.definitions.schedules[cohort.options[frame.option].period].at(view.state.now()).open) {
        return false;
    }
    if (frame.flags.has(FrameFlag::interrupt)) {
        const Interrupt& cause = view.definitions.interrupts[*activity.interrupt];
        if (((triggers_elsewhere_ | triggers(person.exposure)) & bit(*activity.interrupt)) == 0 ||
            (cause.personal && !cause.when.holds(facts_))) {
            return false;
        }
    }
    return activity.when.holds(facts_at(goal)) &&
           !interrupter_of(frame.activity, goal, frame.flags.has(FrameFlag::called));
}

void Survey::list_dues(Dues& dues) const {
    dues.count = 0;
    for (const std::uint8_t i : cohort.minimums) {
        if (outlook.deadlines[i] <= view.state.now()) {
            continue;
        }
        const Activity& activity = view.definitions.activities[cohort.options[i].activity];
        const DailyCount count = count_of(cohort.options[i]);
        // A run that is under way is expected to end well.
        const std::uint32_t done = count.done + (person.top.option == i && person.top.day == person.day ? 1U : 0U);
        if (done < activity.at_least && count.started < activity.at_most &&
            (reads(activity.when, Source::place) || is_wanted(i, activity))) {
            dues.all[dues.count++] = {i, outlook.deadlines[i] - view.state.now(),
                                      (activity.at_least - done - 1) * activity.longest};
        }
    }
}

} // namespace populace
