#pragma once

#include "map/map.hpp"

/// The game's edits to the map. Each edit holds all that the game has done to one thing, by name, so that it can be
/// made again after a load, even in other content. Making an edit twice changes nothing.
namespace populace::inline map {

struct PlaceEdit {
    std::string name;
    std::string kind{}; ///< These two are empty for a place of the files.
    std::string area{};
    std::string title{};
    std::uint8_t moved = 0;
    Point position{};
    std::uint8_t resized = 0;
    std::uint32_t slots = 0;
    std::uint8_t gone = 0;
    std::array<float, 4> bounds{}; ///< Once it has moved.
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

struct LaneEdit {
    std::string name;
    std::string area{};
    std::vector<Point> points{}; ///< None if it has been removed.
    float width = 0;
    float length = 0;
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("area", visit.growing(area));
        visit("points", visit.growing(points));
        visit("width", width);
        visit("length", length);
    }
};

struct DoorEdit {
    std::string name;
    std::string from{}; ///< These two are empty unless the game has put it.
    std::string to{};
    std::array<Point, 2> sides{};
    Bolt bolt = Bolt::as_written;
    std::uint8_t bolted = 0; ///< Whether it has ever had a bolt.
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

/// By the ground that the cell covers, so that it outlasts a change of the grid.
struct CellEdit {
    Point point; ///< Any within the cell.
    std::uint8_t blocked = 0;
    Vector corner{};
    float side = 0; ///< 0 for the one cell that has the point, whatever its size.
    void fields(auto& visit) {
        visit("point", point);
        visit("blocked", blocked);
        visit("corner", corner);
        visit("side", side);
    }
};

/// What has to be known before the other tables can be sized. Each list is in the order of first edits.
struct Edits {
    std::uint32_t added_rows = 0; ///< Of people.
    std::vector<PlaceEdit> places;
    std::vector<LaneEdit> lanes;
    std::vector<DoorEdit> doors;
    std::vector<CellEdit> cells;
    /// The content has ceased to use lives and ties, but people had some, and so the world keeps its society.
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

/// The present name of each thing that has been renamed, by "section.former_name".
using Renames = std::map<std::string, std::string, std::less<>>;

/// To that row or, with none, as a new place. Gives the row.
PlaceId apply_edit(Map& map, const PlaceEdit& edit, PlaceId row);

void apply_edit(Map& map, const LaneEdit& edit);

void apply_edit(Map& map, const DoorEdit& edit);

/// Blocks or frees the cells under each of `cells`, and adds them to `edits`, which has at most one for each cell.
/// Gives how many of them lie off the grid.
std::size_t apply_edits(Grid& grid, std::span<const CellEdit> cells, std::vector<CellEdit>& edits);

/// Takes the lanes and doors that the game has added and removed again out of the map and the edits, so that neither
/// grows with them. Rows of doors move.
/// With `keeps_locks`, each door that has had a lock stays.
void forget_removed(Map& map, Edits& edits, bool keeps_locks = false);

/// Makes a save's edits again. Gives those that the content still allows, under their present names.
Edits replay_edits(const Renames& renames, Map& map, Edits saved, Report& report);

} // namespace populace::inline map
