#include "calls/calls.hpp"
#include "state/census.hpp"

#include <utility>

namespace populace {
namespace {

/// How many of the waiting summonses go on in one tick.
constexpr std::size_t summonses_per_tick = 64;

const Force& force_of(const Definitions& definitions, const Summons& summons) {
    return summons.rule != Summons::no_rule ? *definitions.rules[summons.rule].force
                                            : *definitions.activities[summons.activity].force;
}

/// Visits up to `budget` more of the circle, and tells if that was the last of it.
bool go_round(const Executor& run, Summons& summons, std::size_t budget, const auto& visit) {
    const Definitions& definitions = run.definitions;
    const Force& force = force_of(definitions, summons);
    const auto within_budget = [&](PersonId id, std::uint32_t rank) {
        summons.next_rank = rank;
        if (budget == 0) {
            return false;
        }
        --budget;
        visit(id);
        return true;
    };
    if (force.circle == Force::Circle::household || force.circle == Force::Circle::colleagues) {
        const std::span<const PersonId> all =
            (force.circle == Force::Circle::household ? run.residents : run.workers).at(summons.address);
        return std::all_of(std::ranges::lower_bound(all, PersonId(summons.next_rank)), all.end(),
                           [&](PersonId id) { return within_budget(id, id.index); });
    }
    std::span<const CohortId> cohorts = force.listed;
    if (force.circle == Force::Circle::family) {
        const std::optional<std::size_t> family = definitions.cohorts[summons.cohort].family;
        cohorts = family ? std::span(definitions.kin[*family]) : std::span<const CohortId>{};
    }
    for (; summons.next_cohort < cohorts.size(); ++summons.next_cohort, summons.next_rank = 0) {
        const CohortId cohort = cohorts[summons.next_cohort];
        const auto member = [&](PersonId id) { return within_budget(id, rank_in(definitions.cohorts[cohort], id)); };
        if (!each_member(definitions, run.state, cohort, member, summons.next_rank)) {
            return false;
        }
    }
    return true;
}

/// The call that would draw someone in, unless they are at it already or on their way.
std::optional<Call> call_for(const Executor& run, const Summons& summons, PersonId other) {
    const Table<ActivityId, Activity>& activities = run.definitions.activities;
    const Force& force = force_of(run.definitions, summons);
    const Person& person = run.state.people[other];
    const std::vector<Option>& options = run.definitions.cohorts[person.cohort].options;
    const auto is_it = [&](ActivityId activity) { return activity && activities[activity].base == force.activity; };
    const auto option = std::ranges::find_if(options, is_it, &Option::activity);
    if (other == summons.caller || !is_alive(run.state, other) || option == options.end() ||
        is_it(person.top.activity) || run.state.calls[other].forced.kind != CallKind::none) {
        return std::nullopt;
    }
    WorldFacts facts = summons.caller ? WorldFacts(run.definitions, run.state, summons.caller)
                                      : WorldFacts(run.definitions, run.state);
    facts.partner = other;
    if (!force.with.holds(facts)) {
        return std::nullopt;
    }
    Call call{CallKind::forced, static_cast<std::uint8_t>(option - options.begin()), 0, summons.caller.index};
    call.from = run.state.now();
    // Of a kind of place, they all go to the same one.
    const Target& target = activities[option->activity].target;
    if (summons.activity && target.kind && target.kind == activities[summons.activity].target.kind) {
        call.place = summons.place;
    }
    return call;
}

/// When someone who waits in the stage `gather` sets out for the meeting.
GameTime time_to_leave(const Executor& run, PersonId id, GameTime meeting) {
    return meeting + -Survey(run.view, id).longest_walk(run.state.people[id].top.place);
}

/// The first round finds the longest walk. Tells if it is through.
bool measure_walks(Executor& run, Summons& summons, std::size_t budget) {
    const bool through = go_round(run, summons, budget, [&](PersonId other) {
        const std::optional<Call> call = call_for(run, summons, other);
        if (!call) {
            return;
        }
        run.catch_up(other);
        if (const Readiness ready = readiness_for(run, other, *call);
            ready.able && outranks_active(run, other, *call)) {
            const Seconds walk = Survey(run.view, other).longest_walk(ready.candidate.goal.place);
            summons.longest_walk = std::max(summons.longest_walk, GameTime::at(walk).count);
        }
    });
    if (!through) {
        ++summons.ticks;
        return false;
    }
    // The second round takes as many ticks as the first, and the last to be called must still be in time.
    summons.meeting = std::max(summons.meeting, run.state.now() + (Seconds{summons.ticks} + summons.longest_walk));
    summons.measured = 1;
    summons.next_cohort = summons.next_rank = 0;
    for (const PersonId id : std::exchange(summons.waiting, {})) {
        Person& person = run.state.people[id];
        if (person.top.activity && run.stage_of(person.top).verb == Verb::force && person.ends == GameTime::never()) {
            person.ends = time_to_leave(run, id, summons.meeting);
            run.nudge(id);
        }
    }
    return true;
}

/// Tells if everyone has now been called.
bool carry_on(Executor& run, Summons& summons) {
    const std::size_t budget = limits::per_tick(run.state.people.size());
    if (summons.measured == 0 && !measure_walks(run, summons, budget)) {
        return false;
    }
    return go_round(run, summons, budget, [&](PersonId other) {
        // Someone who cannot come now may still come late.
        if (std::optional<Call> call = call_for(run, summons, other)) {
            call->from = summons.meeting;
            run.state.calls[other].forced = *call;
            run.nudge(other);
        }
    });
}

/// Whether two summonses would call the same people to the same activity.
bool are_alike(const Definitions& definitions, const Summons& one, const Summons& other) {
    constexpr std::uint32_t of_the_caller = sources(Source::self, Source::traits, Source::exposure, Source::needs,
                                                    Source::place, Source::home, Source::work);
    const Force& force = force_of(definitions, one);
    return &force == &force_of(definitions, other) && one.address == other.address && one.cohort == other.cohort &&
           (one.caller == other.caller || (force.with.reads & of_the_caller) == 0);
}

Summons summons_for(const Executor& run, std::uint32_t rule, PersonId caller, GameTime earliest) {
    Summons summons;
    summons.rule = rule;
    summons.caller = caller;
    summons.meeting = earliest;
    if (!caller) {
        return summons;
    }
    const Person& person = run.state.people[caller];
    summons.activity = person.top.activity;
    summons.place = person.top.place;
    switch (force_of(run.definitions, summons).circle) {
    case Force::Circle::household: summons.address = person.home; break;
    case Force::Circle::colleagues: summons.address = person.work; break;
    case Force::Circle::family: summons.cohort = person.cohort; break;
    case Force::Circle::listed: break;
    }
    return summons;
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
    // They may have chosen the very thing that they were about to be called to.
    const std::optional<GameTime> meeting =
        same && calls.forced.kind != CallKind::none && calls.forced.option == person.top.option
            ? std::exchange(calls.forced, {}).from
            : summon(run, Summons::no_rule, id, std::max(run.state.now() + walk, calls.active.from));
    if (!meeting) {
        return run.hold(id, GameTime::never());
    }
    return *meeting + -walk > run.state.now() + (minute / 2) ? run.hold(id, *meeting + -walk) : Progress::finished;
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

std::optional<GameTime> summon(Executor& run, std::uint32_t rule, PersonId caller, GameTime earliest) {
    std::vector<Summons>& pending = run.state.summonses;
    Summons fresh = summons_for(run, rule, caller, earliest);
    const auto alike =
        std::ranges::find_if(pending, [&](const Summons& each) { return are_alike(run.definitions, each, fresh); });
    if (alike == pending.end() && carry_on(run, fresh)) {
        return fresh.meeting;
    }
    Summons& summons = alike != pending.end() ? *alike : pending.emplace_back(std::move(fresh));
    if (summons.measured != 0) {
        return summons.meeting;
    }
    summons.meeting = std::max(summons.meeting, earliest);
    if (rule == Summons::no_rule) {
        summons.waiting.push_back(caller);
    }
    return std::nullopt;
}

void continue_summonses(Executor& run) {
    std::vector<Summons>& pending = run.state.summonses;
    const auto last = pending.begin() + static_cast<std::ptrdiff_t>(std::min(pending.size(), summonses_per_tick));
    auto kept = pending.begin();
    for (auto each = pending.begin(); each != last; ++each) {
        if (!carry_on(run, *each)) {
            std::iter_swap(kept++, each);
        }
    }
    pending.erase(kept, last);
}

void add_forcing(Verbs& verbs) { verbs[Verb::force] = {begin_force, check_force, pause_force}; }

} // namespace populace
