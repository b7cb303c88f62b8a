#include "activity/executor.hpp"

#include "activity/requests.hpp"
#include "core/random.hpp"
#include "people/needs.hpp"

#include <bit>

namespace populace {
namespace {

constexpr Seconds idle_time = 5 * minute;
/// How long someone who found no slot is taken to be wanting one.
constexpr Seconds demand_time = 2 * hour;

/// Someone earlier in the tick may have taken the last of what lay at hand.
bool is_allowed(const View& view, PersonId id, std::uint8_t option) {
    Candidate candidate;
    candidate.option = option;
    Survey(view, id).assess(candidate);
    return candidate.refusal != Refusal::shortage;
}

} // namespace

Executor::Executor(const Parts& parts, const Verbs& verbs)
    : definitions(parts.definitions), state(parts.state), view{parts.definitions, parts.space,  parts.state,
                                                               parts.agenda,      parts.search, parts.counted_at},
      events(parts.events), agenda_(parts.agenda), timers_(parts.timers), journal_(parts.journal), draft_(parts.draft),
      verbs_(verbs) {}

void Executor::raise_wanted(EventKind kind, PersonId id, std::uint32_t detail, PersonId partner) {
    const Person& person = state.people[id];
    const bool stands = !person.top.place && !person.flags.has(PersonFlag::walking);
    events.raise(
        {kind, state.now(), id, person.top.activity, stands ? person.at.place : person.top.place, partner, detail});
}

void Executor::catch_up(PersonId id) {
    Person& person = state.people[id];
    settle_needs(definitions, state, id);
    agenda_.refresh(person.cohort, state);
    if (const std::uint16_t today = agenda_.outlook(person.cohort).day; person.day != today) {
        person.day = today;
        std::ranges::fill(state.counts[id], DailyCount{});
    }
}

/// Lets interrupts and features act on someone. Gives the time by which they want another look.
inline GameTime Executor::look_round(PersonId id) {
    GameTime again = is_spoilt() ? GameTime::never() : react(id);
    for (const std::unique_ptr<Feature>& feature : features_) {
        again = is_spoilt() ? again : std::min(again, feature->attend(id));
    }
    return again;
}

bool Executor::attend(PersonId id) {
    const Person& person = state.people[id];
    catch_up(id);
    if (person.flags.has(PersonFlag::in_stage)) {
        proceed(id, check_stage(id));
    } else if (person.flags.has(PersonFlag::dead)) {
        return false;
    }
    const GameTime retry = look_round(id);
    if (!person.flags.has(PersonFlag::in_stage)) {
        return true;
    }
    arm(id, retry);
    return false;
}

void Executor::attend_now(PersonId id) {
    if (attend(id)) {
        nudge(id);
    }
}

inline bool Executor::still_has_room(PersonId id, Reach goal, SlotName slot) const {
    if (draft_ != nullptr) {
        // It sees what the chooser saw, and its claim is checked when it is booked.
        return true;
    }
    const Admission& admission = definitions.map.admissions[goal.place];
    const Occupancy& occupancy = state.occupancy[goal.place];
    const bool plainly = slot == ordinary && occupancy.taken < admission.slots &&
                         (occupancy.visitors < admission.visitors || is_own(state.people[id], goal.place));
    return plainly || Survey(view, id).admits(goal, false, slot) == Refusal::none;
}

void Executor::tidy(PersonId id) {
    const Person& person = state.people[id];
    const Backoff& backoff = state.backoff_of(id);
    if (person.at.place && !person.top.activity && person.depth == 0 && !person.flags.has(PersonFlag::in_stage) &&
        std::max(backoff.until, backoff.rest_until) <= state.now()) {
        state.close_annex(id);
    }
}

void Executor::note_demand(PersonId id, std::uint64_t options) {
    for (; options != 0; options &= options - 1) {
        const Cohort& cohort = definitions.cohorts[state.people[id].cohort];
        const ActivityId wanted = cohort.options[static_cast<std::size_t>(std::countr_zero(options))].activity;
        state.tallies[definitions.activities[wanted].base].in_demand_until = state.now() + demand_time;
    }
}

bool Executor::commit(PersonId id, const Intent& intent) {
    Person& person = state.people[id];
    const auto activity_of = [&](std::size_t option) -> const Activity& {
        return definitions.activities[definitions.cohorts[person.cohort].options[option].activity];
    };
    if (!state.society.plans.empty()) {
        state.society.plans[id] = {};
    }
    const bool forestalled = intent.option != Option::none && activity_of(intent.option).demands != Stage::none &&
                             intent.goal.way == 0 && !is_allowed(view, id, intent.option);
    ++person.draws;
    if (intent.option == Option::none && intent.asks) {
        hold(id, answer_due(*this));
        ask(*this, {Request::Kind::choice, id, GameTime::never(), 1, 0, person.at.place});
    } else if (intent.option == Option::none) {
        idle(id);
    } else if (forestalled ||
               (intent.goal.place && !still_has_room(id, intent.goal, activity_of(intent.option).target.slot))) {
        return false;
    } else {
        if (intent.rest.size > 0) {
            state.society.plans[id] = intent.rest;
        }
        start(id, intent.option, intent.goal, {});
    }
    // Whoever finished at once chooses again at the next tick, so a tick's work is bounded.
    arm(id, look_round(id));
    return true;
}

Progress Executor::check_stage(PersonId id) {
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
        raise(EventKind::trip_ended, id);
        return Progress::finished;
    }
    if (!person.top.activity) {
        return person.ends <= state.now() ? Progress::finished : Progress::running;
    }
    const Stage& stage = stage_of(person.top);
    return verbs_[stage.verb].check(*this, id, stage);
}

Progress Executor::begin_stage(PersonId id) {
    const Frame& frame = state.people[id].top;
    const Stage& stage = stage_of(frame);
    if (stage.together && !in_scene(id)) {
        // The others have gone. That is a failure only if nothing had come of it yet.
        const std::vector<Stage>& stages = definitions.activities[frame.activity].stages;
        const auto shared_stay = [](const Stage& each) { return each.together && each.stays(); };
        return std::any_of(stages.begin(), stages.begin() + frame.stage, shared_stay) ? Progress::finished
                                                                                      : Progress::failed;
    }
    return verbs_[stage.verb].begin(*this, id, stage);
}

/// After a finished stage: begins stages until one takes time. `finished` means the whole activity is.
Progress Executor::next_stage(PersonId id) {
    Frame& frame = state.people[id].top;
    const std::vector<Stage>& stages = definitions.activities[frame.activity].stages;
    Progress progress = Progress::finished;
    while (progress == Progress::finished && !is_spoilt()) {
        if (frame.flags.has(FrameFlag::returning)) {
            frame.flags.clear(FrameFlag::returning);
        } else if (frame.stage + 1U == stages.size() ||
                   (frame.flags.has(FrameFlag::guest) && !stages[frame.stage + 1U].together)) {
            break;
        } else if (!stages[++frame.stage].together && in_scene(id)) {
            verbs_.leave_scene(*this, id);
        }
        progress = begin_stage(id);
    }
    return progress;
}

/// Carries on from the result of a stage, until some stage takes time or the stack is empty.
void Executor::proceed(PersonId id, Progress progress) {
    while (progress != Progress::running && !is_spoilt()) {
        leave_stage(id);
        if (!state.people[id].top.activity) {
            return;
        }
        if (progress == Progress::finished) {
            progress = next_stage(id);
        }
        if (progress != Progress::running) {
            end_activity(id, progress == Progress::finished ? Outcome::done : Outcome::failed);
            progress = resume(id).value_or(Progress::finished);
        }
    }
}

void Executor::end_stage(PersonId id, Progress result) {
    break_off(id);
    if (lookout) {
        lookout->moved(id);
    }
    proceed(id, result);
}

void Executor::start(PersonId id, std::uint8_t option, Reach goal, FrameFlags flags) {
    Person& person = state.people[id];
    const Option& chosen = definitions.cohorts[person.cohort].options[option];
    const Activity& activity = definitions.activities[chosen.activity];
    // The frame is blank here. Setting fields one by one avoids a stall on copying a whole one.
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
    tally(person, Tallied::started);
    events.raise(
        {EventKind::activity_started, state.now(), id, chosen.activity, goal.place ? goal.place : person.at.place});
    const bool visits = keeps_hours(person, activity.target, goal.place) && !flags.has(FrameFlag::posted);
    if (goal.place && activity.gathers) {
        claim(id, goal.place, activity.target.slot);
        person.top.flags.set(FrameFlag::keeps_hours, visits);
    }
    proceed(id, goal.place && !activity.gathers ? set_out(id, goal, visits, activity.target.slot) : begin_stage(id));
}

void Executor::end_activity(PersonId id, Outcome outcome) {
    Person& person = state.people[id];
    // Only a stay or a walk leaves nothing for a feature to undo.
    if (draft_ != nullptr && stage_of(person.top).verb != Verb::stay && stage_of(person.top).verb != Verb::go) {
        spoil_draft();
    }
    if (in_scene(id)) {
        verbs_.leave_scene(*this, id);
    }
    leave_cast(id, outcome == Outcome::done);
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->activity_ending(id, outcome);
    }
    const Frame frame = person.top;
    release(id);
    if (!frame.flags.has(FrameFlag::guest)) {
        const bool own = frame.option != Option::none;
        const std::uint8_t counter =
            own ? definitions.cohorts[person.cohort].options[frame.option].counter : Option::none;
        if (outcome == Outcome::done && counter != Option::none && frame.day == person.day &&
            state.counts[id][counter].done < UINT8_MAX) {
            ++state.counts[id][counter].done;
        }
        tally(person, static_cast<Tallied>(outcome));
        events.raise({EventKind::activity_ended,
                      state.now(),
                      id,
                      frame.activity,
                      frame.place ? frame.place : person.at.place,
                      {},
                      static_cast<std::uint32_t>(outcome)});
        if (own) {
            back_off(id, outcome);
        }
        person.last = definitions.activities[frame.activity].base;
    }
    person.top = {};
}

void Executor::idle(PersonId id) {
    Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::idled)) {
        person.flags.set(PersonFlag::idled);
        raise(EventKind::idle_started, id);
    }
    person.flags.clear(PersonFlag::unanswered);
    tally(person, Tallied::started);
    const Seconds time =
        idle_time + Random(definitions.seed, Purpose::duration, id.index, person.draws++).around(minute);
    hold(id, std::min(state.now() + time, agenda_.outlook(person.cohort).valid_until));
}

void Executor::enrol(PersonId id) {
    timers_.make_room(state.people.size());
    timers_.set_exposed(id, state.people[id].exposure != Exposure::sheltered);
    nudge(id);
    if (lookout) {
        lookout->moved(id);
    }
}

void Executor::list_person(PersonId id) {
    presence_changed(state.people[id].home);
    residents.add(state.people[id].home, id);
    workers.add(state.people[id].work, id);
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->person_listed(id);
    }
}

void Executor::unlist_person(PersonId id) {
    presence_changed(state.people[id].home);
    residents.remove(state.people[id].home, id);
    workers.remove(state.people[id].work, id);
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->person_unlisted(id);
    }
}

void Executor::nudge(PersonId id) {
    Person& person = state.people[id];
    if (person.wake != state.now() + 1) {
        person.wake = state.now() + 1;
        file(timers_.game, person.wake.count, id);
    }
}

/// Sets the game timer to the first thing that needs attention.
void Executor::arm(PersonId id, GameTime retry) {
    Person& person = state.people[id];
    GameTime wake = state.now();
    if (person.flags.has(PersonFlag::in_stage)) {
        wake = std::min({person.ends, retry, next_crossing(id), state.now() + longest_sleep(definitions)});
    }
    wake = std::max(wake, state.now() + 1);
    if (person.play_wake != PlayTime::never() &&
        state.clock.game_ns_at(person.play_wake) < wake.count * Clock::ns_per_second) {
        // The play timer comes first and will arm this one again.
        person.wake = GameTime::never();
    } else if (wake != person.wake) {
        person.wake = wake;
        file(timers_.game, wake.count, id);
    }
}

} // namespace populace
