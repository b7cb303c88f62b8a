// Carries out `forces`, by which an activity or a rule commits a circle of people (a family, a household, colleagues or
// a list) to an activity, so that all arrive together. A `Summons` goes round the circle twice: once to find the
// longest walk, which sets the time of the meeting, and once to give each person a forced commitment. A large circle
// takes several ticks, and its summons waits in `State::summonses` meanwhile. The summoner, who began the activity,
// waits in the stage `gather` until it is time to set out.

#include "features/households/queries.hpp"
#include "features/schedules/commitments.hpp"
#include "model/census.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"

namespace populace::schedules {
namespace {

/// The most pending summonses that make progress in one tick.
constexpr std::size_t summonses_per_tick = 64;

const Force& force_of(const Content& content, const Summons& summons) {
    return summons.rule != Summons::no_rule ? *content.rules[summons.rule].force
                                            : *content.activities[summons.activity].force;
}

/// Calls `visit` with up to `budget` more people of the circle, from where the last call stopped. Returns true if it
/// has reached the end of the circle.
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
        // A building may hold many households, and only the summoner's own is meant.
        const auto is_meant = [&](PersonId id) {
            return force.circle == Force::Circle::colleagues || !summons.summoner ||
                   households::household_of(sim.state, id) == households::household_of(sim.state, summons.summoner);
        };
        return std::all_of(std::ranges::lower_bound(all, PersonId(summons.next_rank)), all.end(),
                           [&](PersonId id) { return !is_meant(id) || within_budget(id, id.index); });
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

/// Returns the commitment that would draw `other` in. Returns nothing for the summoner, and for anyone who is dead,
/// lacks the activity, is doing it already, has a forced commitment pending, or fails the force's `with`.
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
    // If both activities go to the same kind of place, everyone goes to the summoner's place.
    const Target& target = activities[option->activity].target;
    const Target& summoners = activities[summons.activity ? summons.activity : option->activity].target;
    const bool is_same_list = target.goal == Goal::first_of && summoners.goal == Goal::first_of &&
                              sim.map.target_lists[target.list] == sim.map.target_lists[summoners.list];
    if (summons.activity && (is_same_list || (target.kind && target.kind == summoners.kind))) {
        commitment.place = summons.place;
    }
    return commitment;
}

/// Returns when a summoner who waits in the stage `gather` must set out for the meeting.
GameTime time_to_leave(const Simulation& sim, PersonId id, GameTime meeting) {
    return meeting + -OptionEvaluator(sim.view, id).longest_walk(sim.state.people[id].top.place);
}

/// Goes on with the first round, which finds the longest walk. At its end, settles the time of the meeting, tells the
/// waiting summoners when to leave, and returns true.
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
    // The second round takes as many ticks as the first, and the last person to be committed must still be in time.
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

/// Does one tick's share of the summons. Returns true once both rounds are over.
bool carry_on(Simulation& sim, Summons& summons) {
    const std::size_t budget = limits::per_tick(sim.state.people.size());
    if (summons.measured == 0 && !measure_walks(sim, summons, budget)) {
        return false;
    }
    return go_round(sim, summons, budget, [&](PersonId other) {
        // Readiness is not tested here, since someone who cannot come at once may still come late.
        if (std::optional<Commitment> commitment = commitment_for(sim, summons, other)) {
            commitment->from = summons.meeting;
            sim.state.commitments[other].forced = *commitment;
            sim.scheduler.wake_next_tick(other);
        }
    });
}

/// Returns true if two summonses would commit the same people to the same activity, so that one can serve for both.
bool are_alike(const Content& content, const Summons& one, const Summons& other) {
    constexpr std::uint32_t of_the_summoner = sources(Source::self, Source::traits, Source::exposure, Source::needs,
                                                      Source::place, Source::home, Source::work, Source::village);
    const Force& force = force_of(content, one);
    return &force == &force_of(content, other) && one.address == other.address && one.archetype == other.archetype &&
           (one.summoner == other.summoner || ((force.with.reads & of_the_summoner) == 0 &&
                                               (force.circle != Force::Circle::household || !content.households.used)));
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

/// Begins the stage `gather`: summons the others, and holds the person until it is time to set out.
Progress begin_force(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    const Person& person = sim.state.people[id];
    const Activity& activity = sim.content.activities[person.top.activity];
    Commitments& commitments = sim.state.commitments[id];
    const bool same = activity.force->activity == activity.base;
    // Someone who was forced into an activity that forces itself summons nobody in turn.
    if (same && commitments.active.kind == CommitmentKind::forced) {
        return Progress::finished;
    }
    const Seconds walk = OptionEvaluator(sim.view, id).longest_walk(person.top.place);
    // The person may have chosen the very activity that they were about to be forced into. They then join that meeting.
    const std::optional<GameTime> meeting =
        same && commitments.forced.kind != CommitmentKind::none && commitments.forced.option == person.top.option
            ? std::exchange(commitments.forced, {}).from
            : summon(sim, Summons::no_rule, id, std::max(sim.state.now() + walk, commitments.active.from));
    if (!meeting) {
        // `measure_walks` sets the end of this wait once the meeting is settled.
        return sim.stages.hold(id, GameTime::never());
    }
    return *meeting + -walk > sim.state.now() + (minute / 2) ? sim.stages.hold(id, *meeting + -walk)
                                                             : Progress::finished;
}

Progress check_force(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    return sim.state.people[id].ends <= sim.state.now() ? Progress::finished : Progress::running;
}

/// Skips the rest of the stage `gather`. The others have been summoned, so after an interruption the person just goes.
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
            // Unfinished summonses move to the front, in order, and the finished ones are erased below.
            std::iter_swap(kept++, each);
        }
    }
    pending.erase(kept, last);
}

constexpr Verb gather_verb{.kind = Verb::Kind::wait, .begin = begin_force, .check = check_force, .pause = pause_force};

} // namespace populace::schedules
