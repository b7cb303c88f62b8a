#include "environment/environment.hpp"

#include "core/random.hpp"
#include "environment/sky.hpp"
#include "state/facts.hpp"

namespace populace {
namespace {

void update_weather(const Definitions& definitions, State& state) {
    const std::vector<Weather>& weathers = definitions.climate.weathers;
    Environment& environment = state.environment;
    if (environment.weather_set < weathers.size()) {
        environment.weather = environment.weather_set;
        environment.weather_ends = state.now();
        return;
    }
    const WorldFacts facts(definitions, state);
    if (state.now() < environment.weather_ends && weathers[environment.weather].when.holds(facts)) {
        return;
    }
    std::array<double, limits::options> weights{};
    for (std::size_t i = 0; i < weathers.size(); ++i) {
        if (weathers[i].when.holds(facts)) {
            // The trace of weight settles it when every chance is zero.
            weights[i] = std::max(weathers[i].chance[environment.season] * weathers[i].factor.value(facts), 1e-300);
        }
    }
    Random random(definitions.seed, Purpose::weather, state.now().count);
    if (const int drawn = weighted_index(weights, random.unit()); drawn >= 0) {
        environment.weather = static_cast<std::uint32_t>(drawn);
    }
    const Weather& weather = weathers[environment.weather];
    environment.weather_ends = state.now() + (weather.lasts + random.around(weather.vary));
}

void update_cycles(const Definitions& definitions, State& state) {
    WorldFacts facts(definitions, state);
    for (std::size_t i = 0; i < definitions.climate.cycles.size(); ++i) {
        const Cycle& cycle = definitions.climate.cycles[i];
        const Seconds time = state.now().count - cycle.offset;
        const Seconds into = wrap(time, cycle.period);
        const std::int64_t count = (time - into) / cycle.period;
        facts.this_cycle = {static_cast<double>(into) / static_cast<double>(cycle.period), static_cast<double>(count),
                            Random(definitions.seed, Purpose::cycle, i, static_cast<std::uint64_t>(count)).unit()};
        state.environment.cycles[i] = cycle.value.value(facts);
    }
}

} // namespace

bool update_environment(const Definitions& definitions, State& state) {
    Environment& environment = state.environment;
    const std::uint32_t before = environment.weather;
    update_sky(definitions.climate, definitions.seed, state.now(), environment);
    update_weather(definitions, state);
    update_cycles(definitions, state);
    std::ranges::copy(state.vars.world, environment.vars.begin());
    const Seconds tick = definitions.climate.tick;
    environment.next_tick = state.now() + (tick - (state.now().count % tick));
    return environment.weather != before;
}

} // namespace populace
