// Reads a floor of a building from the world.
#include "viewer/cutaway.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {

Oblong Oblong::of(const populace_rectangle& rectangle, const Chart& chart) {
    const Vec front = toward(rectangle.facing * pi / 180);
    return {chart.from_world(rectangle.centre), chart.axes.to_chart(right_of(front) * (rectangle.width / 2)),
            chart.axes.to_chart(front * (rectangle.depth / 2))};
}

bool Oblong::holds(Vec point, float margin) const {
    return !is_empty() && std::abs(dot(point - centre, unit(across))) <= length(across) + margin &&
           std::abs(dot(point - centre, unit(ahead))) <= length(ahead) + margin;
}

std::optional<Cutaway> Cutaway::of(const tools::Simulation& simulation, const Chart& chart, const Interior& interior,
                                   int floor) {
    const auto info = simulation->get_floor(interior.place, static_cast<std::uint32_t>(floor));
    if (!info) {
        return std::nullopt;
    }
    Cutaway out;
    out.place = info->tenant.place;
    out.floor = floor;
    out.shape = Oblong::of(info->shape, chart);
    out.stairs = Oblong::of(info->stairs, chart);
    out.lift = Oblong::of(info->lift, chart);
    for (const populace_room& room : View<populace_room>(info->rooms)) {
        out.rooms.push_back({Oblong::of(room.shape, chart), room.name != nullptr ? room.name : ""});
    }
    for (const populace_furniture& piece : View<populace_furniture>(info->furniture)) {
        out.pieces.push_back({Oblong::of(piece.shape, chart), piece.name});
    }
    for (const populace_wall& wall : View<populace_wall>(info->walls)) {
        out.walls.push_back({chart.from_world(wall.from), chart.from_world(wall.to)});
    }
    for (const populace_doorway& door : View<populace_doorway>(info->doorways)) {
        out.doors.push_back(
            {chart.from_world(door.from), chart.from_world(door.to), door.open ? 1.0F : 0.0F, door.front});
    }
    return out;
}

} // namespace populace::viewer
