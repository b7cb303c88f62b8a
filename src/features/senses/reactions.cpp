// Decides what one person does about a stimulus, such as a shout, that they have sensed. Perception calls `respond` for
// each such person. The stimulus may be ignored by an `unless` condition, or may have worn off. Otherwise the best of
// the person's reactions (activities that have `reacts`) is pushed on their stack as an interrupt. The outcome is kept
// as a `Verdict` in the person's `Notice`, so that the game can ask why.

#include "features/senses/reactions.hpp"

#include "features/crime/offences.hpp"
#include "features/factions/standing.hpp"
#include "features/households/queries.hpp"
#include "features/orders/orders.hpp"
#include "features/society/queries.hpp"
#include "features/society/social_deeds.hpp"
#include "features/society/ties.hpp"
#include "sim/activity_stack.hpp"
#include "sim/decision.hpp"
#include "sim/interrupts.hpp"
#include "sim/lottery.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::senses {
namespace {

constexpr std::int64_t glance_time = 25; // play ticks
/// Play ticks for which the game can still ask about the last stimulus that reached someone.
constexpr std::int64_t remembered_for = 300 * play_ticks_per_second;

/// Picks one person's reaction to one stimulus. If none can start, it keeps the refusal that explains the most.
class Weighing {
public:
    Weighing(Simulation& sim, PersonId id, const WorldFacts& facts)
        : sim_(sim), id_(id), archetype_(sim.content.archetypes[sim.state.people[id].archetype]), facts_(facts) {}

    /// Returns the first reaction that can start, from the highest priority down, or nothing. If that reaction has a
    /// weight, a weighted draw is made among those of its priority.
    std::optional<Candidate> choose() {
        std::optional<Candidate> chosen;
        std::optional<Lottery> lottery;
        for (const std::uint8_t option : archetype_.reactions) {
            const Activity& own = activity_of(option);
            if (chosen && (!lottery || own.priority < activity_of(chosen->option).priority)) {
                break;
            }
            const std::optional<Candidate> candidate = weigh(option);
            if (candidate && !chosen && own.odds > 0) {
                lottery.emplace(sim_, id_, Purpose::reaction);
            }
            if (candidate && (!lottery || lottery->wins(own.odds))) {
                chosen = candidate;
            }
        }
        return chosen;
    }

    /// For a watched person who has not reacted, logs each condition that ruled out a reaction to the stimulus.
    void log_conditions() const {
        DecisionLog::Records* records = sim_.decision_log.records_of(id_);
        if (records == nullptr) {
            return;
        }
        for (const std::uint8_t option : archetype_.reactions) {
            const Activity& own = activity_of(option);
            if (std::ranges::count(own.reaction->to, facts_.stimulus->kind) == 0 ||
                records->stimulus_conditions.size() == DecisionLog::most_stimulus_conditions) {
                continue;
            }
            if (!own.reaction->when.holds(facts_)) {
                records->stimulus_conditions.push_back({{own.reaction->when, facts_}, {}, own.base});
            } else if (verdict == Verdict::ruled_out) {
                Candidate candidate;
                candidate.option = option;
                OptionEvaluator evaluator(sim_.view, id_);
                evaluator.assess(candidate);
                if (std::optional<TestedCondition> condition = evaluator.refusing_condition(candidate)) {
                    condition->reaction = own.base;
                    records->stimulus_conditions.push_back(*std::move(condition));
                }
            }
        }
    }

    /// The highest verdict against any reaction so far, and the activity that it is about.
    Verdict verdict = Verdict::no_reaction;
    ActivityId activity;

private:
    const Activity& activity_of(std::uint8_t option) const {
        return sim_.content.activities[archetype_.options[option].activity];
    }

    /// Keeps the reason if it explains more than the one so far.
    std::nullopt_t refuse(Verdict why, ActivityId because) {
        if (why > verdict) {
            verdict = why;
            activity = because;
        }
        return std::nullopt;
    }

    /// Whether the person's present activity lets them do no more than look up. That holds if it has `glances`, which
    /// is the default at a post, and the reaction's priority is no higher than its own.
    bool only_glances(const Activity& reaction) const {
        const Frame& top = sim_.state.people[id_].top;
        const Activity* own = top.activity ? &sim_.content.activities[top.activity] : nullptr;
        return own != nullptr && own->glances.value_or(top.flags.has(FrameFlag::posted)) &&
               reaction.priority <= own->priority;
    }

    /// Returns the reaction as a candidate if it answers this stimulus and can start. `option` is its index among the
    /// archetype's options.
    std::optional<Candidate> weigh(std::uint8_t option) {
        const Person& person = sim_.state.people[id_];
        const Activity& own = activity_of(option);
        if (std::ranges::count(own.reaction->to, facts_.stimulus->kind) == 0) {
            return std::nullopt;
        }
        if (!own.reaction->when.holds(facts_)) {
            return refuse(Verdict::none_fits, own.base);
        }
        if (const orders::Order* order = sim_.state.orders.binding(id_, sim_.state.now());
            order != nullptr ? (order->interrupts & orders::Order::by_stimuli) == 0
                             : person.flags.has(PersonFlag::ordered)) {
            return refuse(Verdict::ordered, own.base);
        }
        if (only_glances(own)) {
            return refuse(Verdict::glanced, person.top.activity);
        }
        const bool cuts_in = own.reaction->cuts_in && person.top.flags.has(FrameFlag::reacting) &&
                             sim_.content.activities[person.top.activity].priority == own.priority;
        if (!cuts_in && !sim_.interrupts.may_interrupt(id_, archetype_.options[option].activity)) {
            return refuse(Verdict::busy, person.top.activity);
        }
        Candidate candidate;
        candidate.option = option;
        OptionEvaluator evaluator(sim_.view, id_);
        if ((evaluator.outlook.open & bit(option)) == 0) {
            return refuse(Verdict::ruled_out, own.base);
        }
        evaluator.assess(candidate);
        // A reaction starts even where an interrupt, such as one for rain, would keep the person from choosing it.
        if (candidate.refusal != Refusal::none && candidate.refusal != Refusal::would_be_interrupted) {
            return refuse(Verdict::ruled_out, own.base);
        }
        candidate.refusal = Refusal::none;
        return candidate;
    }

    Simulation& sim_;
    PersonId id_;
    const Archetype& archetype_;
    const WorldFacts& facts_;
};

/// Returns the person's counter for that kind of stimulus. If they have none, it reuses one that has lapsed, or adds
/// one.
Notice::Weariness& weariness_of(Stimuli& stimuli, Notice& notice, std::size_t kind, PlayTime now) {
    for (Stimuli::MoreWeariness& each : rows_of(stimuli.more_weariness, notice.person)) {
        if (each.weariness.kind == kind) {
            return each.weariness;
        }
    }
    if (const auto own = std::ranges::find(notice.weariness, kind, &Notice::Weariness::kind);
        own != notice.weariness.end()) {
        return *own;
    }
    const auto stalest = std::ranges::min_element(notice.weariness, {}, &Notice::Weariness::until);
    return stalest->until <= now ? *stalest : insert_row(stimuli.more_weariness, {notice.person, {}}).weariness;
}

/// Keeps the person's count for that kind for `ticks` more play ticks, and adds 1 if `moved`, which means that they
/// reacted or glanced. An ignored stimulus renews the count too, so a lure that goes on coming stays worn off.
void weary(State& state, Notice& notice, std::size_t kind, std::int64_t ticks, bool moved) {
    const PlayTime now = state.clock.play;
    const std::uint32_t count = state.stimuli.repeats(notice, kind, now) + (moved ? 1 : 0);
    weariness_of(state.stimuli, notice, kind, now) = {static_cast<std::uint16_t>(kind), count, now + ticks};
    notice.kept_until = std::max(notice.kept_until, now + ticks);
}

/// Marks a body as found. Those who lived with the dead may now be in mourning.
void find_body_of(Simulation& sim, PersonId dead) {
    if (deaths::Remains* remains = row_of(sim.state.deaths.unburied, dead);
        remains != nullptr && remains->is_found == 0) {
        remains->is_found = 1;
        sim.state.vars.changed = 1;
        households::each_member(sim.state, dead, [&sim](PersonId other) { sim.scheduler.wake_next_tick(other); });
    }
}

/// Does what comes of sensing a stimulus that has a source, whether or not the person reacts: it may be a crime, cost
/// or earn standing, and become news. Returns true if it was news to them.
bool take_note(Simulation& sim, PersonId id, const Stimulus& stimulus) {
    const StimulusKind& kind = sim.content.stimuli[stimulus.kind];
    const society::Known source = society::known_as(sim.state, stimulus.source);
    // What a player makes of it is up to the game.
    if (!sim.state.orders.is_player(id)) {
        crime::note_witness(sim, stimulus);
        factions::note_witness(sim, id, stimulus);
        if (kind.raiser == Raiser::corpse) {
            find_body_of(sim, stimulus.source);
        }
    }
    if (stimulus.crier && kind.accuses && sim.content.stimuli[*kind.accuses].remembered > 0) {
        const society::News* own = society::news_about(sim.state, stimulus.crier, *kind.accuses, source);
        society::pass_on(sim, id,
                         {source, society::known_as(sim.state, stimulus.crier),
                          static_cast<std::uint16_t>(*kind.accuses), own != nullptr ? own->time : stimulus.time});
    }
    const bool is_news = kind.remembered > 0 && society::hear(sim.content, sim.state, sim.events, id,
                                                              {source, {}, stimulus.kind, stimulus.time});
    if (is_news) {
        sim.scheduler.wake_next_tick(id);
    }
    return is_news;
}

/// People do not all start at once. After the first, each body stands for a moment of its own, and turns toward what it
/// has sensed.
void startle(Simulation& sim, PersonId id, Vector toward) {
    constexpr std::uint64_t slowest = 7; // play ticks
    const PlayTime now = sim.state.clock.play;
    bodies::Body* body =
        sim.state.people[id].flags.has(PersonFlag::embodied) ? bodies::find_body(sim.state.sight.bodies, id) : nullptr;
    if (body != nullptr && body->aside.until <= now) {
        const std::size_t delay = Random(sim.content.seed, Purpose::gait, id.index, now.count).below(slowest + 1);
        body->aside = {now + static_cast<std::int64_t>(delay), -1, 1, toward};
    }
}

} // namespace

bool note_verdict(Simulation& sim, PersonId id, const Stimulus& stimulus, Verdict verdict, ActivityId activity,
                  std::size_t detail) {
    Notice& notice = *row_of(sim.state.stimuli.notices, id);
    // A presence that keeps coming to nothing does not wipe out what they last made of something else, or of itself.
    if (sim.content.stimuli[stimulus.kind].lasts() && verdict != Verdict::reacted &&
        notice.last.kind != Stimulus::none && notice.kept_until >= sim.state.clock.play &&
        (notice.last.kind != stimulus.kind || notice.verdict == verdict || notice.verdict == Verdict::reacted)) {
        return false;
    }
    if (DecisionLog::Records* records = sim.decision_log.records_of(id)) {
        records->stimulus_conditions.clear();
    }
    notice.last = stimulus;
    notice.verdict = verdict;
    notice.activity = activity;
    notice.detail = static_cast<std::uint8_t>(detail);
    notice.kept_until = std::max(notice.kept_until, sim.state.clock.play + remembered_for);
    if (verdict >= Verdict::unless) {
        Event event{EventKind::noticed, sim.state.now(), id, verdict == Verdict::reacted ? activity : ActivityId{}};
        event.partner = stimulus.source;
        event.detail = stimulus.kind;
        event.ticket = static_cast<std::uint32_t>(verdict);
        event.position = stimulus.point;
        sim.events.raise(event);
    }
    return true;
}

void respond(Simulation& sim, PersonId id, const Stimulus& stimulus, const Pose& pose, Point apparent,
             std::size_t* reactions) {
    const StimulusKind& kind = sim.content.stimuli[stimulus.kind];
    const Person& person = sim.state.people[id];
    const PlayTime now = sim.state.clock.play;
    Notice& notice = *row_of(sim.state.stimuli.notices, id);
    sim.turns.catch_up(id);
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    facts.partner = stimulus.source;
    facts.stimulus = &stimulus;
    facts.way = length_between(pose.point, stimulus.point);
    const auto excuse =
        std::ranges::find_if(kind.unless, [&facts](const Expression& each) { return each.holds(facts); });
    if (excuse != kind.unless.end()) {
        const auto position = static_cast<std::size_t>(excuse - kind.unless.begin());
        DecisionLog::Records* records = sim.decision_log.records_of(id);
        if (note_verdict(sim, id, stimulus, Verdict::unless, {}, position) && records != nullptr) {
            records->stimulus_conditions.push_back({{*excuse, facts}});
        }
        return;
    }
    const bool is_news = stimulus.source && take_note(sim, id, stimulus);
    const bool is_stale = kind.raiser == Raiser::corpse && kind.remembered > 0 && !is_news;
    if (is_stale || (kind.raiser == Raiser::approach && sim.state.orders.talk_of(id, sim.state.now()) != nullptr)) {
        note_verdict(sim, id, stimulus, Verdict::worn_off);
        return;
    }
    if (kind.wears_off > 0 && sim.state.stimuli.repeats(notice, stimulus.kind, now) >= kind.wears_off) {
        weary(sim.state, notice, stimulus.kind, kind.forgotten_after, false);
        note_verdict(sim, id, stimulus, Verdict::worn_off);
        return;
    }
    Weighing weighing(sim, id, facts);
    const std::optional<Candidate> chosen = weighing.choose();
    if (chosen || weighing.verdict == Verdict::glanced) {
        weary(sim.state, notice, stimulus.kind, kind.forgotten_after, true);
    }
    if (!chosen) {
        if (note_verdict(sim, id, stimulus, weighing.verdict, weighing.activity)) {
            weighing.log_conditions();
        }
        if (weighing.verdict == Verdict::glanced && person.flags.has(PersonFlag::embodied)) {
            bodies::find_body(sim.state.sight.bodies, id)->aside = {now + glance_time, -1, 0,
                                                                    unit(apparent - pose.point)};
            sim.state.sight.astir = 1;
        }
        return;
    }
    const ActivityId reaction = sim.content.archetypes[person.archetype].options[chosen->option].activity;
    note_verdict(sim, id, stimulus, Verdict::reacted, reaction);
    // Note where `go = "back"` returns to. A reaction that takes over from another keeps the first one's origin.
    if (!person.top.flags.has(FrameFlag::reacting)) {
        notice.stood = person.flags.has(PersonFlag::walking) ? 0 : 1;
        notice.origin = notice.stood != 0 ? person.at : Location{};
        notice.origin_point = pose.point;
    }
    orders::fail_orders(sim, [id](const orders::Order& order) {
        return order.person == id && order.kind == orders::Order::Kind::talk;
    });
    const bool was_reacting = person.top.flags.has(FrameFlag::reacting);
    if (sim.content.activities[reaction].reaction->abandons && !person.flags.has(PersonFlag::ordered)) {
        sim.stack.abort_stack(id, giving_way(FailureCause::interrupted, reaction));
    }
    notice.cause = stimulus;
    notice.chases_until = {};
    notice.chased = stimulus.source_point;
    FrameFlags flags;
    flags.set(FrameFlag::interrupt);
    flags.set(FrameFlag::reacting);
    sim.stack.push(id, *chosen, flags, Cause::reacted, stimulus.kind, stimulus.source);
    if (!was_reacting && reactions != nullptr && (*reactions)++ > 0) {
        startle(sim, id, unit(apparent - pose.point));
    }
    sim.scheduler.wake_next_tick(id);
}

} // namespace populace::senses
