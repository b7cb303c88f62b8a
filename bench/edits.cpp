// The frames in which a game edits a large map, and those that follow, in the morning rush round an observer.
#include "common/watching.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "levels.hpp"
#include "measuring.hpp"

#include <fmt/format.h>

namespace populace::bench {
namespace {

using namespace tools;

/// Two calls, of which the second undoes the first.
struct Edit {
    std::string name;
    std::function<Status()> put;
    std::function<Status()> remove;
};

/// Returns each kind of edit, made beside the point.
std::vector<Edit> edits_at(const Simulation& town, populace_point at, populace_point other, const std::string& kind) {
    const auto near = [at](float x, float y) { return populace_point{at.x + x, at.y + y, at.z}; };
    std::vector<Edit> edits{
        {"lane",
         [=, &town] {
             const std::array points{at, other};
             const populace_lane_def lane{sizeof lane, "edit", nullptr, points.data(), points.size(), 0, 0};
             return town->put_lanes(&lane, 1);
         },
         [&town] { return town->remove_lane("edit"); }},
        {"place",
         [=, &town] {
             const populace_place_def place{sizeof place, "edit", kind.c_str(), nullptr, nullptr, at, 0, false};
             return Status(populace_put_places(town.world(), &place, 1, nullptr));
         },
         [&town] { return town->remove_place(require(town->find_place("edit"))); }},
        {"area and door",
         [=, &town] {
             const populace_area_def area{sizeof area, "edit", at.z, false};
             const populace_door_def door{sizeof door, "edit", nullptr, "edit", near(1, 1), near(1, 2)};
             require(town->put_areas(&area, 1));
             return town->put_doors(&door, 1);
         },
         [&town] {
             require(town->remove_door("edit"));
             return town->remove_area("edit");
         }},
        {"tile",
         [=, &town] {
             const std::array vertices{near(0, 0), near(12, 0), near(12, 12), near(0, 12)};
             const std::array<std::uint32_t, 6> corners{0, 1, 2, 0, 2, 3};
             const populace_tile_def tile{
                 sizeof tile, "edit", vertices.data(), 4, nullptr, 0, corners.data(), 6, nullptr, 0, nullptr, 0, 0,
                 {},          {}};
             return town->put_tiles(&tile, 1);
         },
         [&town] {
             auto nothing = sized<populace_tile_def>();
             nothing.key = "edit";
             return town->put_tiles(&nothing, 1);
         }}};
    if (require(town->get_grid()).columns > 0) {
        edits.push_back({"cell", [=, &town] { return town->set_cells(&at, 1, true); },
                         [=, &town] { return town->set_cells(&at, 1, false); }});
    } else {
        const View<populace_lane_info> lanes = *town->get_lanes();
        const auto gap = [at](const populace_lane_info& lane) {
            const populace_point first = POPULACE_AT(populace_point, lane.points, 0);
            return std::hypot(first.x - at.x, first.y - at.y);
        };
        const populace_lane_info street = *std::min_element(
            lanes.begin(), lanes.end(), [&](const auto& a, const auto& b) { return gap(a) < gap(b); });
        edits.push_back({"street", [&town, key = std::string(street.key)] { return town->remove_lane(key.c_str()); },
                         [&town, key = std::string(street.key), points = items_of<populace_point>(street.points),
                          width = street.width] {
                             const populace_lane_def lane{sizeof lane,   key.c_str(), nullptr, points.data(),
                                                          points.size(), width,       0};
                             return town->put_lanes(&lane, 1);
                         }});
    }
    return edits;
}

void measure_edits_of(Rounds& figures, const std::string& name, const Setup& setup) {
    constexpr int sites = 4;
    constexpr int frames_after = 240;
    const Simulation town(setup);
    const Tour tour(town);
    require(town->skip_to(7.5 * hour));
    const std::string kind = town.place(town.places().back()).kind;
    std::map<std::string, double> worst;
    const auto frames = [&](const std::string& label, const std::function<Status()>& edit) {
        for (int frame = 0; frame <= frames_after; ++frame) {
            const double began = cpu_seconds();
            require(frame == 0 ? edit() : Status(POPULACE_OK));
            require(town->step(1.0 / 60));
            require(town->get_bodies().code());
            double& most = worst[label + (frame == 0 ? "" : ", then")];
            most = std::max(most, cpu_seconds() - began);
        }
    };
    const double update_before = detour_update();
    for (int site = 0; site < sites; ++site) {
        const double head_start = static_cast<double>(site) / sites;
        place_observer(town, 0, tour.at(0, head_start));
        require(town->fill_scene());
        require(town->step(1));
        frames("no edit", [] { return Status(POPULACE_OK); });
        for (const Edit& edit : edits_at(town, tour.at(1, head_start), tour.at(9, head_start), kind)) {
            frames(edit.name, edit.put);
            frames(edit.name, edit.remove);
        }
    }
    const double update = (update_before + detour_update()) / 2;
    for (const auto& [label, seconds] : worst) {
        figures.add(fmt::format("{}: {}, worst frame / update", name, label), seconds / update);
    }
}

/// Sydney's grid with the people that an import gives a map, and places on free cells all over it.
Setup inhabited(Setup setup) {
    const std::string& rows = setup.files.front().bytes;
    const Simulation empty(setup);
    constexpr std::array kinds{"house",     "house", "workplace", "house", "house",
                               "workplace", "house", "green",     "shop",  "tavern"};
    std::string text = "population = 3000\nclock.scale = 2\n[places]\n";
    std::optional<populace_point> first;
    for (std::size_t draw = 0, count = 0; count < 1000; ++draw) {
        const std::size_t x = (512 + (draw * 397)) % 1024;
        const std::size_t y = (512 + (draw * 631) + (draw / 1024)) % 1024;
        const populace_point at{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0};
        if (rows.at(rows.find('"') + 1 + (y * 1028) + x) == '.' && empty.route(first.emplace(first.value_or(at)), at)) {
            text += fmt::format("p{} = {{ kind = \"{}\", position = [{}, {}] }}\n", count,
                                kinds.at(count % kinds.size()), at.x, at.y);
            ++count;
        }
    }
    setup.files.insert(setup.files.end(), {{"places.toml", text}, template_file("map", "life.toml")});
    return setup;
}

} // namespace

void measure_edits(Rounds& figures) {
    if (const Setup grid = sydney(); !grid.files.empty()) {
        measure_edits_of(figures, "sydney", inhabited(grid));
    }
    if (const std::string map = reference_path("osm/helsinki.osm.pbf"); !map.empty()) {
        measure_edits_of(figures, "helsinki", workloads::imported(map));
    }
    measure_edits_of(figures, "city", city_of(million));
}

} // namespace populace::bench
