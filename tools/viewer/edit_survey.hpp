// Where the things that can be edited lie, and which of them a point is on. Points here are the world's x and y.
#pragma once

#include "viewer/edit_state.hpp"

namespace populace::viewer {

inline editor::Point point_at(Vec at) { return {at.x, at.y}; }

/// A point of the selection that can be dragged.
struct Grip {
    enum class Kind : std::uint8_t { corner, position, slot, lane_point, lane_middle };

    Kind kind;
    Vec at;
    editor::Path path; ///< What it changes. For a `lane_middle`, that is the point which a new one would precede.
    Vec opposite{};    ///< The corner that stays, or the way that a slot faces.
};

/// The selected entry as the files have it.
struct EntryOutline {
    std::vector<Vec> line;
    std::optional<Box> bounds;
    std::vector<Grip> grips;
};

struct SurveyedLane {
    std::string key;
    std::vector<Vec> points;
    float width = 0;
};

/// Where a point of a lane would go.
struct LanePoint {
    Vec at;
    std::string lane{};     ///< The lane that it lies on, if any.
    bool is_shared = false; ///< That lane has the point already, and otherwise needs it to make a junction.
};

class MapSurvey {
public:
    explicit MapSurvey(const EditState& state) : state_(state) {}

    /// Reads the lanes and doors of the area that is shown.
    void update();
    const std::vector<SurveyedLane>& lanes() const { return lanes_; }
    const std::vector<std::pair<std::string, Vec>>& doors() const { return doors_; }

    Vec to_screen(Vec at) const;
    Vec from_screen(Vec point) const;
    /// Returns how many metres so many points of the screen span.
    float metres(float points) const;
    Vec snapped(Vec at) const;
    /// Snaps to a point of a lane other than `except`, else to its line, else to the snapping grid.
    LanePoint lane_point(Vec at, const std::string& except = "") const;
    /// Returns the position for something new, which on a level has the height of the floor that is shown.
    editor::Point on_ground(Vec at) const;
    /// Returns the cell that holds the point, whether or not the grid reaches it.
    editor::Cell cell_at(Vec at) const;

    EntryOutline outline_of(const editor::Path& entry) const;
    std::optional<Grip> grip_at(Vec at) const;
    /// Returns the entry of the door, person, lane or place at the point, or an empty path.
    editor::Path entry_at(Vec at) const;
    /// Returns the key of the place at the point, or an empty text.
    std::string place_at(Vec at) const;
    editor::Path entry_of(populace_holder holder) const;

private:
    const EditState& state_;
    std::vector<SurveyedLane> lanes_;
    std::vector<std::pair<std::string, Vec>> doors_;
};

} // namespace populace::viewer
