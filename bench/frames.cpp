// A million people frame by frame, round a player who runs through the morning rush and a storm.
#include "measuring.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace populace::bench {
namespace {

using namespace tools;

constexpr double frame_seconds = 1.0 / 60;
constexpr double rush_begins = 7.5 * hour;
constexpr double storm_breaks = 9 * hour;
constexpr double storm_ends = 9.5 * hour;
constexpr double rush_ends = 10 * hour;
/// Nobody who has taken shelter comes out again as soon as this.
constexpr double reactions_heard_for = 600;

/// Runs in a wide circle at 5 m/s. Everyone within the radius is in the near tier.
class Runner {
public:
    explicit Runner(const Simulation& city) : city_(city) {
        const std::vector<populace_place> places = city.places();
        for (const populace_place place : places) {
            const populace_point point = city.place(place).position;
            middle_x_ += point.x / static_cast<double>(places.size());
            middle_y_ += point.y / static_cast<double>(places.size());
        }
    }

    void run_on(double seconds) {
        constexpr double circle = 700;
        angle_ += 5 * seconds / circle;
        auto eye = POPULACE_INIT(populace_observer_def);
        eye.position = {static_cast<float>(middle_x_ + (circle * std::cos(angle_))),
                        static_cast<float>(middle_y_ + (circle * std::sin(angle_))), 0};
        eye.radius = 235;
        eye.view = 60;
        require(populace_set_observer(city_.world(), 0, &eye));
    }

private:
    const Simulation& city_;
    double middle_x_ = 0;
    double middle_y_ = 0;
    double angle_ = 0;
};

/// What a game reads in each frame.
struct Seen {
    double walking = 0; ///< With full avoidance.
    double residents = 0;
    double furthest = 0;
    std::vector<std::pair<populace_person, double>> reacted;
    std::vector<std::pair<populace_person, double>> vanished;

    void read(const Simulation& city, std::int32_t shelter) {
        populace_array all{};
        require(populace_get_bodies(city.world(), &all));
        walking = residents = 0;
        for (std::size_t i = 0; i < all.count; ++i) {
            const auto& body = POPULACE_AT(populace_body, all, i);
            const bool counts = body.walking && body.tier == POPULACE_NEAR;
            walking += counts ? 1 : 0;
            residents += counts && !body.extra ? 1 : 0;
            furthest = std::max<double>(furthest, body.position.x + body.position.y);
        }
        require(populace_get_events(city.world(), &all));
        for (std::size_t i = 0; i < all.count; ++i) {
            const auto& event = POPULACE_AT(populace_event, all, i);
            if (event.kind == POPULACE_ACTIVITY_STARTED && event.activity == shelter) {
                reacted.emplace_back(event.person, event.time);
            } else if (event.kind == POPULACE_VANISHED) {
                vanished.emplace_back(event.person, event.time);
            }
        }
    }
};

double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

void add_frames(Rounds& figures, const std::string& prefix, std::vector<double> frames, double update) {
    std::ranges::sort(frames);
    figures.add(prefix + "an update of DetourCrowd, ms", update * 1000);
    for (const auto& [name, seconds] : {std::pair{"mean frame", mean_of(frames)},
                                        {"99th percentile", frames[frames.size() * 99 / 100]},
                                        {"worst frame", frames.back()}}) {
        figures.add(prefix + name + ", ms", seconds * 1000);
        figures.add(prefix + name + " / that update", seconds / update);
    }
}

void measure_frames(Rounds& figures) {
    // Extras keep the streets as full in the storm, when residents go in.
    const Simulation city(
        city_of(million, {"bodies.most=6000", "bodies.most_near=6000", "spawning.most=4000",
                          "extras.passers_by.per_tile=if(world.hour < 7.75, 225, if(world.hour < 9, 190, 275))",
                          "extras.tourists.per_tile=10"}));
    const std::vector<const char*> names = city.names(POPULACE_ACTIVITIES);
    const auto shelter =
        static_cast<std::int32_t>(std::ranges::find(names, std::string_view("take_shelter")) - names.begin());
    require(populace_set_weather(city.world(), "sun"));
    require(populace_skip_to(city.world(), rush_begins - 300));
    Runner runner(city);
    runner.run_on(0);
    require(populace_fill_scene(city.world()));
    for (const populace_event_kind kind : {POPULACE_APPEARED, POPULACE_VANISHED, POPULACE_WEATHER_CHANGED}) {
        require(populace_listen(city.world(), kind, everyone, false));
    }
    const double peer_before = detour_update();

    std::vector<double> frames;
    std::vector<double> walkers;
    std::vector<double> residents;
    std::map<std::uint64_t, double> in_sight; // as the storm breaks, and until when
    Seen seen;
    seen.reacted.reserve(million);
    seen.vanished.reserve(million);
    double now = city.time();
    while (city.time() < rush_ends) {
        const double before = std::exchange(now, city.time());
        const auto has_come = [&](double time) { return before < time && now >= time; };
        if (has_come(storm_breaks - 1)) {
            require(populace_set_weather(city.world(), "storm"));
            require(populace_listen(city.world(), POPULACE_ACTIVITY_STARTED, everyone, false));
            for (const populace_body& body : city.bodies()) {
                in_sight[body.person.value] = rush_ends;
            }
        } else if (has_come(storm_breaks + reactions_heard_for)) {
            require(populace_stop_listening(city.world(), POPULACE_ACTIVITY_STARTED, everyone));
        } else if (has_come(storm_ends - 1)) {
            require(populace_set_weather(city.world(), "sun"));
        }
        const double began = cpu_seconds();
        runner.run_on(frame_seconds);
        require(populace_step(city.world(), frame_seconds));
        seen.read(city, shelter);
        if (now >= rush_begins) {
            frames.push_back(cpu_seconds() - began);
            walkers.push_back(seen.walking);
        }
        if (now >= rush_begins && now < storm_breaks) {
            residents.push_back(100 * seen.residents / seen.walking);
        }
    }
    const double peer = (peer_before + detour_update()) / 2;

    double last_reaction = 0;
    double last_seen_reaction = 0;
    for (const auto& [person, time] : seen.vanished) {
        if (const auto own = in_sight.find(person.value); own != in_sight.end() && time >= storm_breaks - 1) {
            own->second = std::min(own->second, time);
        }
    }
    for (const auto& [person, time] : seen.reacted) {
        last_reaction = std::max(last_reaction, time - storm_breaks);
        if (const auto own = in_sight.find(person.value); own != in_sight.end() && time <= own->second) {
            last_seen_reaction = std::max(last_seen_reaction, time - storm_breaks);
        }
    }
    figures.add("walking bodies, mean", mean_of(walkers));
    figures.add("walking bodies, fewest", std::ranges::min(walkers));
    figures.add("residents among them before the storm, least %", std::ranges::min(residents));
    add_frames(figures, "", std::move(frames), peer);
    figures.add("people who ran for shelter", static_cast<double>(seen.reacted.size()));
    figures.add("the last of them, game s after the storm broke", last_reaction);
    figures.add("the last with a body, s of play", last_seen_reaction / city.environment().scale);
}

} // namespace populace::bench
