// Makes people keep their commitments. A commitment binds a person to be at an activity by a time. Whenever a person
// wakes, the `Engagements` system looks at their engagements (schedule entries and appointments) and at any forced
// commitment, and starts the highest one for which it is time to set out. The functions after the system decide who can
// keep a commitment, and start it. Posts and forces use those too.

#include "features/schedules/commitments.hpp"
#include "features/schedules/module.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/system.hpp"

#include <tuple>

namespace populace::schedules {
namespace {

/// Choosers plan round the commitments that begin within this time.
constexpr Seconds planning_horizon = 12 * hour;
/// How late a commitment that is due at a single time may still begin.
constexpr Seconds grace = hour;

/// Returns a key by which the greater commitment wins: the activity's priority, then the kind, then the later start.
auto rank(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Archetype& archetype = sim.content.archetypes[sim.state.people[id].archetype];
    // Forced commitments ignore the start. If a later one beat an earlier one, two activities that force each other
    // would never get under way.
    return std::tuple(sim.content.activities[archetype.options[commitment.option].activity].priority, commitment.kind,
                      commitment.kind == CommitmentKind::forced ? GameTime{} : commitment.from);
}

class Engagements final : public PersonSystem {
public:
    explicit Engagements(Simulation& sim) : sim_(sim) {}

    GameTime next_tick() const override {
        return sim_.state.summonses.empty() ? GameTime::never() : sim_.state.now() + 1;
    }
    void tick() override { continue_summonses(sim_); }

    /// Ends the person's commitment if its time is up, and starts the best one that is due. Returns when to look again.
    GameTime update(PersonId id) override {
        const Person& person = sim_.state.people[id];
        const GameTime now = sim_.state.now();
        Commitments& commitments = sim_.state.commitments[id];
        if (person.top.flags.has(FrameFlag::committed) && commitments.active.until <= now) {
            sim_.stack.clear_stack(id);
        }
        if (commitments.forced.kind != CommitmentKind::none && commitments.forced.from + grace < now) {
            commitments.forced = {};
        }
        commitments.own = {};
        Pick pick{id};
        if (commitments.forced.kind != CommitmentKind::none) {
            consider(pick, commitments.forced, nullptr);
        }
        const std::vector<Engagement>& engagements = sim_.content.archetypes[person.archetype].engagements;
        for (std::size_t i = 0; i < engagements.size(); ++i) {
            if (const std::optional<Commitment> commitment = next_commitment(engagements[i], i, commitments)) {
                consider(pick, *commitment, &engagements[i].when);
            }
        }
        if (pick.commitment.kind == CommitmentKind::none) {
            return commitments.active.until > now ? std::min(pick.again, commitments.active.until) : pick.again;
        }
        if (pick.commitment.kind == CommitmentKind::forced) {
            commitments.forced = {};
        } else if (pick.commitment.until == GameTime::never()) {
            commitments.served = pick.commitment.from;
        }
        keep_commitment(sim_, id, pick.commitment, pick.candidate);
        return now + 1;
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (sim_.state.people[id].top.flags.has(FrameFlag::committed)) {
            sim_.state.commitments[id].active = {};
        }
    }

private:
    /// The best commitment found so far for which the person should set out at once, if any, and when to look again.
    struct Pick {
        PersonId id;
        Commitment commitment{};
        Candidate candidate{};
        GameTime again = GameTime::never();
    };

    /// Returns the commitment for the engagement's present or next hours, or nothing if none are left. A single time is
    /// passed over if it has been served, or is more than `grace` ago.
    std::optional<Commitment> next_commitment(const Engagement& engagement, std::size_t index,
                                              const Commitments& commitments) const {
        const Seconds now = sim_.state.now().count;
        const Seconds unserved =
            std::max({now - grace, Seconds{commitments.served.count} + 1, Seconds{sim_.content.start.count}});
        const auto stretch = sim_.content.schedules[engagement.hours].stretch_from(engagement.once ? unserved : now);
        if (!stretch) {
            return std::nullopt;
        }
        Commitment commitment{engagement.kind, engagement.option, 0, static_cast<std::uint32_t>(index)};
        commitment.from = GameTime::at(stretch->begin);
        commitment.until = engagement.once ? GameTime::never() : std::min(GameTime::at(stretch->end), endless);
        return commitment;
    }

    /// Makes the commitment the pick if it is due and outranks the pick so far. If it is for later, notes the departure
    /// for choosers. `when` is the engagement's condition, or null for a forced commitment.
    void consider(Pick& pick, const Commitment& commitment, const Expression* when) {
        const GameTime now = sim_.state.now();
        Commitments& commitments = sim_.state.commitments[pick.id];
        // A commitment beyond the horizon is not planned round, but is still weighed, since the walk may be as long.
        const bool far_off = commitment.from > now + planning_horizon;
        if (far_off) {
            pick.again = std::min(pick.again, commitment.from + -planning_horizon);
        }
        // No wake is needed here: the person wakes anyway when the higher commitment ends.
        if (!outranks_active(sim_, pick.id, commitment)) {
            return;
        }
        Readiness ready = readiness_for(sim_, pick.id, commitment);
        if (ready.able && when != nullptr && !when->holds(WorldFacts(sim_.content, sim_.map, sim_.state, pick.id))) {
            ready.able = false;
            ready.look_again = std::max(ready.look_again, now + ask_again);
        }
        pick.again = std::min(pick.again, ready.look_again);
        if (ready.able && ready.leaves > now && !far_off && ready.leaves < commitments.own.time) {
            commitments.own = {ready.leaves, ready.candidate.goal.place};
        } else if (ready.able && ready.leaves <= now &&
                   (pick.commitment.kind == CommitmentKind::none ||
                    rank(sim_, pick.id, commitment) > rank(sim_, pick.id, pick.commitment))) {
            pick.commitment = commitment;
            pick.candidate = ready.candidate;
        }
    }

    Simulation& sim_;
};

} // namespace

GameTime look_again_before(const State& state, PersonId id, GameTime leaves) {
    if (!state.people[id].flags.has(PersonFlag::walking)) {
        return leaves;
    }
    // Walking away from the place uses up the person's spare time twice as fast as standing still.
    const GameTime now = state.now();
    return std::max(now + ((leaves - now) / 2), std::min(leaves, now + (minute / 2)));
}

Readiness readiness_for(Simulation& sim, PersonId id, const Commitment& commitment) {
    const GameTime now = sim.state.now();
    OptionEvaluator evaluator(sim.view, id);
    Readiness ready{evaluator.assess(commitment)};
    const Seconds walk = evaluator.longest_walk(ready.candidate.goal.place);
    ready.able =
        ready.candidate.refusal == Refusal::none && may_commit(sim, id, commitment) && now + walk < commitment.until;
    ready.leaves = commitment.from + -(walk + (commitment.kind == CommitmentKind::forced ? 0 : early_by));
    ready.look_again = ready.able ? look_again_before(sim.state, id, ready.leaves)
                                  : now + std::max((ready.leaves - now) / 2, ask_again);
    return ready;
}

bool outranks_active(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Commitment& active = sim.state.commitments[id].active;
    return active.kind == CommitmentKind::none || rank(sim, id, commitment) > rank(sim, id, active);
}

bool may_commit(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Person& person = sim.state.people[id];
    if (person.flags.has(PersonFlag::ordered) || person.flags.has(PersonFlag::dead) ||
        sim.state.orders.talk_of(id, sim.state.now()) != nullptr) {
        return false;
    }
    const auto priority_of = [&sim](ActivityId activity) { return sim.content.activities[activity].priority; };
    const std::uint8_t priority =
        priority_of(sim.content.archetypes[person.archetype].options[commitment.option].activity);
    const auto yields = [&](const Frame& frame) {
        // A schedule, an appointment or a post ends whatever the person merely chose, at any priority. A force, which
        // is someone else's wish, does not end an activity of higher priority. No commitment ends such an interrupt.
        const bool resists = frame.flags.has(FrameFlag::interrupt) || commitment.kind == CommitmentKind::forced;
        return !frame.activity || !resists || priority_of(frame.activity) <= priority;
    };
    return yields(person.top) && std::ranges::all_of(sim.state.paused_of(id), yields);
}

void keep_commitment(Simulation& sim, PersonId id, const Commitment& commitment, const Candidate& candidate) {
    sim.stack.clear_stack(id);
    sim.state.commitments[id].active = commitment;
    if (Decision* record = sim.stack.begin_decision(id, Cause::committed)) {
        record->commitment = commitment;
        record->add(commitment.option) = candidate;
    }
    FrameFlags flags;
    flags.set(FrameFlag::committed);
    flags.set(FrameFlag::posted, commitment.kind == CommitmentKind::post);
    sim.stack.start(id, commitment.option, candidate.goal, flags);
}

void add_systems(Simulation& sim) {
    if (sim.content.has_commitments) {
        sim.systems.make<Engagements>(sim);
    }
}

} // namespace populace::schedules
