// The viewer's ImGui windows: status, controls, tools, the selection and messages.
#include "common/wrapper.hpp"
#include "inspector/widgets.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

using inspector::note;
using inspector::text;

constexpr float gap = 8;
constexpr float side_width = 360;
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_AlwaysAutoResize;

/// Begins a window that fits its contents, between `least` and `most`. `pivot` is the point of the window to put at
/// `at`.
void begin_card(const char* name, Vec at, Vec pivot, Vec least, Vec most) {
    ImGui::SetNextWindowPos({at.x, at.y}, ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSizeConstraints({least.x, least.y}, {most.x, std::max(most.y, 40.0F)});
    ImGui::Begin(name, nullptr, fixed);
}

/// Draws the sun by day, and the moon in its phase by night.
void draw_dial(const populace_environment& now) {
    constexpr float radius = 17;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 centre{corner.x + radius + 4, corner.y + radius + 8};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const bool sun = now.sun_angle > 0;
    canvas.AddCircleFilled(centre, radius, sun ? IM_COL32(255, 206, 92, 255) : IM_COL32(58, 64, 84, 255));
    const auto phase = static_cast<float>(now.moon_progress);
    const float lit_side = phase < 0.5F ? 1 : -1;
    for (int row = -34; row < 34 && !sun; ++row) {
        const float y = static_cast<float>(row) / 2;
        const float half = lit_side * std::sqrt(std::max((radius * radius) - ((y + 0.25F) * (y + 0.25F)), 0.0F));
        canvas.AddRectFilled({centre.x + (half * std::cos(2 * pi * phase)), centre.y + y},
                             {centre.x + half, centre.y + y + 0.5F}, IM_COL32(232, 234, 222, 255));
    }
    if (const Sky sky(now); sky.rain || sky.snow) {
        for (const ImVec2 puff : {ImVec2{-11, 10}, ImVec2{0, 5}, ImVec2{11, 9}, ImVec2{0, 10}}) {
            canvas.AddCircleFilled({centre.x + puff.x, centre.y + puff.y}, 9, IM_COL32(176, 186, 202, 255));
        }
    }
    ImGui::Dummy({(2 * radius) + 10, 2 * radius});
}

/// Draws the status window, and returns the y of its bottom edge.
float draw_status(const Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    const populace_environment now = simulation.environment();
    const populace_world_info info = simulation.info();
    begin_card("status", {gap, gap}, {}, {}, {600, 200});
    draw_dial(viewer.options.steady_light ? in_steady_light(now) : now);
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::Text("%s  %s, day %u", inspector::clock_text(now.time).c_str(), now.weekday, now.day);
    if (now.year > 1) {
        ImGui::SameLine(0, 0);
        ImGui::Text(", year %u", now.year);
    }
    ImGui::TextDisabled("%s, %s, %.0f \u00b0C, %s moon", now.season, now.weather, now.temperature,
                        inspector::words(now.moon).c_str());
    ImGui::TextDisabled("%s%s%u people", info.name, *info.name != 0 ? ", " : "", info.people);
    if (const float peak = viewer.scene().density().peak(); peak > 0 && !shows_bodies(viewer.camera)) {
        ImGui::TextDisabled("Brightest: about %.0f a hectare", std::ceil(peak / 10.0) * 10);
    }
    ImGui::EndGroup();
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

/// Draws the next button of a row, which wraps in a narrow window.
bool button(const char* label, bool lit = false, float space = 4) {
    if (ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + 110 < ImGui::GetIO().DisplaySize.x) {
        ImGui::SameLine(0, space);
    }
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor();
    return clicked;
}

bool menu(const char* label) {
    if (button(label, false, 4)) {
        ImGui::OpenPopup(label);
    }
    const bool open = ImGui::BeginPopup(label);
    if (open && ImGui::IsKeyPressed(imgui_key(SDL_SCANCODE_ESCAPE))) {
        ImGui::CloseCurrentPopup();
    }
    return open;
}

void draw_storey_menu(Viewer& viewer) {
    std::optional<int>& storey = viewer.options.storey;
    const std::string label = storey ? fmt::format("Floor {}###storey", *storey) : "Floors###storey";
    if (viewer.storeys() == 1 || !menu(label.c_str())) {
        return;
    }
    for (int floor = viewer.storeys() - 1; floor >= 0; --floor) {
        if (ImGui::Selectable(fmt::format("Floor {}", floor).c_str(), floor == storey)) {
            storey = floor;
        }
    }
    if (ImGui::Selectable("The busiest", !storey)) {
        storey.reset();
    }
    ImGui::EndPopup();
}

void draw_time_controls(Session& session) {
    if (ImGui::Button(session.paused ? "Play" : "Pause", {52, 0})) {
        session.paused = !session.paused;
    }
    if (button("Step")) {
        session.step_once();
    }
    for (int speed = 1; speed <= Session::fastest; speed *= 4) {
        if (button(fmt::format("{}\u00d7", speed).c_str(), speed == session.speed, speed == 1 ? 14 : 2)) {
            session.speed = speed;
        }
    }
    if (button("Years", session.speed == Session::time_lapse, 2)) {
        session.speed = Session::time_lapse;
    }
    if (menu("Skip to")) {
        const double next = (std::floor(session.simulation.time() / tools::hour) + 1) * tools::hour;
        for (int hours = 0; hours < 24; ++hours) {
            if (ImGui::Selectable(inspector::clock_text(next + (hours * tools::hour)).c_str())) {
                session.skip_to(next + (hours * tools::hour));
            }
        }
        ImGui::EndPopup();
    }
    if (menu("Weather")) {
        std::vector<const char*> names = session.simulation.names(POPULACE_WEATHERS);
        names.push_back("");
        ImGui::Dummy({150, 0});
        for (const char* name : names) {
            const bool present = std::string_view(name) == session.simulation.environment().weather;
            if (inspector::choice(std::string(*name != 0 ? name : "as the world has it") + (present ? " (now)" : ""),
                                  0)) {
                session.set_weather(name);
                session.tell("The weather changes at the sky's next tick.");
            }
        }
        ImGui::EndPopup();
    }
}

/// Draws the control bar, and returns the y of its top edge.
float draw_controls(Viewer& viewer) {
    const Vec size = viewer.camera.size;
    begin_card("controls", {size.x / 2, size.y - gap}, {0.5F, 1}, {}, size);
    draw_time_controls(viewer.session);
    for (const auto& [label, zoom] :
         {std::pair{"World", Zoom::world}, {"Village", Zoom::village}, {"Street", Zoom::street}}) {
        if (button(label, false, zoom == Zoom::world ? 14 : 2)) {
            viewer.zoom_to(zoom);
        }
    }
    if (const int floors = viewer.scene().chart().level.floors;
        floors > 1 && menu(fmt::format("Floor {}###floor", viewer.options.floor).c_str())) {
        for (int floor = floors - 1; floor >= 0; --floor) {
            if (ImGui::Selectable(fmt::format("Floor {}", floor).c_str(), floor == viewer.options.floor)) {
                viewer.show_floor(floor);
            }
        }
        ImGui::EndPopup();
    }
    draw_storey_menu(viewer);
    for (const auto& [label, tool] : {std::pair{"Find", Tool::find},
                                      {"Log", Tool::log},
                                      {"Chronicle", Tool::chronicle},
                                      {"Cost", Tool::cost},
                                      {"View", Tool::view},
                                      {"Keys", Tool::keys}}) {
        const bool is_offered = tool != Tool::chronicle || viewer.session.chronicle.is_kept();
        if (is_offered && button(label, viewer.tool == tool, tool == Tool::find ? 14 : 2)) {
            viewer.tool = viewer.tool == tool ? Tool::none : tool;
        }
    }
    if (button("Save", false, 14)) {
        viewer.session.quick_save();
    }
    if (button("Load", false, 2)) {
        viewer.quick_load();
    }
    const float top = ImGui::GetWindowPos().y;
    ImGui::End();
    return top;
}

void draw_view_options(Viewer& viewer) {
    ImGui::Checkbox("Lift the roofs near the middle", &viewer.options.lift_roofs);
    ImGui::Checkbox("Names of places", &viewer.options.names);
    ImGui::Checkbox("Fog over what they have not seen", &viewer.options.fog);
    for (const auto& [label, layer] : {std::pair{"Lanes, doors and lights", POPULACE_DRAW_LANES},
                                       {"Tiers: near is green, middle yellow, far red", POPULACE_DRAW_TIERS},
                                       {"The spawn grid and extras", POPULACE_DRAW_SPAWN_GRID},
                                       {"Velocities", POPULACE_DRAW_VELOCITIES}}) {
        ImGui::CheckboxFlags(label, &viewer.options.overlays, layer);
    }
    const std::vector<const char*> areas = viewer.session.simulation.names(POPULACE_AREAS);
    for (std::size_t i = 0; areas.size() > 1 && i < areas.size(); ++i) {
        if (areas[i] != viewer.scene().chart().area && viewer.scene().chart().spans(areas[i])) {
            continue;
        }
        if (inspector::choice(std::string(areas[i] == viewer.scene().chart().area ? "Showing " : "Show ") + areas[i],
                              i)) {
            viewer.show_area(areas[i]);
            viewer.zoom_to(Zoom::world);
        }
    }
}

void draw_keys() {
    for (const auto& [keys, meaning] : {std::pair{"Click", "Select a person or a place"},
                                        {"Drag, WASD", "Pan; Shift is faster"},
                                        {"Wheel, 1 2 3", "Zoom"},
                                        {"PgUp  PgDn", "A floor up or down"},
                                        {"Home", "The busiest floors again"},
                                        {"Space  .", "Pause, and step"},
                                        {"-  =  N", "Slower, faster, next hour"},
                                        {"[  ]", "An hour back or on; Shift, a day"},
                                        {"End", "Back to the present"},
                                        {"F6  F7", "Go to a date, whose day changed"},
                                        {"F  R  H", "Follow, roofs, hide panels"},
                                        {"/  L  F3", "Find, log, chronicle"},
                                        {"F2", "Edit the world"},
                                        {"F5  F9", "Quick save and load"},
                                        {"Enter", "Step in, take over, or let go"},
                                        {"WASD", "Walk them; Shift runs"},
                                        {"E, right click", "Use a place"},
                                        {"T", "Talk to the nearest"},
                                        {"1 to 9", "Reply, in a talk"}}) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine(120);
        ImGui::TextDisabled("%s", meaning);
    }
}

void draw_tool(Viewer& viewer, float top, float bottom) {
    if (viewer.tool == Tool::none && viewer.player.person().value == 0) {
        return;
    }
    const bool listing = viewer.tool == Tool::find || viewer.tool == Tool::log;
    const float width = viewer.tool == Tool::log ? 520 : side_width;
    begin_card(fmt::format("tool {}", static_cast<int>(viewer.tool)).c_str(), {gap, top}, {},
               {width, listing ? std::clamp(bottom - top, 0.0F, 380.0F) : 0}, {width, bottom - top});
    switch (viewer.tool) {
    case Tool::find: viewer.session.inspector.draw_search(); break;
    case Tool::log: viewer.session.inspector.draw_log(); break;
    case Tool::chronicle: draw_chronicle(viewer); break;
    case Tool::cost: viewer.session.costs.draw(); break;
    case Tool::view: draw_view_options(viewer); break;
    case Tool::keys: draw_keys(); break;
    default: draw_play_card(viewer);
    }
    ImGui::End();
}

void draw_selection(Viewer& viewer, float bottom) {
    const populace_holder selected = viewer.session.inspector.selected();
    const Style style = played_style(viewer.session.simulation);
    // A character who was made to be played needs no inspector.
    const auto info = viewer.session.simulation->get_person(selected.person);
    const bool own = info && info->player &&
                     (!style.meters.empty() || !style.todo.empty() || std::string_view(info->entry) == "player");
    const float width = std::min(side_width, viewer.camera.size.x * 0.42F);
    if ((selected.person.value == 0 || own) && selected.place.value == 0) {
        if (!style.todo.empty()) {
            begin_card("todo", {viewer.camera.size.x - gap, gap}, {1, 0}, {width, 0}, {width, bottom - gap});
            draw_todo(viewer);
            ImGui::End();
        }
        return;
    }
    begin_card("selection", {viewer.camera.size.x - gap, gap}, {1, 0}, {width, 0}, {width, bottom - gap});
    if (ImGui::Button("Close")) {
        viewer.session.inspector.select({});
    }
    if (viewer.session.simulation->get_person(selected.person)) {
        if (button("Follow", viewer.following)) {
            viewer.following = !viewer.following;
        }
        if (button(viewer.player.person().value == selected.person.value ? "Let go" : "Take over")) {
            viewer.session.start_new_future();
            viewer.toggle_control();
        }
    } else if (selected.place.value != 0 && viewer.player.person().value != 0 && button("Use")) {
        viewer.session.start_new_future();
        viewer.player.use(selected.place);
    }
    viewer.session.inspector.draw_selection();
    ImGui::End();
}

void draw_messages(Session& session, Vec size, float bottom) {
    const bool long_text = !session.error.empty() || !session.remarks.empty();
    if (!long_text && session.notice_left <= 0) {
        return;
    }
    begin_card("messages", {size.x / 2, bottom - 16}, {0.5F, 1}, {long_text ? 520.0F : 0.0F, 0}, {520, size.y / 2});
    if (session.notice_left > 0) {
        ImGui::PushTextWrapPos(500);
        ImGui::TextUnformatted(session.notice.c_str());
        ImGui::PopTextWrapPos();
    }
    if (!session.error.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(255, 150, 130, 255));
        text(session.error);
        ImGui::PopStyleColor();
        note("The world runs on as it was.");
    }
    std::ranges::for_each(session.remarks, note);
    if (long_text && ImGui::Button("Dismiss")) {
        session.error.clear();
        session.remarks.clear();
    }
    ImGui::End();
}

} // namespace

void draw_panels(Viewer& viewer) {
    const float top = draw_status(viewer) + gap;
    const populace_holder before = viewer.session.inspector.selected();
    const float bottom = viewer.timeline.draw(viewer, draw_controls(viewer) - (gap / 2)) - gap;
    draw_tool(viewer, top, bottom);
    draw_selection(viewer, bottom);
    draw_messages(viewer.session, viewer.camera.size, bottom);
    if (!viewer.session.notices.ending.empty()) {
        begin_card("ending", {viewer.camera.size.x / 2, bottom * 0.8F}, {0.5F, 0.5F}, {side_width, 0},
                   {side_width, bottom});
        draw_ending(viewer);
        ImGui::End();
    }
    // If a click on a link changed the selection, move the camera to it.
    if (const populace_holder now = viewer.session.inspector.selected();
        now.person.value != before.person.value || now.place.value != before.place.value) {
        viewer.show(now);
        viewer.tool = viewer.tool == Tool::find ? Tool::none : viewer.tool;
        if (viewer.camera.scale() < 8 && (now.person.value != 0 || now.place.value != 0)) {
            viewer.zoom_to(Zoom::village);
        }
    }
}

} // namespace populace::viewer
