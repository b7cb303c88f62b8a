// The controls of the editor's windows.
#pragma once

#include "viewer/geometry.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace populace::viewer {

/// Draws controls that have a label on their left, and keeps where each was, so that a test can click it. A control
/// that edits a value returns the new one, in the frame in which it changes.
class EditWidgets {
public:
    using Names = std::function<std::vector<std::string>()>;

    /// Forgets where the controls of the last frame were.
    void begin_frame() { boxes_.clear(); }
    /// Begins a window of a fixed width, which is as high as its contents up to `height`. A `width` of 0 fits them too.
    static void begin_window(const char* name, Vec at, Vec pivot, float width, float height);

    bool button(const std::string& label, bool lit = false, float width = 0);
    /// Draws a clickable row of text.
    bool row(const std::string& text);
    std::optional<bool> check(const char* label, bool on);
    /// The text counts once Enter is pressed or the field is left. `hint` shows while it is empty.
    std::optional<std::string> field(const char* label, const std::string& text, const std::string& hint = "");
    /// `names` is called only while the list is open. If there is a `none`, it heads the list and gives an empty text.
    std::optional<std::string> choose(const char* label, const std::string& chosen, const Names& names,
                                      const std::string& none = "");

    /// Keeps the place of the last item that ImGui drew.
    void mark(const std::string& label);
    /// Returns where a control was in the last frame. An item of an open list is called "LABEL/ITEM".
    std::optional<Box> where(const std::string& label) const;

    float label_width = 74;
    float control_width = -1; ///< In points, or -1 for the rest of the line.

private:
    void begin_control(const char* label) const;

    std::map<std::string, Box> boxes_;
    std::string typed_; ///< What the active field holds.
};

} // namespace populace::viewer
