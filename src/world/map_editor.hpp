#pragma once

#include "nav/navigator.hpp"

namespace populace::world {

class World;

/// Owns the map and its navigator, and is the only code that changes them once a world has been made.
///
/// The API's map edits come here. Each edit is recorded by name in `State::edits` and applied to the map. The people
/// whom it displaces are then moved or rerouted, and `invalidate` renews whatever was worked out from the old map. So a
/// world that is loaded from a save cannot differ from one that never stopped.
class MapEditor {
public:
    /// `world` may still be under construction, as only its content is read here. Faults in the map go to `report`.
    MapEditor(World& world, Map map, Report& report);

    const Map& map() const { return map_; }
    const nav::Navigator& navigator() const { return navigator_; }

    /// Adds places, or moves or resizes those that have the same names, and fills the empty `rows` with the id of each.
    /// Each edit must name a kind and an area. Returns an empty string on success, or else why nothing was done.
    std::string put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows);
    void remove_place(PlaceId place);
    /// Adds, changes or removes lanes, doors and grid cells, and rebuilds the navigator. Returns an empty string on
    /// success, or else why nothing was done.
    std::string edit_ground(std::span<const LaneEdit> lanes, std::span<const DoorEdit> doors,
                            std::span<const CellEdit> cells = {});
    /// Locks or unlocks the door in that row of `Map::doors`, or returns it to the lock that the files give it.
    void bolt_door(std::size_t door, Bolt bolt);

    // A finished building blocks the grid cells under it, which are its footprint.

    /// Works out which buildings are finished, and notes that in `Society::standing`.
    void review_footprints();
    /// Blocks or frees every footprint in the grid and the navigator, as `Society::standing` says.
    void mark_footprints();
    /// Has the effect of both functions above, but does only the work that the buildings that have risen or fallen
    /// need.
    void follow_footprints();

private:
    /// The part of the map that has changed. `ground` is lanes, doors or cells. `first_lock` is a change of locks in a
    /// world that had none.
    enum class Change : std::uint8_t { footprints, locks, first_lock, ground, places };

    /// Renews or empties every cache that depends on the changed part of the map. No other code lists those caches.
    void invalidate(Change change);
    /// Calls `change(arrivals)`, which edits the places and lists those that it adds or brings back. `displaced` places
    /// are about to move or go, and `shrunk` ones to have fewer slots than are taken; both lists are sorted. The people
    /// who use them have their activities suspended first, and resume afterwards if they can.
    void change_places(std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk, const auto& change);
    /// Calls `change()`, which edits lanes, doors, locks or cells and returns the `Change`, or nothing if it gave up.
    /// Then checks the route of each walker without a body for whom `may_be_affected(id)` was true.
    void change_ways(const auto& may_be_affected, const auto& change);
    /// Attaches each move target, and each position that is outside any place, to the edited lanes.
    void snap_free_points();
    /// Whether the place is a finished building that has a footprint and has not been removed.
    bool should_stand(PlaceId place) const;

    World& world_;
    Map map_;
    nav::Navigator navigator_;
};

} // namespace populace::world
