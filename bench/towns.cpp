// Real towns frame by frame, round a player who tours their streets in the morning rush.
#include "common/watching.hpp"
#include "levels.hpp"
#include "measuring.hpp"

#include <algorithm>

namespace populace::bench {
namespace {

using namespace tools;

/// Gives the CPU seconds that the library took.
double frame_at(const Simulation& town, populace_point position, bool cut, double& bodies) {
    populace_array all{};
    const double began = cpu_seconds();
    place_observer(town, 0, position);
    if (cut) {
        require(populace_fill_scene(town.world()));
    }
    require(populace_step(town.world(), 1.0 / 60));
    require(populace_get_bodies(town.world(), &all));
    bodies += static_cast<double>(all.count);
    return cpu_seconds() - began;
}

/// Gives how many people the town has.
std::uint32_t measure_rush(Rounds& figures, const std::string& name, const Setup& setup) {
    constexpr int journeys = 8;
    const Simulation town(setup);
    const Tour tour(town);
    double bodies = 0;
    require(populace_skip_to(town.world(), 7.5 * hour));
    const double peer_before = detour_update();
    // The first is the costliest in what it has to set up, and the rest come when the streets are fullest.
    double travel = frame_at(town, tour.at(town.environment().play_time), true, bodies);
    std::vector<double> frames;
    while (town.time() < 9 * hour) {
        frames.push_back(frame_at(town, tour.at(town.environment().play_time), false, bodies));
    }
    figures.add(name + ": bodies, mean", bodies / static_cast<double>(frames.size()));
    for (int journey = 1; journey < journeys; ++journey) {
        const populace_point goal = tour.at(town.environment().play_time, static_cast<double>(journey) / journeys);
        travel = std::max(travel, frame_at(town, goal, true, bodies));
    }
    const double peer = (peer_before + detour_update()) / 2;
    add_frames(figures, name + ": ", std::move(frames), peer);
    figures.add(name + ": worst fast travel / that update", travel / peer);
    return town.info().people;
}

} // namespace

void measure_towns(Rounds& figures) {
    for (const std::string file : {"helsinki.osm.pbf", "neukoelln.osm", "beatty.osm"}) {
        const std::string map = reference_path("osm/" + file);
        if (map.empty()) {
            continue;
        }
        const std::string name = file.substr(0, file.find('.'));
        Setup setup = workloads::imported(map);
        setup.people = 10 * measure_rush(figures, name, setup);
        measure_rush(figures, name + " x 10", setup);
    }
}

} // namespace populace::bench
