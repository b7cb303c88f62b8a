#include "activity/basic_verbs.hpp"

#include "core/random.hpp"

namespace populace {
namespace {

Progress begin_go(Executor& run, PersonId id, const Stage& stage) {
    const Person& person = run.state.people[id];
    const Activity& activity = run.definitions.activities[person.top.activity];
    Survey survey(run.view, id);
    // After gathering others they go where those were told to come, and hold a slot there already.
    Reach goal{activity.gathers && person.top.stage == 1 ? person.top.place : PlaceId{}};
    if (goal.place) {
        goal.way = survey.way_past_locks({goal.place, survey.way_to(goal.place)});
        return run.set_out(id, goal, person.top.flags.has(FrameFlag::keeps_hours), stage.slot);
    }
    if (survey.find(activity, stage, goal) != Refusal::none) {
        return Progress::failed;
    }
    return run.set_out(id, goal, keeps_hours(person, stage.target, goal.place), stage.slot);
}

/// In ticks of the stage's clock. Members of a scene draw alike.
std::int64_t draw_length(Executor& run, PersonId id, const Stage& stage) {
    Person& person = run.state.people[id];
    const Scenes& scenes = run.state.scenes;
    const std::uint64_t seed = run.definitions.seed;
    const bool with_group = person.flags.has(PersonFlag::grouped) && person.top.flags.has(FrameFlag::drawn);
    const auto shared = [&] {
        const Company& company = scenes.company[id];
        return Random(seed, Purpose::scene_duration, scenes.rows[stage.together ? company.scene : company.group].draw,
                      person.top.stage + (stage.together ? 0 : std::uint64_t{person.top.place.index} << 8U));
    };
    Random random = stage.together || with_group ? shared() : Random(seed, Purpose::duration, id.index, person.draws++);
    const double usual =
        stage.lasts.constant() ? stage.lasts.fixed : stage.lasts.value(WorldFacts(run.definitions, run.state, id));
    const double seconds =
        std::clamp(usual + random.between(-stage.vary, stage.vary), 0.0, limits::duration_days * double{day});
    return static_cast<std::int64_t>(
        std::floor((seconds * (stage.play_time ? double{play_ticks_per_second} : 1.0)) + 0.5));
}

/// A duty ends with its period, and a pastime when a duty calls. `vary` lets people finish at their own times.
GameTime end_by_duty(Executor& run, PersonId id, const Stage& stage) {
    Person& person = run.state.people[id];
    const Cohort& cohort = run.definitions.cohorts[person.cohort];
    const Activity& activity = run.definitions.activities[person.top.activity];
    GameTime end = GameTime::never();
    if (activity.duty && person.top.option != Option::none) {
        const Schedule::Status period =
            run.definitions.schedules[cohort.options[person.top.option].period].at(run.state.now());
        if (!period.open) {
            return run.state.now();
        }
        end = period.until;
    } else if (cohort.chooser == Chooser::lowest_need && !person.top.flags.has(FrameFlag::interrupt)) {
        end = next_duty(run.view, cohort, activity.priority);
    }
    if (end == GameTime::never()) {
        return end;
    }
    return end + static_cast<Seconds>(Random(run.definitions.seed, Purpose::duration, id.index, person.draws++).unit() *
                                      stage.vary);
}

/// Seconds from now to the stage's `until`, which moves with the person's shift.
Seconds time_until(Executor& run, PersonId id, const Stage& stage) {
    Person& person = run.state.people[id];
    const Seconds own_time = run.state.now().count - run.definitions.cohorts[person.cohort].shift;
    const auto next = run.definitions.schedules[stage.until].stretch_from(own_time - Stage::just_passed);
    const Seconds deviation = Random(run.definitions.seed, Purpose::duration, id.index, person.draws++)
                                  .around(static_cast<Seconds>(stage.vary));
    return next && next->begin > own_time ? std::max<Seconds>(next->begin - own_time + deviation, minute) : 0;
}

Progress begin_stay(Executor& run, PersonId id, const Stage& stage) {
    return begin_planned_stay(run, id, stage, plan_stay(run, id, stage));
}

} // namespace

Stay plan_stay(Executor& run, PersonId id, const Stage& stage) {
    Frame& frame = run.state.people[id].top;
    const GameTime now = run.state.now();
    Stay stay{0, closing_time(run.view, id)};
    if (stay.limit <= now) {
        return {0, now, true};
    }
    const bool called = frame.flags.has(FrameFlag::called);
    const bool timed = frame.flags.has(FrameFlag::timed);
    frame.flags.clear(FrameFlag::timed);
    if (called && stage.stretches && run.state.calls[id].active.until != GameTime::never()) {
        const Call& call = run.state.calls[id].active;
        stay.ticks = std::max<Seconds>(call.until - now, 0);
        stay.whole = call.hours_end() - call.from;
    } else {
        stay.ticks = frame.left > 0 ? frame.left : draw_length(run, id, stage);
        stay.ticks = stage.until && !timed ? std::min(stay.ticks, time_until(run, id, stage)) : stay.ticks;
    }
    frame.left = 0;
    stay.limit = called || timed || frame.flags.has(FrameFlag::ordered)
                     ? stay.limit
                     : std::min(stay.limit, end_by_duty(run, id, stage));
    return stay;
}

Progress begin_planned_stay(Executor& run, PersonId id, const Stage& stage, const Stay& stay) {
    const GameTime now = run.state.now();
    if (stay.shut) {
        return run.state.people[id].top.stage > 0 && (&stage - 1)->stays() ? Progress::finished : Progress::failed;
    }
    if (stay.ticks == 0 || stay.limit <= now) {
        return Progress::finished;
    }
    return stage.play_time ? run.hold(id, stay.limit, run.state.clock.play_ceiling() + stay.ticks)
                           : run.hold(id, std::min(now + stay.ticks, stay.limit));
}

Progress check_stay(Executor& run, PersonId id, const Stage& stage) {
    const Person& person = run.state.people[id];
    const bool over =
        person.ends <= run.state.now() || person.play_wake <= run.state.clock.play ||
        (stage.together && !run.in_scene(id)) ||
        (person.top.option != Option::none && !person.top.flags.has(FrameFlag::called) &&
         any_crossed(run.definitions.cohorts[person.cohort].options[person.top.option].stops, run.state.needs[id]));
    return over ? Progress::finished : Progress::running;
}

void add_basic_verbs(Verbs& verbs) {
    verbs[Verb::go] = {begin_go, nullptr};
    verbs[Verb::stay] = {begin_stay, check_stay};
}

} // namespace populace
