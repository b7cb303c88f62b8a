#pragma once

#include "nav/navigator.hpp"
#include "world/edit_list.hpp"

namespace populace::world {

class World;

/// Owns the map and its navigator, and is the only code that changes them once a world has been made.
///
/// The API's map edits come here. Each edit is recorded by name in `State::edits` and applied to the map. The navigator
/// and the systems then follow it, and `EditSweeper` sees to the people whom it affects. Each of them comes to just
/// what a load would build, so a world that is loaded from a save cannot differ from one that never stopped. A function
/// that returns a string returns an empty one on success, or else why nothing was done.
class MapEditor {
public:
    /// `world` may still be under construction, as only its content is read here. Faults in the map go to `report`.
    MapEditor(World& world, Map map, Report& report);

    const Map& map() const { return map_; }
    const nav::Navigator& navigator() const { return navigator_; }

    // edit_places.cpp

    /// Adds places, or moves or resizes those that have the same names, and fills the empty `rows` with the id of each.
    /// Each edit must name a kind and an area.
    std::string put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows);
    void remove_places(std::vector<PlaceId> places);

    // edit_sites.cpp
    /// Adds and removes the places that deeds have staked and cleared.
    void carry_out_orders();

    // edit_ground.cpp

    std::string put_areas(std::span<const AreaEdit> areas);
    std::string remove_area(AreaId area);
    /// These three add, change or remove things. Each edit of a tile has a shape, which is empty to erase the tile.
    std::string put_lanes(std::span<const LaneEdit> lanes);
    std::string put_doors(std::span<const DoorEdit> doors);
    std::string put_tiles(std::span<const TileEdit> tiles);
    /// Notes that the game has streamed out the tile in that row of `Map::tiles`.
    void unload_tile(std::size_t row);
    /// `cells` are indexes into the grid.
    void set_cells(std::vector<std::size_t> cells, bool blocked);
    /// Locks or unlocks the door in that row of `Map::doors`, or returns it to the lock that the files give it.
    void bolt_door(std::size_t door, Bolt bolt);

    // map_editor.cpp. A finished building blocks the grid cells under it, which are its footprint.

    /// Blocks or frees every footprint in the grid and the navigator, as `Society::standing` says. Returns the boxes
    /// that have changed.
    const nav::Patches& mark_footprints();
    /// Works out which buildings are finished, and notes that in `Society::standing`.
    void review_footprints();
    /// Does both, and tells the modules, if any building has risen or fallen.
    void follow_footprints();
    /// Prepares the navigator for searches for a body of that radius.
    void add_radius(float radius) { navigator_.add_radius(radius); }
    /// See `Navigator::tend`.
    void tend();

private:
    struct Lists {
        EditList<PlaceEdit> places;
        EditList<LaneEdit> lanes;
        EditList<DoorEdit> doors;
        EditList<TileEdit> tiles;
    };

    /// Returns the indexes of `State::edits`, which are made at the first edit.
    Lists& lists();
    /// Calls `change()`, which edits places and returns their rows, and then has everything follow. `displaced` and
    /// `shrunk` are as `EditSweeper::prepare` has them, and `arrivals` are the places that the change adds or brings
    /// back.
    void change_places(const nav::Patches& patches, std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk,
                       const auto& change);
    /// Puts one place in that row, or in a new one if it is none, and returns the row. It is left out of the indexes.
    PlaceId put_place(const PlaceEdit& wish, PlaceId row, std::vector<PlaceId>& arrivals);
    /// Calls `change()`, which edits the map within the patches and returns what it has edited. If that breaks a limit,
    /// `undo()` has to put the map back. Otherwise `keep()` records the edit. `moves_walls` is true for cells and
    /// tiles.
    std::string change_ground(const nav::Patches& patches, bool moves_walls, const auto& change, const auto& undo,
                              const auto& keep);
    /// Returns whether any place, lane, door, polygon or solid is in the area.
    bool is_in_use(AreaId area) const;
    /// Puts out of reach each place that has lost the ground beside it.
    void strand(std::span<const nav::PlacePoints::Moved> moved);
    /// Renews the caches that depend on the ground, after the navigator has followed an edit.
    void renew_caches(std::span<const nav::PlacePoints::Moved> moved);
    /// Gives the world the tables that locks need, if the map has just got its first.
    void follow_locks(bool had_locks);
    /// Whether the place is a finished building that has a footprint and has not been removed.
    bool should_stand(PlaceId place) const;

    World& world_;
    Map map_;
    nav::Navigator navigator_;
    std::optional<Lists> lists_;
    std::vector<Bounds> footprints_; ///< Those that are blocked in the grid, sorted.
    /// The working room of `mark_footprints`, which runs within steps and so must not allocate.
    struct {
        std::vector<Bounds> standing;
        std::vector<Bounds> changed;
        nav::GroundEdit edit;
    } building_;
};

} // namespace populace::world
