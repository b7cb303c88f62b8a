// Starts, pauses, resumes and ends a person's activities, for turns, interrupts, orders and scenes. A frame is one
// activity on a person's stack. The top frame runs, and holds the slot at its place. Paused frames hold no slot, and
// wait in the person's cold row (extra storage that is lent to the few people who need it). An option is an activity as
// the person's archetype may do it. On a worker thread a turn is a speculation, which is abandoned and taken again on
// the main thread if it needs anything shared.

#include "sim/activity_stack.hpp"

#include "core/assert.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/need_curves.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/reservations.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/tallies.hpp"

namespace populace::inline sim {

void ActivityStack::start(PersonId id, std::uint8_t option, nav::Reach goal, FrameFlags flags) {
    Person& person = state.people[id];
    const Option& chosen = content.archetypes[person.archetype].options[option];
    const Activity& activity = content.activities[chosen.activity];
    POPULACE_ASSERT(!person.top.activity);
    // The frame is blank here. Setting its fields one by one avoids the CPU stall of copying a whole frame.
    person.top.activity = chosen.activity;
    person.top.option = option;
    person.top.day = person.day;
    person.top.flags = flags;
    person.flags.clear(PersonFlag::idled);
    person.flags.clear(PersonFlag::unanswered);
    // A count stops at its largest value, which is past any daily minimum or maximum.
    if (chosen.counter != Option::none && state.counts[id][chosen.counter].started < UINT8_MAX) {
        ++state.counts[id][chosen.counter].started;
    }
    sim.tallies.tally(person, Tallied::started);
    events.raise(
        {EventKind::activity_started, state.now(), id, chosen.activity, goal.place ? goal.place : person.at.place});
    // The holder of a post comes whether or not the place is open.
    const bool visits = keeps_hours(person, activity.target, goal.place) && !flags.has(FrameFlag::posted);
    // An activity that gathers other people first takes its slot at once, and walks there in a later stage.
    if (goal.place && activity.gathers) {
        sim.reservations.request(id, goal, activity.target.slot);
        person.top.flags.set(FrameFlag::keeps_hours, visits);
    }
    sim.stages.proceed(id, goal.place && !activity.gathers
                               ? sim.movement.set_out(id, goal, visits, activity.target.slot)
                               : sim.stages.begin_stage(id));
}

/// Returns the event that tells the game how the person's top activity has ended.
Event ActivityStack::ending_event(EventKind kind, PersonId id, Outcome outcome, const StageFailure& failure) const {
    const Person& person = state.people[id];
    const Frame& frame = person.top;
    Event event{kind, state.now(), id, frame.activity,
                failure.place.value_or(frame.place ? frame.place : person.at.place)};
    event.detail = static_cast<std::uint32_t>(outcome);
    if (outcome != Outcome::done) {
        event.ticket = static_cast<std::uint32_t>(failure.cause);
        event.amount = frame.stage;
        event.paid = failure.shortage.names_item() ? static_cast<double>(failure.shortage.item + 1) : 0;
    }
    return event;
}

/// Adds to the failures of a watched person. A speculation may yet be thrown away, so this needs the main thread.
void ActivityStack::log_failure(PersonId id, Outcome outcome, const StageFailure& failure) {
    DecisionLog::Records* records = sim.decision_log.records_of(id);
    if (records == nullptr || sim.abandon_speculation()) {
        return;
    }
    const Frame& frame = state.people[id].top;
    // A guest's turn in someone else's activity is not the guest's failure.
    if (frame.flags.has(FrameFlag::guest)) {
        records->failing_condition.reset();
        return;
    }
    const PlaceId place = ending_event(EventKind::activity_ended, id, outcome, failure).place;
    records->add({frame.activity, frame.stage, outcome, failure.cause,
                  place ? std::optional<std::uint32_t>(state.place_serials.number_of(place)) : std::nullopt,
                  failure.shortage, failure.gave_way_to, state.now()});
}

void ActivityStack::end_activity(PersonId id, Outcome outcome, const StageFailure& failure) {
    Person& person = state.people[id];
    POPULACE_ASSERT(person.top.activity);
    // A verb that is not self-contained may have left shared state for a system to undo, which needs the main thread.
    if (sim.speculation != nullptr && !sim.stage_of(person.top).verb->is_self_contained) {
        sim.abandon_speculation();
    }
    sim.systems.activity_ending.call(id, outcome);
    if (outcome != Outcome::done) {
        log_failure(id, outcome, failure);
    }
    const Frame frame = person.top;
    // The event is made first, since giving up the slot makes the frame forget its place.
    std::optional<Event> ended;
    if (events.wanted(EventKind::activity_ended)) {
        ended = ending_event(EventKind::activity_ended, id, outcome, failure);
    }
    if (const pursuit::Pursuit* own = frame.flags.has_any(never_paused) ? row_of(state.pursuits, id) : nullptr) {
        erase_row(state.pursuits, *own);
    }
    sim.reservations.release(id);
    if (!frame.flags.has(FrameFlag::guest)) {
        const bool own = frame.option != Option::none;
        const std::uint8_t counter =
            own ? content.archetypes[person.archetype].options[frame.option].counter : Option::none;
        if (outcome == Outcome::done && counter != Option::none && frame.day == person.day &&
            state.counts[id][counter].done < UINT8_MAX) {
            ++state.counts[id][counter].done;
        }
        sim.tallies.tally(person, static_cast<Tallied>(outcome));
        if (ended) {
            events.raise(*ended);
        }
        if (own) {
            back_off(id, outcome, failure);
        }
        person.last = content.activities[frame.activity].base;
    }
    person.top = {};
}

/// Keeps the person from repeating the top activity at once, as it ends. An interrupt cannot fire again until its
/// `again_after` has passed, and an activity that failed or took no time is avoided for up to `backoff_time`.
void ActivityStack::back_off(PersonId id, Outcome outcome, const StageFailure& failure) {
    const Person& person = state.people[id];
    const Frame& frame = person.top;
    if (frame.flags.has(FrameFlag::reacting)) {
        // A reaction needs no back-off, since only another stimulus can start it again.
        return;
    }
    const bool instant = outcome != Outcome::aborted && !frame.flags.has(FrameFlag::took_time);
    const bool avoided = instant || outcome == Outcome::failed;
    if ((avoided || (frame.flags.has(FrameFlag::interrupt) && !person.flags.has(PersonFlag::has_cold_row))) &&
        sim.abandon_speculation()) {
        return;
    }
    if (frame.flags.has(FrameFlag::interrupt)) {
        const Interrupt& interrupt = content.interrupts[*content.activities[frame.activity].interrupt];
        Backoff& backoff = state.cold_row(id).backoff;
        backoff.resting = frame.option;
        backoff.rest_until = state.now() + interrupt.again_after;
    }
    if (avoided) {
        Backoff& backoff = state.cold_row(id).backoff;
        // All avoided options share one deadline, which is renewed only if a minute or less of it is left.
        backoff.options = (backoff.until > state.now() ? backoff.options : 0) | bit(frame.option);
        if (backoff.until <= state.now() + minute) {
            backoff.until = state.now() + backoff_time;
        }
    }
    // Whoever a visit was for may no longer fit as it begins, which is no mistake in the world.
    const bool is_forestalled = frame.stage == 0 && content.activities[frame.activity].choosing;
    if (instant && !is_forestalled && std::exchange(sim.tallies.tally_of(person).reported, 1) == 0) {
        events.raise(ending_event(EventKind::activity_stalled, id, outcome, failure));
    }
}

void ActivityStack::push(PersonId id, const Candidate& candidate, FrameFlags flags, Cause cause, std::size_t row,
                         PersonId other) {
    // A worker thread cannot lend a cold row. Nor may it overwrite the logged decision of the present frame, which it
    // would do if that frame is blank or is aborted, since the speculation may yet be thrown away.
    if (const Person& person = state.people[id];
        (!person.flags.has(PersonFlag::has_cold_row) || !person.top.activity || !can_pause(id) ||
         person.depth == content.paused_depth || sim.is_abandoned()) &&
        sim.abandon_speculation()) {
        return;
    }
    pause(id, content.archetypes[state.people[id].archetype].options[candidate.option].activity);
    if (Decision* record = begin_decision(id, cause)) {
        record->row = row;
        record->host = other;
        record->add(candidate.option) = candidate;
    }
    start(id, candidate.option, candidate.goal, flags);
}

/// Returns false if the top frame has to be aborted, rather than paused, when something interrupts it.
bool ActivityStack::can_pause(PersonId id) const {
    return !state.people[id].top.flags.has_any(never_paused) && sim.systems.allows_pause.all_allow(id);
}

void ActivityStack::pause(PersonId id, ActivityId next) {
    Person& person = state.people[id];
    Frame& frame = person.top;
    sim.stages.note_progress(id);
    sim.stages.break_off(id);
    if (!frame.activity) {
        return;
    }
    // Only a reaction to a stimulus can find the stack full.
    if (!can_pause(id) || person.depth == content.paused_depth) {
        end_activity(id, Outcome::aborted, giving_way(FailureCause::interrupted, next));
        return;
    }
    POPULACE_ASSERT(person.depth < content.paused_depth);
    state.cold_row(id).paused[person.depth++] = frame;
    sim.raise(EventKind::activity_paused, id);
    sim.reservations.release(id);
    frame = {};
}

/// Makes a paused frame the top one, and sends the person back to its place. Given a `failure`, or if the activity can
/// no longer go on, aborts it and returns nothing.
std::optional<Progress> ActivityStack::take_up(PersonId id, const Frame& paused, StageFailure failure) {
    nav::Reach goal;
    if (failure.cause == FailureCause::none) {
        OptionEvaluator evaluator(view, id);
        failure = evaluator.bar_to_resuming(paused, goal);
        if (DecisionLog::Records* records =
                failure.cause == FailureCause::condition ? sim.decision_log.records_of(id) : nullptr;
            records != nullptr && !sim.abandon_speculation()) {
            records->failing_condition = {{content.activities[paused.activity].when, evaluator.facts_at(goal)}};
        }
    }
    Frame& frame = state.people[id].top;
    frame = paused;
    frame.place = {};
    const Stage& stage = sim.stage_of(frame);
    // `returning` makes the paused stage begin again after the walk back. A `go` stage is that walk itself.
    frame.flags.set(FrameFlag::returning, !stage.goes());
    if (failure.cause != FailureCause::none) {
        failure.place = paused.place ? std::optional(paused.place) : std::nullopt;
        end_activity(id, Outcome::aborted, failure);
        return std::nullopt;
    }
    events.raise({EventKind::activity_resumed, state.now(), id, frame.activity, goal.place});
    return goal.place ? sim.movement.set_out(id, goal, frame.flags.has(FrameFlag::keeps_hours), stage.slot)
                      : Progress::finished;
}

std::optional<Progress> ActivityStack::resume(PersonId id, const StageFailure& failure) {
    Person& person = state.people[id];
    while (person.depth > 0 && !sim.is_abandoned()) {
        const Frame paused = std::exchange(state.cold_row(id).paused[--person.depth], {});
        if (const std::optional<Progress> progress = take_up(id, paused, failure)) {
            return progress;
        }
    }
    return std::nullopt;
}

void ActivityStack::finish_stay(PersonId id) {
    Person& person = state.people[id];
    const Stage* stage = effective_stage(content, person);
    if (stage == nullptr || !stage->verb->can_be_cut_short || person.top.flags.has(FrameFlag::ordered) ||
        person.flags.has(PersonFlag::asking)) {
        return;
    }
    person.ends = state.now();
    if (sim.stages.check_stage(id) == Progress::finished &&
        stage == &content.activities[person.top.activity].stages.back()) {
        sim.stages.leave_stage(id);
        end_activity(id, Outcome::done);
    }
}

void ActivityStack::clear_stack(PersonId id, const StageFailure& failure) {
    const bool is_over = failure.cause == FailureCause::called_away &&
                         state.people[id].top.flags.has(FrameFlag::committed) &&
                         state.commitments[id].active.hours_end() <= state.now();
    finish_stay(id);
    abort_stack(id, is_over ? StageFailure{FailureCause::hours_over} : failure);
}

void ActivityStack::clear_for(PersonId id, std::uint8_t option) {
    const ActivityId next = content.archetypes[state.people[id].archetype].options[option].activity;
    clear_stack(id, giving_way(FailureCause::called_away, next));
}

void ActivityStack::abort_stack(PersonId id, const StageFailure& failure) {
    sim.stages.break_off(id);
    if (state.people[id].top.activity) {
        end_activity(id, Outcome::aborted, failure);
    }
    resume(id, failure);
}

void ActivityStack::suspend(PersonId id, std::uint32_t owner, std::vector<SuspendedFrame>& suspended) {
    Person& person = state.people[id];
    sim.stages.note_progress(id);
    sim.stages.break_off(id);
    if (person.top.activity && !can_pause(id)) {
        end_activity(id, Outcome::aborted, {FailureCause::interrupted});
    }
    const auto add = [&](std::size_t depth, const Frame& frame) {
        // The frame's batch, which is its progress on the deeds of its stage, is suspended with it.
        const deeds::Batch batch =
            content.has_deeds ? std::exchange(state.cold_row(id).batches[depth], {}) : deeds::Batch{};
        suspended.push_back({id, owner, state.now(), frame, batch});
    };
    for (std::size_t depth = 0; depth < person.depth; ++depth) {
        add(depth, std::exchange(state.cold_row(id).paused[depth], {}));
    }
    if (person.top.activity) {
        add(person.depth, person.top);
        sim.raise(EventKind::activity_paused, id);
        sim.reservations.release(id);
        person.top = {};
    }
    person.depth = 0;
}

void ActivityStack::resume_suspended(PersonId id, std::span<const SuspendedFrame> frames, bool resumes) {
    if (frames.empty()) {
        return;
    }
    POPULACE_ASSERT(!state.people[id].top.activity && frames.size() <= content.paused_depth + 1);
    sim.stages.break_off(id);
    for (std::size_t depth = 0; depth < frames.size(); ++depth) {
        if (content.has_deeds) {
            state.cold_row(id).batches[depth] = frames[depth].batch;
        }
        if (depth + 1 < frames.size()) {
            state.cold_row(id).paused[depth] = frames[depth].frame;
        }
        // An interrupt has overwritten this frame's logged decision while the frame was suspended.
        if (Decision* record = sim.decision_log.record(id, depth);
            record != nullptr && record->time > frames[depth].since) {
            record->begin(state.now(), Cause::unrecorded);
        }
    }
    state.people[id].depth = static_cast<std::uint8_t>(frames.size() - 1);
    const StageFailure failure{resumes ? FailureCause::none : FailureCause::ordered};
    std::optional<Progress> progress = take_up(id, frames.back().frame, failure);
    if (!progress) {
        progress = resume(id, failure);
    }
    sim.stages.proceed(id, progress.value_or(Progress::finished));
}

void ActivityStack::start_as_guest(PersonId id, PersonId host, Cause cause) {
    Person& person = state.people[id];
    const Frame& hosts = state.people[host].top;
    person.top = {hosts.activity, Option::none, hosts.stage, {}, 0, person.day, FrameFlags::of(FrameFlag::guest)};
    if (Decision* record = begin_decision(id, cause)) {
        record->host = host;
    }
}

Decision* ActivityStack::begin_decision(PersonId id, Cause cause) {
    Decision* record = sim.decision_log.record(id, state.people[id].depth);
    if (record != nullptr) {
        record->begin(state.now(), cause);
    }
    return record;
}

} // namespace populace::inline sim
