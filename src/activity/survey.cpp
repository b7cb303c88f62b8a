#include "activity/survey.hpp"

#include "core/random.hpp"
#include "people/influences.hpp"

#include <bit>

namespace populace {
namespace {

/// Nobody sets out for a place that closes sooner than this after they would arrive.
constexpr Seconds shortest_visit = 5 * minute;

bool reads_place(const Expression& expression) { return (expression.reads & sources(Source::place)) != 0; }

} // namespace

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
        spot_ = locate(view.space, view.state, id, view.search);
    }
    return *spot_;
}

Length Survey::way_to(PlaceId place) {
    if (place == standing_at_) {
        return 0;
    }
    const auto measure = [&] { return view.space.length(spot(), view.space.spot(place), view.search); };
    if (!is_own(person, place)) {
        return measure();
    }
    std::optional<Length>& known = place == person.home ? way_home_ : way_to_work_;
    if (!known) {
        const Trip& last = view.state.trips[id];
        const bool came_from_there =
            standing_at_ && last.way > 0 && last.from.place == place && !view.definitions.map.admissions[place].bounded;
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
    return is_steady(activity.when) ? (outlook.unwanted & bit(option)) == 0 : activity.when.holds(facts_);
}

WorldFacts Survey::facts_at(Reach goal) const {
    WorldFacts facts = facts_;
    facts.place = goal.place ? goal.place : standing_at_;
    facts.way = goal.way;
    return facts;
}

Refusal Survey::admits(Reach goal, bool keeps_hours) const {
    const Admission& admission = view.definitions.map.admissions[goal.place];
    if (keeps_hours && admission.hours != any_time) {
        const Schedule::Status& hours = view.agenda.hours(admission.hours);
        if (!hours.open || hours.until - view.state.now() < walking_time(goal.way) + shortest_visit) {
            return Refusal::closed;
        }
    }
    if (admission.slots == unlimited && (admission.visitors == unlimited || is_own(person, goal.place))) {
        return Refusal::none;
    }
    // The slot that they hold now is given up before they take another.
    const std::uint32_t held = person.top.place == goal.place ? 1 : 0;
    const Occupancy& occupancy = view.state.occupancy[goal.place];
    if (!is_own(person, goal.place) && occupancy.visitors - held >= admission.visitors) {
        return admission.visitors == 0 ? Refusal::not_theirs : Refusal::full;
    }
    return occupancy.taken - held < admission.slots ? Refusal::none : Refusal::full;
}

Refusal Survey::vet(const Quest& quest, Reach goal) const {
    if (goal.way >= unreachable) {
        return Refusal::cut_off;
    }
    if (goal.way > farthest_ && !is_own(person, goal.place)) {
        return Refusal::too_far;
    }
    return admits(goal, keeps_hours(person, quest.target, goal.place));
}

void Survey::consider(Quest& quest, Reach goal) const {
    if (quest.best.place && goal.way >= quest.best.way) {
        return;
    }
    Refusal refusal = vet(quest, goal);
    if (refusal == Refusal::none && quest.wanted != nullptr && !quest.wanted->holds(facts_at(goal))) {
        refusal = Refusal::condition;
    }
    if (refusal == Refusal::none) {
        quest.best = goal;
    } else if (quest.refusal != Refusal::condition) {
        quest.refusal = refusal == Refusal::condition ? refusal : std::max(quest.refusal, refusal);
    }
}

void Survey::consider_unmeasured(Quest& quest, PlaceId place, Point point) {
    const Length straight = place == standing_at_ ? 0 : length_between(spot().point, point);
    if (straight >= quest.best.way) {
        return;
    }
    const bool hopeless = vet(quest, {place, straight}) != Refusal::none;
    consider(quest, {place, hopeless ? straight : way_to(place)});
}

void Survey::search_nearest(Quest& quest) {
    const Nearby& nearby = view.space.nearby();
    const KindId kind = quest.target.kind;
    if (standing_at_) {
        for (std::size_t position = 0; position < Nearby::count; ++position) {
            const Reach reach = nearby.nearest(standing_at_, kind, position);
            if (!reach.place) {
                // Any that the list lacks are out of reach.
                quest.refusal =
                    std::max(quest.refusal, nearby.members(kind).empty() ? Refusal::no_place : Refusal::cut_off);
                return;
            }
            consider(quest, reach);
            if (quest.best.way <= reach.way || vet(quest, reach) == Refusal::too_far) {
                return;
            }
        }
        search_further(quest, standing_at_);
        return;
    }
    const std::array<PlaceId, 2> ends = person.flags.has(PersonFlag::walking)
                                            ? std::array{person.at.place, view.state.trips[id].from.place}
                                            : view.state.strays[id].near;
    for (const PlaceId end : ends) {
        for (std::size_t position = 0; end && position < Nearby::count; ++position) {
            if (const PlaceId place = nearby.nearest(end, kind, position).place) {
                consider_unmeasured(quest, place, view.space.spot(place).point);
            }
        }
    }
    search_further(quest, ends[0]);
}

/// Looks at a bounded number of places beyond the nearest few: those round about, then a stretch anywhere.
void Survey::search_further(Quest& quest, PlaceId around) {
    constexpr std::size_t stretch = 32;
    const std::span<const Nearby::Member> members = view.space.nearby().members(quest.target.kind);
    const auto search_from = [&](std::size_t first) {
        first = std::min(first, members.size() - std::min(members.size(), stretch));
        for (const Nearby::Member& member : members.subspan(first, std::min(members.size(), stretch))) {
            consider_unmeasured(quest, member.place, member.point);
        }
    };
    // Between places the nearest may be on neither end's list, so a short list is searched whole.
    if (quest.best.place && (standing_at_ || members.size() > stretch)) {
        return;
    }
    const std::size_t middle = around ? view.space.nearby().position_among(quest.target.kind, around) : 0;
    search_from(middle - std::min(middle, stretch / 2));
    if (!quest.best.place && members.size() > stretch && cohort.max_walk == 0) {
        const std::size_t start =
            Random(view.definitions.seed, Purpose::search, id.index, person.draws).below(members.size() + stretch);
        search_from(start - std::min(start, stretch));
    }
}

/// The usual cases, which need no search: their own place, or the nearest of a kind, will have them.
inline bool Survey::find_at_once(const Target& target, Reach& goal) {
    if (target.goal == Goal::kind) {
        if (!standing_at_ || view.space.nearby().has_owned(target.kind)) {
            return false;
        }
        goal = view.space.nearby().nearest(standing_at_, target.kind, 0);
        return goal.place && goal.way <= farthest_ && admits(goal, true) == Refusal::none;
    }
    const PlaceId own = target.goal == Goal::home ? person.home : person.work;
    if (target.goal == Goal::shelter || !own) {
        return false;
    }
    goal = {own, way_to(own)};
    return goal.way < unreachable && admits(goal, false) == Refusal::none;
}

Refusal Survey::find(const Target& target, const Expression* wanted, Reach& goal) {
    Quest quest{target, wanted};
    const Map& map = view.definitions.map;
    if (target.goal == Goal::home || target.goal == Goal::work) {
        if (const PlaceId own = target.goal == Goal::home ? person.home : person.work) {
            consider(quest, {own, way_to(own)});
        }
    } else {
        for (const auto& [kind, place] : cohort.owns) {
            if (kind == target.kind) {
                consider_unmeasured(quest, place, view.space.spot(place).point);
            }
        }
        // The lists of nearest places leave out owned and private ones, which those who live or work there may use.
        const bool has_owned = view.space.nearby().has_owned(target.kind);
        for (const PlaceId own : {person.home, person.work}) {
            const bool fits =
                own && (target.goal == Goal::shelter
                            ? map.admissions[own].shelters
                            : has_owned && std::ranges::binary_search(map.kinds[target.kind].places, own));
            if (fits) {
                consider_unmeasured(quest, own, view.space.spot(own).point);
            }
        }
        search_nearest(quest);
        if (has_owned && quest.refusal == Refusal::no_place) {
            quest.refusal = Refusal::not_theirs;
        }
    }
    goal = quest.best.place ? quest.best : Reach{{}, 0};
    return quest.best.place ? Refusal::none : quest.refusal;
}

/// The interrupt that going there would set off at once, such as taking shelter on stepping into the rain.
ActivityId Survey::interrupter_of(ActivityId activity, Reach goal) const {
    const std::uint64_t fresh =
        (triggers(exposure_at(goal.place)) | (goal.way > 0 ? triggers(Exposure::walking) : 0)) & triggers_elsewhere_;
    if (fresh == 0) {
        return {};
    }
    const Table<ActivityId, Activity>& activities = view.definitions.activities;
    for (const Cohort::Reflex& reflex : cohort.reflexes) {
        const Interrupt& interrupt = view.definitions.interrupts[reflex.interrupt];
        if ((fresh & bit(reflex.interrupt)) != 0 && interrupt.below.empty() && interrupt.activity != activity &&
            (outlook.open & bit(reflex.option)) != 0 &&
            activities[interrupt.activity].priority >= activities[activity].priority) {
            return interrupt.activity;
        }
    }
    return {};
}

void Survey::assess(Candidate& candidate) {
    const Option& option = cohort.options[candidate.option];
    const Activity& activity = view.definitions.activities[option.activity];
    const bool goes = activity.target.goal != Goal::here;
    const bool per_place = goes && reads_place(activity.when);
    if (count_of(option).started >= activity.at_most) {
        candidate.refusal = Refusal::daily_maximum;
    } else if (person.flags.has(PersonFlag::backing_off) && view.state.backoffs[id].until > view.state.now() &&
               (view.state.backoffs[id].options & bit(candidate.option)) != 0) {
        candidate.refusal = Refusal::backing_off;
    } else if (!per_place && !is_wanted(candidate.option, activity)) {
        candidate.refusal = Refusal::condition;
    } else if (goes && (per_place || !find_at_once(activity.target, candidate.goal))) {
        candidate.refusal = find(activity.target, per_place ? &activity.when : nullptr, candidate.goal);
    }
    if (candidate.refusal == Refusal::none && triggers_elsewhere_ != 0) {
        candidate.because = interrupter_of(option.activity, candidate.goal);
        candidate.refusal = candidate.because ? Refusal::would_be_interrupted : Refusal::none;
    }
}

/// Whoever frees a slot chooses before anyone else can, so without this they could keep it for ever.
inline bool Survey::hogs(const Candidate& candidate) const {
    const ActivityId activity = cohort.options[candidate.option].activity;
    if (activity != person.last || !candidate.goal.place || person.flags.has(PersonFlag::idled) ||
        view.state.tallies[activity].in_demand_until <= view.state.now()) {
        return false;
    }
    const Admission& admission = view.definitions.map.admissions[candidate.goal.place];
    return !admission.owned &&
           (admission.slots != unlimited || (admission.visitors != unlimited && !is_own(person, candidate.goal.place)));
}

void Survey::list_candidates(Decision& decision) {
    for (std::uint64_t open = outlook.open; open != 0; open &= open - 1) {
        Candidate& candidate = decision.add(static_cast<std::size_t>(std::countr_zero(open)));
        if (view.definitions.activities[cohort.options[candidate.option].activity].only_interrupts) {
            candidate.refusal = Refusal::only_interrupts;
        } else {
            assess(candidate);
            turned_away_ |= candidate.refusal == Refusal::full ? bit(candidate.option) : 0;
            if (candidate.refusal == Refusal::none && hogs(candidate)) {
                candidate.refusal = Refusal::others_waiting;
            }
        }
    }
}

Refusal Survey::why_shut(const Option& option) const {
    const auto open = [this](ScheduleId schedule) {
        return view.definitions.schedules[schedule].at(view.state.now()).open;
    };
    if (!open(option.hours)) {
        return Refusal::outside_hours;
    }
    return open(option.period) ? Refusal::closed : Refusal::outside_period;
}

bool Survey::can_resume(const Frame& frame, Reach& goal) {
    const Activity& activity = view.definitions.activities[frame.activity];
    goal = {frame.place, frame.place ? way_to(frame.place) : 0};
    if (goal.way >= unreachable ||
        (goal.place && admits(goal, frame.flags.has(FrameFlag::keeps_hours)) != Refusal::none)) {
        return false;
    }
    if (activity.duty && !view.definitions.schedules[cohort.options[frame.option].period].at(view.state.now()).open) {
        return false;
    }
    if (frame.flags.has(FrameFlag::interrupt)) {
        const std::vector<Interrupt>& interrupts = view.definitions.interrupts;
        const auto cause = static_cast<std::size_t>(
            std::ranges::find(interrupts, frame.activity, &Interrupt::activity) - interrupts.begin());
        if (((triggers_elsewhere_ | triggers(person.exposure)) & bit(cause)) == 0) {
            return false;
        }
    }
    return activity.when.holds(facts_at(goal)) && !interrupter_of(frame.activity, goal);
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
            (reads_place(activity.when) || is_wanted(i, activity))) {
            dues.all[dues.count++] = {i, outlook.deadlines[i], (activity.at_least - done - 1) * activity.longest};
        }
    }
}

} // namespace populace
