#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"
#include "core/report.hpp"
#include "state/deed_definitions.hpp"

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace populace {

constexpr AreaId outdoors{0};
constexpr ScheduleId any_time{0};
constexpr std::uint32_t unlimited = UINT32_MAX;

/// A point and its way onto the lanes. Without an edge it is on the open floor of its area.
struct Spot {
    Point point;
    EdgeId edge;
    Length along = 0; ///< From the edge's first node.
    Length spur = 0;  ///< From there to the point.
    AreaId area = outdoors;
    bool operator==(const Spot&) const = default;
    void fields(auto& visit) {
        visit("point", point);
        visit("edge", edge);
        visit("along", along);
        visit("spur", spur);
        visit("area", area);
    }
};

struct Area {
    std::string name;
    bool indoors = false;
    float z = 0;       ///< Of positions that give none.
    AreaId building{}; ///< Equal for indoor areas that doors join without going outside.
};

/// It bars the way in, from a door's first area to its second. Anyone can always leave.
struct Lock {
    ScheduleId hours = any_time;
    std::vector<std::size_t> items; ///< Any of these opens it.
    std::vector<CohortId> holders;  ///< Sorted.
};

/// In the order of the API's `populace_lock`.
enum class Bolt : std::uint8_t { as_written, locked, unlocked };

struct Door {
    std::string name;
    std::array<AreaId, 2> areas;
    std::array<Point, 2> sides;
    Where where;
    std::optional<Lock> lock{};
    Bolt bolt = Bolt::as_written;
    bool gone = false;
};

struct Lane {
    AreaId area = outdoors;
    float width = 2;
    std::vector<Point> points; ///< None once it has been removed.
    bool frontage = true;      ///< Places and doors may open onto it, as they cannot onto a tunnel or a bridge.
    float length = 0;          ///< Metres. It counts only where it exceeds the line through the points.
};

/// In play ticks.
struct Signal {
    std::int64_t red = 0;
    std::int64_t green = 1;
    std::int64_t offset = 0;

    bool is_red(PlayTime now) const { return wrap(now.count - offset, red + green) < red; }
    /// How far an ordinary walker gets in the mean wait of someone who comes at a random time.
    Length expected_wait() const {
        constexpr std::int64_t centimetres_a_second = 135;
        return static_cast<Length>(red * red * centimetres_a_second / (2 * (red + green) * play_ticks_per_second));
    }
};

/// It closes a point of the lanes while it is red.
struct Light {
    std::string name;
    Point position;
    AreaId area = outdoors;
    float radius = 3; ///< People wait outside this.
    Signal signal;
    Where where{};
};

/// `[map] rows`: square cells that are free or blocked.
struct Grid {
    float cell = 1;
    Point origin; ///< The corner of its first cell.
    std::size_t columns = 0;
    std::vector<bool> blocked; ///< Row by row.
    std::vector<bool> low;     ///< Likewise, or empty. What blocks these can be seen over.
    std::vector<bool> built;   ///< Likewise. Buildings stand on these for now.

    bool bars(std::size_t index) const { return blocked[index] || (!built.empty() && built[index]); }
    void build_over(const Bounds& box, bool stands);
    /// Nothing past its edge.
    std::optional<std::size_t> cell_at(Point point) const;
};

/// Something that is only drawn.
struct Scenery {
    std::string name;
    std::string look;
    std::vector<Point> points;
    float width = 0;
};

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
    Belongings belongings;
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
    double people_per_place = 0;                       ///< How many the generated town has; 0 for none.
    std::optional<Beside> beside;
    Vector footprint; ///< The cells that each of its places bars, behind its door.
};

/// `[town]`: a street plan that grows with the population.
struct Town {
    std::array<double, 2> block{60, 40};
    double people_per_block = 80;
    std::size_t neighbourhood = 5;
    double jitter = 4;
    double gaps = 0.1;
    std::optional<Signal> lights;     ///< Where avenues cross.
    std::vector<KindId> whole_blocks; ///< Kinds whose places each fill a block.
    Where where;
};

/// A lake, a wood or a village's ground, of which each camp of `[wilds]` has some.
struct Patch {
    struct Site {
        KindId kind;
        std::size_t count = 1;
        float size = 0; ///< The side of its bounds, or 0 for a point.
    };

    std::string name;
    std::size_t count = 1;
    std::array<double, 2> radius{10, 10};
    std::array<double, 2> distance{0, 0}; ///< From the camp.
    std::string look;
    bool blocks = false;
    bool low = false;
    float apart = 8;
    std::vector<Site> inside;
    std::vector<Site> around;
};

/// `[wilds]`: open country with a tract for each camp.
struct Wilds {
    double people_per_camp = 15;
    double size = 160;
    float cell = 2;
    std::vector<Patch> patches;
    Where where;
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

/// With a number from 1, the name of a lane of `[town]`.
constexpr std::string_view street_prefix = "street#";

struct Map {
    Table<AreaId, Area> areas;
    std::vector<Door> doors;
    Array<Lane> lanes;
    std::map<std::string, std::size_t, std::less<>> lane_rows; ///< By name. Those of `[town]` are not listed.
    std::array<std::size_t, 2> streets{};                      ///< The first row of those, and their number.
    std::vector<Light> lights;
    Grid grid;
    std::vector<Scenery> scenery;
    std::optional<Town> town;
    std::optional<Wilds> wilds;
    float near = 20; ///< Metres within which places count as neighbours.
    bool has_landmarks = false;
    Array<Landmark> landmarks; ///< By band, then x.
    Table<KindId, Kind> kinds;
    KindId shelter; ///< The kind that every sheltering place belongs to.
    Table<PlaceId, Place> places;
    Table<PlaceId, Admission> admissions;
    Table<FittingId, Fitting> fittings{Fitting{}};
    std::vector<std::string> slot_names{"any"};
    /// Where each place's slots start among all that are described, and then their number. Empty if none is.
    std::vector<std::uint32_t> first_slots;
    std::vector<std::size_t> locked_doors; ///< Sorted. Those that have a lock or have ever been given a bolt.
    std::size_t written_places = 0;        ///< The rows past these are the game's.
    std::size_t written_lanes = 0;
    std::size_t written_doors = 0;

    const Fitting& fitting_of(PlaceId place) const { return fittings[places[place].fitting]; }
    bool has_named_slots() const { return slot_names.size() > 1 || !first_slots.empty(); }
    /// The places of a kind, or the one place. None for other targets.
    std::span<const PlaceId> places_of(const Target& target) const;
    bool is_among(const Target& target, PlaceId place) const {
        return std::ranges::binary_search(places_of(target), place);
    }
    /// A copy whose slots are turned by that many degrees, from +x toward +y.
    FittingId turned(FittingId fitting, double degrees);
    /// Its slots and landmarks, and each kind's `workplaces` and `heaviest`.
    void index_places();
    /// Calls `visit` for each within that many metres of the line between two points.
    void each_landmark(Point from, Point to, float within, const auto& visit) const {
        const float right = std::max(from.x, to.x) + within;
        const std::int32_t last = Landmark::band_of(std::max(from.y, to.y) + within);
        for (std::int32_t band = Landmark::band_of(std::min(from.y, to.y) - within); band <= last; ++band) {
            auto each = std::ranges::lower_bound(landmarks, std::pair(band, std::min(from.x, to.x) - within), {},
                                                 [](const Landmark& one) { return std::pair(one.band, one.point.x); });
            for (; each != landmarks.end() && each->band == band && each->point.x <= right; ++each) {
                if (is_within(each->point, from, to, within)) {
                    visit(*each);
                }
            }
        }
    }
    bool has_footprints() const {
        return grid.columns > 0 && std::ranges::any_of(kinds, [](const Kind& kind) { return kind.footprint.x > 0; });
    }
    /// Whole cells of the grid. Nothing for a place that bars none.
    std::optional<Bounds> footprint_of(PlaceId place) const;
    void join_buildings();
    /// Whatever has the name, gone or not.
    PlaceId find_place(std::string_view name) const;
    AreaId find_area(std::string_view name) const;
    KindId find_kind(std::string_view name) const;
    std::optional<std::size_t> find_door(std::string_view name) const;
    std::optional<std::size_t> find_lane(std::string_view name) const;
    /// It is indoors, but has neither an area nor bounds, and so no inside.
    bool is_only_a_door(PlaceId place) const {
        return admissions[place].shelters && !admissions[place].bounded &&
               !areas[areas.size() > 1 ? places[place].area : outdoors].indoors;
    }

    /// `keys` gives the place's admission and room.
    PlaceId add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds);
};

} // namespace populace
