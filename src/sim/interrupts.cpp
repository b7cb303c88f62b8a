// Starts interrupts: activities that begin by themselves when a condition holds, such as taking shelter from the rain,
// and pause what the person was doing. `Turns` calls `react` whenever a person wakes, and the scheduler calls
// `next_crossing` to wake them before a need gets too low. A reflex pairs an interrupt with the option (the archetype's
// version of the activity) that answers it. An archetype lists its reflexes with the highest priority first.

#include "sim/interrupts.hpp"

#include "sim/activity_stack.hpp"
#include "sim/changes.hpp"
#include "sim/decision.hpp"
#include "sim/lottery.hpp"
#include "sim/need_curves.hpp"
#include "sim/option_evaluator.hpp"

namespace populace::inline sim {
namespace {

/// How soon a person tries again to start an interrupt that holds but was refused.
constexpr Seconds retry_time = 5 * minute;

} // namespace

bool Interrupts::may_interrupt(PersonId id, ActivityId activity) const {
    const Person& person = state.people[id];
    const Activity& coming = content.activities[activity];
    const auto yields = [&](const Frame& frame) {
        const Activity& own = content.activities[frame.activity];
        const bool chosen = !frame.flags.has(FrameFlag::interrupt) && !frame.flags.has(FrameFlag::committed);
        return own.base != coming.base &&
               (own.priority < coming.priority || (own.priority == coming.priority && chosen));
    };
    return !person.top.activity || (yields(person.top) && std::ranges::all_of(state.paused_of(id), yields));
}

/// Returns true unless the person is under an order that forbids this sort of interrupt (by needs, or by conditions).
bool Interrupts::order_allows(PersonId id, const Interrupt& interrupt) const {
    const orders::Order* order = state.orders.binding(id, state.now());
    if (order == nullptr) {
        // Someone whose order has just ended is yet to be given their own activities back.
        return !state.people[id].flags.has(PersonFlag::ordered);
    }
    return (order->interrupts & (interrupt.below.empty() ? orders::Order::by_conditions : orders::Order::by_needs)) !=
           0;
}

/// Returns true if the reflex's trigger holds for the person, and its activity may interrupt what they are doing.
/// `brief` has a bit for each interrupt whose `when` counts as holding because it did a moment ago.
inline bool Interrupts::is_set_off(PersonId id, const Archetype::InterruptOption& entry, std::uint64_t brief) const {
    const Person& person = state.people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const Interrupt& interrupt = content.interrupts[entry.interrupt];
    const std::uint64_t triggers = state.history.triggers[situation_of(archetype.trait_set, person.exposure)];
    return ((triggers | brief) & bit(entry.interrupt)) != 0 &&
           (interrupt.below.empty() || any_crossed(interrupt.below, state.needs[id])) &&
           may_interrupt(id, archetype.options[entry.option].activity) &&
           (state.orders.last_id == 0 || order_allows(id, interrupt)) &&
           (!interrupt.personal || (brief & bit(entry.interrupt)) != 0 ||
            interrupt.when.holds(WorldFacts(content, map, state, id)));
}

GameTime Interrupts::react(PersonId id) {
    const Person& person = state.people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const std::span<const Archetype::InterruptOption> interrupt_options = archetype.interrupt_options;
    const std::uint64_t brief = sim.changes.watcher != nullptr ? sim.changes.watcher->take_brief_interrupts(id) : 0;
    const std::uint64_t holding = state.history.triggers[situation_of(archetype.trait_set, person.exposure)] | brief;
    GameTime retry = GameTime::never();
    // Mostly nothing is amiss.
    if ((holding & archetype.by_conditions) == 0 &&
        ((holding & archetype.by_needs) == 0 || !any_crossed(archetype.watched, state.needs[id]))) {
        return retry;
    }
    for (std::size_t i = 0; i < interrupt_options.size(); ++i) {
        if (is_set_off(id, interrupt_options[i], brief)) [[unlikely]] {
            retry = std::min(retry, try_interrupt(id, interrupt_options.subspan(i), brief));
        }
    }
    return retry;
}

std::optional<GameTime> Interrupts::hindrance(PersonId id, Candidate& candidate) const {
    const Outlook& outlook = sim.availability.outlook(state.people[id].archetype);
    if ((outlook.open & bit(candidate.option)) == 0) {
        return outlook.valid_until;
    }
    if (const Backoff& backoff = state.backoff_of(id);
        backoff.resting == candidate.option && backoff.rest_until > state.now()) {
        return backoff.rest_until;
    }
    OptionEvaluator(view, id).assess(candidate);
    if (candidate.refusal == Refusal::none) {
        return std::nullopt;
    }
    return candidate.refusal == Refusal::daily_maximum ? outlook.day_ends : state.now() + retry_time;
}

/// Tries to start the first of `interrupt_options`, which has been set off. If its activity has `odds`, it enters a
/// weighted draw with the later reflexes of the same priority that could start too. Returns the time at which to look
/// again.
GameTime Interrupts::try_interrupt(PersonId id, std::span<const Archetype::InterruptOption> interrupt_options,
                                   std::uint64_t brief) {
    const auto activity_of = [&](const Archetype::InterruptOption& entry) -> const Activity& {
        return content.activities[content.archetypes[state.people[id].archetype].options[entry.option].activity];
    };
    const Archetype::InterruptOption* chosen = &interrupt_options.front();
    Candidate candidate;
    candidate.option = chosen->option;
    if (const std::optional<GameTime> later = hindrance(id, candidate)) {
        return *later;
    }
    if (const Activity& first = activity_of(*chosen); first.odds > 0) {
        Lottery lottery(sim, id, Purpose::reaction);
        lottery.wins(first.odds);
        for (const Archetype::InterruptOption& rival : interrupt_options.subspan(1)) {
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
    sim.stack.push(id, candidate, flags, Cause::interrupt, chosen->interrupt);
    // The stage that has just begun may set off a more pressing interrupt, which `react` has already gone past.
    return state.now() + 1;
}

GameTime Interrupts::next_crossing(PersonId id, GameTime latest) const {
    GameTime first = latest;
    if (!content.has_thresholds) {
        return first;
    }
    const Person& person = state.people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const NeedCurves curves(content, state, id);
    const auto watch = [&](std::span<const Threshold> thresholds, GameTime if_crossed) {
        for (const Threshold& threshold : thresholds) {
            if (curves.may_cross(threshold, first)) {
                const bool crossed = state.needs[id][threshold.need] < threshold.level;
                first = std::min(first, crossed ? if_crossed : curves.earliest_crossing(threshold));
            }
        }
    };
    if (person.top.option != Option::none && effective_stage(content, person) != nullptr &&
        sim.stage_of(person.top).stays() && !person.top.flags.has(FrameFlag::committed)) {
        watch(archetype.options[person.top.option].stops, state.now());
    }
    const auto is_near = [&](const Threshold& threshold) { return curves.may_cross(threshold, first); };
    if (std::ranges::none_of(archetype.watched, is_near)) {
        return first;
    }
    for (const Archetype::InterruptOption& entry : archetype.interrupt_options) {
        const std::vector<Threshold>& below = content.interrupts[entry.interrupt].below;
        if (std::ranges::any_of(below, is_near) && may_interrupt(id, archetype.options[entry.option].activity)) {
            watch(below, GameTime::never());
        }
    }
    return first;
}

} // namespace populace::inline sim
