// Finds the floor, the room and the furniture at someone's position, and puts them into words.
#include "cli/whereabouts.hpp"

#include "common/wrapper.hpp"

#include <cmath>
#include <fmt/format.h>
#include <numbers>

namespace populace::tools {
namespace {

struct Indoors {
    long floor = 0;
    const char* room = nullptr;      ///< Null in a stair hall or a corridor.
    const char* furniture = nullptr; ///< Null if they use none.
};

bool covers(const populace_rectangle& shape, populace_point point) {
    const double angle = shape.facing * std::numbers::pi / 180;
    const double x = point.x - shape.centre.x;
    const double y = point.y - shape.centre.y;
    return 2 * std::abs((x * std::cos(angle)) + (y * std::sin(angle))) <= shape.depth &&
           2 * std::abs((y * std::cos(angle)) - (x * std::sin(angle))) <= shape.width;
}

std::optional<Indoors> indoors_of(const Simulation& simulation, populace_person person) {
    const populace_point at = simulation.position(person);
    for (const populace_building& building : *simulation->get_buildings(at, at)) {
        Indoors found{std::lround((at.z - building.door.z) / building.floor_height)};
        const Result<populace_floor> floor = simulation->get_floor(
            POPULACE_AT(populace_tenant, building.tenants, 0).place, static_cast<std::uint32_t>(found.floor));
        if (!floor || !covers(floor->shape, at)) {
            continue;
        }
        for (const populace_room& room : items_of<populace_room>(floor->rooms)) {
            found.room = covers(room.shape, at) ? room.name : found.room;
        }
        for (const populace_spot& spot : items_of<populace_spot>(floor->spots)) {
            if (std::hypot(spot.position.x - at.x, spot.position.y - at.y) < 0.05) {
                found.furniture = spot.furniture;
            }
        }
        return found;
    }
    return std::nullopt;
}

} // namespace

void print_indoors(const Simulation& simulation, populace_person person) {
    if (const std::optional<Indoors> at = indoors_of(simulation, person)) {
        fmt::print("Indoors: {}in the {}, on {}\n",
                   at->furniture != nullptr ? fmt::format("at the {} ", at->furniture) : "",
                   at->room != nullptr ? at->room : "hall",
                   at->floor == 0 ? "the ground floor" : fmt::format("floor {}", at->floor));
    }
}

Json indoors_json(const Simulation& simulation, populace_person person) {
    const std::optional<Indoors> at = indoors_of(simulation, person);
    const auto text = [](const char* name) { return name != nullptr ? Json(name) : Json(); };
    return at ? Json{{"floor", at->floor}, {"room", text(at->room)}, {"furniture", text(at->furniture)}} : Json();
}

} // namespace populace::tools
