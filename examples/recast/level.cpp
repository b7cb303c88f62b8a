#include "level.hpp"

#include <algorithm>
#include <string_view>

namespace {

/// Metres.
constexpr float building_width = 6;
constexpr float doorstep = 1;
constexpr float wall_height = 1.5F;
constexpr float cellar_z = -3;

struct Rectangle {
    float x0, y0, x1, y1;
};

void add_quad(std::vector<populace_point>& triangles, Rectangle r, float z) {
    triangles.insert(triangles.end(), {{r.x0, r.y0, z}, {r.x1, r.y0, z}, {r.x1, r.y1, z}});
    triangles.insert(triangles.end(), {{r.x0, r.y0, z}, {r.x1, r.y1, z}, {r.x0, r.y1, z}});
}

/// Its top is too low to walk under, so it needs no sides.
void add_block(Level& level, Rectangle footprint) { add_quad(level.solids, footprint, wall_height); }

/// It faces the high street, which runs along y = 0.
void add_building(Level& level, populace_point door) {
    const float south = door.y > 0 ? door.y + doorstep : door.y - doorstep - building_width;
    add_block(level, {door.x - (building_width / 2), south, door.x + (building_width / 2), south + building_width});
}

/// The walls stand a metre outside the tavern's `bounds` in map.toml, and the ladder is that file's trapdoor.
void add_tavern(Level& level) {
    add_block(level, {-17.5F, 3.5F, -17, 16.5F});
    add_block(level, {-3, 3.5F, -2.5F, 16.5F});
    add_block(level, {-17, 16, -3, 16.5F});
    add_block(level, {-17, 3.5F, -8, 4});
    add_block(level, {-5, 3.5F, -3, 4});
    add_quad(level.floors, {-16, 7, -4, 15}, cellar_z);
    level.ladders = {{-10, 5, 0}, {-10, 9, cellar_z}};
}

} // namespace

Level build_level(populace::World& world) {
    Level level;
    Rectangle ground{};
    for (const populace_place id : *world.get_places()) {
        const populace_place_info place = *world.get_place(id);
        const populace_point at = place.position;
        ground = {std::min(ground.x0, at.x - 15), std::min(ground.y0, at.y - 15), std::max(ground.x1, at.x + 15),
                  std::max(ground.y1, at.y + 15)};
        if (std::string_view(place.key) == "tavern") {
            add_tavern(level);
        } else if (place.indoors && std::string_view(place.area) == "outdoors") {
            add_building(level, at);
        }
    }
    add_quad(level.floors, ground, 0);
    return level;
}

int32_t area_at(const populace::World& world, populace_point point) {
    const populace::View<const char*> areas = *world.get_names(POPULACE_AREAS);
    const std::string_view name = point.z < cellar_z / 2 ? "cellar" : "outdoors";
    return static_cast<int32_t>(std::distance(areas.begin(), std::find(areas.begin(), areas.end(), name)));
}
