// The changes that the game has made to the map at run time: to places, lanes, doors and cells of the grid. `MapEditor`
// applies and records them, a save holds them, and a load replays them onto the map of the world files. Each edit holds
// all that the game has done to one thing, by name, so that it can be replayed even if the files have changed. Applying
// an edit twice changes nothing. The `std::uint8_t` fields are flags, 0 or 1.

#pragma once

#include "map/map.hpp"

namespace populace::inline map {

/// A place that the game has added, or its changes to a place of the world files.
struct PlaceEdit {
    std::string name;
    std::string kind{}; ///< `kind` and `area` are empty for a place of the world files.
    std::string area{};
    std::string title{};    ///< Empty if the game has given no title.
    std::uint8_t moved = 0; ///< Whether `position` and `bounds` apply.
    Point position{};
    std::uint8_t resized = 0; ///< Whether `slots` applies.
    std::uint32_t slots = 0;
    std::uint8_t gone = 0;         ///< Whether the game has removed the place.
    std::array<float, 4> bounds{}; ///< x0, y0, x1 and y1 after the move.
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("kind", visit.growing(kind));
        visit("area", visit.growing(area));
        visit("title", visit.growing(title));
        visit("moved", moved);
        visit("position", position);
        visit("resized", resized);
        visit("slots", slots);
        visit("gone", gone);
        visit("bounds", bounds);
    }
};

/// A lane that the game has added, replaced or removed.
struct LaneEdit {
    std::string name;
    std::string area{};
    std::vector<Point> points{}; ///< Empty if the lane has been removed.
    float width = 0;             ///< Metres.
    float length = 0;            ///< Metres, as `Lane::length`.
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("area", visit.growing(area));
        visit("points", visit.growing(points));
        visit("width", width);
        visit("length", length);
    }
};

/// A door that the game has added, replaced, removed, locked or unlocked.
struct DoorEdit {
    std::string name;
    std::string from{}; ///< `from` and `to` name areas. Both are empty unless the game has placed the door.
    std::string to{};
    std::array<Point, 2> sides{};
    Bolt bolt = Bolt::as_written;
    std::uint8_t bolted = 0; ///< Whether the game has ever set the door's `bolt`.
    std::uint8_t gone = 0;
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("from", visit.growing(from));
        visit("to", visit.growing(to));
        visit("sides", sides);
        visit("bolt", bolt);
        visit("bolted", bolted);
        visit("gone", gone);
    }
};

/// A cell of the grid that the game has blocked or freed. It is stored as the square of ground that the cell covers, so
/// that the edit survives a change to the grid.
struct CellEdit {
    Point point; ///< Any point within the cell.
    std::uint8_t blocked = 0;
    Vector corner{}; ///< The square's corner of least x and y.
    float side = 0;  ///< Metres. 0 means the one cell that contains `point`, whatever its size.
    void fields(auto& visit) {
        visit("point", point);
        visit("blocked", blocked);
        visit("corner", corner);
        visit("side", side);
    }
};

/// The part of the state that a load must know before it can size the other tables. Each list of named things is in the
/// order in which they were first edited.
struct Edits {
    std::uint32_t added_rows = 0; ///< How many rows of people there are beyond those of the world files.
    std::vector<PlaceEdit> places;
    std::vector<LaneEdit> lanes;
    std::vector<DoorEdit> doors;
    std::vector<CellEdit> cells;
    /// Set if the content does not use lives and ties, but the people of a loaded save had some. The world then keeps
    /// its society.
    std::uint8_t keeps_society = 0;
    void fields(auto& visit) {
        visit("added_rows", added_rows);
        visit("places", visit.growing(places));
        visit("lanes", visit.growing(lanes));
        visit("doors", visit.growing(doors));
        visit("cells", visit.growing(cells));
        visit("keeps_society", keeps_society);
    }
};

/// Maps "section.former_name" to the present name of each thing that the world files have renamed.
using Renames = std::map<std::string, std::string, std::less<>>;

/// Applies the edit to the place `row`, or adds a place if `row` is none. Returns the place.
PlaceId apply_edit(Map& map, const PlaceEdit& edit, PlaceId row);

/// Replaces the lane of the edit's name, or adds a lane if there is none.
void apply_edit(Map& map, const LaneEdit& edit);

/// Changes the door of the edit's name, or adds a door if there is none.
void apply_edit(Map& map, const DoorEdit& edit);

/// Blocks or frees the grid's cells under each of `cells`, and merges those into `edits`, which keeps at most one edit
/// for each cell. Returns how many edits lie off the grid. Throws `TextError` if the edits overlap so much that they
/// must come from a damaged save.
std::size_t apply_edits(Grid& grid, std::span<const CellEdit> cells, std::vector<CellEdit>& edits);

/// Erases the lanes and doors that the game has added and then removed, from both the map and the edits, so that
/// neither grows without limit. This renumbers later lanes and doors. With `keeps_locks`, each door that has had a lock
/// stays.
void forget_removed(Map& map, Edits& edits, bool keeps_locks = false);

/// Applies a save's edits to a freshly loaded map. Returns the edits that the content still allows, under their present
/// names.
Edits replay_edits(const Renames& renames, Map& map, Edits saved, Report& report);

} // namespace populace::inline map
