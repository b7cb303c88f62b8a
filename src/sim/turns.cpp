// Takes one person's turn, when a timer or a change in the world has woken them. A turn has two halves. `update` moves
// the person on through their stages, and lets interrupts and systems act on them. If that leaves them with nothing to
// do, a chooser picks an option (one of their archetype's activities) and `commit` starts it. People choose before
// others in the same tick have committed, so `commit` checks that the slot and the goods are still there.

#include "sim/turns.hpp"

#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/interrupts.hpp"
#include "sim/need_curves.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/requests.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"

#include <bit>

namespace populace::inline sim {
namespace {

/// How long a person idles before choosing again, give or take a minute.
constexpr Seconds idle_time = 5 * minute;

/// How long an activity counts as in demand after someone has found no slot for it.
constexpr Seconds demand_time = 2 * hour;

/// Returns false if the option has run into a shortage, as when someone earlier in the tick took the last of the goods.
bool has_no_shortage(const View& view, PersonId id, std::uint8_t option) {
    Candidate candidate;
    candidate.option = option;
    OptionEvaluator(view, id).assess(candidate);
    return candidate.refusal != Refusal::shortage;
}

} // namespace

void Turns::catch_up(PersonId id) {
    Person& person = state.people[id];
    settle_needs(content, state, id);
    sim.availability.refresh(person.archetype, state);
    if (const std::uint16_t today = sim.availability.outlook(person.archetype).day; person.day != today) {
        person.day = today;
        std::ranges::fill(state.counts[id], DailyCount{});
    }
}

/// Lets interrupts and systems act on the person. Returns the earliest time at which any of them wants another look.
inline GameTime Turns::look_round(PersonId id) {
    GameTime again = sim.is_abandoned() ? GameTime::never() : sim.interrupts.react(id);
    for (PersonSystem* system : sim.systems.update) {
        if (!sim.is_abandoned()) {
            again = std::min(again, system->update(id));
        }
    }
    return again;
}

bool Turns::update(PersonId id) {
    const Person& person = state.people[id];
    catch_up(id);
    if (person.flags.has(PersonFlag::in_stage)) {
        sim.stages.proceed(id, sim.systems.stays_on.ask(id) ? Progress::running : sim.stages.check_stage(id));
    } else if (person.flags.has(PersonFlag::dead)) {
        return false;
    }
    const GameTime retry = look_round(id);
    if (!person.flags.has(PersonFlag::in_stage)) {
        return true;
    }
    sim.scheduler.schedule_wake(id, retry);
    return false;
}

void Turns::update_now(PersonId id) {
    if (update(id)) {
        sim.scheduler.wake_next_tick(id);
    }
}

void Turns::tidy(PersonId id) {
    const Person& person = state.people[id];
    const Backoff& backoff = state.backoff_of(id);
    if (person.at.place && !person.top.activity && person.depth == 0 && !person.flags.has(PersonFlag::in_stage) &&
        std::max(backoff.until, backoff.rest_until) <= state.now()) {
        state.close_cold_row(id);
    }
}

void Turns::note_demand(PersonId id, std::uint64_t options) {
    for (; options != 0; options &= options - 1) {
        const Archetype& archetype = content.archetypes[state.people[id].archetype];
        const ActivityId wanted = archetype.options[static_cast<std::size_t>(std::countr_zero(options))].activity;
        state.tallies[content.activities[wanted].base].in_demand_until = state.now() + demand_time;
    }
}

bool Turns::commit(PersonId id, const Intent& intent) {
    Person& person = state.people[id];
    const auto activity_of = [&](std::size_t option) -> const Activity& {
        return content.activities[content.archetypes[person.archetype].options[option].activity];
    };
    const bool starts = intent.option != Option::none;
    const bool forestalled = starts && activity_of(intent.option).demands != Stage::none && intent.goal.way == 0 &&
                             !has_no_shortage(view, id, intent.option);
    ++person.draws;
    const bool is_too_late =
        forestalled || (starts && intent.goal.place &&
                        !sim.reservations.still_has_room(id, intent.goal, activity_of(intent.option).target.slot));
    sim.systems.choice_made.call(id, starts && !is_too_late ? &intent : nullptr);
    if (is_too_late) {
        return false;
    }
    if (starts) {
        sim.stack.start(id, intent.option, intent.goal, {});
    } else if (intent.asks) {
        sim.stages.hold(id, answer_due(sim));
        ask(sim, {Request::Kind::choice, id, GameTime::never(), 1, 0, person.at.place});
    } else {
        idle(id);
    }
    // A person whose activity finished at once chooses again at the next tick, so that a tick's work is bounded.
    sim.scheduler.schedule_wake(id, look_round(id));
    return true;
}

void Turns::idle(PersonId id) {
    Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::idled)) {
        person.flags.set(PersonFlag::idled);
        sim.raise(EventKind::idle_started, id);
    }
    person.flags.clear(PersonFlag::unanswered);
    sim.tallies.tally(person, Tallied::started);
    const Seconds time = idle_time + Random(content.seed, Purpose::duration, id.index, person.draws++).around(minute);
    sim.stages.hold(id, std::min(state.now() + time, sim.availability.outlook(person.archetype).valid_until));
}

bool Turns::start_chosen(PersonId id, ActivityId activity, Decision& decision) {
    const std::vector<Option>& options = content.archetypes[state.people[id].archetype].options;
    const std::span<const Candidate> candidates = decision.candidates();
    const auto chosen = std::ranges::find_if(candidates, [&](const Candidate& each) {
        return each.refusal == Refusal::none && content.activities[options[each.option].activity].base == activity;
    });
    if (chosen == candidates.end()) {
        return false;
    }
    decision.cause = Cause::hosted;
    decision.chosen = static_cast<std::size_t>(chosen - candidates.begin());
    if (Decision* record = sim.decision_log.record(id, 0)) {
        *record = decision;
    }
    catch_up(id);
    settle(sim, *task_of(state, id));
    sim.stages.leave_stage(id);
    return commit(id, {chosen->option, false, chosen->goal});
}

} // namespace populace::inline sim
