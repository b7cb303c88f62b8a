#include "activity/executor.hpp"
#include "people/needs.hpp"

#include <utility>

namespace populace {
namespace {

/// How long an activity that failed, or took no time, is left alone.
constexpr Seconds backoff_time = 15 * minute;
/// How soon someone looks again for a way to answer an interrupt.
constexpr Seconds retry_time = 5 * minute;

} // namespace

bool Executor::may_interrupt(PersonId id, ActivityId activity) const {
    const Person& person = state.people[id];
    const Activity& coming = definitions.activities[activity];
    const auto yields = [&](const Frame& frame) {
        const Activity& own = definitions.activities[frame.activity];
        const bool chosen = !frame.flags.has(FrameFlag::interrupt) && !frame.flags.has(FrameFlag::called);
        return own.base != coming.base &&
               (own.priority < coming.priority || (own.priority == coming.priority && chosen));
    };
    return !person.top.activity || (yields(person.top) && std::ranges::all_of(state.paused_of(id), yields));
}

bool Executor::order_allows(PersonId id, const Interrupt& interrupt) const {
    const Order* order = state.orders.in_charge_of(id);
    return order == nullptr ||
           (order->interrupts & (interrupt.below.empty() ? Order::by_conditions : Order::by_needs)) != 0;
}

bool Executor::may_call(PersonId id, const Call& call) const {
    const Person& person = state.people[id];
    if (person.flags.has(PersonFlag::ordered) || person.flags.has(PersonFlag::dead)) {
        return false;
    }
    const auto priority_of = [this](ActivityId activity) { return definitions.activities[activity].priority; };
    const std::uint8_t priority = priority_of(definitions.cohorts[person.cohort].options[call.option].activity);
    const auto yields = [&](const Frame& frame) {
        // A commitment comes before whatever they merely chose. Someone else's whim does not.
        const bool resists = frame.flags.has(FrameFlag::interrupt) || call.kind == CallKind::forced;
        return !frame.activity || !resists || priority_of(frame.activity) <= priority;
    };
    return yields(person.top) && std::ranges::all_of(state.paused_of(id), yields);
}

/// `brief` has the interrupts whose `when` counts as holding, since it did a moment ago.
inline bool Executor::is_set_off(PersonId id, const Cohort::Reflex& reflex, std::uint64_t brief) const {
    const Person& person = state.people[id];
    const Cohort& cohort = definitions.cohorts[person.cohort];
    const Interrupt& interrupt = definitions.interrupts[reflex.interrupt];
    const std::uint64_t triggers = state.history.triggers[situation_of(cohort.nature, person.exposure)];
    return ((triggers | brief) & bit(reflex.interrupt)) != 0 &&
           (interrupt.below.empty() || any_crossed(interrupt.below, state.needs[id])) &&
           may_interrupt(id, cohort.options[reflex.option].activity) &&
           (!person.flags.has(PersonFlag::ordered) || order_allows(id, interrupt)) &&
           (!interrupt.personal || (brief & bit(reflex.interrupt)) != 0 ||
            interrupt.when.holds(WorldFacts(definitions, state, id)));
}

/// Starts the most pressing interrupt that holds and can start. Gives the time at which to try the others again.
GameTime Executor::react(PersonId id) {
    const std::span<const Cohort::Reflex> reflexes = definitions.cohorts[state.people[id].cohort].reflexes;
    const std::uint64_t brief = watcher != nullptr ? watcher->take_brief_interrupts(id) : 0;
    GameTime retry = GameTime::never();
    for (std::size_t i = 0; i < reflexes.size(); ++i) {
        if (is_set_off(id, reflexes[i], brief)) [[unlikely]] {
            retry = std::min(retry, try_interrupt(id, reflexes.subspan(i), brief));
        }
    }
    return retry;
}

std::optional<GameTime> Executor::hindrance(PersonId id, Candidate& candidate) const {
    const Outlook& outlook = agenda_.outlook(state.people[id].cohort);
    if ((outlook.open & bit(candidate.option)) == 0) {
        return outlook.valid_until;
    }
    if (const Backoff& backoff = state.backoff_of(id);
        backoff.resting == candidate.option && backoff.rest_until > state.now()) {
        return backoff.rest_until;
    }
    Survey(view, id).assess(candidate);
    if (candidate.refusal == Refusal::none) {
        return std::nullopt;
    }
    return candidate.refusal == Refusal::daily_maximum ? outlook.day_ends : state.now() + retry_time;
}

/// For the first of them. If it has a weight, so may any other of its priority start in its place.
GameTime Executor::try_interrupt(PersonId id, std::span<const Cohort::Reflex> reflexes, std::uint64_t brief) {
    const auto activity_of = [&](const Cohort::Reflex& reflex) -> const Activity& {
        return definitions.activities[definitions.cohorts[state.people[id].cohort].options[reflex.option].activity];
    };
    const Cohort::Reflex* chosen = &reflexes.front();
    Candidate candidate;
    candidate.option = chosen->option;
    if (const std::optional<GameTime> later = hindrance(id, candidate)) {
        return *later;
    }
    if (const Activity& first = activity_of(*chosen); first.odds > 0) {
        Lottery lottery(*this, id, Purpose::reaction);
        lottery.wins(first.odds);
        for (const Cohort::Reflex& rival : reflexes.subspan(1)) {
            Candidate other;
            other.option = rival.option;
            if (activity_of(rival).priority == first.priority && is_set_off(id, rival, brief) &&
                !hindrance(id, other) && lottery.wins(activity_of(rival).odds)) {
                chosen = &rival;
                candidate = other;
            }
        }
    }
    FrameFlags flags;
    flags.set(FrameFlag::interrupt);
    push(id, candidate, flags, Cause::interrupt, chosen->interrupt);
    // The new stage may have set off a more pressing one, which this pass has already gone by.
    return state.now() + 1;
}

void Executor::push(PersonId id, const Candidate& candidate, FrameFlags flags, Cause cause, std::size_t row,
                    PersonId other) {
    // A draft has no annex to lend, and must not write over the decision behind a frame that may yet stand.
    if (const Person& person = state.people[id];
        (!person.flags.has(PersonFlag::annexed) || !person.top.activity || !can_pause(id) ||
         person.depth == definitions.paused_depth || is_spoilt()) &&
        spoil_draft()) {
        return;
    }
    pause(id);
    if (Decision* record = journal_.record(id, state.people[id].depth)) {
        record->begin(state.now(), cause);
        record->row = row;
        record->host = other;
        record->add(candidate.option) = candidate;
    }
    start(id, candidate.option, candidate.goal, flags);
}

/// Keeps what is needed to carry on with the present stage later.
void Executor::note_progress(PersonId id) {
    Person& person = state.people[id];
    const Stage* stage = effective_stage(definitions, person);
    tear_away(id);
    if (stage != nullptr && stage->stays()) {
        const std::int64_t left = stage->play_time ? person.play_wake - state.clock.play : person.ends - state.now();
        person.top.left = static_cast<std::uint32_t>(std::max<std::int64_t>(left, 1));
    }
    if (stage != nullptr && verbs_[stage->verb].pause != nullptr) {
        verbs_[stage->verb].pause(*this, id);
    }
}

/// A scene cannot wait for someone, and what caught their eye is forgotten.
bool Executor::can_pause(PersonId id) const {
    const Frame& frame = state.people[id].top;
    return !in_scene(id) && !stage_of(frame).together && !frame.flags.has(FrameFlag::guest) &&
           !frame.flags.has(FrameFlag::drawn) && !frame.flags.has(FrameFlag::reacting) &&
           !frame.flags.has(FrameFlag::sought);
}

/// Clears the top of the stack, by pausing it or else ending it.
void Executor::pause(PersonId id) {
    Person& person = state.people[id];
    Frame& frame = person.top;
    note_progress(id);
    break_off(id);
    if (!frame.activity) {
        return;
    }
    // Only a reaction can find the stack full.
    if (!can_pause(id) || person.depth == definitions.paused_depth) {
        end_activity(id, Outcome::aborted);
        return;
    }
    state.annex(id).paused[person.depth++] = frame;
    raise(EventKind::activity_paused, id);
    release(id);
    frame = {};
}

/// Makes a frame the top one and goes on with it. If it no longer makes sense, aborts it and gives nothing.
std::optional<Progress> Executor::take_up(PersonId id, const Frame& paused, bool wanted) {
    Reach goal;
    const bool sensible = wanted && Survey(view, id).can_resume(paused, goal);
    Frame& frame = state.people[id].top;
    frame = paused;
    frame.place = {};
    const Stage& stage = stage_of(frame);
    frame.flags.set(FrameFlag::returning, stage.verb != Verb::go);
    if (!sensible) {
        end_activity(id, Outcome::aborted);
        return std::nullopt;
    }
    events.raise({EventKind::activity_resumed, state.now(), id, frame.activity, goal.place});
    return goal.place ? set_out(id, goal, frame.flags.has(FrameFlag::keeps_hours), stage.slot) : Progress::finished;
}

/// Takes up the first paused activity that still makes sense, and aborts those above it. Unless `wanted`, aborts all.
std::optional<Progress> Executor::resume(PersonId id, bool wanted) {
    Person& person = state.people[id];
    while (person.depth > 0 && !is_spoilt()) {
        const Frame paused = std::exchange(state.annex(id).paused[--person.depth], {});
        if (const std::optional<Progress> progress = take_up(id, paused, wanted)) {
            return progress;
        }
    }
    return std::nullopt;
}

/// If their top frame is in its last stay, ends it as done.
void Executor::finish_stay(PersonId id) {
    Person& person = state.people[id];
    const Stage* stage = effective_stage(definitions, person);
    if (stage == nullptr || (stage->verb != Verb::stay && stage->verb != Verb::work) ||
        person.top.flags.has(FrameFlag::ordered) || person.flags.has(PersonFlag::asking)) {
        return;
    }
    person.ends = state.now();
    if (check_stage(id) == Progress::finished && stage == &definitions.activities[person.top.activity].stages.back()) {
        leave_stage(id);
        end_activity(id, Outcome::done);
    }
}

void Executor::clear_stack(PersonId id) {
    finish_stay(id);
    abort_stack(id);
}

void Executor::accompany(PersonId id, PersonId leader, Stance goal) {
    Person& person = state.people[id];
    const Frame& leaders = state.people[leader].top;
    finish_stay(id);
    if (!leaders.activity) {
        abort_stack(id);
        walk(id, goal, std::nullopt);
        return;
    }
    break_off(id);
    if (person.top.activity) {
        end_activity(id, Outcome::aborted);
    }
    person.top = {leaders.activity, Option::none, leaders.stage, {}, 0, person.day, {}};
    person.top.flags.set(FrameFlag::guest);
    if (Decision* record = journal_.record(id, person.depth)) {
        record->begin(state.now(), Cause::accompanies);
        record->host = leader;
    }
    proceed(id, walk(id, goal, std::nullopt));
}

void Executor::abort_stack(PersonId id) {
    break_off(id);
    if (state.people[id].top.activity) {
        end_activity(id, Outcome::aborted);
    }
    resume(id, false);
}

void Executor::answer(PersonId id, const Call& call, const Candidate& candidate) {
    clear_stack(id);
    state.calls[id].active = call;
    if (Decision* record = journal_.record(id, 0)) {
        record->begin(state.now(), Cause::called);
        record->call = call;
        record->add(call.option) = candidate;
    }
    FrameFlags flags;
    flags.set(FrameFlag::called);
    flags.set(FrameFlag::posted, call.kind == CallKind::post);
    start(id, call.option, candidate.goal, flags);
}

void Executor::invite(PersonId guest, PersonId host) {
    Person& person = state.people[guest];
    const Frame before = person.top;
    const SlotName slot = seat_of(state, guest).name;
    const Frame& hosts = state.people[host].top;
    person.top.flags.set(FrameFlag::was_left);
    pause(guest);
    person.top = {hosts.activity, Option::none, hosts.stage, {}, 0, person.day, {}};
    person.top.flags.set(FrameFlag::guest);
    person.top.flags.set(FrameFlag::keeps_hours, before.flags.has(FrameFlag::keeps_hours));
    if (before.place) {
        claim(guest, before.place, slot);
    }
    if (Decision* record = journal_.record(guest, person.depth)) {
        record->begin(state.now(), Cause::invited);
        record->host = host;
    }
    hold(guest, state.now());
    nudge(guest);
}

/// As the top activity ends: keeps the person from starting it again at once, where that would only repeat itself.
void Executor::back_off(PersonId id, Outcome outcome) {
    const Person& person = state.people[id];
    const Frame& frame = person.top;
    if (frame.flags.has(FrameFlag::reacting)) {
        // Only another stimulus can start it again.
        return;
    }
    const bool instant = outcome != Outcome::aborted && !frame.flags.has(FrameFlag::took_time);
    const bool avoided = instant || outcome == Outcome::failed;
    if ((avoided || (frame.flags.has(FrameFlag::interrupt) && !person.flags.has(PersonFlag::annexed))) &&
        spoil_draft()) {
        return;
    }
    if (frame.flags.has(FrameFlag::interrupt)) {
        const Interrupt& interrupt = definitions.interrupts[*definitions.activities[frame.activity].interrupt];
        Backoff& backoff = state.annex(id).backoff;
        backoff.resting = frame.option;
        backoff.rest_until = state.now() + interrupt.again_after;
    }
    if (avoided) {
        Backoff& backoff = state.annex(id).backoff;
        backoff.options = (backoff.until > state.now() ? backoff.options : 0) | bit(frame.option);
        backoff.until = backoff.until > state.now() + minute ? backoff.until : state.now() + backoff_time;
    }
    if (instant && std::exchange(tally_of(person).reported, 1) == 0) {
        raise(EventKind::activity_stalled, id, static_cast<std::uint32_t>(outcome));
    }
}

/// When a need may next cross a threshold that would end the stage or interrupt it.
GameTime Executor::next_crossing(PersonId id) const {
    GameTime first = GameTime::never();
    if (!definitions.has_thresholds) {
        return first;
    }
    const Person& person = state.people[id];
    const Cohort& cohort = definitions.cohorts[person.cohort];
    const NeedCurves curves(definitions, state, id);
    const auto watch = [&](std::span<const Threshold> thresholds, GameTime if_crossed) {
        for (const Threshold& threshold : thresholds) {
            const bool crossed = state.needs[id][threshold.need] < threshold.level;
            first = std::min(first, crossed ? if_crossed : curves.earliest_crossing(threshold));
        }
    };
    if (person.top.option != Option::none && effective_stage(definitions, person) != nullptr &&
        stage_of(person.top).stays() && !person.top.flags.has(FrameFlag::called)) {
        watch(cohort.options[person.top.option].stops, state.now());
    }
    for (const Cohort::Reflex& reflex : cohort.reflexes) {
        const Interrupt& interrupt = definitions.interrupts[reflex.interrupt];
        if (!interrupt.below.empty() && may_interrupt(id, cohort.options[reflex.option].activity)) {
            watch(interrupt.below, GameTime::never());
        }
    }
    return first;
}

} // namespace populace
