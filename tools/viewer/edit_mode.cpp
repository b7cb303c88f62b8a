// The editor's keys, its bar, and where its windows go.
#include "viewer/edit_mode.hpp"

#include "common/wrapper.hpp"
#include "editor/folder.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>

namespace populace::viewer {

void EditMode::set_open(bool open) {
    Viewer& viewer = state.viewer;
    const std::string& world = state.workspace().world();
    map_.cancel();
    is_open_ = false;
    if (open && editor::is_built_in(world)) {
        viewer.session.error =
            fmt::format("A built-in world has no files to edit. Copy it first: populace new DIR --from {}", world);
    } else if (open) {
        if (viewer.player.person().value != 0 && !viewer.session.is_replaying()) {
            viewer.player.let_go();
        }
        viewer.tool = Tool::none;
        state.read_files();
        is_open_ = state.has_files();
        map_.survey.update();
    }
}

void EditMode::open_if_empty() {
    if (editor::is_empty_folder(state.workspace().world())) {
        set_open(true);
        state.options.tool = EditTool::building;
        state.options.building_kind = "house";
        state.options.place_kind = "green";
    }
}

void EditMode::after_reload() {
    state.remarks.clear();
    if (is_open_) {
        state.read_files();
        map_.survey.update();
    }
}

void EditMode::carry_out() {
    state.carry_out();
    if (is_open_) {
        std::ranges::move(std::exchange(state.viewer.session.remarks, {}), std::back_inserter(state.remarks));
    }
}

void EditMode::read_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!is_open_ || io.WantTextInput) {
        return;
    }
    if (!io.KeyCtrl) {
        read_tool_keys(state.options);
    } else if (pressed(SDL_SCANCODE_Y) || (pressed(SDL_SCANCODE_Z) && io.KeyShift)) {
        map_.cancel();
        state.redo();
    } else if (pressed(SDL_SCANCODE_Z) && !map_.cancel()) {
        state.undo();
    }
    if (pressed(SDL_SCANCODE_RETURN)) {
        map_.finish_lane();
    }
    if ((pressed(SDL_SCANCODE_DELETE) || pressed(SDL_SCANCODE_BACKSPACE)) && !map_.cancel()) {
        // With the week in front, Delete must never take the person whose plan it is.
        if (state.options.tool == EditTool::day_plan) {
            week_.erase_block();
        } else {
            state.erase_selected();
        }
    }
}

void EditMode::back_out() {
    if (ImGui::GetIO().WantTextInput || map_.cancel() || (state.options.tool == EditTool::day_plan && week_.cancel())) {
        return;
    }
    if (std::exchange(state.options.tool, EditTool::select) == EditTool::select) {
        state.selected.clear();
    }
}

void EditMode::take_selection() {
    Viewer& viewer = state.viewer;
    if (editor::Path entry = map_.survey.entry_of(viewer.session.inspector.selected()); !entry.empty()) {
        state.selected = std::move(entry);
        if (const auto at = viewer.session.simulation->get_position(viewer.session.inspector.selected().person)) {
            viewer.camera.go_to(viewer.scene().chart().from_world(at->position));
        }
    }
    viewer.session.inspector.select({});
    viewer.following = false;
}

void EditMode::draw_bar() {
    EditWidgets::begin_window("edit bar", {state.viewer.camera.size.x / 2, 8}, {0.5F, 0}, 0, 100);
    const bool was_open = is_open_;
    if (state.widgets.button(was_open ? "Done" : "Edit", was_open, 52)) {
        set_open(!was_open);
    }
    for (const auto& [label, step, act] : {std::tuple{"Undo", state.workspace().next_undo(), &EditState::undo},
                                           {"Redo", state.workspace().next_redo(), &EditState::redo}}) {
        if (was_open) {
            ImGui::SameLine(0, 4);
            ImGui::BeginDisabled(step.empty());
            if (state.widgets.button(label)) {
                (state.*act)();
            }
            ImGui::EndDisabled();
            if (ImGui::IsItemHovered()) {
                ImGui::SetTooltip("%s", step.c_str());
            }
        }
    }
    ImGui::End();
}

void EditMode::draw() {
    // These leave room for the status above, and for the controls below.
    constexpr float top = 88;
    constexpr float foot = 96;
    constexpr float palette_width = 232;
    const Viewer& viewer = state.viewer;
    const Vec size = viewer.camera.size;
    state.widgets.begin_frame();
    if (is_open_ || viewer.player.person().value == 0) {
        draw_bar();
    }
    if (!is_open_) {
        return;
    }
    if (std::exchange(area_, viewer.scene().chart().area) != area_) {
        map_.survey.update();
    }
    take_selection();
    map_.draw();
    if (viewer.tool == Tool::none) {
        EditWidgets::begin_window("edit tools", {8, top}, {}, palette_width, size.y - top - foot);
        draw_palette(state);
        ImGui::End();
    }
    const float side = std::min(290.0F, size.x * 0.35F);
    if (!state.selected.empty()) {
        EditWidgets::begin_window("edit keys", {size.x - 8, 8}, {1, 0}, side, size.y - 8 - foot);
        draw_properties(state);
        ImGui::End();
    }
    if (state.options.tool == EditTool::day_plan && viewer.tool == Tool::none) {
        const float width = std::clamp(size.x - palette_width - side - 32, 620.0F, 900.0F);
        EditWidgets::begin_window("edit week", {palette_width + 16, top}, {}, width, size.y - top - foot);
        week_.draw();
        ImGui::End();
    }
}

} // namespace populace::viewer
