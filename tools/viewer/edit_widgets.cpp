// Buttons, fields and lists with labels, on top of ImGui.
#include "viewer/edit_widgets.hpp"

#include "inspector/widgets.hpp"
#include "viewer/imgui_versions.hpp"

namespace populace::viewer {

void EditWidgets::begin_window(const char* name, Vec at, Vec pivot, float width, float height) {
    ImGui::SetNextWindowPos({at.x, at.y}, ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, std::max(height, 40.0F)});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

void EditWidgets::mark(const std::string& label) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    boxes_[label] = {{low.x, low.y}, {high.x, high.y}};
}

std::optional<Box> EditWidgets::where(const std::string& label) const {
    const auto found = boxes_.find(label);
    return found == boxes_.end() ? std::nullopt : std::optional(found->second);
}

bool EditWidgets::button(const std::string& label, bool lit, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool clicked = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor();
    mark(label);
    return clicked;
}

bool EditWidgets::row(const std::string& text) {
    const bool clicked = inspector::choice(text, std::hash<std::string>()(text));
    mark(text);
    return clicked;
}

void EditWidgets::begin_control(const char* label) const {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(left + label_width, ImGui::GetCursorPosX()));
    ImGui::SetNextItemWidth(control_width);
}

std::optional<bool> EditWidgets::check(const char* label, bool on) {
    begin_control(label);
    const bool clicked = ImGui::Checkbox((std::string("##") + label).c_str(), &on);
    mark(label);
    return clicked ? std::optional(on) : std::nullopt;
}

std::optional<std::string> EditWidgets::field(const char* label, const std::string& text, const std::string& hint) {
    begin_control(label);
    std::string buffer = text;
    buffer.resize(text.size() + 1024);
    if (ImGui::InputTextWithHint((std::string("##") + label).c_str(), hint.c_str(), buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        typed_ = buffer.substr(0, buffer.find('\0'));
    }
    mark(label);
    return ImGui::IsItemDeactivatedAfterEdit() && typed_ != text ? std::optional(typed_) : std::nullopt;
}

std::optional<std::string> EditWidgets::choose(const char* label, const std::string& chosen, const Names& names,
                                               const std::string& none) {
    begin_control(label);
    if (!ImGui::BeginCombo((std::string("##") + label).c_str(), (chosen.empty() ? none : chosen).c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        mark(label);
        return std::nullopt;
    }
    std::vector<std::string> all = names();
    if (!none.empty()) {
        all.emplace(all.begin());
    }
    std::optional<std::string> picked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(all.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const std::string& name = all[static_cast<std::size_t>(i)];
            const std::string& shown = name.empty() ? none : name;
            ImGui::PushID(i);
            if (ImGui::Selectable(shown.c_str(), name == chosen) && name != chosen) {
                picked = name;
            }
            ImGui::PopID();
            mark(std::string(label) + '/' + shown);
        }
    }
    if (pressed(SDL_SCANCODE_ESCAPE)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return picked;
}

} // namespace populace::viewer
