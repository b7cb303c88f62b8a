// Works out whether one person can do an option (an activity as their archetype may do it), and at which place or with
// whom. The result is a `Candidate` with either a goal or a `Refusal`. Choosers, interrupts, commitments and `go`
// stages all use this, and it changes no state. Cheap tests come first, and the usual cases avoid a `PlaceSearch`. A
// commitment binds a person to be at an activity by a time, and an option's window is when it may start.

#include "sim/option_evaluator.hpp"

#include "features/deaths/queries.hpp"
#include "features/households/queries.hpp"
#include "features/society/queries.hpp"
#include "features/things/queries.hpp"
#include "model/census.hpp"
#include "sim/decision.hpp"
#include "sim/influences.hpp"
#include "sim/place_search.hpp"
#include "sim/whereabouts.hpp"

#include <bit>

namespace populace::inline sim {
namespace {

/// Calls `visit` for each person among whom the activity seeks a partner.
void each_possible_partner(const View& view, PersonId id, const society::VisitSettings& settings, const auto& visit) {
    using enum society::VisitSettings::Among;
    const State& state = view.state;
    const auto if_alive = [&](PersonId other) {
        if (other && other != id && is_alive(state, other)) {
            visit(other);
        }
        return true;
    };
    for (const society::Tie& tie : settings.among == known ? state.society.ties[id] : std::span<const society::Tie>{}) {
        if_alive(society::living(state, tie.who));
    }
    for (std::size_t row = 0; settings.among == listed && !settings.listed && row < state.people.size(); ++row) {
        if_alive(state.people[PersonId(row)].flags.has(PersonFlag::extra) ? PersonId{} : PersonId(row));
    }
    for (const ArchetypeId archetype : settings.listed ? *settings.listed : std::span<const ArchetypeId>{}) {
        each_member(view.content, state, archetype, if_alive);
    }
    for (const orders::Order& order :
         settings.among == players ? state.orders.rows : std::span<const orders::Order>{}) {
        if_alive(order.kind == orders::Order::Kind::play ? order.person : PersonId{});
    }
    for (const deaths::Remains& remains :
         settings.among == dead ? state.deaths.unburied : std::span<const deaths::Remains>{}) {
        if (remains.is_found != 0 && deaths::is_at_hand(state, remains.person, id)) {
            visit(remains.person);
        }
    }
}

/// Returns why a person avoids an option that has failed.
Refusal reason_to_avoid(const Backoff& backoff, std::uint8_t option, GameTime now) {
    return backoff.gave_up == option && now - backoff.gave_up_at <= backoff_time ? Refusal::gave_up
                                                                                 : Refusal::backing_off;
}

} // namespace

GameTime next_duty(const View& view, const Archetype& archetype, std::uint8_t priority) {
    GameTime first = GameTime::never();
    for (const Option& option : archetype.options) {
        const Activity& activity = view.content.activities[option.activity];
        if (activity.duty && activity.priority >= priority) {
            const Schedule::Status window = window_of(view.content, view.map, option).at(view.state.now());
            if (!window.open) {
                first = std::min(first, window.until);
            }
        }
    }
    return first;
}

OptionEvaluator::OptionEvaluator(const View& in, PersonId who)
    : Traveller(in, who), outlook(in.availability.outlook(person.archetype)),
      triggers_elsewhere_((triggers(Exposure::sheltered) | triggers(Exposure::outside) | triggers(Exposure::walking)) &
                          ~triggers(person.exposure)) {}

/// Returns one bit for each interrupt that holds, or has held lately, for the person's traits in that exposure.
std::uint64_t OptionEvaluator::triggers(Exposure exposure) const {
    return view.state.history.lately[situation_of(archetype.trait_set, exposure)];
}

/// Returns true if the activity's `when` holds for the person where they are. A hopeful assessment passes any `when`
/// that reads goods or needs.
inline bool OptionEvaluator::is_wanted(std::size_t option, const Activity& activity) const {
    return is_steady(activity.when) ? (outlook.unwanted & bit(option)) == 0
                                    : (hopeful_ && activity.minds_means) || activity.when.holds(facts());
}

/// Tries the usual cases, which need no search: the person's home or workplace, or the nearest place of a kind. Returns
/// true, with `goal` set, if that place will admit them.
inline bool OptionEvaluator::find_at_once(const Target& target, nav::Reach& goal) {
    if (target.goal == Goal::kind) {
        if (!standing_at() || view.navigator.nearby().has_owned(target.kind)) {
            return false;
        }
        goal = view.navigator.nearest(standing_at(), target.kind, 0, view.query);
        return goal.place && goal.way <= farthest() && admits(goal, true, ordinary) == Refusal::none;
    }
    const PlaceId own = target.goal == Goal::home ? person.home : person.work;
    if (target.goal == Goal::shelter || !own) {
        return false;
    }
    goal = {own, way_to(own)};
    return goal.way < unreachable && admits(goal, false, ordinary) == Refusal::none;
}

/// Returns the interrupt's activity that going to `goal` would set off at once, or none. An example is taking shelter
/// on stepping into the rain. If the activity is `committed`, only a higher priority can interrupt it.
ActivityId OptionEvaluator::interrupter_of(ActivityId activity, nav::Reach goal, bool committed) {
    std::uint64_t on_the_way = goal.way > 0 ? triggers(Exposure::walking) & triggers_elsewhere_ : 0;
    if (on_the_way != 0 && goal.place && view.map.areas.size() > 1 &&
        same_building(view.map, view.navigator.nav_point(goal.place).area, nav_point().area)) {
        on_the_way = 0;
    }
    const std::uint64_t fresh = (triggers(exposure_at(goal.place)) & triggers_elsewhere_) | on_the_way;
    if (fresh == 0) {
        return {};
    }
    const Table<ActivityId, Activity>& activities = view.content.activities;
    for (const Archetype::InterruptOption& entry : archetype.interrupt_options) {
        const Interrupt& interrupt = view.content.interrupts[entry.interrupt];
        const int priority = activities[archetype.options[entry.option].activity].priority;
        if ((fresh & bit(entry.interrupt)) != 0 && interrupt.below.empty() &&
            interrupt.activity != activities[activity].base && (outlook.open & bit(entry.option)) != 0 &&
            priority >= activities[activity].priority + (committed ? 1 : 0)) {
            return interrupt.activity;
        }
    }
    return {};
}

/// Refuses an activity with a later stage at a home or workplace that the person lacks, since it would be bound to
/// fail.
Refusal OptionEvaluator::lacking(const Activity& activity) const {
    if ((activity.addresses & address_bit(Goal::home)) != 0 && !person.home) {
        return Refusal::no_home;
    }
    return (activity.addresses & address_bit(Goal::work)) != 0 && !person.work ? Refusal::no_work : Refusal::none;
}

/// Does the work of assessing. `plain` is true if the activity asks nothing of a place but room.
inline void OptionEvaluator::assess(Candidate& candidate, const Option& option, const Activity& activity, bool plain) {
    const bool goes = activity.target.goal != Goal::here;
    const bool per_place = !plain && goes && reads(activity.when, Source::place);
    if (count_of(option).started >= activity.at_most) {
        candidate.refusal = Refusal::daily_maximum;
    } else if (person.flags.has(PersonFlag::has_cold_row) && view.state.backoff_of(id).until > view.state.now() &&
               (view.state.backoff_of(id).options & bit(candidate.option)) != 0) {
        candidate.refusal = reason_to_avoid(view.state.backoff_of(id), candidate.option, view.state.now());
    } else if (activity.addresses != 0 && lacking(activity) != Refusal::none) {
        candidate.refusal = lacking(activity);
    } else if (activity.sharing.rest > 0 && households::is_seen_to(view.content, view.state, id, activity)) {
        candidate.refusal = Refusal::seen_to;
    } else if (!per_place && !is_wanted(candidate.option, activity)) {
        candidate.refusal = Refusal::condition;
    } else if (!plain || (goes && !find_at_once(activity.target, candidate.goal))) {
        search_particular(candidate, activity);
    }
    if (archetype.profile.has_wards && candidate.refusal == Refusal::none &&
        households::would_stray(view.state, id, activity, candidate.goal.place)) {
        candidate.refusal = Refusal::too_young;
    }
    if (candidate.refusal == Refusal::none && triggers_elsewhere_ != 0) {
        candidate.because = interrupter_of(option.activity, candidate.goal, commitment_ != nullptr);
        candidate.refusal = candidate.because ? Refusal::would_be_interrupted : Refusal::none;
    }
}

void OptionEvaluator::assess(Candidate& candidate) {
    const Option& option = archetype.options[candidate.option];
    const Activity& activity = view.content.activities[option.activity];
    assess(candidate, option, activity, is_plain(activity, view.map, archetype) && commitment_ == nullptr);
}

Candidate OptionEvaluator::assess(const schedules::Commitment& commitment) {
    Candidate candidate;
    candidate.option = commitment.option;
    commitment_ = &commitment;
    assess(candidate);
    commitment_ = nullptr;
    return candidate;
}

schedules::Departure OptionEvaluator::departure() const {
    if (view.state.commitments.empty()) {
        return {};
    }
    const schedules::Commitments& commitments = view.state.commitments[id];
    return commitments.for_post.time > view.state.now() && commitments.for_post.time < commitments.own.time
               ? commitments.for_post
               : commitments.own;
}

/// Returns true if the person would walk to the candidate's place only to leave almost at once for a commitment.
bool OptionEvaluator::would_miss_commitment(const Candidate& candidate) const {
    constexpr Seconds shortest_stay = 10 * minute;
    const schedules::Departure next = departure();
    const Activity& activity = view.content.activities[archetype.options[candidate.option].activity];
    return candidate.goal.way > 0 && candidate.goal.place != next.place &&
           next.time - view.state.now() < walking_time(candidate.goal.way) + std::min(activity.typical, shortest_stay);
}

/// Returns true if repeating the last activity would keep a limited slot from others who want it. Whoever frees a slot
/// chooses before anyone else can, so without this test they could keep it for ever.
bool OptionEvaluator::hogs(const Candidate& candidate) const {
    if (!candidate.goal.place || person.flags.has(PersonFlag::idled) ||
        view.state.tallies[person.last].in_demand_until <= view.state.now()) {
        return false;
    }
    const Admission& admission = view.map.admissions[candidate.goal.place];
    return !admission.owned &&
           (admission.slots != unlimited || (admission.visitors != unlimited && !is_own(person, candidate.goal.place)));
}

void OptionEvaluator::examine(Candidate& candidate) {
    const Option& option = archetype.options[candidate.option];
    const Activity& activity = view.content.activities[option.activity];
    if (activity.only_interrupts) {
        candidate.refusal = Refusal::only_interrupts;
        return;
    }
    assess(candidate, option, activity, is_plain(activity, view.map, archetype));
    if (candidate.refusal == Refusal::full) {
        turned_away_ |= bit(candidate.option);
    } else if (candidate.refusal == Refusal::none && activity.base == person.last && hogs(candidate)) {
        candidate.refusal = Refusal::others_waiting;
    } else if (candidate.refusal == Refusal::none && view.content.has_commitments && would_miss_commitment(candidate)) {
        candidate.refusal = Refusal::commitment_soon;
    }
}

void OptionEvaluator::list_candidates(Decision& decision) {
    for (std::uint64_t open = outlook.open; open != 0; open &= open - 1) {
        examine(decision.add(static_cast<std::size_t>(std::countr_zero(open))));
    }
}

void OptionEvaluator::explain_shut(Candidate& candidate) {
    const Option& option = archetype.options[candidate.option];
    const auto open = [this](ScheduleId schedule) {
        return view.content.schedules[schedule].at(view.state.now()).open;
    };
    if (option.only_offered) {
        candidate.refusal = Refusal::only_offered;
    } else if (option.only_committed) {
        // It is also worth reporting whatever would keep the person from meeting a commitment to this option.
        assess(candidate);
        if (candidate.refusal == Refusal::none) {
            candidate.refusal = Refusal::only_committed;
        }
    } else if (!open(option.hours)) {
        candidate.refusal = Refusal::outside_hours;
    } else {
        candidate.refusal = open(option.period) ? Refusal::closed : Refusal::outside_period;
    }
}

StageFailure OptionEvaluator::bar_to_resuming(const Frame& frame, nav::Reach& goal) {
    const Activity& activity = view.content.activities[frame.activity];
    goal = {frame.place, frame.place ? way_to(frame.place) : 0};
    const bool has_route = goal.way < unreachable;
    goal.way = way_past_locks(goal);
    const SlotName slot = activity.stages[frame.stage].slot;
    // Whoever covered the person's post gives up the slot on their return, so the slot need not be free.
    const bool posted = frame.flags.has(FrameFlag::posted) && slot != ordinary &&
                        frame.place == view.state.commitments[id].active.place;
    if (goal.place && view.map.admissions[goal.place].gone) {
        return {FailureCause::no_place};
    }
    if (goal.way >= unreachable) {
        return {has_route && view.map.has_locks ? FailureCause::locked : FailureCause::no_route};
    }
    const Refusal refusal =
        goal.place && !posted ? admits(goal, frame.flags.has(FrameFlag::keeps_hours), slot) : Refusal::none;
    if (refusal != Refusal::none || frame.flags.has(FrameFlag::ordered)) {
        return {failure_cause_of(refusal)};
    }
    if (frame.flags.has(FrameFlag::committed)) {
        if (view.state.commitments[id].active.hours_end() <= view.state.now() + walking_time(goal.way)) {
            return {FailureCause::hours_over};
        }
    } else if (activity.duty &&
               !view.content.schedules[archetype.options[frame.option].period].at(view.state.now()).open) {
        return {FailureCause::hours_over};
    }
    if (frame.flags.has(FrameFlag::interrupt)) {
        const Interrupt& cause = view.content.interrupts[*activity.interrupt];
        if (((triggers_elsewhere_ | triggers(person.exposure)) & bit(*activity.interrupt)) == 0 ||
            (cause.personal && !cause.when.holds(facts()))) {
            return {FailureCause::trigger_over};
        }
    }
    if (!activity.when.holds(facts_at(goal))) {
        return {FailureCause::condition};
    }
    const ActivityId interrupter = interrupter_of(frame.activity, goal, frame.flags.has(FrameFlag::committed));
    return giving_way(interrupter ? FailureCause::interrupted : FailureCause::none, interrupter);
}

std::optional<TestedCondition> OptionEvaluator::refusing_condition(const Candidate& candidate) {
    const Activity& activity = view.content.activities[archetype.options[candidate.option].activity];
    if (candidate.refusal == Refusal::condition) {
        PlaceId place;
        if (activity.target.goal != Goal::here && reads(activity.when, Source::place)) {
            place = PlaceSearch::find(*this, {activity.target, &activity.when, nullptr, nullptr, commitment_}).refused;
            // A search may rule out many places at once, without trying any. The first of them then stands for all.
            if (const std::span<const PlaceId> all = view.map.places_of(activity.target); !place && !all.empty()) {
                place = all.front();
            }
        }
        return TestedCondition{{activity.when, place ? facts_at({place, way_to(place)}) : facts()}, {{}, place}};
    }
    if (candidate.refusal != Refusal::nobody) {
        return std::nullopt;
    }
    WorldFacts facts = this->facts();
    double nearest = activity.choosing->within;
    each_possible_partner(view, id, *activity.choosing, [&](PersonId other) {
        if (const double away = distance(nav_point().point, whereabouts(other)); away <= nearest) {
            nearest = away;
            facts.partner = other;
        }
    });
    return facts.partner ? std::optional(TestedCondition{{activity.choosing->with, facts}, {facts.partner}})
                         : std::nullopt;
}

void OptionEvaluator::list_dues(Dues& dues) const {
    dues.count = 0;
    for (const std::uint8_t i : archetype.minimums) {
        if (outlook.deadlines[i] <= view.state.now()) {
            continue;
        }
        const Activity& activity = view.content.activities[archetype.options[i].activity];
        const DailyCount count = count_of(archetype.options[i]);
        // A run that is under way is counted as done.
        const std::uint32_t done = count.done + (person.top.option == i && person.top.day == person.day ? 1U : 0U);
        if (done < activity.at_least && count.started < activity.at_most &&
            (reads(activity.when, Source::place) || is_wanted(i, activity))) {
            dues.all[dues.count++] = {i, outlook.deadlines[i] - view.state.now(),
                                      (activity.at_least - done - 1) * activity.longest};
        }
    }
}

Refusal OptionEvaluator::find(const Activity& activity, const Stage& go, nav::Reach& goal, StageFailure* failure) {
    const PlaceSearch::Result found = PlaceSearch::find(
        *this, {go.target, nullptr, go.demands == Stage::none ? nullptr : &activity.stages[go.demands],
                activity.prefer && !activity.choosing ? &*activity.prefer : nullptr, commitment_, hopeful_});
    goal = found.best.place ? found.best : nav::Reach{{}, 0};
    if (failure != nullptr && !found.best.place) {
        const Refusal lack = go.target.goal == Goal::home ? Refusal::no_home : Refusal::no_work;
        const bool lacks_address =
            found.refusal == Refusal::no_place && (go.target.goal == Goal::home || go.target.goal == Goal::work);
        // A search may rule places out without trying them. If there is only one, that is the one that refused.
        const std::span<const PlaceId> all = view.map.places_of(go.target);
        const bool is_sole = all.size() == 1 && failure_cause_of(found.refusal) != FailureCause::no_place;
        *failure = {failure_cause_of(lacks_address ? lack : found.refusal), is_sole ? all.front() : found.refused,
                    found.refusal == Refusal::shortage ? found.shortage : deeds::Shortage{}};
    }
    return found.best.place ? Refusal::none : found.refusal;
}

const things::Thing* OptionEvaluator::thing_for(const things::Fetch& fetch) {
    const nav::Surface surface = view.navigator.surface();
    const nav::Walls walls = view.navigator.walls();
    const auto can_get_at = [&](const things::Thing& thing) {
        if (norm(thing.point - nav_point().point) <= things::arms_length &&
            walls.is_in_reach(nav_point().point, thing.point, thing.area)) {
            return true;
        }
        const NavPoint there = surface.snap(thing.point, thing.area);
        if (!there.is_on_surface()) {
            return surface.are_connected(there, nav_point());
        }
        const NavPoint stand = surface.snap_goal(thing.point, thing.area, nav_point());
        return surface.are_connected(stand, nav_point()) &&
               norm(stand.point - thing.point) < things::arms_length - 0.1 &&
               walls.is_in_reach(stand.point, thing.point, thing.area);
    };
    return things::nearest_thing(view.state.things, fetch.items, nav_point().point, nav_point().area, fetch.within,
                                 can_get_at);
}

/// Finds the goal or the refusal in the cases that `find_at_once` does not settle.
void OptionEvaluator::search_particular(Candidate& candidate, const Activity& activity) {
    const Stage* demands = activity.demands == Stage::none ? nullptr : &activity.stages[activity.demands];
    if (activity.choosing) {
        search_partner(candidate, activity);
        return;
    }
    const bool per_place = reads(activity.when, Source::place) && !(hopeful_ && activity.minds_means);
    PlaceSearch::Result found;
    if (activity.target.goal == Goal::here) {
        found.shortage = demands != nullptr ? shortage_at(*this, *demands, {{}, 0}) : deeds::Shortage{};
        candidate.refusal = is_obstacle(found.shortage, hopeful_) ? Refusal::shortage : Refusal::none;
        if (activity.explores &&
            (!archetype.character.explores || society::has_seen_everything(view.content, view.map, view.state, id))) {
            candidate.refusal = Refusal::all_explored;
        }
        if (const things::Fetch* fetch = things::fetch_of(activity.stages.front());
            fetch != nullptr && thing_for(*fetch) == nullptr) {
            candidate.refusal = Refusal::no_thing;
        }
    } else {
        found = PlaceSearch::find(*this, {activity.target, per_place ? &activity.when : nullptr, demands,
                                          activity.prefer ? &*activity.prefer : nullptr, commitment_, hopeful_});
        candidate.refusal = found.best.place ? Refusal::none : found.refusal;
    }
    candidate.goal = found.best.place ? found.best : nav::Reach{{}, 0};
    candidate.shortage = found.shortage.kind;
    candidate.need = static_cast<std::uint8_t>(found.shortage.item);
}

PersonId OptionEvaluator::partner_for(const Activity& activity, deeds::Shortage& shortage) {
    const Stage* demands = activity.demands == Stage::none ? nullptr : &activity.stages[activity.demands];
    WorldFacts facts = this->facts();
    PersonId best;
    double highest = 0;
    each_possible_partner(view, id, *activity.choosing, [&](PersonId other) {
        facts.partner = other;
        const double away = distance(nav_point().point, whereabouts(facts.partner));
        if (away > activity.choosing->within || !activity.choosing->with.holds(facts)) {
            return;
        }
        // `prefer` ranks the partners, less 0.001 for each metre. Without it the nearest wins.
        const double score = activity.prefer ? activity.prefer->value(facts) - (away / 1000) : -away;
        if (best && score <= highest) {
            return;
        }
        if (const deeds::Shortage found =
                demands != nullptr ? deeds::Dealing(facts, demands->deeds).shortage(true) : deeds::Shortage{};
            is_obstacle(found, hopeful_)) {
            shortage = found;
        } else {
            best = facts.partner;
            highest = score;
        }
    });
    return best;
}

/// Sets the candidate's partner and the straight-line distance to them, or else its refusal.
void OptionEvaluator::search_partner(Candidate& candidate, const Activity& activity) {
    deeds::Shortage shortage;
    candidate.partner = partner_for(activity, shortage);
    if (candidate.partner) {
        candidate.goal.way = length_between(nav_point().point, whereabouts(candidate.partner));
    } else {
        candidate.refusal = shortage ? Refusal::shortage : Refusal::nobody;
        candidate.shortage = shortage.kind;
        candidate.need = static_cast<std::uint8_t>(shortage.item);
    }
}

Candidate OptionEvaluator::assess_hopefully(std::uint8_t option) {
    Candidate candidate;
    candidate.option = option;
    hopeful_ = true;
    assess(candidate);
    hopeful_ = false;
    return candidate;
}

} // namespace populace::inline sim
