// Works out, at each environment tick, how the environment moves needs and which interrupts it triggers. This is done
// once for each situation (a trait set in one exposure: sheltered, outside or walking), not for each person. Rates go
// into a ring, the `History`, from which people work out their needs when they next wake. Rates are kept by channel:
// channel 0 acts on everyone, and the others on those in a region or a stage. The returned `Alarm` says who must be
// woken because their timers may be too late.

#include "sim/influences.hpp"

#include "model/facts.hpp"

#include <bit>

namespace populace::inline sim {
namespace {

WorldFacts facts_for(const Content& content, const Map& map, const State& state, std::size_t situation) {
    WorldFacts facts(content, map, state);
    facts.traits = content.trait_sets[situation / exposure_count].traits;
    facts.exposure = static_cast<Exposure>(situation % exposure_count);
    return facts;
}

Rate saturate(std::int64_t rate) { return static_cast<Rate>(std::clamp<std::int64_t>(rate, -full_level, full_level)); }

/// Fills one entry of the history with the summed rates of all influences, by channel and need.
void fill_row(const Content& content, const Map& map, const State& state, std::size_t situation, std::span<Rate> row) {
    std::ranges::fill(row, 0);
    for (std::size_t i = 0; i < content.influences.size(); ++i) {
        const Influence& influence = content.influences[i];
        for (const Effect& effect : influence.effects) {
            Rate& rate = row[(influence.channel * content.needs.size()) + effect.need];
            rate = saturate(std::int64_t{rate} + to_rate(influence_rate(content, map, state, situation, i, effect)));
        }
    }
}

/// Lowers the floor of each need to the worst rate that the row could give anyone. With `first`, sets every floor.
/// Returns true if a floor changed, since wake-ups that were planned from the old floor may be too late.
bool lower_floors(const Content& content, std::span<const Rate> row, std::span<Rate> floors, bool first) {
    bool lowered = false;
    for (std::size_t need = 0; need < floors.size(); ++need) {
        std::int64_t worst = row[need];
        for (std::size_t channel = 1; channel < content.channels; ++channel) {
            worst += std::min(row[(channel * floors.size()) + need], 0);
        }
        if (first || saturate(worst) < floors[need]) {
            // A margin of a quarter keeps such changes rare, even while a rate creeps down all evening.
            floors[need] = saturate(first ? worst : worst - (std::abs(worst) / 4));
            lowered = true;
        }
    }
    return lowered;
}

/// Returns one bit for each interrupt whose `when` holds in the situation. A personal one always counts as holding.
std::uint64_t triggers_in(const Content& content, const Map& map, const State& state, std::size_t situation) {
    const WorldFacts facts = facts_for(content, map, state, situation);
    std::uint64_t triggers = 0;
    for (std::size_t i = 0; i < content.interrupts.size(); ++i) {
        const Interrupt& interrupt = content.interrupts[i];
        triggers |= interrupt.personal || interrupt.when.holds(facts) ? bit(i) : 0;
    }
    return triggers;
}

/// Returns a hash of the shared values that personal triggers and the conditions of posts read. A personal trigger can
/// be tested only by waking each person, so everyone is woken when this hash changes.
std::uint64_t digest_shared_inputs(const Content& content, const Map& map, const State& state) {
    const WorldFacts facts(content, map, state);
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
    std::ranges::for_each(content.interrupts, add);
    std::ranges::for_each(content.rules, add);
    for (const posts::Post& post : content.posts) {
        add_inputs(post.when, sources(Source::world_vars));
    }
    return digest;
}

Alarm alarm_for(std::size_t situation) {
    return static_cast<Exposure>(situation % exposure_count) == Exposure::sheltered ? Alarm::everyone : Alarm::exposed;
}

/// Stores the situation's triggers, and keeps each in `lately` until it has been false for ten game minutes. People do
/// not go where an interrupt held lately, so a flickering cause does not make them dither.
void note_triggers(State& state, std::size_t situation, std::uint64_t triggers, std::size_t interrupts) {
    constexpr Seconds calm = 10 * minute;
    History& history = state.history;
    history.triggers[situation] = triggers;
    history.lately[situation] = 0;
    for (std::size_t i = 0; i < interrupts; ++i) {
        GameTime& calm_at = history.calm_at[(situation * interrupts) + i];
        if ((triggers & bit(i)) != 0) {
            calm_at = state.now() + calm;
        }
        history.lately[situation] |= calm_at > state.now() ? bit(i) : 0;
    }
}

} // namespace

double influence_rate(const Content& content, const Map& map, const State& state, std::size_t situation,
                      std::size_t influence, const Effect& effect) {
    const double factor = content.trait_sets[situation / exposure_count].factors[influence];
    WorldFacts facts = facts_for(content, map, state, situation);
    facts.at_tick = true;
    return factor != 0 && content.influences[influence].when.holds(facts) ? factor * effect.rate.value(facts) : 0;
}

void size_history(const Content& content, History& history) {
    const std::size_t situations = content.trait_sets.size() * exposure_count;
    history.rates.resize(history_row(content, situations, 0));
    history.worst.resize(situations * content.needs.size());
    history.steady_since.resize(situations);
    history.triggers.resize(situations);
    history.lately.resize(situations);
    history.calm_at.resize(situations * content.interrupts.size());
}

Alarm record_influences(const Content& content, const Map& map, State& state) {
    History& history = state.history;
    const std::size_t needs = content.needs.size();
    const auto row_of = [&](std::size_t situation, std::uint32_t entry) {
        return std::span(history.rates).subspan(history_row(content, situation, entry), content.channels * needs);
    };
    const bool first = history.entries == 0;
    bool changed = first;
    Alarm alarm = Alarm::nobody;
    for (std::size_t situation = 0; situation < history.triggers.size(); ++situation) {
        const std::span<Rate> row = row_of(situation, history.entries);
        fill_row(content, map, state, situation, row);
        if (!std::ranges::equal(row, row_of(situation, history.entries - 1))) {
            changed = true;
            history.steady_since[situation] = state.now();
        }

        const bool lowered =
            lower_floors(content, row, std::span(history.worst).subspan(situation * needs, needs), first);
        if (lowered && content.has_thresholds) {
            alarm = std::max(alarm, alarm_for(situation));
        }
    }
    // The rows were written into the ring's next entry, which is kept only if some rate differs.
    if (changed) {
        history.starts[history.entries++ % History::length] = state.now();
    }
    return std::max(alarm, record_triggers(content, map, state));
}

Alarm record_triggers(const Content& content, const Map& map, State& state) {
    History& history = state.history;
    const std::uint64_t inputs = digest_shared_inputs(content, map, state);
    Alarm alarm = std::exchange(history.shared_inputs, inputs) != inputs ? Alarm::everyone : Alarm::nobody;
    for (std::size_t situation = 0; situation < history.triggers.size(); ++situation) {
        const std::uint64_t triggers = triggers_in(content, map, state, situation);
        if ((triggers & ~history.triggers[situation]) != 0) {
            alarm = std::max(alarm, alarm_for(situation));
        }
        note_triggers(state, situation, triggers, content.interrupts.size());
    }
    return alarm;
}

} // namespace populace::inline sim
