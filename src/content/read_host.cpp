#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Numbers the animations and held items, for records that carry no text.
void list_looks(Reading& reading) {
    std::vector<std::string>& looks = reading.out.looks;
    looks = {"walk"};
    for (const Activity& activity : reading.out.activities) {
        for (const Stage& stage : activity.stages) {
            looks.insert(looks.end(), {stage.animation, stage.held});
        }
    }
    std::erase(looks, "");
    std::ranges::sort(looks);
    looks.erase(std::unique(looks.begin(), looks.end()), looks.end());
    if (looks.size() > limits::looks) {
        reading.root["activities"].fail(
            cat("a world has at most ", limits::looks, " different animations and held items; share some"));
    }
    const auto look_of = [&looks](const std::string& name) {
        return static_cast<std::int16_t>(name.empty() ? -1 : std::ranges::lower_bound(looks, name) - looks.begin());
    };
    for (Activity& activity : reading.out.activities) {
        for (Stage& stage : activity.stages) {
            stage.animation_look = look_of(stage.animation);
            stage.held_look = look_of(stage.held);
        }
    }
}

} // namespace

void read_host(Reading& reading) {
    HostSettings& out = reading.out.host;
    Fields host(reading.root["host"]);
    out.wait = play_ticks(host["wait"], out.wait);
    out.patience = play_ticks(host["patience"], out.patience);
    host.finish();

    Fields bodies(reading.root["bodies"]);
    out.most_bodies =
        static_cast<std::size_t>(bodies["most"].whole(static_cast<std::int64_t>(out.most_bodies), {0, limits::people}));
    out.margin = bodies["margin"].number(out.margin, {0, limits::coordinate});
    out.linger = play_ticks(bodies["linger"], out.linger);
    out.most_near = static_cast<std::size_t>(
        bodies["most_near"].whole(static_cast<std::int64_t>(out.most_near), {0, limits::people}));
    out.acceleration = static_cast<float>(bodies["acceleration"].number(out.acceleration, {0.5, 100}));
    out.turning = static_cast<float>(bodies["turning"].number(out.turning, {10, 1800}));
    bodies.finish();
    list_looks(reading);
}

} // namespace populace
