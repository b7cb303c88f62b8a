// Makes people keep their commitments. A commitment binds a person to be at an activity by a time. Whenever a person
// wakes, the `Engagements` system looks at their engagements (schedule entries and appointments) and at any forced
// commitment, and starts the highest one for which it is time to set out. The functions after the system decide who can
// keep a commitment, and start it. Posts and forces use those too.

#include "features/schedules/commitments.hpp"
#include "features/schedules/module.hpp"
#include "features/schedules/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/system.hpp"

#include <tuple>

namespace populace::schedules {
namespace {

/// How late a commitment that is due at a single time may still begin.
constexpr Seconds grace = hour;

/// Returns true if the commitment comes from an entry of a schedule or from an appointment.
bool is_engaged(const Commitment& commitment) {
    return commitment.kind == CommitmentKind::schedule || commitment.kind == CommitmentKind::appointment;
}

/// Returns a key by which the greater commitment wins: the activity's priority, then the kind, then the later start,
/// and then the order of the engagements.
auto rank(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Archetype& archetype = sim.content.archetypes[sim.state.people[id].archetype];
    // Forced commitments ignore the start. If a later one beat an earlier one, two activities that force each other
    // would never get under way.
    return std::tuple(sim.content.activities[archetype.options[commitment.option].activity].priority, commitment.kind,
                      commitment.kind == CommitmentKind::forced ? GameTime{} : commitment.from,
                      is_engaged(commitment) ? ~archetype.engagements[commitment.source].order : 0U);
}

class Engagements final : public PersonSystem {
public:
    explicit Engagements(Simulation& sim) : sim_(sim) {
        for (const Archetype& archetype : sim.content.archetypes) {
            contenders_.reserve(archetype.engagements.size() + 1);
        }
    }

    GameTime next_tick() const override {
        return sim_.state.summonses.empty() ? GameTime::never() : sim_.state.now() + 1;
    }
    void tick() override { continue_summonses(sim_); }

    /// Ends the person's commitment if its time is up or it no longer applies, and starts the best one that is due.
    /// Returns when to look again.
    GameTime update(PersonId id) override {
        const Person& person = sim_.state.people[id];
        const GameTime now = sim_.state.now();
        Commitments& commitments = sim_.state.commitments[id];
        again_ = GameTime::never();
        if (person.top.flags.has(FrameFlag::committed) && commitments.active.until <= now) {
            sim_.stack.clear_stack(id);
        } else if (person.top.flags.has(FrameFlag::committed) && has_lapsed(id)) {
            sim_.stack.clear_stack(id, {FailureCause::lapsed});
        }
        if (commitments.forced.kind != CommitmentKind::none && commitments.forced.from + grace < now) {
            commitments.forced = {};
        }
        commitments.own = {};
        contenders_.clear();
        if (commitments.forced.kind != CommitmentKind::none) {
            consider(id, commitments.forced);
        }
        const std::size_t count = sim_.content.archetypes[person.archetype].engagements.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (const std::optional<Commitment> commitment = next_commitment(sim_, id, i)) {
                consider(id, *commitment);
            }
        }
        const Contender* winner = pick(id);
        if (winner == nullptr) {
            return commitments.active.until > now ? std::min(again_, commitments.active.until) : again_;
        }
        // Starting an activity may give others their turns, which use `contenders_` too.
        const Contender won = *winner;
        log_losers(id, won.commitment);
        if (won.commitment.kind == CommitmentKind::forced) {
            commitments.forced = {};
        } else if (won.commitment.until == GameTime::never()) {
            commitments.served = won.commitment.from;
        }
        keep_commitment(sim_, id, won.commitment, won.ready.candidate);
        return now + 1;
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (sim_.state.people[id].top.flags.has(FrameFlag::committed)) {
            sim_.state.commitments[id].active = {};
        }
    }

private:
    /// A commitment that applies, that the person could keep, and that outranks the one that they are keeping.
    struct Contender {
        Commitment commitment;
        Readiness ready;
    };

    /// Returns when to test the conditions of an engagement again. That is as the weather may change, if it is sooner.
    GameTime next_test() const { return std::min(sim_.state.now() + ask_again, sim_.state.environment.next_tick); }

    /// Returns true if the engagement that the person is keeping has stopped applying.
    bool has_lapsed(PersonId id) {
        const Commitment& active = sim_.state.commitments[id].active;
        const Engagement* engagement = engagement_of(sim_, id, active);
        if (engagement == nullptr || engagement->finishes || (engagement->when.constant() && !engagement->plan)) {
            return false;
        }
        again_ = next_test();
        return !applies_to(sim_, id, active);
    }

    ActivityId activity_of(PersonId id, const Commitment& commitment) const {
        return sim_.content.archetypes[sim_.state.people[id].archetype].options[commitment.option].activity;
    }

    /// Adds a commitment that applies, but cannot be kept, to the failures of a watched person. A false `when` of its
    /// activity is the designer's own choice, and so is no miss.
    void log_miss(PersonId id, const Commitment& commitment, const StageFailure& failure) const {
        DecisionLog::Records* records = sim_.decision_log.records_of(id);
        if (records == nullptr || failure.cause == FailureCause::none || failure.cause == FailureCause::condition ||
            !applies_to(sim_, id, commitment)) {
            return;
        }
        const ActivityId activity = activity_of(id, commitment);
        const std::span<const PlaceId> places = sim_.map.places_of(sim_.content.activities[activity].target);
        const PlaceId place = places.size() == 1 ? places.front() : commitment.place;
        records->add({activity,
                      0,
                      Outcome::failed,
                      failure.cause,
                      place ? std::optional<std::uint32_t>(sim_.state.place_serials.number_of(place)) : std::nullopt,
                      failure.shortage,
                      failure.gave_way_to,
                      commitment.from,
                      {},
                      1,
                      {},
                      true});
    }

    /// Logs as missed each appointment whose whole time the winner takes up, and takes back any miss of the winner.
    void log_losers(PersonId id, const Commitment& winner) const {
        DecisionLog::Records* records = sim_.decision_log.records_of(id);
        if (records == nullptr) {
            return;
        }
        records->retract_miss(activity_of(id, winner), winner.from);
        for (const Contender& each : contenders_) {
            const Commitment& other = each.commitment;
            const bool is_covered = winner.until == GameTime::never()
                                        ? other.until == winner.until && other.from == winner.from
                                        : other.from >= winner.from && other.until <= winner.until;
            if (other.kind == CommitmentKind::appointment && is_covered && outranks(sim_, id, winner, other)) {
                log_miss(id, other, giving_way(FailureCause::called_away, activity_of(id, winner)));
            }
        }
    }

    /// Adds the commitment to `contenders_` if it is one, and notes when to look at it again.
    void consider(PersonId id, const Commitment& commitment) {
        const GameTime now = sim_.state.now();
        // A commitment beyond the horizon is not planned round, but is still weighed, since the walk may be as long.
        if (commitment.from > now + planning_horizon) {
            again_ = std::min(again_, commitment.from + -planning_horizon);
        }
        // No wake is needed here: the person wakes anyway when the higher commitment ends.
        if (!outranks_active(sim_, id, commitment)) {
            return;
        }
        Readiness ready = readiness_for(sim_, id, commitment);
        if (!ready.able && commitment.from <= now) {
            const Candidate& refused = ready.candidate;
            log_miss(id, commitment, {failure_cause_of(refused.refusal), {}, {refused.shortage, refused.need}});
        }
        if (ready.able && !applies_to(sim_, id, commitment)) {
            ready.able = false;
            if (ready.look_again <= now) {
                ready.look_again = next_test();
            }
        }
        // A contender that is due either starts now, or waits on one that has a time of its own to look again.
        if (!ready.able || ready.look_again > now) {
            again_ = std::min(again_, ready.look_again);
        }
        if (ready.able) {
            contenders_.push_back({commitment, ready});
        }
    }

    /// Returns true if a higher commitment will have begun by the time that the person could begin this one. To set
    /// out for it would then only mean turning round.
    bool is_forestalled(PersonId id, const Contender& own) const {
        const GameTime begins = std::max(own.commitment.from, sim_.state.now() + own.ready.walk);
        return std::ranges::any_of(contenders_, [&](const Contender& other) {
            return other.commitment.from <= begins && outranks(sim_, id, other.commitment, own.commitment);
        });
    }

    /// Returns the highest contender for which it is time to set out, or null. It notes the next departure for
    /// choosers.
    const Contender* pick(PersonId id) {
        const GameTime now = sim_.state.now();
        Departure& departure = sim_.state.commitments[id].own;
        const Contender* winner = nullptr;
        for (const Contender& each : contenders_) {
            const bool is_due = each.ready.leaves <= now;
            if (!is_due && (each.commitment.from > now + planning_horizon || each.ready.leaves >= departure.time)) {
                continue;
            }
            if (is_forestalled(id, each)) {
                // The higher one may stop applying while there is still time for this one.
                if (is_due) {
                    again_ = std::min(again_, next_test());
                }
            } else if (!is_due) {
                departure = {each.ready.leaves, each.ready.candidate.goal.place};
            } else if (winner == nullptr || outranks(sim_, id, each.commitment, winner->commitment)) {
                winner = &each;
            }
        }
        return winner;
    }

    Simulation& sim_;
    std::vector<Contender> contenders_; ///< This and `again_` serve one call of `update`.
    GameTime again_;
};

} // namespace

std::optional<Commitment> next_commitment(const Simulation& sim, PersonId id, std::size_t index) {
    const Engagement& engagement = sim.content.archetypes[sim.state.people[id].archetype].engagements[index];
    const Seconds now = sim.state.now().count;
    const Seconds unserved =
        std::max({now - grace, Seconds{sim.state.commitments[id].served.count} + 1, Seconds{sim.content.start.count}});
    const Schedule& hours = sim.content.schedules[engagement.hours];
    auto stretch = hours.stretch_from(engagement.once ? unserved : now);
    if (stretch && engagement.on_birthday) {
        // The hours are those of every day, so all but the birthday's are passed over or cut off.
        const Seconds today = date_for(GameTime::at(stretch->begin), sim.state.now()).count / day * day;
        const Seconds birthday = today + wrap((relations::birthday_of(sim.content, sim.state, id) * day) - today,
                                              relations::days_in_a_year(sim.content) * day);
        if (stretch->end - stretch->begin > day) {
            stretch = {birthday, birthday + day};
        } else if (birthday > today) {
            stretch = hours.stretch_from(birthday);
            stretch = stretch && stretch->begin < birthday ? hours.stretch_from(stretch->end) : stretch;
        }
    }
    if (!stretch) {
        return std::nullopt;
    }
    Commitment commitment{engagement.kind, engagement.option, 0, static_cast<std::uint32_t>(index)};
    commitment.from = GameTime::at(stretch->begin);
    commitment.until = engagement.once ? GameTime::never() : std::min(GameTime::at(stretch->end), endless);
    return commitment;
}

const Engagement* engagement_of(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const std::vector<Engagement>& all = sim.content.archetypes[sim.state.people[id].archetype].engagements;
    return is_engaged(commitment) ? &all[commitment.source] : nullptr;
}

WorldFacts facts_for(const Simulation& sim, PersonId id, const Commitment& commitment) {
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    facts.as_of = date_for(commitment.from, sim.state.now());
    return facts;
}

bool applies_to(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Engagement* engagement = engagement_of(sim, id, commitment);
    const WorldFacts facts = facts_for(sim, id, commitment);
    return engagement == nullptr || applies(sim.content, sim.state, id, *engagement, facts.as_of,
                                            [&facts](const Expression& when) { return when.holds(facts); });
}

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
    const Seconds walk = ready.walk = evaluator.longest_walk(ready.candidate.goal.place);
    ready.able =
        ready.candidate.refusal == Refusal::none && may_commit(sim, id, commitment) && now + walk < commitment.until;
    ready.leaves = commitment.from + -(walk + (commitment.kind == CommitmentKind::forced ? 0 : early_by));
    ready.look_again = ready.able ? look_again_before(sim.state, id, ready.leaves)
                                  : now + std::max((ready.leaves - now) / 2, ask_again);
    return ready;
}

bool outranks(const Simulation& sim, PersonId id, const Commitment& one, const Commitment& other) {
    return rank(sim, id, one) > rank(sim, id, other);
}

bool outranks_active(const Simulation& sim, PersonId id, const Commitment& commitment) {
    const Commitment& active = sim.state.commitments[id].active;
    return active.kind == CommitmentKind::none || outranks(sim, id, commitment, active);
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
    sim.stack.clear_for(id, commitment.option);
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
