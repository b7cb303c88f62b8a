#pragma once

#include "nav/navigator.hpp"

namespace populace::world {

class World;

/// Owns the map and its navigator, and is the only code that changes them once a world has been made.
///
/// Each edit is recorded in `State::edits` by name and made to the map. Whoever it displaces is then put right, and
/// `invalidate` renews whatever was worked out from the old map. So a world that is loaded from a save cannot differ
/// from one that never stopped.
class MapEditor {
public:
    /// The world need only have its content as yet. Faults in the map go to `report`.
    MapEditor(World& world, Map map, Report& report);

    const Map& map() const { return map_; }
    const nav::Navigator& navigator() const { return navigator_; }

    /// Adds places, or moves or resizes those that have the same names, and gives the row of each. Each edit names a
    /// kind and an area. Returns why nothing was done, or an empty text.
    std::string put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows);
    void remove_place(PlaceId place);
    /// Adds, changes or removes lanes, doors and cells. Returns why nothing was done, or an empty text.
    std::string edit_ground(std::span<const LaneEdit> lanes, std::span<const DoorEdit> doors,
                            std::span<const CellEdit> cells = {});
    void bolt_door(std::size_t door, Bolt bolt);

    // A building that has been finished closes the cells of its footprint.

    /// Notes in the state which buildings stand.
    void review_footprints();
    /// Has the ground agree with that note.
    void mark_footprints();
    /// Does both, with no more work than the buildings that have risen or fallen call for.
    void follow_footprints();

private:
    enum class Change : std::uint8_t { footprints, locks, first_lock, ground, places };

    /// The one place that knows what depends on each part of the map: it renews or empties every such cache.
    void invalidate(Change change);
    /// Calls `change(arrivals)` to edit the places. Whoever is at one that is `displaced` or `shrunk` is put out first,
    /// and goes back afterwards if they can.
    void change_places(std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk, const auto& change);
    void change_ways(const auto& may_be_affected, const auto& change);
    /// Finds the way onto the new lanes for each point that is outside any place.
    void snap_free_points();
    bool should_stand(PlaceId place) const;

    World& world_;
    Map map_;
    nav::Navigator navigator_;
};

} // namespace populace::world
