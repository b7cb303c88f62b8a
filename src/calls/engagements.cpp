#include "calls/calls.hpp"

#include <tuple>

namespace populace {
namespace {

/// Choosers plan round the calls that are no further off than this.
constexpr Seconds planning_horizon = 12 * hour;
/// How late something that is due at a single time may still begin.
constexpr Seconds grace = hour;

auto rank(const Executor& run, PersonId id, const Call& call) {
    const Cohort& cohort = run.definitions.cohorts[run.state.people[id].cohort];
    // If a later forcing beat an earlier one, two activities that force each other would never get under way.
    return std::tuple(run.definitions.activities[cohort.options[call.option].activity].priority, call.kind,
                      call.kind == CallKind::forced ? GameTime{} : call.from);
}

class Engagements final : public Feature {
public:
    explicit Engagements(Executor& run) : run_(run) {}

    GameTime next_tick() const override {
        return run_.state.summonses.empty() ? GameTime::never() : run_.state.now() + 1;
    }
    void tick() override { continue_summonses(run_); }

    GameTime attend(PersonId id) override {
        const Person& person = run_.state.people[id];
        const GameTime now = run_.state.now();
        Calls& calls = run_.state.calls[id];
        if (person.top.flags.has(FrameFlag::called) && calls.active.until <= now) {
            run_.clear_stack(id);
        }
        if (calls.forced.kind != CallKind::none && calls.forced.from + grace < now) {
            calls.forced = {};
        }
        calls.own = {};
        Pick pick{id};
        if (calls.forced.kind != CallKind::none) {
            consider(pick, calls.forced, nullptr);
        }
        const std::vector<Engagement>& engagements = run_.definitions.cohorts[person.cohort].engagements;
        for (std::size_t i = 0; i < engagements.size(); ++i) {
            if (const std::optional<Call> call = next_call(engagements[i], i, calls)) {
                consider(pick, *call, &engagements[i].when);
            }
        }
        if (pick.call.kind == CallKind::none) {
            return calls.active.until > now ? std::min(pick.again, calls.active.until) : pick.again;
        }
        if (pick.call.kind == CallKind::forced) {
            calls.forced = {};
        } else if (pick.call.until == GameTime::never()) {
            calls.served = pick.call.from;
        }
        run_.answer(id, pick.call, pick.candidate);
        return now + 1;
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (run_.state.people[id].top.flags.has(FrameFlag::called)) {
            run_.state.calls[id].active = {};
        }
    }

private:
    /// The call to answer now, if any, and when to look at the others again.
    struct Pick {
        PersonId id;
        Call call{};
        Candidate candidate{};
        GameTime again = GameTime::never();
    };

    std::optional<Call> next_call(const Engagement& engagement, std::size_t index, const Calls& calls) const {
        const Seconds now = run_.state.now().count;
        const Seconds unserved =
            std::max({now - grace, Seconds{calls.served.count} + 1, Seconds{run_.definitions.start.count}});
        const auto stretch =
            run_.definitions.schedules[engagement.hours].stretch_from(engagement.once ? unserved : now);
        if (!stretch) {
            return std::nullopt;
        }
        Call call{engagement.kind, engagement.option, 0, static_cast<std::uint32_t>(index)};
        call.from = GameTime::at(stretch->begin);
        call.until = engagement.once ? GameTime::never() : std::min(GameTime::at(stretch->end), endless);
        return call;
    }

    void consider(Pick& pick, const Call& call, const Expression* when) {
        const GameTime now = run_.state.now();
        Calls& calls = run_.state.calls[pick.id];
        // A call that is far off still matters if the walk is as long.
        const bool far_off = call.from > now + planning_horizon;
        if (far_off) {
            pick.again = std::min(pick.again, call.from + -planning_horizon);
        }
        // Whatever outranks it ends with a wake of its own.
        if (!outranks_active(run_, pick.id, call)) {
            return;
        }
        Readiness ready = readiness_for(run_, pick.id, call);
        if (ready.able && when != nullptr && !when->holds(WorldFacts(run_.definitions, run_.state, pick.id))) {
            ready.able = false;
            ready.look_again = std::max(ready.look_again, now + ask_again);
        }
        pick.again = std::min(pick.again, ready.look_again);
        if (ready.able && ready.leaves > now && !far_off && ready.leaves < calls.own.time) {
            calls.own = {ready.leaves, ready.candidate.goal.place};
        } else if (ready.able && ready.leaves <= now &&
                   (pick.call.kind == CallKind::none || rank(run_, pick.id, call) > rank(run_, pick.id, pick.call))) {
            pick.call = call;
            pick.candidate = ready.candidate;
        }
    }

    Executor& run_;
};

} // namespace

GameTime look_again_before(const State& state, PersonId id, GameTime leaves) {
    if (!state.people[id].flags.has(PersonFlag::walking)) {
        return leaves;
    }
    // Walking away from the place uses up their spare time twice as fast as standing still.
    const GameTime now = state.now();
    return std::max(now + ((leaves - now) / 2), std::min(leaves, now + (minute / 2)));
}

Readiness readiness_for(Executor& run, PersonId id, const Call& call) {
    const GameTime now = run.state.now();
    Survey survey(run.view, id);
    Readiness ready{survey.assess(call)};
    const Seconds walk = survey.longest_walk(ready.candidate.goal.place);
    ready.able = ready.candidate.refusal == Refusal::none && run.may_call(id, call) && now + walk < call.until;
    ready.leaves = call.from + -(walk + (call.kind == CallKind::forced ? 0 : early_by));
    ready.look_again = ready.able ? look_again_before(run.state, id, ready.leaves)
                                  : now + std::max((ready.leaves - now) / 2, ask_again);
    return ready;
}

bool outranks_active(const Executor& run, PersonId id, const Call& call) {
    const Call& active = run.state.calls[id].active;
    return active.kind == CallKind::none || rank(run, id, call) > rank(run, id, active);
}

std::unique_ptr<Feature> make_engagements(Executor& run) { return std::make_unique<Engagements>(run); }

} // namespace populace
