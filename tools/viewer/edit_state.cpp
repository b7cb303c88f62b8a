// Carries out the editor's edits, and reloads the world after each.
#include "viewer/edit_state.hpp"

#include "common/failure.hpp"
#include "viewer/viewer.hpp"

#include <fmt/format.h>

namespace populace::viewer {

using editor::Path;
using editor::Value;
using editor::WorldFiles;

EditState::EditState(Viewer& owner, const Source& source)
    : viewer(owner), workspace_(source.read, source.paths.empty() ? "" : source.paths.back()) {}

void EditState::read_files() {
    try {
        files_ = workspace_.read();
    } catch (const tools::Failure& failure) {
        viewer.session.error = failure.what();
        return;
    }
    if (selected.size() > 2 && !files_->get(selected) && !files_->inherited(selected_entry(), selected[2])) {
        selected.resize(2);
    }
    if (!selected.empty() && !files_->get(selected_entry())) {
        selected.clear();
    }
}

EditWidgets::Names EditState::names_in(const std::string& section) const {
    return [this, section] {
        // Looking up each of a large map's places would take too long, and such a map has no templates among them.
        std::vector<std::string> keys = files_->keys(section);
        if (keys.size() < 500) {
            std::erase_if(keys, [&](const std::string& key) {
                return files_->text({section, key, "template"}) == "true";
            });
        }
        return keys;
    };
}

void EditState::edit(std::string label, editor::Edit change) {
    edit_and_select(std::move(label), [this, change = std::move(change)](WorldFiles& files) {
        change(files);
        return selected;
    });
}

void EditState::edit_and_select(std::string label, std::function<Path(WorldFiles&)> change) {
    queue_.emplace_back([this, label = std::move(label), change = std::move(change)] {
        Path result;
        std::vector<std::string> names = workspace_.edit(label, [&](WorldFiles& files) { result = change(files); });
        selected = result;
        for (std::string& name : names) {
            name = std::filesystem::path(name).filename().string();
        }
        return names.empty() ? std::string() : fmt::format("{}: saved in {}", label, fmt::join(names, ", "));
    });
}

void EditState::put(const Path& path, std::optional<Value> value) {
    edit(fmt::format("Change {} of {}", path.back(), path[1]), [path, value = std::move(value)](WorldFiles& files) {
        editor::require_entry(files, path);
        if (path.size() > 3 && path[2] == "slots") {
            editor::own_slots(files, path[1]);
        }
        if (value) {
            files.set(path, *value);
        } else {
            files.erase(path);
        }
    });
}

void EditState::erase_selected() {
    if (selected.empty()) {
        return;
    }
    const std::string part = selected[0] == "lanes" ? "a point of " : "a slot of ";
    edit_and_select("Delete " + (selected.size() > 2 ? part : "") + selected[1], [path = selected](WorldFiles& files) {
        editor::require_entry(files, path);
        if (path[0] == "doors") {
            editor::erase_door(files, path[1]);
        } else if (path.size() == 2) {
            files.erase(path);
        } else if (path[0] == "lanes") {
            editor::erase_lane_point(files, path[1], std::stoul(path.back()));
        } else {
            editor::erase_slot(files, path);
        }
        return editor::first_of(path, 2);
    });
}

void EditState::undo() {
    queue_.emplace_back([this] {
        const std::string label = workspace_.next_undo();
        workspace_.undo();
        return label.empty() ? label : "Undone: " + label;
    });
}

void EditState::redo() {
    queue_.emplace_back([this] {
        const std::string label = workspace_.next_redo();
        workspace_.redo();
        return label.empty() ? label : "Redone: " + label;
    });
}

void EditState::reload() {
    Session& session = viewer.session;
    session.error.clear();
    // The files load, so an error means that the running world has nobody in common with them.
    if (!session.reload_if_changed(1.0) && !session.error.empty()) {
        session.begin_again();
    }
    // The user has asked for what the repairs tell of.
    std::erase_if(session.remarks, [](const std::string& remark) { return remark.starts_with("repaired: "); });
    viewer.after_reload();
}

void EditState::carry_out() {
    for (const std::function<std::string()>& step : std::exchange(queue_, {})) {
        try {
            if (std::string told = step(); !told.empty()) {
                reload();
                viewer.session.tell(std::move(told));
            }
        } catch (const tools::Failure& failure) {
            viewer.session.notice_left = 0;
            viewer.session.error = fmt::format("That was not done.\n{}", failure.what());
        }
    }
}

} // namespace populace::viewer
