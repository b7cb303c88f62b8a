// Divides a floor into rooms. Flats are strips behind a corridor along the front wall. A flat, or a whole floor, is
// halved across its longer side again and again, in proportion to the rooms' areas. The stair hall is then laid over
// the result, and doorways join the rooms in a tree from the entrance.

#include "features/buildings/floor.hpp"

namespace populace::buildings {
namespace {

// In cells.
constexpr int narrowest_flat = 9;
constexpr int shallowest_flat = 8;
constexpr int narrowest_room = 4;
constexpr int most_widening = 2;
/// A building with more floors than this has a lift.
constexpr int highest_walk_up = 4;
constexpr std::size_t most_rooms_in_one = 20;

using RoomList = BoundedList<RoomId, most_rooms_in_one>;

/// Calls `visit(x0, x1)` for each flat, in cells from the front door. Two flats meet at the stair hall if they can, so
/// that each loses only a corner to it.
void each_flat(const Plan& plan, const Extent& extent, const auto& visit) {
    const int depth = extent.depth - Floor::landing_depth;
    const int width = std::max(plan.flat / std::max(depth, 1), narrowest_flat);
    const auto cut = [&](int from, int to) {
        const int count = std::clamp((to - from + (width / 4)) / width, 1, (to - from) / narrowest_flat);
        for (int i = 0; i < count; ++i) {
            visit(from + ((to - from) * i / count), from + ((to - from) * (i + 1) / count));
        }
    };
    if (depth < shallowest_flat || extent.width() < narrowest_flat + 2) {
        return;
    }
    if (std::min(extent.left + 1, extent.right - 1) < std::max(width * 3 / 4, narrowest_flat)) {
        cut(-extent.left, extent.right);
    } else {
        cut(-extent.left, 1);
        cut(1, extent.right);
    }
}

/// Returns the rooms for that many cells. Those at the end of the list are left out if space is short. There are as
/// many bedrooms as the beds call for, and as many of a room that repeats as fill the rest.
RoomList rooms_for(const Settings& settings, std::span<const RoomId> wanted, int area, const Flat* flat) {
    RoomList rooms;
    int used = 0;
    const auto add = [&](RoomId id, int tenths) {
        const bool fits = rooms.empty() || (used + settings.rooms[id].area) * tenths <= 10 * area;
        if (fits && rooms.room() > 0) {
            rooms.push_back(id);
            used += settings.rooms[id].area;
            return true;
        }
        return false;
    };
    for (const RoomId id : wanted) {
        add(id, 7);
    }
    const auto bedroom = std::ranges::find_if(wanted, [&](RoomId id) { return settings.rooms[id].has_beds; });
    if (flat != nullptr && bedroom != wanted.end()) {
        auto count = std::ranges::count_if(rooms, [&](RoomId id) { return settings.rooms[id].has_beds; });
        while (count < flat->doubles + ((flat->singles + 1) / 2) && add(*bedroom, 8)) {
            ++count;
        }
    }
    for (bool added = true; added;) {
        added = false;
        for (const RoomId id : wanted) {
            added = (settings.rooms[id].repeats && add(id, 9)) || added;
        }
    }
    return rooms;
}

class Divider {
public:
    Divider(const FloorBrief& brief, Floor& floor) : brief_(brief), floor_(floor) {}

    Parts divide() {
        const Extent& extent = brief_.building.extent_of(brief_.floor);
        floor_.door = {brief_.building.upper.left, 0};
        floor_.block = {floor_.door.x - extent.left, 0, floor_.door.x + extent.right, extent.depth};
        floor_.has_stairs = brief_.floors > 1;
        floor_.has_lift = brief_.floors > highest_walk_up;
        floor_.rooms.clear();
        floor_.doorways.clear();
        floor_.free = floor_.wall_to_right = floor_.wall_behind = {};
        lay_rooms(extent);
        find_parts();
        raise_walls();
        cut_doorways();
        floor_.block.each([this](Square cell) {
            if (part_at(cell) != Parts::none && parts_.all[part_at(cell)].is_reached) {
                floor_.free.add(cell);
            }
        });
        return parts_;
    }

private:
    /// A stretch of wall in which a doorway could be, from a part that has been reached to one that has not.
    struct Opening {
        Doorway doorway;
        int cost = INT32_MAX;
    };

    std::uint8_t part_at(Square cell) const { return floor_.block.has(cell) ? parts_.of_cell[cell] : Parts::none; }
    const FloorRoom& room_of(std::uint8_t part) const { return floor_.rooms[parts_.all[part].room]; }

    void add_room(const FloorRoom& room) {
        room.block.each([this](Square cell) { room_at_[cell] = static_cast<std::uint8_t>(floor_.rooms.size()); });
        floor_.rooms.push_back(room);
    }

    /// Shares the block among the rooms. The first of them is the nearest to the front door.
    void share(const Block& block, std::span<const RoomId> rooms, std::int8_t flat) {
        const bool is_wide = block.width() > block.depth();
        const int length = is_wide ? block.width() : block.depth();
        // A few rows of the list are kept for the corridor, and for the parts that it cuts off.
        if (rooms.size() == 1 || length < 2 * narrowest_room || floor_.rooms.room() < Floor::most_rooms / 3) {
            add_room({block, rooms.front(), flat});
            return;
        }
        const auto area_of = [this](std::span<const RoomId> some) {
            int area = 0;
            for (const RoomId id : some) {
                area += brief_.settings.rooms[id].area;
            }
            return area;
        };
        const int total = area_of(rooms);
        std::size_t first = 1;
        while (first + 1 < rooms.size() && area_of(rooms.first(first)) + area_of(rooms.first(first + 1)) < total) {
            ++first;
        }
        const auto size_along = [&](int cells) {
            return std::clamp(((cells * area_of(rooms.first(first))) + (total / 2)) / total, narrowest_room,
                              cells - narrowest_room);
        };
        const bool is_door_left = 2 * floor_.door.x <= block.x0 + block.x1;
        int size = size_along(length);
        // With no stair hall, the front door opens straight into a room, which has to be among the first ones. They are
        // widened to reach it or, if that is too far, take the whole front instead.
        const bool has_door = !floor_.has_stairs && block.has(floor_.door);
        const int to_door = 1 + (is_door_left ? floor_.door.x - block.x0 : block.x1 - floor_.door.x);
        const bool falls_short = is_wide && has_door && size < to_door;
        const bool turns = falls_short && to_door - size > most_widening && block.depth() >= 2 * narrowest_room;
        if (falls_short) {
            size = turns ? size_along(block.depth()) : std::min(to_door, length - narrowest_room);
        }
        Block near = block;
        Block far = block;
        if (!is_wide || turns) {
            near.y1 = far.y0 = block.y0 + size;
        } else if (is_door_left) {
            near.x1 = far.x0 = off_the_door(block.x0 + size);
        } else {
            near.x0 = far.x1 = off_the_door(block.x1 - size);
        }
        share(near, rooms.first(first), flat);
        share(far, rooms.subspan(first), flat);
    }

    /// Moves a wall that would run into the front doorway.
    int off_the_door(int x) const { return x == floor_.door.x ? x + 1 : x; }

    void fill(const Block& block, std::int8_t flat) {
        const std::size_t row = flat == no_flat ? 0 : static_cast<std::size_t>(flat);
        const RoomList rooms = rooms_for(brief_.settings, brief_.is_upstairs ? brief_.plan.upstairs : brief_.plan.rooms,
                                         block.area(), row < brief_.flats.size() ? &brief_.flats[row] : nullptr);
        share(block, {rooms.begin(), rooms.end()}, flat);
    }

    void lay_rooms(const Extent& extent) {
        std::int8_t flats = 0;
        if (brief_.plan.flat > 0) {
            each_flat(brief_.plan, extent, [&](int from, int to) {
                fill({floor_.door.x + from, Floor::landing_depth, floor_.door.x + to, extent.depth}, flats++);
            });
        }
        Block landing{floor_.door.x - 2, 0, floor_.door.x + (floor_.has_lift ? 4 : 2), Floor::landing_depth};
        if (flats > 0) {
            landing = {floor_.block.x0, 0, floor_.block.x1, Floor::landing_depth};
        } else if (brief_.plan.flat > 0 && brief_.flats.empty()) {
            landing = floor_.block;
        } else {
            fill(floor_.block, brief_.plan.flat > 0 ? std::int8_t{0} : no_flat);
        }
        if (floor_.has_stairs || flats > 0) {
            add_room({landing, {}, no_flat});
        }
        const auto shut_off = [this](Square cell) { room_at_[cell] = Parts::none; };
        if (floor_.has_stairs) {
            floor_.stairs().each(shut_off);
        }
        if (floor_.has_lift) {
            floor_.lift().each(shut_off);
        }
    }

    void find_parts() {
        for (std::size_t room = 0; room < floor_.rooms.size(); ++room) {
            const Block& block = floor_.rooms[room].block;
            CellSet own;
            block.each([&](Square cell) {
                if (room_at_[cell] == room) {
                    own.add(cell);
                }
            });
            block.each([&](Square start) {
                if (!own.has(start) || parts_.of_cell[start] != Parts::none) {
                    return;
                }
                const CellSet joined = own.joined_to(start, block);
                const auto row = static_cast<std::uint8_t>(parts_.all.size());
                Parts::Part& part = parts_.all.push_back({static_cast<std::uint8_t>(room)});
                block.each([&](Square cell) {
                    if (joined.has(cell)) {
                        parts_.of_cell[cell] = row;
                        ++part.area;
                    }
                });
            });
        }
    }

    CellSet& walls_toward(Square way) { return way.x != 0 ? floor_.wall_to_right : floor_.wall_behind; }

    void raise_walls() {
        floor_.block.each([this](Square cell) {
            for (const Square way : {Square{1, 0}, Square{0, 1}}) {
                if (floor_.block.has(cell + way) && part_at(cell) != part_at(cell + way)) {
                    walls_toward(way).add(cell);
                }
            }
        });
        // The stairs and the lift are open to the landing, and have a wall between them.
        const Block stairs = floor_.stairs();
        if (floor_.has_stairs) {
            floor_.wall_behind.remove({stairs.x0, stairs.y0 - 1, stairs.x1 + (floor_.has_lift ? 2 : 0), stairs.y0});
        }
        if (floor_.has_lift) {
            floor_.wall_to_right.add({stairs.x1 - 1, stairs.y0, stairs.x1, floor_.lift().y1});
        }
    }

    /// Returns how bad a doorway from one part to the other would be, or nothing if there can be none.
    std::optional<int> cost_of(std::uint8_t from, std::uint8_t to) const {
        const FloorRoom& here = room_of(from);
        const FloorRoom& there = room_of(to);
        const auto is_private = [this](const FloorRoom& room) {
            return room.kind && brief_.settings.rooms[room.kind].is_private;
        };
        const auto is_of_that_flat = [&](const Parts::Part& part) {
            return part.is_reached && floor_.rooms[part.room].flat == there.flat;
        };
        if (here.flat != there.flat && here.flat != no_flat) {
            return std::nullopt;
        }
        const bool is_second_entrance = here.flat != there.flat && std::ranges::any_of(parts_.all, is_of_that_flat);
        // A flat is entered by its first room, and by the larger part of that.
        return (is_second_entrance ? 100'000 : 0) + (is_private(here) ? 50'000 : 0) + (is_private(there) ? 20'000 : 0) +
               (100 * parts_.all[to].room) + (parts_.all[to].area < 24 ? 1000 : 0) + (here.kind ? 10 : 0);
    }

    /// Lists each pair of cells that has the same two parts on its two sides.
    void find_openings() {
        floor_.block.each([this](Square cell) {
            for (const Square across : {Square{1, 0}, Square{0, 1}}) {
                const Doorway doorway{cell, across};
                const auto is_alike = [&](int step) {
                    const Square other = cell + doorway.along() * step;
                    return part_at(other) == part_at(cell) && part_at(other + across) == part_at(cell + across);
                };
                const bool divides = part_at(cell) != part_at(cell + across) && part_at(cell) != Parts::none &&
                                     part_at(cell + across) != Parts::none;
                // A doorway is at the start of its wall, which leaves the rest for furniture.
                if (divides && is_alike(1) && !is_alike(-1) && openings_.room() > 0) {
                    const bool is_long = is_alike(2) && is_alike(3) && is_alike(4) && is_alike(5);
                    openings_.push_back({is_long ? cell + doorway.along() * 2 : cell, across});
                }
            }
        });
    }

    void cut_doorways() {
        if (brief_.floor == 0) {
            floor_.doorways.push_back({floor_.door - Square{1, 0}, {0, -1}});
        }
        parts_.all[part_at(floor_.door)].is_reached = true;
        find_openings();
        while (floor_.doorways.room() > 0) {
            Opening best;
            for (const Doorway& each : openings_) {
                std::uint8_t from = part_at(each.cell);
                std::uint8_t to = part_at(each.cell + each.across);
                if (parts_.all[to].is_reached) {
                    std::swap(from, to);
                }
                const bool leads_on = parts_.all[from].is_reached && !parts_.all[to].is_reached;
                if (const int cost = leads_on ? cost_of(from, to).value_or(INT32_MAX) : INT32_MAX; cost < best.cost) {
                    best = {each, cost};
                }
            }
            if (best.cost == INT32_MAX) {
                return;
            }
            const Doorway& cut = floor_.doorways.push_back(best.doorway);
            parts_.all[part_at(cut.cell)].is_reached = parts_.all[part_at(cut.cell + cut.across)].is_reached = true;
            walls_toward(cut.across).remove(Block::between(cut.cell, cut.cell + cut.along()));
        }
    }

    const FloorBrief& brief_;
    Floor& floor_;
    CellTable<std::uint8_t> room_at_{Parts::none};
    Parts parts_;
    BoundedList<Doorway, 4 * Floor::most_rooms> openings_;
};

} // namespace

int flats_on(const Plan& plan, const Extent& extent, bool is_ground) {
    int count = 0;
    each_flat(plan, extent, [&count](int /*from*/, int /*to*/) { ++count; });
    // An upper floor that has no room for a corridor is one flat.
    return is_ground ? count : std::max(count, 1);
}

Parts divide_into_rooms(const FloorBrief& brief, Floor& floor) { return Divider(brief, floor).divide(); }

} // namespace populace::buildings
