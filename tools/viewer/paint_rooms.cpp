// Draws one floor of a building with its roof off: floors, stairs, furniture, walls, doors and lamplight.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

constexpr Colour wall_colour = rgb(0x4E423C);

void fill_oblong(Brush& brush, const Oblong& shape, Colour colour) {
    brush.quad(shape.at(-1, -1), shape.at(1, -1), shape.at(1, 1), shape.at(-1, 1), colour);
}

/// Draws lines from side to side, about `pitch` metres apart.
void paint_ribs(Easel& easel, const Oblong& shape, float pitch, float width, Colour colour) {
    const int count = static_cast<int>(std::lround(2 * length(shape.ahead) / pitch));
    for (int i = 1; i < count && easel.scale > 12; ++i) {
        const float front = (2 * static_cast<float>(i) / static_cast<float>(count)) - 1;
        easel.scene.line(shape.at(-1, front), shape.at(1, front), width, colour);
    }
}

/// The floor of a room goes by what stands in it, so that it needs no names of rooms.
void paint_flooring(Easel& easel, const Cutaway& floor, const Cutaway::Room& room) {
    const auto has = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(floor.pieces, [&](const Cutaway::Piece& piece) {
            return std::ranges::find(names, piece.name) != names.end() && room.shape.holds(piece.shape.centre);
        });
    };
    std::optional<Colour> tiles;
    if (room.name.empty() || has({"anvil", "forge", "oven", "stall"})) {
        tiles = rgb(0xBEB6A8);
    } else if (has({"toilet", "shower"})) {
        tiles = rgb(0xC2D6DA);
    } else if (has({"stove", "counter", "exhibit"}) && !has({"sofa"})) {
        tiles = rgb(0xE0D6BC);
    }
    const Colour colour = tiles.value_or(rgb(has({"bed", "double_bed"}) ? 0xD2BC98 : 0xC9A878));
    fill_oblong(easel.scene, room.shape, colour);
    paint_ribs(easel, room.shape, tiles ? 1 : 0.5F, 0.03F, colour * 0.93F);
    if (tiles) {
        paint_ribs(easel, {room.shape.centre, room.shape.ahead, room.shape.across}, 1, 0.03F, colour * 0.93F);
    }
}

void paint_stairs(Easel& easel, const Cutaway& floor) {
    if (const Oblong& stairs = floor.stairs; !stairs.is_empty()) {
        fill_oblong(easel.scene, stairs, rgb(0xA89C8C));
        paint_ribs(easel, stairs, 0.28F, 0.06F, rgb(0x7C7064));
        easel.scene.line(stairs.at(0, 1), stairs.at(0, -0.4F), 0.08F, wall_colour);
    }
    if (const Oblong& lift = floor.lift; !lift.is_empty()) {
        fill_oblong(easel.scene, lift, rgb(0x98A0A8));
        easel.scene.line(lift.at(-1, -1), lift.at(1, 1), 0.04F, rgb(0x70787F));
        easel.scene.line(lift.at(-1, 1), lift.at(1, -1), 0.04F, rgb(0x70787F));
    }
}

/// A door is hinged at one end of its doorway, and opens toward the middle of the floor.
void paint_leaf(Easel& easel, const Cutaway& floor, const Cutaway::Door& door) {
    const Vec shut = door.to - door.from;
    const Vec open = right_of(shut) * (dot(right_of(shut), floor.shape.centre - door.from) < 0 ? -1.0F : 1.0F);
    const Vec turn = toward(door.swing * 0.48F * pi);
    easel.scene.line(door.from, door.from + (shut * turn.x + open * turn.y) * (1 - (0.15F * door.swing)),
                     door.front ? 0.14F : 0.09F, rgb(door.front ? 0x9C3C2C : 0xF0E6D0));
}

/// Draws the inner face of one outer wall, with its windows and any front door.
void paint_back_wall(Easel& easel, const Cutaway& floor, Vec from, Vec to) {
    constexpr Vec up{0, -1.15F};
    const auto panel = [&](Vec left, Vec right, float bottom, float top, Colour colour) {
        easel.scene.quad(left + up * top, right + up * top, right + up * bottom, left + up * bottom, colour);
    };
    const auto door = std::ranges::find_if(floor.doors, [&](const Cutaway::Door& each) {
        return each.front && length(nearest_on(each.from, from, to) - each.from) < 0.1F;
    });
    const float inward = right_of(unit(to - from)).y;
    panel(from, to, 0, 1, rgb(0xC8B49C) * (0.7F + (0.15F * inward)));
    const int windows = inward > 0.3F ? static_cast<int>(length(to - from) / 2.4F) : 0;
    for (int window = 0; window < windows; ++window) {
        const Vec at = mix(from, to, (static_cast<float>(window) + 0.5F) / static_cast<float>(windows));
        const Vec half = unit(to - from) * 0.4F;
        if (door == floor.doors.end() || length(mix(door->from, door->to, 0.5F) - at) > 1) {
            panel(at - half, at + half, 0.35F, 0.85F, mix(rgb(0xB4D4E8), rgb(0x34405C), easel.sky.dark));
        }
    }
    if (door != floor.doors.end()) {
        panel(door->from, door->to, 0, 1, easel.sky.colour_of(Look::paving));
        panel(door->from, mix(door->to, door->from, 0.9F * door->swing), 0, 1, rgb(0x9C3C2C));
    }
    easel.scene.line(from + up, to + up, 0.12F, wall_colour);
    easel.scene.line(from + up, from, 0.12F, wall_colour);
    easel.scene.line(to + up, to, 0.12F, wall_colour);
    easel.roofs.quad(from + up, to + up, to, from, mix(easel.sky.ambient, rgb(0xFFF0D0), 0.2F));
}

/// Lights the rooms in which someone is awake. The others get just enough light to show who sleeps there.
void paint_lamplight(Easel& easel, const Cutaway& floor, std::span<const Figure> figures) {
    const auto room_at = [&floor](Vec point) {
        // A later room lies over an earlier one.
        const auto holds = [point](const Cutaway::Room& room) { return room.shape.holds(point); };
        return std::find_if(floor.rooms.rbegin(), floor.rooms.rend(), holds);
    };
    std::set<const Cutaway::Room*> lit;
    for (const Figure& figure : figures) {
        if (figure.is_indoors && !is_lying(figure) && floor.shape.holds(figure.at)) {
            if (const auto room = room_at(figure.at); room != floor.rooms.rend()) {
                lit.insert(&*room);
            }
        }
    }
    // The mask keeps the street's lamps out, and is itself the light of each room.
    const Colour dim = mix(easel.sky.ambient, rgb(0xC8C8E0), 0.34F * easel.sky.dark);
    fill_oblong(easel.roofs, floor.shape, dim);
    const Colour lamp = rgb(0xFFF0D0);
    const Colour hall = lit.empty() ? dim : mix(dim, lamp, 0.5F);
    for (const Cutaway::Room& room : floor.rooms) {
        const Colour unused = room.name.empty() ? hall : dim;
        fill_oblong(easel.roofs, room.shape, lit.contains(&room) ? lamp : unused);
    }
    fill_oblong(easel.roofs, floor.stairs, hall);
    fill_oblong(easel.roofs, floor.lift, hall);
}

} // namespace

void paint_back_walls(Easel& easel, const Cutaway& floor) {
    const Shape outline(floor.shape.corners());
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        if (right_of(outline.after(i) - outline.points[i]).y > 0) {
            paint_back_wall(easel, floor, outline.points[i], outline.after(i));
        }
    }
}

void paint_cutaway(Easel& easel, const Cutaway& floor, std::span<const Figure> figures) {
    fill_oblong(easel.scene, floor.shape, rgb(0xBEB6A8));
    for (const Cutaway::Room& room : floor.rooms) {
        paint_flooring(easel, floor, room);
    }
    paint_stairs(easel, floor);
    for (const Cutaway::Piece& piece : floor.pieces) {
        paint_furniture(easel, piece);
    }
    for (const Cutaway::Door& door : floor.doors) {
        paint_leaf(easel, floor, door);
    }
    for (const Cutaway::Wall& wall : floor.walls) {
        const float width = floor.shape.holds(mix(wall.from, wall.to, 0.5F), -0.1F) ? 0.13F : 0.24F;
        const Vec end = unit(wall.to - wall.from) * (width / 2);
        easel.scene.line(wall.from - end, wall.to + end, width, wall_colour);
    }
    paint_lamplight(easel, floor, figures);
}

} // namespace populace::viewer
