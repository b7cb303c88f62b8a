#include "calls/calls.hpp"
#include "state/census.hpp"

#include <utility>

namespace populace {
namespace {

/// Stops early once `visit` returns false.
void each_in_circle(const Executor& run, const Force& force, PersonId caller, const auto& visit) {
    const Definitions& definitions = run.definitions;
    const auto each_of = [&](std::span<const CohortId> cohorts) {
        std::ranges::all_of(cohorts, [&](CohortId id) { return each_member(definitions, run.state, id, visit); });
    };
    if (force.circle == Force::Circle::listed) {
        each_of(force.listed);
        return;
    }
    const Person& person = run.state.people[caller];
    if (force.circle != Force::Circle::family) {
        std::ranges::all_of(force.circle == Force::Circle::household ? run.residents.at(person.home)
                                                                     : run.workers.at(person.work),
                            visit);
    } else if (const std::optional<std::size_t> family = definitions.cohorts[person.cohort].family) {
        each_of(definitions.kin[*family]);
    }
}

/// The call that would draw someone in, unless they are at it already or on their way.
std::optional<Call> call_for(const Executor& run, const Force& force, PersonId caller, PersonId other) {
    const Table<ActivityId, Activity>& activities = run.definitions.activities;
    const Person& person = run.state.people[other];
    const std::vector<Option>& options = run.definitions.cohorts[person.cohort].options;
    const auto is_it = [&](ActivityId activity) { return activity && activities[activity].base == force.activity; };
    const auto option = std::ranges::find_if(options, is_it, &Option::activity);
    if (other == caller || !is_alive(run.state, other) || option == options.end() || is_it(person.top.activity) ||
        run.state.calls[other].forced.kind != CallKind::none) {
        return std::nullopt;
    }
    Call call{CallKind::forced, static_cast<std::uint8_t>(option - options.begin()), 0, caller.index};
    call.from = run.state.now();
    // Of a kind of place, they all go to the same one.
    const Frame* own = caller ? &run.state.people[caller].top : nullptr;
    const Target& target = activities[option->activity].target;
    if (own != nullptr && own->activity && target.kind && target.kind == activities[own->activity].target.kind) {
        call.place = own->place;
    }
    return call;
}

Progress begin_force(Executor& run, PersonId id, const Stage& /*stage*/) {
    const Person& person = run.state.people[id];
    const Activity& activity = run.definitions.activities[person.top.activity];
    Calls& calls = run.state.calls[id];
    const bool same = activity.force->activity == activity.base;
    if (same && calls.active.kind == CallKind::forced) {
        return Progress::finished;
    }
    const Seconds walk = Survey(run.view, id).longest_walk(person.top.place);
    GameTime meeting = std::max(run.state.now() + walk, calls.active.from);
    if (same && calls.forced.kind != CallKind::none && calls.forced.option == person.top.option) {
        // They chose the very thing that they were about to be called to.
        meeting = std::exchange(calls.forced, {}).from;
    } else {
        meeting = summon(run, *activity.force, id, meeting);
    }
    return meeting + -walk > run.state.now() + (minute / 2) ? run.hold(id, meeting + -walk) : Progress::finished;
}

Progress check_force(Executor& run, PersonId id, const Stage& /*stage*/) {
    return run.state.people[id].ends <= run.state.now() ? Progress::finished : Progress::running;
}

/// The others have been told, so after an interruption only the going is left.
void pause_force(Executor& run, PersonId id) {
    Frame& frame = run.state.people[id].top;
    ++frame.stage;
}

} // namespace

GameTime summon(Executor& run, const Force& force, PersonId caller, GameTime earliest) {
    std::array<PersonId, limits::forced_people> booked;
    std::size_t count = 0;
    std::size_t seen = 0;
    GameTime meeting = earliest;
    WorldFacts facts = caller ? WorldFacts(run.definitions, run.state, caller) : WorldFacts(run.definitions, run.state);
    each_in_circle(run, force, caller, [&](PersonId other) {
        facts.partner = other;
        if (const std::optional<Call> call = call_for(run, force, caller, other); call && force.with.holds(facts)) {
            run.catch_up(other);
            if (const Readiness ready = readiness_for(run, other, *call);
                ready.able && outranks_active(run, other, *call)) {
                meeting =
                    std::max(meeting, call->from + Survey(run.view, other).longest_walk(ready.candidate.goal.place));
            }
            // Someone who cannot come now may still come late.
            run.state.calls[other].forced = *call;
            booked[count++] = other;
        }
        return ++seen < booked.size();
    });
    for (const PersonId other : std::span(booked).first(count)) {
        run.state.calls[other].forced.from = meeting;
        run.nudge(other);
    }
    return meeting;
}

void add_forcing(Verbs& verbs) { verbs[Verb::force] = {begin_force, check_force, pause_force}; }

} // namespace populace
