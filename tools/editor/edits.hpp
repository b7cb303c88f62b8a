// The edits that the viewer's tools make, in terms of the world format. All of them throw Failure.
#pragma once

#include "editor/world_files.hpp"

namespace populace::editor {

/// A position in the world's metres. Edits round what they write to the centimetre.
struct Point {
    double x = 0;
    double y = 0;
    std::optional<double> z{};
};

Point point_of(const Value& position);
Value value_of(Point point);
/// Returns `[x0, y0, x1, y1]` for the box between two corners.
Value bounds_of(Point a, Point b);

// These are defined in entry_edits.cpp.

/// Adds an entry under a key that is made from `stem`, and returns its path.
Path add_entry(WorldFiles& files, const std::string& section, const std::string& stem, const Value& entry);
/// Adds one person who lives at a place.
Path add_person(WorldFiles& files, const std::string& role, const std::string& home);
/// Adds a door out of the area `from`. If `to` is empty, it leads to a new area.
Path add_door(WorldFiles& files, const std::string& from, std::string to, Point at);
/// Removes a door, and the area behind it if that has no keys and nothing else names it.
void erase_door(WorldFiles& files, const std::string& door);
/// Moves a place with its slots, a door or a lane.
void move_entry(WorldFiles& files, const Path& entry, Point by);
/// Gives a place the bounds between two corners. A position that was on an edge of the old ones, as a front door is,
/// stays on that edge.
void resize_place(WorldFiles& files, const std::string& place, Point a, Point b);
/// Changes the x and y of a position, and keeps any z that it has.
void set_position(WorldFiles& files, const Path& path, Point to);
/// Changes an entry's key, and the references to it that are not in expressions.
void rename_entry(WorldFiles& files, const Path& entry, const std::string& key);
/// Adds a name to the front of a list of names, or takes it out.
void list_name(WorldFiles& files, const Path& list, const std::string& name, bool listed);
/// Removes a day plan, and takes it from the people and roles that have it.
void erase_day_plan(WorldFiles& files, const std::string& plan);
/// Throws unless the files define the entry, which they do not for one that the world generates.
void require_entry(const WorldFiles& files, const Path& entry);

// These are defined in slot_edits.cpp.

struct Slot {
    Path path;
    Point at;
    std::optional<double> facing;
};

/// Returns those slots of a place that have a position or an offset, including any from its kind.
std::vector<Slot> slots_of(const WorldFiles& files, const std::string& place);
/// Adds a slot, which is an ordinary one if `name` is empty, and returns its path. Where a number or a list gives slots
/// that have no position, one of those gets it.
Path add_slot(WorldFiles& files, const std::string& place, const std::string& name, Point at);
/// Copies into a place the slots that it inherits, so that one of them can be changed.
void own_slots(WorldFiles& files, const std::string& place);
void move_slot(WorldFiles& files, const Path& slot, Point by);
void erase_slot(WorldFiles& files, const Path& slot);

// These are defined in ground_edits.cpp.

/// Adds a point to a lane before the one at `index`.
void add_lane_point(WorldFiles& files, const std::string& lane, std::size_t index, Point at);
/// Adds a point to the nearest stretch of a lane, so that another lane with that point joins it. Returns the point with
/// the height of the lane there.
Point join_lane(WorldFiles& files, const std::string& lane, Point at);
/// Removes a point of a lane, or the lane if it has only two.
void erase_lane_point(WorldFiles& files, const std::string& lane, std::size_t index);

enum class Paint : std::uint8_t { wall, low, open };
struct Cell {
    std::int64_t column = 0;
    std::int64_t row = 0;

    auto operator<=>(const Cell&) const = default;
};

/// Gives the world an open grid that covers the box.
void add_grid(WorldFiles& files, Point low, Point high, double cell);
/// Adds so many open cells to each side of the grid.
void grow_grid(WorldFiles& files, std::size_t cells);
/// Paints those of the cells that are on the grid. One that is of that sort already keeps its character.
void paint_cells(WorldFiles& files, const std::vector<Cell>& cells, Paint paint);

} // namespace populace::editor
