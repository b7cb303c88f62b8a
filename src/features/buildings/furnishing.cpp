// Puts furniture into the rooms of a floor. A piece stands with its back to a wall, or in the middle if people sit
// round it, or in rows. It is put only where it and its users leave every doorway and every approach within reach.
// The cells of its users are blocked too, so that nobody walks through someone who is using it.

#include "core/random.hpp"
#include "features/buildings/floor.hpp"

namespace populace::buildings {
namespace {

using Use = Furniture::Use;

/// Where a piece stands. Its own cells run `u` along its back and `v` toward its front.
struct Placing {
    Square corner;
    Square front;

    Square side() const { return {-front.y, front.x}; }
    Square cell(int u, int v) const { return corner + side() * u + front * v; }
    Block block(int u0, int v0, int u1, int v1) const { return Block::between(cell(u0, v0), cell(u1 - 1, v1 - 1)); }
    Vector point(float u, float v) const {
        return corner.middle() + side().as_vector() * (u - 0.5F) + front.as_vector() * (v - 0.5F);
    }
    /// Returns the placing of a piece whose block has `low` as its least corner.
    static Placing from_low(Square low, Square front, const Furniture& kind) {
        const Block own = Placing{{}, front}.block(0, 0, kind.width, kind.depth);
        return {low - Square{own.x0, own.y0}, front};
    }
};

int rows_behind(const Furniture& kind) { return kind.use == Use::around || kind.use == Use::across ? 1 : 0; }
int rows_in_front(const Furniture& kind) { return kind.use != Use::on && kind.slots > 0 ? 1 : 0; }

/// Furnishes one part of a room.
class RoomFurnisher {
public:
    RoomFurnisher(const FloorBrief& brief, const Parts& parts, std::uint8_t part, Floor& floor)
        : settings_(brief.settings), floor_(floor), room_(floor.rooms[parts.all[part].room]),
          turn_(Random(brief.seed, Purpose::furniture, part, static_cast<std::uint64_t>(brief.floor)).below(4)) {
        room_.block.each([&](Square cell) {
            if (parts.of_cell[cell] == part) {
                inside_.add(cell);
            }
        });
        // What has been put here already stays in the way, and within reach.
        room_.block.each([&](Square cell) {
            if (inside_.has(cell) && floor.free.has(cell)) {
                free_.add(cell);
            }
        });
        for (const Doorway& doorway : floor.doorways) {
            for (const Square cell : {doorway.cell, doorway.cell + doorway.across}) {
                keep(cell);
                keep(cell + doorway.along());
            }
        }
        for (const Spot& spot : floor.spots) {
            keep(spot.approach);
        }
    }

    /// Adds one piece wherever it suits, and returns whether there was room.
    bool add(FurnitureId id) {
        const Furniture& kind = settings_.furniture[id];
        if (kind.opposite && add_opposite(id)) {
            return true;
        }
        if (kind.use == Use::around) {
            return add_in_the_middle(id);
        }
        // A counter, and the piece that rows face, go to the middle of the back wall. The rest go to each wall in turn,
        // two at a time.
        const bool is_focus =
            kind.use == Use::across || (added_ == 0 && room_.kind && settings_.rooms[room_.kind].rows);
        const std::size_t first = is_focus ? 0 : turn_ + (added_ / 2);
        ++added_;
        for (std::size_t i = 0; i < four_ways.size(); ++i) {
            if (add_at_wall(id, four_ways.at((first + i) % four_ways.size()), is_focus, false)) {
                return true;
            }
        }
        return false;
    }

    void add_along_walls(FurnitureId id) {
        for (const Square front : four_ways) {
            add_at_wall(id, front, false, true);
        }
    }

    /// Fills the floor with rows whose users face the back wall, with an aisle round each piece.
    void add_rows(FurnitureId id) {
        const Furniture& kind = settings_.furniture[id];
        const Square front = kind.use == Use::on ? Square{0, 1} : Square{0, -1};
        const int depth = rows_behind(kind) + kind.depth + rows_in_front(kind);
        const int aisle = kind.pose == "stand" || kind.use == Use::around ? 2 : 1;
        const Square pitch{kind.width + aisle, depth + aisle};
        const Block& room = room_.block;
        const int first = room.x0 + 1 + (std::max(room.width() - 2 - kind.width, 0) % pitch.x / 2);
        for (int y = room.y1 - 2 - rows_behind(kind) - kind.depth; y > room.y0; y -= pitch.y) {
            for (int x = first; x + kind.width < room.x1; x += pitch.x) {
                put(id, Placing::from_low({x, y}, front, kind));
            }
        }
    }

    /// Adds spots on the open floor, for those who find no furniture free. They block nothing.
    void add_standing_room(int most) {
        const Vector middle = room_.block.middle();
        // The first round keeps off the walls and the furniture.
        for (const int clear : {4, 2}) {
            room_.block.each([&](Square cell) {
                const auto open = std::ranges::count_if(four_ways, [&](Square way) { return free_.has(cell + way); });
                const bool is_on_lattice = cell.x % 2 == 0 && (cell.y + (cell.x / 2)) % 2 == 0;
                if (most > 0 && is_on_lattice && open >= clear && free_.has(cell) && !kept_.has(cell) &&
                    floor_.spots.room() > 0 && free_.joined_to(cell, room_.block).covers(kept_, room_.block)) {
                    const Vector way = middle - cell.middle();
                    const Square facing = *std::ranges::max_element(
                        four_ways, {}, [way](Square each) { return dot(each.as_vector(), way); });
                    floor_.spots.push_back({cell.middle(), cell, facing, {}, room_.flat});
                    keep(cell);
                    --most;
                }
            });
        }
    }

private:
    /// What one piece adds to the room.
    struct Trial {
        CellSet free;
        BoundedList<Spot, 32> spots;
        BoundedList<Block, 32> seats; ///< The cells of each spot.
    };

    void keep(Square cell) {
        if (inside_.has(cell)) {
            kept_.add(cell);
            entrance_ = entrance_.value_or(cell);
        }
    }

    bool is_open(const Block& block) const {
        bool open = free_.has(block);
        block.each([&](Square cell) { open = open && !kept_.has(cell); });
        return open;
    }

    /// Tries the wall that `front` points away from: from its ends or else from its middle, once or all along it.
    bool add_at_wall(FurnitureId id, Square front, bool from_middle, bool all_along) {
        const Furniture& kind = settings_.furniture[id];
        const Block& room = room_.block;
        const int gap = 2 * rows_behind(kind);
        const int spare = (front.x == 0 ? room.width() : room.depth()) - kind.width;
        for (int i = 0; i <= spare; ++i) {
            const int outward = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
            const int along = from_middle ? (spare / 2) + outward : spare - i;
            Square low{room.x0 + along, front.y > 0 ? room.y0 + gap : room.y1 - gap - kind.depth};
            if (front.x != 0) {
                low = {front.x > 0 ? room.x0 + gap : room.x1 - gap - kind.depth, room.y0 + along};
            }
            if (put(id, Placing::from_low(low, front, kind)) && !all_along) {
                return true;
            }
        }
        return false;
    }

    bool add_in_the_middle(FurnitureId id) {
        const Furniture& kind = settings_.furniture[id];
        const Square middle = Square::under(room_.block.middle());
        const bool is_wide = room_.block.width() >= room_.block.depth();
        for (int ring = 0; 2 * ring < std::max(room_.block.width(), room_.block.depth()); ++ring) {
            bool is_put = false;
            Block{-ring, -ring, ring + 1, ring + 1}.each([&](Square off) {
                for (const bool along_x : {is_wide, !is_wide}) {
                    const Square size = along_x ? Square{kind.width, kind.depth} : Square{kind.depth, kind.width};
                    const Square low = middle + off - Square{size.x / 2, size.y / 2};
                    is_put = is_put || (std::max(std::abs(off.x), std::abs(off.y)) == ring &&
                                        put(id, Placing::from_low(low, along_x ? Square{0, -1} : Square{1, 0}, kind)));
                }
            });
            if (is_put) {
                return true;
            }
        }
        return false;
    }

    /// Puts the piece where it faces the room's last piece of the kind that it is `opposite`.
    bool add_opposite(FurnitureId id) {
        const Furniture& kind = settings_.furniture[id];
        const Piece* other = nullptr;
        for (const Piece& piece : floor_.pieces) {
            if (piece.kind == kind.opposite && inside_.has(piece.block)) {
                other = &piece;
            }
        }
        for (int away = 5; other != nullptr && away >= 3; --away) {
            const Square size = other->front.x == 0 ? Square{kind.width, kind.depth} : Square{kind.depth, kind.width};
            const Vector middle = other->block.middle() + (other->front * away).as_vector();
            const Square low = Square::under(middle - size.as_vector() * 0.5F + Vector{0.25F, 0.25F});
            if (put(id, Placing::from_low(low, other->front * -1, kind))) {
                // Nothing is put between the two.
                Block::between(Square::under(middle), Square::under(other->block.middle())).each([this](Square cell) {
                    if (free_.has(cell) && free_.joined_to(cell, room_.block).covers(kept_, room_.block)) {
                        keep(cell);
                    }
                });
                return true;
            }
        }
        return false;
    }

    /// Adds the spots of one side, which is `v` rows from the piece's back. Returns false if a user has no room.
    bool add_side(FurnitureId id, const Placing& placing, int v, Trial& trial) const {
        const Furniture& kind = settings_.furniture[id];
        for (int i = 0; i < kind.slots; ++i) {
            const float u = static_cast<float>(((2 * i) + 1) * kind.width) / static_cast<float>(2 * kind.slots);
            const Block seat = placing.block(static_cast<int>(u - 0.49F), v, static_cast<int>(u + 0.49F) + 1, v + 1);
            if (kind.use != Use::on && !is_open(seat)) {
                return false;
            }
            trial.free.remove(seat);
            trial.seats.push_back(seat);
            const bool looks_out = v < 0 || kind.use == Use::on || kind.use == Use::before;
            const float depth = kind.use == Use::on ? static_cast<float>(kind.depth) / 2 : static_cast<float>(v) + 0.5F;
            trial.spots.push_back({placing.point(u, depth),
                                   {},
                                   placing.front * (looks_out ? 1 : -1),
                                   id,
                                   room_.flat,
                                   Address::no_bed,
                                   v < 0 && kind.use == Use::across});
        }
        return true;
    }

    /// Returns the cell from which the trial's spot of that index is entered, among those that can be reached.
    static std::optional<Square> approach_to(const Furniture& kind, const Placing& placing, const Trial& trial,
                                             std::size_t index, const CellSet& reached) {
        const Block& seat = trial.seats[index];
        const Square low{seat.x0, seat.y0};
        const Square high{seat.x1 - 1, seat.y1 - 1};
        const Square out = index < static_cast<std::size_t>(kind.slots) ? placing.front : placing.front * -1;
        const Square side{std::abs(out.y), std::abs(out.x)};
        BoundedList<Square, 4> options;
        // A bed is entered from the sleeper's own side if it can be, and anything else from the front.
        if (kind.is_lain_on && index == 0) {
            options.push_back(placing.cell(-1, kind.depth / 2));
        }
        if (kind.is_lain_on && index + 1 == trial.spots.size()) {
            options.push_back(placing.cell(kind.width, kind.depth / 2));
        }
        options.push_back(low + out);
        if (kind.use != Use::on) {
            options.push_back(low - side);
            options.push_back(high + side);
        }
        const auto* found = std::ranges::find_if(options, [&reached](Square cell) { return reached.has(cell); });
        return found != options.end() ? std::optional(*found) : std::nullopt;
    }

    bool put(FurnitureId id, const Placing& placing) {
        const Furniture& kind = settings_.furniture[id];
        const Block block = placing.block(0, 0, kind.width, kind.depth);
        const std::size_t most = (2 * static_cast<std::size_t>(kind.slots)) + 1;
        // A few spots are left for standing room.
        if (!entrance_ || !is_open(block) || floor_.pieces.room() < most || floor_.spots.room() < most + 32) {
            return false;
        }
        Trial trial{free_, {}, {}};
        trial.free.remove(block);
        if (!add_side(id, placing, kind.use == Use::on ? kind.depth - 1 : kind.depth, trial) ||
            (rows_behind(kind) > 0 && !add_side(id, placing, -1, trial))) {
            return false;
        }
        const CellSet reached = trial.free.joined_to(*entrance_, room_.block);
        for (std::size_t i = 0; i < trial.spots.size(); ++i) {
            const std::optional<Square> approach = approach_to(kind, placing, trial, i, reached);
            if (!approach) {
                return false;
            }
            trial.spots[i].approach = *approach;
        }
        if (!reached.covers(kept_, room_.block)) {
            return false;
        }
        commit({block, placing.front, id}, trial);
        return true;
    }

    void commit(const Piece& piece, const Trial& trial) {
        const Furniture& kind = settings_.furniture[piece.kind];
        free_ = trial.free;
        floor_.free.remove(piece.block);
        floor_.pieces.push_back(piece);
        for (std::size_t i = 0; i < trial.spots.size(); ++i) {
            const Spot& spot = floor_.spots.push_back(trial.spots[i]);
            floor_.free.remove(trial.seats[i]);
            keep(spot.approach);
            if (kind.seat && !spot.is_for_staff) {
                floor_.pieces.push_back({trial.seats[i], spot.facing, kind.seat});
            }
        }
    }

    const Settings& settings_;
    Floor& floor_;
    const FloorRoom& room_;
    std::size_t turn_; ///< The wall that is tried first.
    std::size_t added_ = 0;
    CellSet inside_;
    CellSet free_;
    CellSet kept_; ///< Cells that must stay free, and joined to each other.
    std::optional<Square> entrance_;
};

class FloorFurnisher {
public:
    FloorFurnisher(const FloorBrief& brief, const Parts& parts, Floor& floor)
        : brief_(brief), parts_(parts), floor_(floor) {}

    void furnish_all() {
        // In a home of two floors, the beds are upstairs if a room there is for beds.
        const bool are_upstairs =
            std::ranges::any_of(brief_.plan.upstairs, [this](RoomId id) { return brief_.settings.rooms[id].has_beds; });
        for (std::size_t flat = 0; brief_.is_upstairs == are_upstairs && flat < brief_.flats.size(); ++flat) {
            add_beds(brief_.flats[flat], brief_.plan.flat > 0 ? static_cast<std::int8_t>(flat) : no_flat);
        }
        for (std::size_t room = 0; room < floor_.rooms.size(); ++room) {
            if (const std::optional<std::uint8_t> part = main_part_of(room)) {
                furnish_room(floor_.rooms[room], *part);
            }
        }
    }

private:
    /// Returns the largest part of the room that can be reached.
    std::optional<std::uint8_t> main_part_of(std::size_t room) const {
        std::optional<std::uint8_t> found;
        for (std::size_t row = 0; row < parts_.all.size(); ++row) {
            const Parts::Part& part = parts_.all[row];
            if (part.room == room && part.is_reached && (!found || part.area > parts_.all[*found].area)) {
                found = static_cast<std::uint8_t>(row);
            }
        }
        return found;
    }

    /// Adds a bed to one of those parts, starting at the one of that index. Returns false if none has room.
    bool add_bed(FurnitureId id, std::span<const std::uint8_t> parts, std::size_t first, int number) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const std::size_t before = floor_.spots.size();
            if (RoomFurnisher(brief_, parts_, parts[(first + i) % parts.size()], floor_).add(id)) {
                for (std::size_t spot = before; spot < floor_.spots.size(); ++spot) {
                    floor_.spots[spot].bed = static_cast<std::uint8_t>(number++);
                }
                return true;
            }
        }
        return false;
    }

    void add_beds(const Flat& flat, std::int8_t number) {
        BoundedList<std::uint8_t, Floor::most_rooms> bedrooms;
        BoundedList<std::uint8_t, Floor::most_rooms> others;
        for (std::size_t row = 0; row < floor_.rooms.size(); ++row) {
            const FloorRoom& room = floor_.rooms[row];
            if (const std::optional<std::uint8_t> part = room.flat == number ? main_part_of(row) : std::nullopt;
                part && room.kind) {
                (brief_.settings.rooms[room.kind].has_beds ? bedrooms : others).push_back(*part);
            }
        }
        const auto add_anywhere = [&](FurnitureId id, std::size_t room, int bed) {
            return add_bed(id, {bedrooms.begin(), bedrooms.end()}, room, bed) ||
                   add_bed(id, {others.begin(), others.end()}, 0, bed);
        };
        for (int i = 0; i < flat.doubles; ++i) {
            const auto room = static_cast<std::size_t>(i);
            if (!add_anywhere(brief_.plan.double_bed, room, 2 * i)) {
                add_anywhere(brief_.plan.bed, room, 2 * i);
                add_anywhere(brief_.plan.bed, room, (2 * i) + 1);
            }
        }
        // Single beds share the rooms that no couple has.
        const std::size_t spare = bedrooms.size() > flat.doubles ? bedrooms.size() - flat.doubles : 1;
        for (std::size_t i = 0; i < flat.singles; ++i) {
            add_anywhere(brief_.plan.bed, flat.doubles + (i % spare), (2 * flat.doubles) + static_cast<int>(i));
        }
    }

    void furnish_room(const FloorRoom& room, std::uint8_t part) {
        RoomFurnisher furnisher(brief_, parts_, part, floor_);
        if (room.kind) {
            const Room& kind = brief_.settings.rooms[room.kind];
            for (const FurnitureId id : kind.furniture) {
                furnisher.add(id);
            }
            if (kind.along_walls) {
                furnisher.add_along_walls(kind.along_walls);
            }
            if (kind.rows) {
                furnisher.add_rows(kind.rows);
            }
        }
        // People stand about in a hall only if the floor has nothing else.
        const bool is_shared = room.kind && !brief_.settings.rooms[room.kind].is_private;
        if (is_shared || floor_.spots.empty()) {
            furnisher.add_standing_room(std::min((parts_.all[part].area / 12) + 1, 32));
        }
    }

    const FloorBrief& brief_;
    const Parts& parts_;
    Floor& floor_;
};

} // namespace

void furnish(const FloorBrief& brief, const Parts& parts, Floor& floor) {
    floor.pieces.clear();
    floor.spots.clear();
    FloorFurnisher(brief, parts, floor).furnish_all();
}

} // namespace populace::buildings
