// The settings and saved state of the buildings feature. A plan says which rooms a kind of building has, and a room
// which furniture. Nothing of a floor's layout is saved, since it follows from the plan and the building's shape. A
// building that nobody sees keeps only how many floors it has, and whose each bed and desk is.

#pragma once

#include "core/report.hpp"
#include "map/buildings.hpp"

#include <memory>
#include <string>
#include <vector>

namespace populace::buildings {

using FurnitureId = Id<struct FurnitureTag, std::uint16_t>;
using RoomId = Id<struct RoomTag, std::uint16_t>;
using FlatId = Id<struct FlatTag, std::uint32_t>;

/// An entry of `[furniture]`. Sizes are in cells.
struct Furniture {
    /// Where its users are: on it, in front and facing it, in front with their backs to it, on both long sides, or in
    /// front with the staff behind it.
    enum class Use : std::uint8_t { on, front, before, around, across };

    std::string name;
    int width = 1;
    int depth = 1;
    int slots = 1; ///< On each side that has any.
    Use use = Use::front;
    std::string pose;
    bool is_lain_on = false;
    FurnitureId seat;     ///< What stands at each slot that is not the staff's, such as a chair; or none.
    FurnitureId opposite; ///< It is put where it faces such a piece; or none.
};

/// An entry of `[rooms]`.
struct Room {
    std::string name;
    int area = 0; ///< In cells. Rooms share a floor in proportion to it.
    std::vector<FurnitureId> furniture;
    FurnitureId rows;        ///< What fills the rest of the floor, or none.
    FurnitureId along_walls; ///< What fills the rest of the walls, or none.
    bool is_private = false; ///< The way to other rooms leads through it only if there is no other.
    bool has_beds = false;
    bool repeats = false; ///< There are as many as fill the floor.
};

/// An entry of `[plans]`.
struct Plan {
    std::string name;
    Where where;
    int width = 0; ///< This and `depth` are the most that a building grows to, in cells.
    int depth = 0;
    std::vector<RoomId> rooms;
    std::vector<RoomId> upstairs; ///< If there are any, the place has two floors.
    int most_floors = 1;
    int flat = 0;  ///< The area of a flat in cells, or 0 if the place is not cut into flats.
    int space = 0; ///< The cells that each worker or visitor needs.
    FurnitureId bed;
    FurnitureId double_bed;
    /// What people use when their stay names no furniture that is there.
    std::vector<FurnitureId> for_residents;
    std::vector<FurnitureId> for_workers;
    std::vector<FurnitureId> for_visitors;

    bool is_home() const { return static_cast<bool>(bed); }
};

struct Settings {
    Table<FurnitureId, Furniture> furniture;
    Table<RoomId, Room> rooms;
    Table<PlanId, Plan> plans;
};

/// Returns how someone is shown who uses that furniture, or who uses none.
inline const char* pose_at(const Settings& settings, FurnitureId furniture) {
    return furniture ? settings.furniture[furniture].pose.c_str() : "stand";
}

/// The floors of one tenant, which are fixed as the world begins.
struct Storeys {
    std::uint8_t first = 0;
    std::uint8_t count = 0;
    std::uint16_t flats = 0;
    FlatId first_flat;
    std::uint32_t desks = 0; ///< How many have been given out.
    void fields(auto& visit) {
        visit("first", first);
        visit("count", count);
        visit("flats", flats);
        visit("first_flat", first_flat);
        visit("desks", desks);
    }
};

/// A flat, or the whole of a home that is not cut into flats. Its beds are numbered from 0, with two numbers to each
/// double bed and those first.
struct Flat {
    static constexpr int most_beds = 64;

    std::uint64_t taken = 0; ///< One bit for each number.
    std::uint8_t doubles = 0;
    std::uint8_t singles = 0;

    int beds() const { return (2 * doubles) + singles; }
    void fields(auto& visit) {
        visit("taken", taken);
        visit("doubles", doubles);
        visit("singles", singles);
    }
};

/// What is one person's own.
struct Address {
    static constexpr std::uint8_t no_bed = UINT8_MAX;

    FlatId flat;
    std::uint16_t desk = 0; ///< Their number among those who work where they do.
    std::uint8_t bed = no_bed;
    void fields(auto& visit) {
        visit("flat", flat);
        visit("desk", desk);
        visit("bed", bed);
    }
};

class FloorCache;

/// All of this feature's state. Each table is empty in a world without plans.
struct Tenancies {
    Table<TenantId, Storeys> storeys;
    Table<FlatId, Flat> flats;
    Table<PersonId, Address> addresses;
    /// For each place up to the last that has a building, the mean walk from its furniture to the street, in
    /// decimetres.
    Table<PlaceId, std::uint16_t> ways_out;
    std::shared_ptr<FloorCache> cache; ///< It is not saved, and its contents change no result.

    void fields(auto& visit) {
        visit("storeys", storeys);
        visit("flats", visit.growing(flats));
        visit("addresses", addresses);
        visit("ways_out", ways_out);
    }
};

/// One of the places where someone can be on a floor.
struct SpotId {
    static constexpr std::uint16_t none = UINT16_MAX;

    std::uint8_t floor = 0;
    std::uint16_t index = none;

    explicit operator bool() const { return index != none; }
    bool operator==(const SpotId&) const = default;
    void fields(auto& visit) {
        visit("floor", floor);
        visit("index", index);
    }
};

} // namespace populace::buildings
