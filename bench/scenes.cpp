#include "scenes.hpp"

#include "measuring.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <random>

namespace populace::workloads {
namespace {

using tools::require;

constexpr int speeds = 16;

/// The standard's distributions differ between libraries, though its engines do not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}
    float between(double low, double high) {
        return static_cast<float>(low + ((high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53));
    }
    float speed() { return 1.2F + (static_cast<float>(engine_() % speeds) / 50); }

private:
    std::mt19937_64 engine_;
};

double apart(populace_point a, populace_point b) { return std::hypot(a.x - b.x, a.y - b.y); }

double free_steps(const Walker& walker) { return 10 * apart(walker.start, walker.goal) / walker.speed; }

std::vector<std::string> hall(std::size_t length, std::size_t width) { return {width, std::string(length, '.')}; }

} // namespace

std::vector<Walker> crossing(std::size_t count, double density, std::uint64_t seed) {
    Dice dice(seed);
    const auto side = static_cast<float>(std::sqrt(static_cast<double>(count) / density));
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const float cell = side / static_cast<float>(columns);
    const auto jittered = [&](std::size_t index) {
        return ((static_cast<float>(index) + 0.5F) * cell) + dice.between(0.25 - (cell / 2), (cell / 2) - 0.25);
    };
    const auto across = [side](float from) { return from + (from < side / 2 ? side / 2 : -side / 2); };
    std::vector<Walker> walkers;
    for (std::size_t i = 0; i < count; ++i) {
        const populace_point start{jittered(i % columns), jittered(i / columns), 0};
        const float sideways = dice.between(-2, 2);
        const populace_point goal = dice.between(0, 1) < 0.5 ? populace_point{across(start.x), start.y + sideways, 0}
                                                             : populace_point{start.x + sideways, across(start.y), 0};
        walkers.push_back({start, goal, dice.speed()});
    }
    return walkers;
}

std::unique_ptr<tools::Simulation> stage(const std::vector<Walker>& walkers, const std::vector<std::string>& rows,
                                         std::uint32_t threads) {
    std::string text = "clock.scale = 1\nkinds.exit.indoors = true\nactivities.leave = { at = 'home', lasts = '9d' "
                       "}\nroles.walker = {}\n";
    for (int i = 0; i < speeds; ++i) {
        text += fmt::format("people.speed_{} = {{ count = 0, speed = {} }}\n", i, 1.2 + (i / 50.0));
    }
    text += rows.empty() ? "" : fmt::format("map.rows = ['{}']\n", fmt::join(rows, "', '"));
    tools::Setup setup{{{"scene.toml", text}}};
    setup.threads = threads;
    auto world = std::make_unique<tools::Simulation>(setup);

    std::vector<std::string> keys;
    std::vector<populace_place_def> exits;
    keys.reserve(walkers.size());
    for (const Walker& walker : walkers) {
        keys.push_back(std::to_string(keys.size()));
        exits.push_back(
            {sizeof(populace_place_def), keys.back().c_str(), "exit", nullptr, nullptr, walker.goal, 0, false});
    }
    std::vector<populace_place> places(exits.size());
    require(populace_put_places(world->world(), exits.data(), exits.size(), places.data()));
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        const std::string entry = fmt::format("speed_{}", std::lround((walkers[i].speed - 1.2) * 50));
        const populace_person_def def{sizeof(def), entry.c_str(), nullptr, places[i], {}, false, false};
        auto order = POPULACE_INIT(populace_order_def);
        order.kind = POPULACE_GO;
        order.place = places[i];
        require(populace_add_person(world->world(), &def, &order.person));
        require(populace_give_order(world->world(), &order, nullptr));
        // A teleport is attended to at once, so all set out together.
        require(populace_teleport(world->world(), order.person, walkers[i].start, nullptr));
    }
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.everyone = true;
    require(populace_set_observer(world->world(), 0, &eye));
    require(populace_fill_scene(world->world()));
    return world;
}

Judge::Judge(const std::vector<Walker>& walkers) : walkers_(walkers), gone_(walkers.size()) {
    for (const Walker& walker : walkers) {
        last_step_ = std::max(last_step_, static_cast<std::size_t>(4 * free_steps(walker)));
    }
}

bool Judge::sees(std::size_t walker, populace_point position) {
    present_.push_back(position);
    if (!gone_[walker] && apart(position, walkers_[walker].goal) <= 0.5) {
        const double delay = static_cast<double>(steps_ + 1) / free_steps(walkers_[walker]);
        gone_[walker] = true;
        ++left_;
        in_time_ += delay <= 4 ? 1 : 0;
        worst_ = std::max(worst_, delay);
    }
    return gone_[walker];
}

void Judge::end_step() {
    if (++steps_ % 10 == 0 && !present_.empty()) {
        constexpr float inside = 0.45F;
        std::ranges::sort(present_, {}, &populace_point::x);
        double pairs = 0;
        for (auto one = present_.begin(); one != present_.end(); ++one) {
            for (auto other = one + 1; other != present_.end() && other->x - one->x < inside; ++other) {
                pairs += std::abs(other->y - one->y) < inside && apart(*one, *other) < inside ? 1 : 0;
            }
        }
        overlap_ += 100 * pairs / static_cast<double>(present_.size());
        ++samples_;
    }
    present_.clear();
}

Cost play(const tools::Simulation& world, Judge& judge) {
    Cost spent;
    require(populace_listen(world.world(), POPULACE_VANISHED, tools::everyone, false));
    while (!judge.is_over()) {
        const Cost before{bench::cpu_seconds(), bench::wall_seconds()};
        require(populace_step(world.world(), 0.1));
        spent.wall += bench::wall_seconds() - before.wall;
        spent.cpu += bench::cpu_seconds() - before.cpu;
        for (const populace_body& body : world.bodies()) {
            judge.sees(body.person.value - 1, body.position);
        }
        for (const populace_event& event : world.events()) {
            judge.sees(event.person.value - 1, event.position);
        }
        judge.end_step();
    }
    return spent;
}

Flow corridor(double density) {
    constexpr double filled = 110;
    Dice dice(1);
    const auto files = static_cast<int>(std::lround(3 * std::sqrt(density)));
    const auto ranks = static_cast<int>(density * 3 * filled / files);
    std::vector<Walker> walkers;
    for (int rank = 0; rank < ranks; ++rank) {
        for (int file = 0; file < files; ++file) {
            const float x = dice.between(0.45, 0.55) + static_cast<float>((rank + (0.5 * (file % 2))) * filled / ranks);
            const auto y = static_cast<float>((file + 0.5) * 3 / files);
            walkers.push_back({{x, y, 0}, {x + 60, y, 0}, dice.speed()});
        }
    }
    const std::unique_ptr<tools::Simulation> world = stage(walkers, hall(175, 3));
    require(populace_step(world->world(), 10));
    Flow sum{0, 0};
    for (int step = 0; step < 100; ++step) {
        require(populace_step(world->world(), 0.1));
        for (const populace_body& body : world->bodies()) {
            if (body.position.x > 50 && body.position.x < 80) {
                sum = {sum.density + 1, sum.speed + body.velocity.x};
            }
        }
    }
    return {sum.density / (100 * 30 * 3), sum.speed / sum.density};
}

double door_flow() {
    std::vector<std::string> rows = hall(30, 11);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        rows[y][14] = y == 5 ? '.' : '#';
    }
    Dice dice(1);
    std::vector<Walker> walkers;
    for (int i = 0; i < 100; ++i) {
        const std::div_t place = std::div(i, 10);
        const float y = static_cast<float>(place.rem) + dice.between(0.8, 1.2);
        walkers.push_back({{static_cast<float>(place.quot) + dice.between(0.8, 1.2), y, 0}, {28, y, 0}, dice.speed()});
    }
    const std::unique_ptr<tools::Simulation> world = stage(walkers, rows);
    // From the tenth through to the ninetieth, while there is a queue.
    int steps = 0;
    for (std::ptrdiff_t waiting = 100; waiting > 10 && steps < 3000; steps += waiting <= 90 ? 1 : 0) {
        require(populace_step(world->world(), 0.1));
        waiting =
            std::ranges::count_if(world->bodies(), [](const populace_body& body) { return body.position.x < 14.5; });
    }
    return 800.0 / steps;
}

} // namespace populace::workloads
