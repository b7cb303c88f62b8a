// `Map` holds the ground (areas, doors, lanes, roads, the grid and tiles) and the places on it, with their kinds and
// slots. The world files and the generators make the first map, and the game may then edit it. It is plain data with a
// few look-ups; `nav::Navigator` answers questions about routes.

#pragma once

#include "map/buildings.hpp"
#include "map/generator_settings.hpp"
#include "map/places.hpp"
#include "map/tiles.hpp"
#include "map/villages.hpp"

namespace populace::inline map {

/// The lanes that `[town]` generates are named with this prefix and a number from 1, as in "street#12".
constexpr std::string_view street_prefix = "street#";

/// Finds rows by name, and keeps the rows of things that the game has added and removed again, to be used once more.
struct RowNames {
    std::map<std::string, std::size_t, std::less<>> rows;
    std::vector<std::size_t> spare;

    std::optional<std::size_t> find(std::string_view name) const {
        const auto found = rows.find(name);
        return found == rows.end() ? std::nullopt : std::optional(found->second);
    }
    /// Gives the name a spare row of the table, or a new one, and returns that row.
    std::size_t add(const std::string& name, auto& table) {
        if (spare.empty()) {
            spare.push_back(table.size());
            table.emplace_back();
        }
        const std::size_t row = rows[name] = spare.back();
        spare.pop_back();
        return row;
    }
    void forget(const std::string& name) { spare.push_back(rows.extract(name).mapped()); }
};

struct Map {
    Table<AreaId, Area> areas;
    Table<TerrainId, Terrain> terrains{Terrain{"plain"}};
    std::vector<Door> doors; ///< With the links.
    RowNames door_rows;
    std::vector<std::vector<Target>> target_lists; ///< Each `at` or `go` that is a list. None holds another list.
    std::vector<GroundTile> tiles;
    RowNames tile_rows;
    std::vector<Solid> solids;
    Array<Lane> lanes;
    RowNames lane_rows;                   ///< The streets of `[town]` are not listed.
    std::array<std::size_t, 2> streets{}; ///< The row of the first street of `[town]`, and the number of streets.
    std::vector<Road> roads;
    std::vector<Light> lights;
    Grid grid;
    std::vector<Scenery> scenery;
    Buildings buildings;
    std::optional<Town> town;
    std::optional<Wilds> wilds;
    float near = 20;            ///< Metres within which places count as neighbours.
    bool has_landmarks = false; ///< Whether `index_places` fills `landmarks`. Only a world with society needs them.
    Array<Landmark> landmarks;  ///< An index of places by position, sorted by band and then by x.
    /// `survey` sets these three, in a map that has landmarks.
    Bounds extent = no_bounds; ///< Of the grid or, without one, of the places.
    float widest_place = 0;    ///< The most metres that a place outdoors, or one that may be staked, reaches out.
    Villages villages;
    std::vector<Land> lands; ///< The regions that `[wilds]` has laid out.
    Table<KindId, Kind> kinds;
    KindId shelter; ///< The kind that every sheltering place belongs to.
    Table<PlaceId, Place> places;
    Array<std::uint32_t> name_hashes; ///< By place. Scanning these is many times quicker than comparing the names.
    Table<PlaceId, Admission> admissions;
    Table<FittingId, Fitting> fittings{Fitting{}}; ///< The first is `bare`.
    std::vector<std::string> slot_names{"any"};
    /// Numbers the slots of all fitted places in one sequence: the number of each place's first slot, followed by the
    /// total. Empty if no fitting describes a slot.
    std::vector<std::uint32_t> first_slots;
    /// Whether a door or a terrain has a lock, a link leads one way, or the game has ever given a door a bolt.
    bool has_locks = false;
    /// How many places, lanes, doors and tiles come from the world files. The game has added the rows after those.
    std::size_t written_places = 0;
    std::size_t written_lanes = 0;
    std::size_t written_doors = 0;
    std::size_t written_tiles = 0;

    const Fitting& fitting_of(PlaceId place) const { return fittings[places[place].fitting]; }
    /// Returns whether the map has any slot with a name or a description, so that slots must be told apart.
    bool has_named_slots() const { return slot_names.size() > 1 || !first_slots.empty(); }
    /// Returns the places of the target's kind, or the one place that it names. Returns none for other targets.
    std::span<const PlaceId> places_of(const Target& target) const;
    /// Returns true if `test` does for the target or, if that is a list, for one of its targets, which it tries in
    /// order.
    bool any_of(const Target& target, const auto& test) const {
        if (target.goal != Goal::first_of) {
            return test(target);
        }
        return std::ranges::any_of(target_lists[target.list], [&](Target each) {
            each.slot = target.slot;
            each.to_build = target.to_build;
            each.even_if_shut = target.even_if_shut;
            return test(each);
        });
    }
    /// Appends to `sites` one site for each place of the target. `row` is the post or rule that they belong to.
    void add_sites(std::size_t row, const Target& at, std::vector<Site>& sites) const;
    bool is_among(const Target& target, PlaceId place) const {
        return std::ranges::binary_search(places_of(target), place);
    }
    /// Returns whether the kind has places, and each of them overrides the kind's opening hours.
    bool all_differ_in_hours(KindId kind) const;
    /// Adds a copy of the fitting whose slots are rotated by that many degrees, from +x toward +y, and returns it.
    FittingId turned(FittingId fitting, double degrees);
    /// Rebuilds `first_slots`, `landmarks`, and each kind's `workplaces` and `heaviest`, after places have changed.
    void index_places();
    /// Takes one place out of those indexes before it moves or goes, and puts it back afterwards or when it is new.
    void unindex_place(PlaceId place);
    void index_place(PlaceId place);
    /// Works out `extent`, `widest_place` and `villages`, once `landmarks` is up to date.
    void survey();
    /// Returns whether the point lies in that region, which is a row of `Wilds::regions`.
    bool is_in_land(Point point, std::size_t region) const;

    /// Calls `visit` for each landmark that is at most `within` metres from the line between the two points.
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
    /// Returns whether buildings can block cells, which takes a grid and a kind with a footprint.
    bool has_footprints() const {
        return grid.columns > 0 && std::ranges::any_of(kinds, [](const Kind& kind) { return kind.footprint.x > 0; });
    }
    /// Returns the box of whole cells that the place's building blocks, or nothing if it blocks none.
    std::optional<Bounds> footprint_of(PlaceId place) const;
    /// Does the same for a place of the kind that would have its door at the point.
    std::optional<Bounds> footprint_at(KindId kind, Point position) const;
    /// Blocks each cell of the grid that a solid stands on any part of.
    void block_cells_under_solids();
    void rename_place(PlaceId place, const std::string& name);
    /// Works out each area's `building` from the doors.
    void join_buildings();
    // These return whatever has the name, even if the game has removed it, or else none.
    PlaceId find_place(std::string_view name) const;
    AreaId find_area(std::string_view name) const;
    KindId find_kind(std::string_view name) const;
    TerrainId find_terrain(std::string_view name) const;
    std::optional<std::size_t> find_lane(std::string_view name) const;
    /// Returns the metres from the place's position within which anyone who is at it stands.
    float radius_of(PlaceId place) const;
    /// Returns whether the place shelters people but has neither an indoor area nor bounds. Routes end at its
    /// door, and it has an inside only if it has a building.
    bool is_only_a_door(PlaceId place) const {
        return admissions[place].shelters && !admissions[place].bounded &&
               !areas[areas.size() > 1 ? places[place].area : outdoors].indoors;
    }

    /// Adds a place, lists it under each of `its_kinds` and returns it. `keys` gives its admission, its fitting and its
    /// weights for homes and jobs. A place that shelters visitors is also listed under `shelter`.
    PlaceId add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds);
};

} // namespace populace::inline map
