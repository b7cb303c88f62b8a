// The changes that the game has made to the map at run time: to areas, places, lanes, doors, tiles and cells.
// `MapEditor` applies and records them, a save holds them, and a load replays them onto the map of the world files.
// Each edit holds all that the game has done to one thing, by name, so that it can be replayed even if the files have
// changed. Applying an edit twice changes nothing. The `std::uint8_t` fields are flags, 0 or 1.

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
    float reach = 0;               ///< As `Place::reach`.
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
        visit("reach", reach);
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
    std::uint8_t is_link = 0;
    std::uint8_t one_way = 0;
    std::string terrain{}; ///< Empty for plain ground.
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("from", visit.growing(from));
        visit("to", visit.growing(to));
        visit("sides", sides);
        visit("bolt", bolt);
        visit("bolted", bolted);
        visit("gone", gone);
        visit("is_link", is_link);
        visit("one_way", one_way);
        visit("terrain", visit.growing(terrain));
    }
};

/// An area that the game has added, changed or removed.
struct AreaEdit {
    std::string name;
    std::uint8_t indoors = 0;
    float z = 0;
    std::uint8_t gone = 0;
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("indoors", indoors);
        visit("z", z);
        visit("gone", gone);
    }
};

/// A tile that the game has put, streamed out or erased.
struct TileEdit {
    std::string name;
    std::uint8_t loaded = 1;
    std::uint8_t reshaped = 0; ///< Whether `shape` applies. An erased tile has an empty one.
    TileShape shape{};
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("loaded", loaded);
        visit("reshaped", reshaped);
        visit("shape", shape);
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

/// The part of the state that a load must know before it can size the other tables. Places and areas are in the
/// order in which they were first edited, which gives them their rows.
struct Edits {
    std::uint32_t added_rows = 0; ///< How many rows of people there are beyond those of the world files.
    std::vector<PlaceEdit> places;
    std::vector<LaneEdit> lanes;
    std::vector<DoorEdit> doors;
    std::vector<CellEdit> cells;
    /// Set if the content does not use lives and ties, but the people of a loaded save had some. The world then keeps
    /// its society.
    std::uint8_t keeps_society = 0;
    std::vector<AreaEdit> areas{};
    std::vector<TileEdit> tiles{};
    std::uint8_t has_locks = 0; ///< An edit has set `Map::has_locks`, which stays set when that door is removed.

    void fields(auto& visit) {
        visit("added_rows", added_rows);
        visit("places", visit.growing(places));
        visit("lanes", visit.growing(lanes));
        visit("doors", visit.growing(doors));
        visit("cells", visit.growing(cells));
        visit("keeps_society", keeps_society);
        visit("areas", visit.growing(areas));
        visit("tiles", visit.growing(tiles));
        visit("has_locks", has_locks);
    }
};

/// The people whom the last edits may have affected are found by a sweep, which goes round a large population over a
/// few seconds. This is how far it has got.
struct EditSweep {
    std::uint32_t next = 0;      ///< The row of the next person to look at.
    std::uint32_t rows_left = 0; ///< 0 while there is no sweep.
    std::uint8_t for_places = 0; ///< Whether places have changed, so that people may have to leave or move house.
    std::vector<Bounds> boxes;   ///< Round the edits whose walkers have yet to be found.
    /// One more than the play tick of the last edit, or 0. A trip from before then may be of another length now.
    PlayTime edited{};
    void fields(auto& visit) {
        visit("next", next);
        visit("rows_left", rows_left);
        visit("for_places", for_places);
        visit("boxes", visit.growing(boxes));
        visit("edited", edited);
    }
};

/// Maps "section.former_name" to the present name of each thing that the world files have renamed.
using Renames = std::map<std::string, std::string, std::less<>>;

/// Applies the edit to the place `row`, or adds a place if `row` is none. Returns the place.
PlaceId apply_edit(Map& map, const PlaceEdit& edit, PlaceId row);

// Each of these changes the thing of the edit's name, or adds one if there is none, and returns its row.
AreaId apply_edit(Map& map, const AreaEdit& edit);
std::size_t apply_edit(Map& map, const LaneEdit& edit);
std::size_t apply_edit(Map& map, const DoorEdit& edit);
std::size_t apply_edit(Map& map, const TileEdit& edit);

/// Blocks or frees those cells of the grid, and merges that into `edits`, which has at most one edit for each cell, in
/// the order of the cells. `cells` is sorted and has no repeats.
void set_cells(Grid& grid, std::span<const std::size_t> cells, bool blocked, std::vector<CellEdit>& edits);

/// Applies a save's edits to a freshly loaded map. Returns the edits that the content still allows, under their present
/// names.
Edits replay_edits(const Renames& renames, Map& map, Edits saved, Report& report);

} // namespace populace::inline map
