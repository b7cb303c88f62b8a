// `Map` holds the ground (areas, doors, lanes and the grid) and the places on it, with their kinds and slots. The world
// files and the generators make the first map, and the game may then edit it. It is plain data with a few look-ups;
// `nav::Navigator` answers questions about routes.

#pragma once

#include "map/generator_settings.hpp"
#include "map/places.hpp"

namespace populace::inline map {

/// The lanes that `[town]` generates are named with this prefix and a number from 1, as in "street#12".
constexpr std::string_view street_prefix = "street#";

struct Map {
    Table<AreaId, Area> areas;
    std::vector<Door> doors;
    Array<Lane> lanes;
    /// The row in `lanes` of each named lane. The streets of `[town]` are not listed.
    std::map<std::string, std::size_t, std::less<>> lane_rows;
    std::array<std::size_t, 2> streets{}; ///< The row of the first street of `[town]`, and the number of streets.
    std::vector<Light> lights;
    Grid grid;
    std::vector<Scenery> scenery;
    std::optional<Town> town;
    std::optional<Wilds> wilds;
    float near = 20;            ///< Metres within which places count as neighbours.
    bool has_landmarks = false; ///< Whether `index_places` fills `landmarks`. Only a world with society needs them.
    Array<Landmark> landmarks;  ///< An index of places by position, sorted by band and then by x.
    Table<KindId, Kind> kinds;
    KindId shelter; ///< The kind that every sheltering place belongs to.
    Table<PlaceId, Place> places;
    Table<PlaceId, Admission> admissions;
    Table<FittingId, Fitting> fittings{Fitting{}}; ///< The first is `bare`.
    std::vector<std::string> slot_names{"any"};
    /// Numbers the slots of all fitted places in one sequence: the number of each place's first slot, followed by the
    /// total. Empty if no fitting describes a slot.
    std::vector<std::uint32_t> first_slots;
    std::vector<std::size_t> lockable_doors; ///< The doors that have a lock or have ever been given a bolt, sorted.
    /// How many places, lanes and doors come from the world files. The game has added the rows after those.
    std::size_t written_places = 0;
    std::size_t written_lanes = 0;
    std::size_t written_doors = 0;

    const Fitting& fitting_of(PlaceId place) const { return fittings[places[place].fitting]; }
    /// Returns whether the map has any slot with a name or a description, so that slots must be told apart.
    bool has_named_slots() const { return slot_names.size() > 1 || !first_slots.empty(); }
    /// Returns the places of the target's kind, or the one place that it names. Returns none for other targets.
    std::span<const PlaceId> places_of(const Target& target) const;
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
    /// Works out each area's `building` from the doors.
    void join_buildings();
    // These return whatever has the name, even if the game has removed it, or else none.
    PlaceId find_place(std::string_view name) const;
    AreaId find_area(std::string_view name) const;
    KindId find_kind(std::string_view name) const;
    std::optional<std::size_t> find_door(std::string_view name) const;
    std::optional<std::size_t> find_lane(std::string_view name) const;
    /// Returns whether the place shelters people but has neither an indoor area nor bounds, and so has no inside.
    bool is_only_a_door(PlaceId place) const {
        return admissions[place].shelters && !admissions[place].bounded &&
               !areas[areas.size() > 1 ? places[place].area : outdoors].indoors;
    }

    /// Adds a place, lists it under each of `its_kinds` and returns it. `keys` gives its admission, its fitting and its
    /// weights for homes and jobs. A place that shelters visitors is also listed under `shelter`.
    PlaceId add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds);
};

} // namespace populace::inline map
