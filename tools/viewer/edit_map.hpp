// The editor's tools that work on the map with the mouse.
#pragma once

#include "viewer/edit_survey.hpp"

#include <set>

namespace populace::viewer {

/// Turns presses, drags and releases into edits, and draws what a release would do.
class MapTools {
public:
    explicit MapTools(EditState& state) : survey(state), state_(state) {}

    /// `pointer` is where the mouse is on the screen, unless it is over a window. Returns whether a drag should pan.
    bool read_pointer(std::optional<Vec> pointer);
    /// Adds the lane that is being drawn, if it has two points.
    void finish_lane();
    /// Drops the drag or the lane that is under way. Returns false if there is none.
    bool cancel();
    /// It is defined in edit_overlay.cpp.
    void draw() const;

    MapSurvey survey;

private:
    /// What is happening between a press and its release.
    struct Drag {
        Vec from;
        Vec to;
        bool has_moved = false;
        std::optional<Grip> grip{};
        editor::Path entry{};    ///< What the select tool is moving whole.
        std::vector<Vec> roof{}; ///< The outline of the building that is being moved.
        std::set<editor::Cell> cells{};
    };

    void press(Vec at);
    void release(const Drag& drag);
    void paint_along(Vec from, Vec to);
    std::vector<editor::Cell> cells_under_brush(Vec at) const;
    /// Returns how far the dragged entry moves, which puts its first grip on the snapping grid.
    Vec shift_of(const Drag& drag) const;
    /// Returns where the dragged grip lands.
    LanePoint landing_of(const Drag& drag) const;
    /// Returns the bounds of the place or building that the drag would add, if it would have any.
    std::optional<Box> box_of(const Drag& drag) const;
    /// Returns the key of the building with bounds whose wall is at the point, and the nearest point of that wall.
    std::optional<std::pair<std::string, Vec>> wall_at(Vec at) const;
    /// Returns the key of the place that a slot at the point would belong to, or an empty text.
    std::string place_for_slot(Vec at) const;

    void drop_entry(const Drag& drag);
    void drop_grip(const Drag& drag);
    void drop_lane_point(const Grip& grip, const LanePoint& to);
    void add_place(const Drag& drag);
    void add_slot(const Drag& drag);
    void add_door(Vec at);
    void add_person(Vec at);
    void extend_lane(Vec at);
    /// Gives a new entry the area that is shown, unless that is the outdoors.
    editor::Value in_shown_area(editor::Value entry) const;

    // These are defined in edit_overlay.cpp.
    void draw_marks() const;
    void draw_selection() const;
    void draw_preview(Vec at) const;
    void draw_brush(Vec at) const;
    void draw_new_place(const Drag& drag) const;
    void draw_moving(const Drag& drag) const;

    EditState& state_;
    std::optional<Drag> drag_;
    std::optional<Vec> hover_;
    std::vector<LanePoint> lane_;
    EditTool tool_ = EditTool::select; ///< The tool that `drag_` and `lane_` were begun with.
};

} // namespace populace::viewer
