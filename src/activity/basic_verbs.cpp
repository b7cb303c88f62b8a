#include "activity/executor.hpp"
#include "core/random.hpp"

namespace populace {
namespace {

Progress begin_go(Executor& run, PersonId id, const Stage& stage) {
    Reach goal;
    if (Survey(run.view, id).find(stage.target, nullptr, goal) != Refusal::none) {
        return Progress::failed;
    }
    return run.set_out(id, goal, keeps_hours(run.state.people[id], stage.target, goal.place));
}

/// In ticks of the stage's clock. Members of a scene draw alike.
std::int64_t draw_length(Executor& run, PersonId id, const Stage& stage) {
    Person& person = run.state.people[id];
    const Scenes& scenes = run.state.scenes;
    const std::uint64_t seed = run.definitions.seed;
    Random random = stage.together ? Random(seed, Purpose::scene_duration, scenes.rows[scenes.company[id].scene].draw,
                                            person.top.stage)
                                   : Random(seed, Purpose::duration, id.index, person.draws++);
    const double usual =
        stage.lasts.constant() ? stage.lasts.fixed : stage.lasts.value(WorldFacts(run.definitions, run.state, id));
    const double seconds =
        std::clamp(usual + random.between(-stage.vary, stage.vary), 0.0, limits::duration_days * double{day});
    return static_cast<std::int64_t>(
        std::floor((seconds * (stage.play_time ? double{play_ticks_per_second} : 1.0)) + 0.5));
}

/// Under `lowest_need`, when a duty of at least this priority next comes round.
GameTime next_duty(const Executor& run, const Cohort& cohort, std::uint8_t priority) {
    GameTime first = GameTime::never();
    for (const Option& option : cohort.options) {
        const Activity& activity = run.definitions.activities[option.activity];
        if (activity.duty && activity.priority >= priority) {
            const Schedule::Status window = run.definitions.schedules[option.window].at(run.state.now());
            first = window.open ? first : std::min(first, window.until);
        }
    }
    return first;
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
        end = next_duty(run, cohort, activity.priority);
    }
    if (end == GameTime::never()) {
        return end;
    }
    return end + static_cast<Seconds>(Random(run.definitions.seed, Purpose::duration, id.index, person.draws++).unit() *
                                      stage.vary);
}

Progress begin_stay(Executor& run, PersonId id, const Stage& stage) {
    Frame& frame = run.state.people[id].top;
    const GameTime now = run.state.now();
    const GameTime closes = closing_time(run.view, frame);
    if (closes <= now) {
        return frame.stage > 0 && (&stage - 1)->verb == Verb::stay ? Progress::finished : Progress::failed;
    }
    const std::int64_t ticks = frame.left > 0 ? frame.left : draw_length(run, id, stage);
    frame.left = 0;
    const GameTime limit = std::min(closes, end_by_duty(run, id, stage));
    if (ticks == 0 || limit <= now) {
        return Progress::finished;
    }
    return stage.play_time ? run.hold(id, limit, run.state.clock.play_ceiling() + ticks)
                           : run.hold(id, std::min(now + ticks, limit));
}

Progress check_stay(Executor& run, PersonId id, const Stage& stage) {
    const Person& person = run.state.people[id];
    const bool over =
        person.ends <= run.state.now() || person.play_wake <= run.state.clock.play ||
        (stage.together && !run.in_scene(id)) ||
        (person.top.option != Option::none &&
         any_crossed(run.definitions.cohorts[person.cohort].options[person.top.option].stops, run.state.needs[id]));
    return over ? Progress::finished : Progress::running;
}

} // namespace

void add_basic_verbs(Features& features) {
    features.verbs[static_cast<std::size_t>(Verb::go)] = {begin_go, nullptr};
    features.verbs[static_cast<std::size_t>(Verb::stay)] = {begin_stay, check_stay};
}

} // namespace populace
