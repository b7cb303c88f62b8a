#pragma once

#include "map/generator_settings.hpp"
#include "map/places.hpp"

namespace populace::inline map {

/// With a number from 1, the name of a lane of `[town]`.
constexpr std::string_view street_prefix = "street#";

/// The ground and the places on it. The world files give the first map, and the game may then edit it.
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
    /// Adds a site with that row for each place of the target.
    void add_sites(std::size_t row, const Target& at, std::vector<Site>& sites) const;
    bool is_among(const Target& target, PlaceId place) const {
        return std::ranges::binary_search(places_of(target), place);
    }
    /// Whether the kind has places, and each of them overrides the kind's opening hours.
    bool all_differ_in_hours(KindId kind) const;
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

} // namespace populace::inline map
