// The viewer's editor, which changes the world's own files.
#pragma once

#include "viewer/edit_map.hpp"
#include "viewer/edit_week.hpp"

namespace populace::viewer {

/// Opens and closes the editor, and hands input to its tools and windows.
class EditMode {
public:
    /// The world is the last of the source's paths.
    EditMode(Viewer& viewer, const Source& source) : state(viewer, source) {}

    bool is_open() const { return is_open_; }
    /// For a built-in world the editor stays closed, and says how to copy it.
    void set_open(bool open);
    /// Opens the editor if the world is an empty folder.
    void open_if_empty();
    void after_reload();

    void read_keys();
    /// `pointer` is where the mouse is on the screen, unless it is over a window. Returns whether a drag should pan.
    bool read_pointer(std::optional<Vec> pointer) { return map_.read_pointer(pointer); }
    /// Drops one thing, as Esc does: a drag, then the tool, then the selection.
    void back_out();
    /// Makes the edits that the tools and windows have asked for.
    void carry_out();
    /// Draws the Edit button, or while the editor is open its windows and marks.
    void draw();

    EditState state;

private:
    void draw_bar();
    /// Selects what Find or the log has selected for the inspector.
    void take_selection();

    MapTools map_{state};
    WeekWindow week_{state};
    bool is_open_ = false;
    std::string area_; ///< The area that the map was last surveyed in.
};

} // namespace populace::viewer
