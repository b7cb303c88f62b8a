#pragma once

#include "core/report.hpp"
#include "core/schedule.hpp"
#include "features/goods/data.hpp"
#include "map/nav_point.hpp"

/// The places that people go to, their kinds and their slots.
namespace populace::inline map {

constexpr std::uint32_t unlimited = UINT32_MAX;

/// What decides who may enter. It is read for every choice, so it is kept apart from the rest of a place.
struct Admission {
    std::uint32_t slots = unlimited;
    std::uint32_t visitors = unlimited; ///< Slots open to those who neither live nor work there.
    ScheduleId hours = any_time;
    bool shelters : 1 = false;
    bool owned : 1 = false;
    bool bounded : 1 = false;
    bool social : 1 = false;  ///< Someone may look for a partner or a foe here.
    bool fitted : 1 = false;  ///< Its fitting describes slots.
    bool staffed : 1 = false; ///< It is open only while a post there is manned.
    bool gone : 1 = false;    ///< The game has removed it. It stays among the places of its kinds.
    bool staged : 1 = false;  ///< A script is played here.
    bool plot : 1 = false;    ///< It is of use only once it has been built.
};

/// A position among `Map::slot_names`.
using SlotName = std::uint16_t;

/// The slots that `Admission` counts, which anyone takes who does not ask for a named one.
constexpr SlotName ordinary = 0;

struct Slot {
    SlotName name = ordinary;
    std::optional<Point> offset; ///< From its place's position.
    std::optional<float> facing;
    std::string anchor;
};

/// What only some places have. The places of a kind share one until they say otherwise.
struct Fitting {
    goods::Belongings belongings;
    std::vector<Slot> slots;
};

constexpr FittingId bare{0};

enum class Goal : std::uint8_t { here, home, work, kind, shelter, place };

struct Target {
    Goal goal = Goal::here;
    KindId kind{};
    SlotName slot = ordinary;
    PlaceId place{};
    bool to_build = false; ///< A plot will do.
    bool operator==(const Target&) const = default;
};

constexpr std::uint8_t address_bit(Goal goal) {
    return static_cast<std::uint8_t>((goal == Goal::home ? 1 : 0) + (goal == Goal::work ? 2 : 0));
}

struct Place {
    std::string name;
    std::string title; ///< What people call it; may be empty.
    KindId kind;       ///< The first of its kinds.
    AreaId area = outdoors;
    Point position;
    Bounds bounds;       ///< Only with Admission::bounded.
    float residents = 1; ///< Its weight when homes are shared out.
    float workers = 1;   ///< Its weight when jobs are shared out.
    Where where;
    FittingId fitting = bare;
    bool aloof = false; ///< Nobody is meant to reach it, though extras may be found there.
};

/// Has a kind's places made at the doors of others.
struct Beside {
    std::vector<KindId> hosts;
    double share = 1;
    Vector offset{3, -1.5F}; ///< From the door, with the street toward -y.
    float clear = 1.5F;      ///< The radius that it takes up.
};

struct Kind {
    std::string name;
    Where where;
    /// What its places have unless they say otherwise.
    Admission admission;
    std::optional<float> residents;
    std::optional<float> workers;
    FittingId fitting = bare;

    std::vector<PlaceId> places;                       ///< In order of id.
    std::vector<std::pair<float, PlaceId>> workplaces; ///< Those of them that take workers, in order of their x.
    float heaviest = 0;                                ///< The most `residents` or `workers` that any of those has.
    bool sought = false;                               ///< Some stage goes to a place of this kind.
    /// The game has added a place with the kind's own hours, which no place of the files had.
    bool has_gained_hours = false;
    double people_per_place = 0; ///< How many the generated town has; 0 for none.
    std::optional<Beside> beside;
    Vector footprint; ///< The cells that each of its places bars, behind its door.
};

/// A place under one of its kinds, filed by where it is.
struct Landmark {
    static constexpr float band_width = 16;
    static std::int32_t band_of(float y) { return static_cast<std::int32_t>(std::floor(y / band_width)); }

    std::int32_t band = 0;
    Point point;
    PlaceId place;
    KindId kind;
};

/// A post or a rule at one of its places. A rule of the world has none.
struct Site {
    std::uint32_t row = 0;
    PlaceId place;
    auto operator<=>(const Site&) const = default;
    void fields(auto& visit) {
        visit("row", row);
        visit("place", place);
    }
};

} // namespace populace::inline map
