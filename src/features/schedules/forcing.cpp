#include "features/schedules/commitments.hpp"
#include "model/census.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"

namespace populace::schedules {
namespace {

/// How many of the waiting summonses go on in one tick.
constexpr std::size_t summonses_per_tick = 64;

const Force& force_of(const Content& content, const Summons& summons) {
    return summons.rule != Summons::no_rule ? *content.rules[summons.rule].force
                                            : *content.activities[summons.activity].force;
}

/// Visits up to `budget` more of the circle, and tells if that was the last of it.
bool go_round(const Simulation& sim, Summons& summons, std::size_t budget, const auto& visit) {
    const Content& content = sim.content;
    const Force& force = force_of(content, summons);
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
            (force.circle == Force::Circle::household ? sim.population.residents : sim.population.workers)
                .at(summons.address);
        return std::all_of(std::ranges::lower_bound(all, PersonId(summons.next_rank)), all.end(),
                           [&](PersonId id) { return within_budget(id, id.index); });
    }
    std::span<const ArchetypeId> archetypes = force.listed;
    if (force.circle == Force::Circle::family) {
        const std::optional<std::size_t> family = content.archetypes[summons.archetype].family;
        archetypes = family ? std::span(content.kin[*family]) : std::span<const ArchetypeId>{};
    }
    for (; summons.next_archetype < archetypes.size(); ++summons.next_archetype, summons.next_rank = 0) {
        const ArchetypeId archetype = archetypes[summons.next_archetype];
        const auto member = [&](PersonId id) { return within_budget(id, rank_in(content.archetypes[archetype], id)); };
        if (!each_member(content, sim.state, archetype, member, summons.next_rank)) {
            return false;
        }
    }
    return true;
}

/// The call that would draw someone in, unless they are at it already or on their way.
std::optional<Commitment> commitment_for(const Simulation& sim, const Summons& summons, PersonId other) {
    const Table<ActivityId, Activity>& activities = sim.content.activities;
    const Force& force = force_of(sim.content, summons);
    const Person& person = sim.state.people[other];
    const std::vector<Option>& options = sim.content.archetypes[person.archetype].options;
    const auto is_it = [&](ActivityId activity) { return activity && activities[activity].base == force.activity; };
    const auto option = std::ranges::find_if(options, is_it, &Option::activity);
    if (other == summons.summoner || !is_alive(sim.state, other) || option == options.end() ||
        is_it(person.top.activity) || sim.state.commitments[other].forced.kind != CommitmentKind::none) {
        return std::nullopt;
    }
    WorldFacts facts = summons.summoner ? WorldFacts(sim.content, sim.map, sim.state, summons.summoner)
                                        : WorldFacts(sim.content, sim.map, sim.state);
    facts.partner = other;
    if (!force.with.holds(facts)) {
        return std::nullopt;
    }
    Commitment commitment{CommitmentKind::forced, static_cast<std::uint8_t>(option - options.begin()), 0,
                          summons.summoner.index};
    commitment.from = sim.state.now();
    // Of a kind of place, they all go to the same one.
    const Target& target = activities[option->activity].target;
    if (summons.activity && target.kind && target.kind == activities[summons.activity].target.kind) {
        commitment.place = summons.place;
    }
    return commitment;
}

/// When someone who waits in the stage `gather` sets out for the meeting.
GameTime time_to_leave(const Simulation& sim, PersonId id, GameTime meeting) {
    return meeting + -OptionEvaluator(sim.view, id).longest_walk(sim.state.people[id].top.place);
}

/// The first round finds the longest walk. Tells if it is through.
bool measure_walks(Simulation& sim, Summons& summons, std::size_t budget) {
    const bool through = go_round(sim, summons, budget, [&](PersonId other) {
        const std::optional<Commitment> commitment = commitment_for(sim, summons, other);
        if (!commitment) {
            return;
        }
        sim.turns.catch_up(other);
        if (const Readiness ready = readiness_for(sim, other, *commitment);
            ready.able && outranks_active(sim, other, *commitment)) {
            const Seconds walk = OptionEvaluator(sim.view, other).longest_walk(ready.candidate.goal.place);
            summons.longest_walk = std::max(summons.longest_walk, GameTime::at(walk).count);
        }
    });
    if (!through) {
        ++summons.ticks;
        return false;
    }
    // The second round takes as many ticks as the first, and the last to be called must still be in time.
    summons.meeting = std::max(summons.meeting, sim.state.now() + (Seconds{summons.ticks} + summons.longest_walk));
    summons.measured = 1;
    summons.next_archetype = summons.next_rank = 0;
    for (const PersonId id : std::exchange(summons.waiting, {})) {
        Person& person = sim.state.people[id];
        if (person.top.activity && sim.stage_of(person.top).verb == &gather_verb && person.ends == GameTime::never()) {
            person.ends = time_to_leave(sim, id, summons.meeting);
            sim.scheduler.wake_next_tick(id);
        }
    }
    return true;
}

/// Tells if everyone has now been called.
bool carry_on(Simulation& sim, Summons& summons) {
    const std::size_t budget = limits::per_tick(sim.state.people.size());
    if (summons.measured == 0 && !measure_walks(sim, summons, budget)) {
        return false;
    }
    return go_round(sim, summons, budget, [&](PersonId other) {
        // Someone who cannot come now may still come late.
        if (std::optional<Commitment> commitment = commitment_for(sim, summons, other)) {
            commitment->from = summons.meeting;
            sim.state.commitments[other].forced = *commitment;
            sim.scheduler.wake_next_tick(other);
        }
    });
}

/// Whether two summonses would call the same people to the same activity.
bool are_alike(const Content& content, const Summons& one, const Summons& other) {
    constexpr std::uint32_t of_the_summoner = sources(Source::self, Source::traits, Source::exposure, Source::needs,
                                                      Source::place, Source::home, Source::work);
    const Force& force = force_of(content, one);
    return &force == &force_of(content, other) && one.address == other.address && one.archetype == other.archetype &&
           (one.summoner == other.summoner || (force.with.reads & of_the_summoner) == 0);
}

Summons summons_for(const Simulation& sim, std::uint32_t rule, PersonId summoner, GameTime earliest) {
    Summons summons;
    summons.rule = rule;
    summons.summoner = summoner;
    summons.meeting = earliest;
    if (!summoner) {
        return summons;
    }
    const Person& person = sim.state.people[summoner];
    summons.activity = person.top.activity;
    summons.place = person.top.place;
    switch (force_of(sim.content, summons).circle) {
    case Force::Circle::household: summons.address = person.home; break;
    case Force::Circle::colleagues: summons.address = person.work; break;
    case Force::Circle::family: summons.archetype = person.archetype; break;
    case Force::Circle::listed: break;
    }
    return summons;
}

Progress begin_force(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    const Person& person = sim.state.people[id];
    const Activity& activity = sim.content.activities[person.top.activity];
    Commitments& commitments = sim.state.commitments[id];
    const bool same = activity.force->activity == activity.base;
    if (same && commitments.active.kind == CommitmentKind::forced) {
        return Progress::finished;
    }
    const Seconds walk = OptionEvaluator(sim.view, id).longest_walk(person.top.place);
    // They may have chosen the very thing that they were about to be called to.
    const std::optional<GameTime> meeting =
        same && commitments.forced.kind != CommitmentKind::none && commitments.forced.option == person.top.option
            ? std::exchange(commitments.forced, {}).from
            : summon(sim, Summons::no_rule, id, std::max(sim.state.now() + walk, commitments.active.from));
    if (!meeting) {
        return sim.stages.hold(id, GameTime::never());
    }
    return *meeting + -walk > sim.state.now() + (minute / 2) ? sim.stages.hold(id, *meeting + -walk)
                                                             : Progress::finished;
}

Progress check_force(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    return sim.state.people[id].ends <= sim.state.now() ? Progress::finished : Progress::running;
}

/// The others have been told, so after an interruption only the going is left.
void pause_force(Simulation& sim, PersonId id) {
    Frame& frame = sim.state.people[id].top;
    ++frame.stage;
}

} // namespace

std::optional<GameTime> summon(Simulation& sim, std::uint32_t rule, PersonId summoner, GameTime earliest) {
    std::vector<Summons>& pending = sim.state.summonses;
    Summons fresh = summons_for(sim, rule, summoner, earliest);
    const auto alike =
        std::ranges::find_if(pending, [&](const Summons& each) { return are_alike(sim.content, each, fresh); });
    if (alike == pending.end() && carry_on(sim, fresh)) {
        return fresh.meeting;
    }
    Summons& summons = alike != pending.end() ? *alike : pending.emplace_back(std::move(fresh));
    if (summons.measured != 0) {
        return summons.meeting;
    }
    summons.meeting = std::max(summons.meeting, earliest);
    if (rule == Summons::no_rule) {
        summons.waiting.push_back(summoner);
    }
    return std::nullopt;
}

void continue_summonses(Simulation& sim) {
    std::vector<Summons>& pending = sim.state.summonses;
    const auto last = pending.begin() + static_cast<std::ptrdiff_t>(std::min(pending.size(), summonses_per_tick));
    auto kept = pending.begin();
    for (auto each = pending.begin(); each != last; ++each) {
        if (!carry_on(sim, *each)) {
            std::iter_swap(kept++, each);
        }
    }
    pending.erase(kept, last);
}

constexpr Verb gather_verb{.kind = Verb::Kind::wait, .begin = begin_force, .check = check_force, .pause = pause_force};

} // namespace populace::schedules
