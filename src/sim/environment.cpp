// Runs one environment tick, which updates the sky, the weather and the cycles that the world files define. The world
// calls it at its start and then every `Climate::tick` game seconds. Random draws are keyed by the seed and the time,
// so no random state has to be saved.

#include "sim/environment.hpp"

#include "model/facts.hpp"
#include "sim/sky.hpp"

namespace populace::inline sim {
namespace {

/// Keeps the weather that the game has set, if any. Otherwise draws another weather when the present one has run its
/// time or its `when` has stopped holding.
void update_weather(const Content& content, const Map& map, State& state) {
    const std::vector<Weather>& weathers = content.climate.weathers;
    Environment& environment = state.environment;
    if (environment.weather_set < weathers.size()) {
        environment.weather = environment.weather_set;
        environment.weather_ends = state.now();
        return;
    }
    const WorldFacts facts(content, map, state);
    if (state.now() < environment.weather_ends && weathers[environment.weather].when.holds(facts)) {
        return;
    }
    std::array<double, limits::options> weights{};
    for (std::size_t i = 0; i < weathers.size(); ++i) {
        if (weathers[i].when.holds(facts)) {
            // The tiny minimum weight lets the draw pick an allowed weather even when every chance is zero.
            weights[i] = std::max(weathers[i].chance[environment.season] * weathers[i].factor.value(facts), 1e-300);
        }
    }
    Random random(content.seed, Purpose::weather, state.now().count);
    if (const int drawn = weighted_index(weights, random.unit()); drawn >= 0) {
        environment.weather = static_cast<std::uint32_t>(drawn);
    }
    const Weather& weather = weathers[environment.weather];
    environment.weather_ends = state.now() + (weather.lasts + random.around(weather.vary));
}

/// Evaluates each cycle from how far through its period it is, how many periods have passed, and a random number that
/// is fixed for the period.
void update_cycles(const Content& content, const Map& map, State& state) {
    WorldFacts facts(content, map, state);
    for (std::size_t i = 0; i < content.climate.cycles.size(); ++i) {
        const Cycle& cycle = content.climate.cycles[i];
        const Seconds time = state.now().count - cycle.offset;
        const Seconds into = wrap(time, cycle.period);
        const std::int64_t count = (time - into) / cycle.period;
        facts.this_cycle = {static_cast<double>(into) / static_cast<double>(cycle.period), static_cast<double>(count),
                            Random(content.seed, Purpose::cycle, i, static_cast<std::uint64_t>(count)).unit()};
        state.environment.cycles[i] = cycle.value.value(facts);
    }
}

} // namespace

bool update_environment(const Content& content, const Map& map, State& state) {
    Environment& environment = state.environment;
    const std::uint32_t before = environment.weather;
    update_sky(content.climate, content.seed, state.now(), environment);
    update_weather(content, map, state);
    update_cycles(content, map, state);
    std::ranges::copy(state.vars.world, environment.vars.begin());
    const Seconds tick = content.climate.tick;
    environment.next_tick = state.now() + (tick - (state.now().count % tick));
    return environment.weather != before;
}

} // namespace populace::inline sim
