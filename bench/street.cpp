// What street life costs beside movement, and what a stimulus costs.
#include "measuring.hpp"

#include <algorithm>
#include <chrono>
#include <fmt/core.h>
#include <map>

namespace populace::bench {
namespace {

using namespace tools;
using Clock = std::chrono::steady_clock;

/// Milliseconds by phase.
class Phases {
public:
    explicit Phases(const Simulation& world) {
        const auto enter = [](void* context, const char* phase) {
            Phases& own = *static_cast<Phases*>(context);
            const Clock::time_point now = Clock::now();
            if (own.phase_ != nullptr) {
                own.spent[own.phase_] += std::chrono::duration<double, std::milli>(now - own.since_).count();
            }
            own.phase_ = phase;
            own.since_ = now;
        };
        require(populace_set_profiler(world.world(), enter, this));
    }

    std::map<std::string_view, double> spent;

private:
    const char* phase_ = nullptr;
    Clock::time_point since_;
};

/// On a sunny day, with everything open.
std::unique_ptr<Simulation> city_at_lunch(std::uint32_t people, std::uint64_t seed) {
    Setup setup = city_of(people, {"bodies.most=2000", "bodies.most_near=2000"});
    setup.seed = seed;
    auto city = std::make_unique<Simulation>(setup);
    require(populace_set_weather(city->world(), "sun"));
    require(populace_skip_to(city->world(), 13 * hour));
    return city;
}

void raise_stimuli(Rounds& figures, std::uint32_t people) {
    constexpr int count = 200;
    const std::unique_ptr<Simulation> city = city_at_lunch(people, 1);
    require(populace_listen(city->world(), POPULACE_NOTICED, everyone, false));
    Phases phases(*city);
    for (const float range : {15.0F, 60.0F}) {
        phases.spent.clear();
        std::size_t noticed = 0;
        auto def = POPULACE_INIT(populace_stimulus_def);
        def.kind = "commotion";
        def.range = range;
        for (int i = 0; i < count; ++i) {
            def.position = {static_cast<float>(80 + (i * 37 % 320)), static_cast<float>(80 + (i * 53 % 220)), 0};
            require(populace_raise_stimulus(city->world(), &def));
            require(populace_step(city->world(), 0.5));
            noticed += city->events().size();
        }
        const std::string scene = fmt::format("{} people, {} m: ", people, range);
        figures.add(scene + "noticed by", static_cast<double>(noticed) / count);
        figures.add(scene + "ms", phases.spent["scenes and groups"] / count);
    }
}

} // namespace

void measure_street(Rounds& figures, std::uint64_t seed) {
    constexpr int ticks = 1200;
    const std::unique_ptr<Simulation> city = city_at_lunch(10'000, seed);
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.position = {280, 180, 0};
    eye.radius = 220;
    require(populace_set_observer(city->world(), 0, &eye));
    require(populace_fill_scene(city->world()));
    require(populace_step(city->world(), 30));
    Phases phases(*city);
    double bodies = 0;
    double grouped = 0;
    double cast = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        require(populace_step(city->world(), 0.1));
        for (const populace_body& body : tick % 100 == 0 ? city->bodies() : std::vector<populace_body>{}) {
            auto scene = POPULACE_INIT(populace_scene);
            ++bodies;
            grouped += body.leader.value != 0 ? 1 : 0;
            cast += populace_get_scene(city->world(), {body.person, {}}, &scene) == POPULACE_OK ? 1 : 0;
        }
    }
    const double street = phases.spent["scenes and groups"] / ticks;
    const double lives = (phases.spent["waking"] + phases.spent["choosing"]) / ticks;
    const double movement = phases.spent["movement"] / ticks;
    constexpr double looks = ticks / 100.0;
    figures.add("bodies", bodies / looks);
    figures.add("in groups", grouped / looks);
    figures.add("in scenes", cast / looks);
    figures.add("scenes and groups, ms a tick", street);
    figures.add("waking and choosing, ms a tick", lives);
    figures.add("movement, ms a tick", movement);
    figures.add("the first two / movement", (street + lives) / movement);
}

void measure_stimuli(Rounds& figures) {
    raise_stimuli(figures, 10'000);
    raise_stimuli(figures, million);
}

} // namespace populace::bench
