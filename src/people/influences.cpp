#include "people/influences.hpp"

#include "core/random.hpp"
#include "state/facts.hpp"

#include <bit>
#include <utility>

namespace populace {
namespace {

WorldFacts facts_for(const Definitions& definitions, const State& state, std::size_t situation) {
    WorldFacts facts(definitions, state);
    facts.traits = definitions.natures[situation / exposure_count].traits;
    facts.exposure = static_cast<Exposure>(situation % exposure_count);
    return facts;
}

Rate saturate(std::int64_t rate) { return static_cast<Rate>(std::clamp<std::int64_t>(rate, -full_level, full_level)); }

void fill_row(const Definitions& definitions, const State& state, std::size_t situation, std::span<Rate> row) {
    std::ranges::fill(row, 0);
    for (std::size_t i = 0; i < definitions.influences.size(); ++i) {
        const Influence& influence = definitions.influences[i];
        for (const Effect& effect : influence.effects) {
            Rate& rate = row[(influence.channel * definitions.needs.size()) + effect.need];
            rate = saturate(std::int64_t{rate} + to_rate(influence_rate(definitions, state, situation, i, effect)));
        }
    }
}

/// Tells if any rate fell through its floor, which makes the wake-ups planned from that floor too late.
bool lower_floors(const Definitions& definitions, std::span<const Rate> row, std::span<Rate> floors, bool first) {
    bool lowered = false;
    for (std::size_t need = 0; need < floors.size(); ++need) {
        std::int64_t worst = row[need];
        for (std::size_t channel = 1; channel < definitions.channels; ++channel) {
            worst += std::min(row[(channel * floors.size()) + need], 0);
        }
        if (first || saturate(worst) < floors[need]) {
            // The margin makes this rare, even while a rate creeps down all evening.
            floors[need] = saturate(first ? worst : worst - (std::abs(worst) / 4));
            lowered = true;
        }
    }
    return lowered;
}

std::uint64_t triggers_in(const Definitions& definitions, const State& state, std::size_t situation) {
    const WorldFacts facts = facts_for(definitions, state, situation);
    std::uint64_t triggers = 0;
    for (std::size_t i = 0; i < definitions.interrupts.size(); ++i) {
        const Interrupt& interrupt = definitions.interrupts[i];
        triggers |= interrupt.personal || interrupt.when.holds(facts) ? bit(i) : 0;
    }
    return triggers;
}

/// A personal trigger can be worked out only by waking each person, so that is done when its other inputs change.
std::uint64_t digest_shared_inputs(const Definitions& definitions, const State& state) {
    const WorldFacts facts(definitions, state);
    std::uint64_t digest = 0;
    const auto add_inputs = [&](const Expression& when, std::uint32_t shared) {
        for (const Expression::Step& step : when.steps) {
            if (step.op == Op::read && (shared & (1U << step.fact.source)) != 0) {
                digest = Random(digest, Purpose::rule, std::bit_cast<std::uint64_t>(facts.read(step.fact))).bits();
            }
        }
    };
    const auto add = [&](const Trigger& trigger) {
        if (trigger.personal) {
            add_inputs(trigger.when, environment_sources | sources(Source::world_vars));
        }
    };
    std::ranges::for_each(definitions.interrupts, add);
    std::ranges::for_each(definitions.rules, add);
    for (const Post& post : definitions.posts) {
        add_inputs(post.when, sources(Source::world_vars));
    }
    return digest;
}

Alarm alarm_for(std::size_t situation) {
    return static_cast<Exposure>(situation % exposure_count) == Exposure::sheltered ? Alarm::everyone : Alarm::exposed;
}

/// People wait out a short calm before going where an interrupt held, so a flickering cause does not make them dither.
void note_triggers(State& state, std::size_t situation, std::uint64_t triggers, std::size_t interrupts) {
    constexpr Seconds calm = 10 * minute;
    History& history = state.history;
    history.triggers[situation] = triggers;
    history.lately[situation] = 0;
    for (std::size_t i = 0; i < interrupts; ++i) {
        GameTime& calm_at = history.calm_at[(situation * interrupts) + i];
        calm_at = (triggers & bit(i)) != 0 ? state.now() + calm : calm_at;
        history.lately[situation] |= calm_at > state.now() ? bit(i) : 0;
    }
}

} // namespace

double influence_rate(const Definitions& definitions, const State& state, std::size_t situation, std::size_t influence,
                      const Effect& effect) {
    const double factor = definitions.natures[situation / exposure_count].factors[influence];
    WorldFacts facts = facts_for(definitions, state, situation);
    facts.at_tick = true;
    return factor != 0 && definitions.influences[influence].when.holds(facts) ? factor * effect.rate.value(facts) : 0;
}

void size_history(const Definitions& definitions, History& history) {
    const std::size_t situations = definitions.natures.size() * exposure_count;
    history.rates.resize(history_row(definitions, situations, 0));
    history.worst.resize(situations * definitions.needs.size());
    history.steady_since.resize(situations);
    history.triggers.resize(situations);
    history.lately.resize(situations);
    history.calm_at.resize(situations * definitions.interrupts.size());
}

Alarm record_influences(const Definitions& definitions, State& state) {
    History& history = state.history;
    const std::size_t needs = definitions.needs.size();
    const auto row_of = [&](std::size_t situation, std::uint32_t entry) {
        return std::span(history.rates)
            .subspan(history_row(definitions, situation, entry), definitions.channels * needs);
    };
    const bool first = history.entries == 0;
    bool changed = first;
    Alarm alarm = Alarm::nobody;
    for (std::size_t situation = 0; situation < history.triggers.size(); ++situation) {
        const std::span<Rate> row = row_of(situation, history.entries);
        fill_row(definitions, state, situation, row);
        if (!std::ranges::equal(row, row_of(situation, history.entries - 1))) {
            changed = true;
            history.steady_since[situation] = state.now();
        }

        const bool lowered =
            lower_floors(definitions, row, std::span(history.worst).subspan(situation * needs, needs), first);
        if (lowered && definitions.has_thresholds) {
            alarm = std::max(alarm, alarm_for(situation));
        }
    }
    if (changed) {
        history.starts[history.entries++ % History::length] = state.now();
    }
    return std::max(alarm, record_triggers(definitions, state));
}

Alarm record_triggers(const Definitions& definitions, State& state) {
    History& history = state.history;
    const std::uint64_t inputs = digest_shared_inputs(definitions, state);
    Alarm alarm = std::exchange(history.shared_inputs, inputs) != inputs ? Alarm::everyone : Alarm::nobody;
    for (std::size_t situation = 0; situation < history.triggers.size(); ++situation) {
        const std::uint64_t triggers = triggers_in(definitions, state, situation);
        if ((triggers & ~history.triggers[situation]) != 0) {
            alarm = std::max(alarm, alarm_for(situation));
        }
        note_triggers(state, situation, triggers, definitions.interrupts.size());
    }
    return alarm;
}

} // namespace populace
