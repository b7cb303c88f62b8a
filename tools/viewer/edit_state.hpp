// What the editor's tools and windows share: the files, the selection, the options, and the edits that wait.
#pragma once

#include "editor/edits.hpp"
#include "editor/workspace.hpp"
#include "viewer/edit_widgets.hpp"
#include "viewer/session.hpp"

namespace populace::viewer {

class Viewer;

enum class EditTool : std::uint8_t { select, place, building, slot, door, lane, person, paint, day_plan };

/// What the next thing that a tool adds will be like. An empty name leaves the key out.
struct EditOptions {
    EditTool tool = EditTool::select;
    float snap = 1; ///< In metres.
    std::string place_kind;
    std::string building_kind;
    std::string plan;
    std::string slot_name;
    std::string door_to;
    std::string role;
    float lane_width = 2;
    editor::Paint paint = editor::Paint::wall;
    int brush = 1;  ///< In cells.
    float cell = 1; ///< The metres across a cell of a new grid.
};

/// An edit reloads the world, which cannot happen while a frame is being drawn. So tools queue their edits, and
/// `carry_out` makes them.
class EditState {
public:
    EditState(Viewer& owner, const Source& source);

    /// Returns the files as of the last load. Call it only while `has_files`.
    const editor::WorldFiles& files() const { return *files_; }
    bool has_files() const { return files_.has_value(); }
    /// Reads the files again. If they have a syntax error, the ones from before stay.
    void read_files();
    const editor::Workspace& workspace() const { return workspace_; }
    /// Returns a list for `EditWidgets::choose`, of the entries of a section that are not templates.
    EditWidgets::Names names_in(const std::string& section) const;
    /// Returns the entry that is selected, or that holds the selected slot or point.
    editor::Path selected_entry() const { return editor::first_of(selected, 2); }

    /// `label` names the step for Undo, as in "Move inn".
    void edit(std::string label, editor::Edit change);
    /// Does the same, and then selects the path that `change` returns.
    void edit_and_select(std::string label, std::function<editor::Path(editor::WorldFiles&)> change);
    /// Sets a key, or with no value removes it.
    void put(const editor::Path& path, std::optional<editor::Value> value);
    void erase_selected();
    void undo();
    void redo();
    /// Makes the queued edits and reloads the world. A refusal goes to the session's `error`.
    void carry_out();

    Viewer& viewer;
    /// An entry such as {"places", "inn"}, a slot of a place, a point of a lane, or nothing.
    editor::Path selected;
    /// The remarks of the last load. The palette holds them, since the session's own window would cover the map.
    std::vector<std::string> remarks;
    EditOptions options;
    EditWidgets widgets;

private:
    void reload();

    editor::Workspace workspace_;
    std::optional<editor::WorldFiles> files_;
    /// Each returns what to tell the user, or an empty text if it changed nothing.
    std::vector<std::function<std::string()>> queue_;
};

/// These draw the window of the tools, and that of the selection. They are defined in edit_palette.cpp and
/// edit_properties.cpp.
void draw_palette(EditState& state);
void draw_properties(EditState& state);
/// Picks the tool whose key has been pressed.
void read_tool_keys(EditOptions& options);

} // namespace populace::viewer
