// Writes edits to the disk, and takes them back.
#pragma once

#include "editor/world_files.hpp"

#include <functional>

namespace populace::editor {

using Edit = std::function<void(WorldFiles&)>;

/// The files of a world on the disk, with the history of their edits. An edit, an undo or a redo either happens whole,
/// or throws Failure and changes no file. It throws if the world would not load, or if a change made outside would be
/// lost.
class Workspace {
public:
    /// `read` reads the world's files afresh, and `world` is the file or folder that its base comes from.
    Workspace(std::function<tools::Setup()> read, std::string world);

    const std::string& world() const { return world_; }
    /// Returns the files as they are on the disk now. Throws Failure.
    WorldFiles read() const;

    /// Makes an edit to the files as they are now, as one step. Returns the names of those that it changed.
    std::vector<std::string> edit(const std::string& label, const Edit& change);
    void undo();
    void redo();
    /// These two return the label of the step, or an empty text if there is none.
    std::string next_undo() const { return done_.empty() ? "" : done_.back().label; }
    std::string next_redo() const { return undone_.empty() ? "" : undone_.back().label; }

private:
    /// The bytes of a file on each side of a step. A file that does not exist has none.
    struct Change {
        std::string path;
        std::optional<std::string> before;
        std::optional<std::string> after;
    };
    struct Step {
        std::string label;
        std::vector<Change> changes;
    };

    /// Takes back the last step of `from`, and adds the step that did so to `to`.
    void reverse(std::vector<Step>& from, std::vector<Step>& to);
    /// Returns the world as it would be after the changes.
    tools::Setup setup_after(const std::vector<Change>& changes) const;
    void write(const std::vector<Change>& changes) const;

    std::function<tools::Setup()> read_;
    std::string world_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
};

} // namespace populace::editor
