// Runs the stages of each person's top activity, one after another, as the person wakes for a turn. A stage that takes
// time is either a walk or a stay (time spent in one place), and its `Verb` says how it begins and when it is over.
// `proceed` is the main loop: it begins stages until one takes time, and ends the activity when they run out. A frame
// is one activity on the person's stack. It is `returning` while the person goes back to a stage that has to begin
// again.

#include "sim/stage_runner.hpp"

#include "core/assert.hpp"
#include "features/queues/queries.hpp"
#include "features/scenes/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/movement.hpp"
#include "sim/need_curves.hpp"
#include "sim/requests.hpp"
#include "sim/reservations.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::inline sim {
namespace {

/// Lets a person who has no slot yet take one, or wait for one. Lines are shared, so that needs the main thread.
Progress await_slot(Simulation& sim, PersonId id) {
    if (sim.abandon_speculation()) {
        return Progress::running;
    }
    const std::optional<Progress> progress = sim.systems.await_slot.ask(id);
    return progress ? *progress : sim.stages.fail({FailureCause::full});
}

} // namespace

void StageRunner::enter_stage(PersonId id, Exposure exposure) {
    Person& person = state.people[id];
    POPULACE_ASSERT(!person.flags.has(PersonFlag::in_stage) && !person.flags.has(PersonFlag::dead));
    person.flags.set(PersonFlag::in_stage);
    person.top.flags.set(FrameFlag::took_time);
    sim.scheduler.expose(id, exposure);
    sim.tallies.tally(person, person.flags.has(PersonFlag::walking) ? Tallied::walk : Tallied::stay);
    if (person.play_wake != PlayTime::never()) {
        sim.scheduler.file_play_timer(id);
    }
}

void StageRunner::leave_stage(PersonId id) {
    Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::in_stage)) {
        return;
    }
    sim.systems.stage_left.call(id);
    if (person.flags.has(PersonFlag::asking)) {
        cancel_tasks(sim, id);
    }
    stop_running(id);
    sim.tallies.tally(person, person.flags.has(PersonFlag::walking) ? Tallied::walk_ended : Tallied::stay_ended);
    if (person.flags.has(PersonFlag::walking)) {
        sim.movement.finish_walk(id);
    }
    person.flags.clear(PersonFlag::in_stage);
    person.flags.clear(PersonFlag::walking);
    person.ends = GameTime::never();
    person.play_wake = PlayTime::never();
}

void StageRunner::stop_running(PersonId id) {
    if (Frame& frame = state.people[id].top; frame.flags.has(FrameFlag::running)) {
        frame.flags.clear(FrameFlag::running);
        frame.left = 0;
        sim.raise(EventKind::stage_ended, id, frame.stage);
    }
}

void StageRunner::tear_away(PersonId id) {
    const Person& person = state.people[id];
    Frame& frame = state.people[id].top;
    const Stage* stage = content.has_exits && frame.flags.has(FrameFlag::running) ? &sim.stage_of(frame) : nullptr;
    if (stage == nullptr || stage->exit.empty()) {
        stop_running(id);
        return;
    }
    frame.flags.clear(FrameFlag::running);
    frame.left = 0;
    events.raise({EventKind::stage_ended, state.now(), id, frame.activity, person.at.place, {}, frame.stage, 1});
    if (person.flags.has(PersonFlag::embodied)) {
        sim.body_lod->play_exit(id, *stage);
    }
}

void StageRunner::break_off(PersonId id) {
    if (content.has_exits) {
        tear_away(id);
    }
    sim.systems.stepping_away.call(id);
    if (state.people[id].flags.has(PersonFlag::walking)) {
        sim.movement.stop_on_the_way(id);
    }
    leave_stage(id);
    if (state.people[id].flags.has(PersonFlag::embodied)) {
        sim.body_lod->halted(id);
    }
}

Progress StageRunner::hold(PersonId id, GameTime ends, PlayTime play_ends) {
    Person& person = state.people[id];
    person.ends = ends;
    person.play_wake = play_ends;
    enter_stage(id, person.exposure);
    sim.movement.feel_regions(id, 0);
    if (person.top.activity && !person.top.flags.has(FrameFlag::returning)) {
        person.top.flags.set(FrameFlag::running);
        // While a stay is running, `left` holds the time at which it began.
        person.top.left = state.now().count;
        sim.raise(EventKind::stage_started, id, person.top.stage,
                  person.top.flags.has(FrameFlag::sought) ? scenes::partner_of(state, id) : PersonId{});
        sim.systems.stay_began.call(id);
        if (content.has_host_stages && sim.stage_of(person.top).host != Hosting::never && !sim.abandon_speculation()) {
            ask_for_stage(sim, id);
        }
    }
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
    return Progress::running;
}

Progress StageRunner::fail_as_shut(PersonId id) {
    const Admission& admission = map.admissions[state.people[id].top.place];
    const bool lacks_staff = admission.staffed && content.schedules[admission.hours].at(state.now()).open;
    return fail({lacks_staff ? FailureCause::unstaffed : FailureCause::closed});
}

void StageRunner::hurry(PersonId id) {
    Person& person = state.people[id];
    person.ends = std::min(person.ends, state.now());
    sim.scheduler.wake_next_tick(id);
}

Progress StageRunner::check_stage(PersonId id) {
    const Person& person = state.people[id];
    if (const std::optional<Progress> progress =
            person.flags.has(PersonFlag::asking) ? check_request(id) : std::nullopt) {
        return *progress;
    }
    if (person.flags.has(PersonFlag::walking)) {
        if (person.play_wake > state.clock.play) {
            return Progress::running;
        }
        leave_stage(id);
        sim.raise(EventKind::trip_ended, id);
        return Progress::finished;
    }
    if (!person.top.activity) {
        return person.ends <= state.now() ? Progress::finished : Progress::running;
    }
    if (queues::awaits_slot(content, state, id)) {
        return await_slot(sim, id);
    }
    const Stage& stage = sim.stage_of(person.top);
    return may_run(stage) ? stage.verb->check(sim, id, stage) : Progress::running;
}

/// Checks a person whose stage waits for the game, or who walks with a body. A request that the stage waits for expires
/// when the stage's time is up. Returns nothing if the stage is then to be checked as usual.
std::optional<Progress> StageRunner::check_request(PersonId id) {
    Person& person = state.people[id];
    const Request* task = task_of(state, id);
    if (!person.flags.has(PersonFlag::walking) && person.top.flags.has(FrameFlag::returning)) {
        return task != nullptr ? Progress::running : Progress::finished;
    }
    if (person.flags.has(PersonFlag::walking) && person.flags.has(PersonFlag::embodied) &&
        person.play_wake <= state.clock.play) {
        sim.body_lod->overdue(id);
        return std::nullopt;
    }
    if (task == nullptr || (person.ends > state.now() && person.play_wake > state.clock.play)) {
        return std::nullopt;
    }
    if (withdraw(sim, *task, EventKind::request_expired).kind == Request::Kind::choice) {
        person.flags.set(PersonFlag::unanswered);
    } else if (sim.stage_of(person.top).needs_answer) {
        return fail({FailureCause::no_answer});
    }
    return std::nullopt;
}

Progress StageRunner::begin_stage(PersonId id) {
    const Stage& stage = sim.stage_of(state.people[id].top);
    for (PersonSystem* system : sim.systems.stage_beginning) {
        if (const Progress result = system->stage_beginning(id, stage); result != Progress::running) {
            return result;
        }
    }
    return may_run(stage) ? stage.verb->begin(sim, id, stage) : Progress::running;
}

/// Moves on from a finished stage, and begins stages until one takes time or fails. Returns `finished` if the whole
/// activity is over. A guest's activity is over after the last stage that is done together.
Progress StageRunner::next_stage(PersonId id) {
    Frame& frame = state.people[id].top;
    const std::vector<Stage>& stages = content.activities[frame.activity].stages;
    Progress progress = Progress::finished;
    while (progress == Progress::finished && !sim.is_abandoned()) {
        if (queues::awaits_slot(content, state, id)) {
            progress = await_slot(sim, id);
            continue;
        }
        if (frame.flags.has(FrameFlag::returning)) {
            frame.flags.clear(FrameFlag::returning);
        } else if (frame.stage + 1U == stages.size() ||
                   (frame.flags.has(FrameFlag::guest) && !stages[frame.stage + 1U].together)) {
            break;
        } else {
            ++frame.stage;
        }
        progress = begin_stage(id);
    }
    return progress;
}

void StageRunner::proceed(PersonId id, Progress progress) {
    while (progress != Progress::running && !sim.is_abandoned()) {
        // Leaving the stage may make someone else's fail, so the cause is copied first.
        StageFailure failure = progress == Progress::failed ? failure_ : StageFailure{};
        leave_stage(id);
        if (!state.people[id].top.activity) {
            return;
        }
        if (progress == Progress::finished) {
            progress = next_stage(id);
            if (progress == Progress::failed) {
                failure = failure_;
            }
        }
        if (progress == Progress::failed && content.activities[state.people[id].top.activity].may_lose &&
            (failure.cause == FailureCause::lost_contest || failure.cause == FailureCause::not_caught)) {
            progress = Progress::finished;
            failure = {};
        }
        if (progress != Progress::running) {
            sim.stack.end_activity(id, progress == Progress::finished ? Outcome::done : Outcome::failed, failure);
            progress = sim.stack.resume(id).value_or(Progress::finished);
        }
    }
}

void StageRunner::end_stage(PersonId id, Progress result) {
    const StageFailure failure = failure_;
    break_off(id);
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
    proceed(id, result == Progress::failed ? fail(failure) : result);
}

void StageRunner::note_progress(PersonId id) {
    Person& person = state.people[id];
    const Stage* stage = effective_stage(content, person);
    tear_away(id);
    if (stage != nullptr && stage->stays()) {
        const std::int64_t left = stage->play_time ? person.play_wake - state.clock.play : person.ends - state.now();
        person.top.left = static_cast<std::uint32_t>(std::max<std::int64_t>(left, 1));
    }
    if (stage != nullptr && stage->verb->pause != nullptr) {
        stage->verb->pause(sim, id);
    }
}

void StageRunner::reseat(PersonId id) {
    Person& person = state.people[id];
    const Seat seat = state.seating.seats[id];
    const PlaceId place = person.top.place;
    const Stage* stage = effective_stage(content, person);
    if (seat.slot != Seat::none || !place || stage == nullptr || !stage->stays() || stage->together) {
        return;
    }
    sim.reservations.take_free_seat(id);
    if (const std::optional<Location> location = sim.movement.location_for(id, place)) {
        sim.turns.catch_up(id);
        note_progress(id);
        leave_stage(id);
        person.top.flags.set(FrameFlag::returning);
        proceed(id, sim.movement.walk(id, *location, std::nullopt));
        sim.scheduler.wake_next_tick(id);
    }
}

bool StageRunner::restore(PersonId id, const SavedStage& saved) {
    sim.turns.catch_up(id);
    Person& person = state.people[id];
    const Location start = person.at;
    const NavPoint from = nav_point_of(view.navigator, state, id, start);
    if (saved.goal &&
        view.navigator.length(from, nav_point_of(view.navigator, state, id, *saved.goal), view.query) >= unreachable) {
        return false;
    }
    person.top = saved.frame;
    person.at = saved.goal.value_or(start);
    if (saved.frame.place && !sim.reservations.reclaim(id, saved.frame.place, saved.seat, saved.lost_slot)) {
        person.top = {};
        person.at = start;
        return false;
    }
    person.ends = saved.ends;
    person.play_wake = saved.play_ends;
    person.flags.set(PersonFlag::walking, saved.goal.has_value());
    enter_stage(id, saved.goal ? saved.exposure : person.exposure);
    if (saved.goal) {
        state.trips[id] = {start, saved.trip.departed, saved.trip.way};
        if (sim.movement.measure(id, from, goal_of(view.navigator, state, id)) != saved.trip.way) {
            sim.movement.reroute(id, locate(view, id));
        }
    } else if (person.top.flags.has(FrameFlag::running)) {
        sim.systems.stay_restored.call(id);
    }
    sim.movement.feel_regions(id, saved.goal ? state.trips[id].way : 0);
    // A person without a body is only filed with the body LOD. `moved` would show them as if they had just stepped out
    // of their door.
    if (sim.body_lod && find_body(state.sight.bodies, id) != nullptr) {
        sim.body_lod->moved(id);
    } else if (sim.body_lod) {
        sim.body_lod->changed_form(id);
    }
    return true;
}

} // namespace populace::inline sim
