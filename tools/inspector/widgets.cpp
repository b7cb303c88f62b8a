// Draws the shared widgets: text, links, bars and the timeline of a day.
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inspector {
namespace {

std::string value_text(const populace_var& var) {
    if (var.type == POPULACE_BOOLEAN) {
        return var.number != 0 ? "true" : "false";
    }
    if (var.word != nullptr) {
        return var.word;
    }
    const std::string number = signed_text(var.number).substr(var.number < 0 ? 0 : 1);
    return var.number == std::round(var.number) ? number.substr(0, number.find('.')) : number;
}

/// Two rows may have the same text and target, and so the same ID. Since 1.91.2 ImGui shows that as an error unless
/// it is told otherwise.
bool selectable_row() {
#if IMGUI_VERSION_NUM >= 19120
    ImGui::PushItemFlag(ImGuiItemFlags_AllowDuplicateId, true);
    const bool clicked = ImGui::Selectable("##row");
    ImGui::PopItemFlag();
    return clicked;
#else
    return ImGui::Selectable("##row");
#endif
}

} // namespace

void text(const std::string& line) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(line.c_str());
    ImGui::PopTextWrapPos();
}

void note(const std::string& line) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    text(line);
    ImGui::PopStyleColor();
}

void notes(const std::vector<std::string>& parts) {
    std::string line = " ";
    for (const std::string& part : parts) {
        const std::string more = " " + part + (&part == &parts.back() ? "" : ",");
        if (line.size() > 1 && ImGui::CalcTextSize((line + more).c_str()).x > ImGui::GetContentRegionAvail().x) {
            note(std::exchange(line, " "));
        }
        line += more;
    }
    if (line.size() > 1) {
        note(line);
    }
}

bool section(const char* title) { return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen); }

bool choice(const std::string& line, std::uint64_t id) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(std::to_string(id).c_str());
    ImGui::PushID(line.c_str());
    const bool clicked = selectable_row();
    ImGui::PopID();
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), line.c_str());
    return clicked;
}

void link(World& world, const std::string& prefix, populace_holder to, populace_holder& clicked) {
    const std::string name = name_of(world, to);
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(150, 196, 245, 255));
    if (!name.empty() && choice(prefix + name, to.person.value + to.place.value)) {
        clicked = to;
    }
    ImGui::PopStyleColor();
}

void bar(float from, float to, ImU32 colour, const std::string& left, const std::string& right) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetTextLineHeight() + 2};
    const ImVec2 high{low.x + size.x, low.y + size.y};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg));
    canvas.AddRectFilled({low.x + (size.x * std::min(from, to)), low.y},
                         {low.x + (size.x * std::max(from, to)), high.y},
                         (colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 170));
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    canvas.AddText({low.x + 4, low.y + 1}, ink, left.c_str());
    canvas.AddText({high.x - 4 - ImGui::CalcTextSize(right.c_str()).x, low.y + 1}, ink, right.c_str());
    ImGui::Dummy(size);
}

ImU32 colour_of(const std::string& name) {
    std::uint32_t hash = 2'166'136'261U;
    for (const char c : name) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 16'777'619U;
    }
    return ImColor::HSV(static_cast<float>(hash % 360) / 360, 0.55F, 0.5F + (static_cast<float>(hash >> 30U) / 14));
}

ImU32 colour_of_activity(const std::string& name) {
    return name.empty() ? IM_COL32(120, 120, 120, 255) : colour_of(name);
}

void draw_belongings(World& world, populace_holder holder) {
    std::string line;
    const auto add = [&line](const std::string& part) { line += (line.empty() ? "" : ", ") + part; };
    std::int32_t item = 0;
    for (const std::int32_t count : *world.get_items(holder)) {
        if (count > 0) {
            add(std::to_string(count) + " " + name_in(world, POPULACE_ITEMS, item));
        }
        ++item;
    }
    if (!line.empty()) {
        text("Has " + line);
        line.clear();
    }
    for (const char* name : *world.get_names(POPULACE_VARS)) {
        // Graded traits, skills and goals have sections of their own.
        const std::string scope = std::string(name).substr(0, std::string(name).find('.') + 1);
        if (const auto var = world.get_var(holder, name);
            var && scope != "traits." && scope != "skills." && scope != "goals.") {
            add(words(name) + ": " + value_text(*var));
        }
    }
    if (!line.empty()) {
        text(line);
    }
}

DayStrip::DayStrip(double now)
    : now_(now), midnight_(std::floor(now / seconds_a_day) * seconds_a_day), corner_(ImGui::GetCursorScreenPos()),
      size_(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetTextLineHeight() * 1.3F) {
    fill(midnight_, midnight_ + seconds_a_day, ImGui::GetColorU32(ImGuiCol_FrameBg));
}

float DayStrip::x_at(double time) const {
    return corner_.x + (size_.x * static_cast<float>(std::clamp((time - midnight_) / seconds_a_day, 0.0, 1.0)));
}

bool DayStrip::fill(double from, double to, ImU32 colour, float height) const {
    const ImVec2 low{x_at(from), corner_.y + (size_.y * (1 - height))};
    const ImVec2 high{x_at(to), corner_.y + size_.y};
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, colour);
    return ImGui::IsMouseHoveringRect({low.x, corner_.y}, high);
}

bool DayStrip::finish() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({x_at(now_) - 1, corner_.y - 2}, {x_at(now_) + 1, corner_.y + size_.y + 2}, IM_COL32_WHITE);
    for (int hour = 0; hour < 24; hour += 6) {
        canvas.AddText({x_at(midnight_ + (hour * 3600.0)), corner_.y + size_.y + 1},
                       ImGui::GetColorU32(ImGuiCol_TextDisabled), clock_text(hour * 3600.0).c_str());
    }
    return ImGui::InvisibleButton("day", {size_.x, size_.y + ImGui::GetTextLineHeight()});
}

} // namespace populace::inspector
