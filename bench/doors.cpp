// What it costs to look into a building: the frames from the one in which its people begin to get bodies.
#include "levels.hpp"
#include "measuring.hpp"

#include <algorithm>

namespace populace::bench {
namespace {

using namespace tools;

/// Returns the doors of the ten highest buildings, and of twenty others from all over the town.
std::vector<populace_point> doors_of(const Simulation& town) {
    populace_array all{};
    require(populace_get_buildings(town.world(), {-1e6, -1e6, 0}, {1e6, 1e6, 0}, &all));
    std::vector<populace_building> buildings = items_of<populace_building>(all);
    std::vector<populace_point> doors;
    doors.reserve(30);
    for (std::size_t i = 0; i < 20; ++i) {
        doors.push_back(buildings[i * buildings.size() / 20].door);
    }
    std::ranges::partial_sort(buildings, buildings.begin() + 10, std::greater{}, &populace_building::floors);
    for (std::size_t i = 0; i < 10; ++i) {
        doors.push_back(buildings[i].door);
    }
    return doors;
}

void measure_doors_of(Rounds& figures, const std::string& name, const Setup& setup) {
    const Simulation town(setup);
    require(populace_skip_to(town.world(), 19 * hour));
    const double peer_before = detour_update();
    std::vector<double> frames;
    double most_bodies = 0;
    for (const populace_point door : doors_of(town)) {
        // The street is filled first, with every building shut.
        auto eye = POPULACE_INIT(populace_observer_def);
        eye.position = door;
        eye.radius = 80;
        eye.indoor_radius = 0.001;
        require(populace_set_observer(town.world(), 0, &eye));
        require(populace_fill_scene(town.world()));
        require(populace_step(town.world(), 1));
        eye.indoor_radius = 0;
        populace_array bodies{};
        for (int frame = 0; frame < 600; ++frame) {
            const double began = cpu_seconds();
            require(populace_set_observer(town.world(), 0, &eye));
            require(populace_step(town.world(), 1.0 / 60));
            require(populace_get_bodies(town.world(), &bodies));
            frames.push_back(cpu_seconds() - began);
        }
        most_bodies = std::max(most_bodies, static_cast<double>(bodies.count));
    }
    figures.add(name + ": bodies, most", most_bodies);
    add_frames(figures, name + ": ", std::move(frames), (peer_before + detour_update()) / 2);
}

} // namespace

void measure_doors(Rounds& figures) {
    measure_doors_of(figures, "city", city_of(million));
    if (const std::string map = reference_path("osm/helsinki.osm.pbf"); !map.empty()) {
        measure_doors_of(figures, "helsinki", workloads::imported(map));
    }
}

} // namespace populace::bench
