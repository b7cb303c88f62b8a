// The two verbs that the kernel itself provides: `go`, which walks to a place, and the plain `do`, which is a stay. A
// stay is a stage that the person spends in one place. The stage runner calls a verb as its stage begins or resumes,
// and again whenever the person wakes in it. Most of this file works out how long a stay lasts, from `lasts`, `until`,
// closing time, duties and any commitment (an appointment or a shift that binds the person).

#include "sim/basic_verbs.hpp"

#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"

namespace populace::inline sim {
namespace {

/// Finds a place for a `go` stage and sets out for it. Fails if no place will do.
Progress begin_go(Simulation& sim, PersonId id, const Stage& stage) {
    const Person& person = sim.state.people[id];
    const Activity& activity = sim.content.activities[person.top.activity];
    OptionEvaluator evaluator(sim.view, id);
    // A person who has just gathered others goes where those were told to come, and holds a slot there already.
    nav::Reach goal{activity.gathers && person.top.stage == 1 ? person.top.place : PlaceId{}};
    if (goal.place) {
        goal.way = evaluator.way_past_locks({goal.place, evaluator.way_to(goal.place)});
        return sim.movement.set_out(id, goal, person.top.flags.has(FrameFlag::keeps_hours), stage.slot);
    }
    if (StageFailure failure; evaluator.find(activity, stage, goal, &failure) != Refusal::none) {
        return sim.stages.fail(failure);
    }
    return sim.movement.set_out(id, goal, keeps_hours(person, stage.target, goal.place), stage.slot);
}

/// Draws the length of a stay, `lasts` give or take `vary`: in play ticks if the stage uses play time, and otherwise in
/// game seconds.
std::int64_t draw_length(Simulation& sim, PersonId id, const Stage& stage) {
    Person& person = sim.state.people[id];
    const bool may_share = stage.together || person.flags.has(PersonFlag::grouped);
    const std::optional<Random> shared = may_share ? sim.systems.shared_draw.ask(id, stage) : std::nullopt;
    Random random = shared ? *shared : Random(sim.content.seed, Purpose::duration, id.index, person.draws++);
    const double usual =
        stage.lasts.constant() ? stage.lasts.fixed : stage.lasts.value(WorldFacts(sim.content, sim.map, sim.state, id));
    const double seconds =
        std::clamp(usual + random.between(-stage.vary, stage.vary), 0.0, limits::duration_days * double{day});
    return static_cast<std::int64_t>(
        std::floor((seconds * (stage.play_time ? double{play_ticks_per_second} : 1.0)) + 0.5));
}

/// Returns the time at which duties end the stay, or never. A duty ends with its period. Under `lowest_need`, any other
/// activity but an interrupt ends when the next duty begins. A random delay of up to `vary` keeps people from all
/// finishing at once.
GameTime end_by_duty(Simulation& sim, PersonId id, const Stage& stage) {
    Person& person = sim.state.people[id];
    const Archetype& archetype = sim.content.archetypes[person.archetype];
    const Activity& activity = sim.content.activities[person.top.activity];
    GameTime end = GameTime::never();
    if (activity.duty && person.top.option != Option::none) {
        const Schedule::Status period =
            sim.content.schedules[archetype.options[person.top.option].period].at(sim.state.now());
        if (!period.open) {
            return sim.state.now();
        }
        end = period.until;
    } else if (archetype.chooser == Chooser::lowest_need && !person.top.flags.has(FrameFlag::interrupt)) {
        end = next_duty(sim.view, archetype, activity.priority);
    }
    if (end == GameTime::never()) {
        return end;
    }
    return end + static_cast<Seconds>(Random(sim.content.seed, Purpose::duration, id.index, person.draws++).unit() *
                                      stage.vary);
}

/// Returns the game seconds until the stage's `until`, give or take `vary`, or 0 if that time has just passed. The time
/// moves with the shift of the person's archetype.
Seconds time_until(Simulation& sim, PersonId id, const Stage& stage) {
    Person& person = sim.state.people[id];
    const Seconds own_time = sim.state.now().count - sim.content.archetypes[person.archetype].shift;
    const auto next = sim.content.schedules[stage.until].stretch_from(own_time - Stage::just_passed);
    const Seconds deviation =
        Random(sim.content.seed, Purpose::duration, id.index, person.draws++).around(static_cast<Seconds>(stage.vary));
    return next && next->begin > own_time ? std::max<Seconds>(next->begin - own_time + deviation, minute) : 0;
}

Progress begin_stay(Simulation& sim, PersonId id, const Stage& stage) {
    return begin_planned_stay(sim, id, stage, plan_stay(sim, id, stage));
}

} // namespace

Stay plan_stay(Simulation& sim, PersonId id, const Stage& stage) {
    Frame& frame = sim.state.people[id].top;
    const GameTime now = sim.state.now();
    Stay stay{0, closing_time(sim.view, id)};
    if (stay.limit <= now) {
        return {0, now, true};
    }
    const bool committed = frame.flags.has(FrameFlag::committed);
    // In a `timed` frame, `left` already allows for `until` and for duties.
    const bool timed = frame.flags.has(FrameFlag::timed);
    frame.flags.clear(FrameFlag::timed);
    if (committed && stage.stretches && sim.state.commitments[id].active.until != GameTime::never()) {
        const schedules::Commitment& commitment = sim.state.commitments[id].active;
        stay.ticks = std::max<Seconds>(commitment.until - now, 0);
        stay.whole = commitment.hours_end() - commitment.from;
    } else {
        // A stay that was paused goes on for the time that it had left.
        stay.ticks = frame.left > 0 ? frame.left : draw_length(sim, id, stage);
        if (stage.until && !timed) {
            stay.ticks = std::min(stay.ticks, time_until(sim, id, stage));
        }
    }
    frame.left = 0;
    if (!committed && !timed && !frame.flags.has(FrameFlag::ordered)) {
        stay.limit = std::min(stay.limit, end_by_duty(sim, id, stage));
    }
    return stay;
}

Progress begin_planned_stay(Simulation& sim, PersonId id, const Stage& stage, const Stay& stay) {
    const GameTime now = sim.state.now();
    if (stay.shut) {
        // A closed place fails the stage, unless the stage before was also a stay and closing time only ends the visit.
        return sim.state.people[id].top.stage > 0 && (&stage - 1)->stays() ? Progress::finished
                                                                           : sim.stages.fail_as_shut(id);
    }
    if (stay.ticks == 0 || stay.limit <= now) {
        return Progress::finished;
    }
    return stage.play_time ? sim.stages.hold(id, stay.limit, sim.state.clock.play_ceiling() + stay.ticks)
                           : sim.stages.hold(id, std::min(now + stay.ticks, stay.limit));
}

Progress check_stay(Simulation& sim, PersonId id, const Stage& stage) {
    const Person& person = sim.state.people[id];
    const bool over =
        person.ends <= sim.state.now() || person.play_wake <= sim.state.clock.play ||
        sim.systems.cuts_stay_short.ask(id, stage) ||
        (person.top.option != Option::none && !person.top.flags.has(FrameFlag::committed) &&
         any_crossed(sim.content.archetypes[person.archetype].options[person.top.option].stops, sim.state.needs[id]));
    return over ? Progress::finished : Progress::running;
}

Progress check_play_timer(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    return sim.state.people[id].play_wake <= sim.state.clock.play ? Progress::finished : Progress::running;
}

constexpr Verb go_verb{.kind = Verb::Kind::go, .begin = begin_go, .is_self_contained = true};
constexpr Verb stay_verb{.kind = Verb::Kind::stay,
                         .begin = begin_stay,
                         .check = check_stay,
                         .is_self_contained = true,
                         .can_be_cut_short = true};

} // namespace populace::inline sim
