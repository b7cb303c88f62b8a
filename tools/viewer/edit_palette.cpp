// The window of the editor's tools, with the options of the one that is in use.
#include "inspector/widgets.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

struct ToolCard {
    EditTool tool;
    const char* label;
    char key;
    const char* help;
};

constexpr std::array<ToolCard, 9> tool_cards{{
    {EditTool::select, "Select", 'V',
     "Click a thing, then drag it or its grips. Drag a person to a new home, or with Shift to work."},
    {EditTool::place, "Place", 'P', "Click for a point, or drag out its bounds."},
    {EditTool::building, "Building", 'B', "Drag out its walls, or click for 8 by 6 m."},
    {EditTool::slot, "Slot", 'X', "Click in a place. Drag to give the slot a facing."},
    {EditTool::door, "Door", 'O', "Click a building for its front door, or the ground for a door to another area."},
    {EditTool::lane, "Lane", 'K', "Click each point. Click the last again, or press Enter, to finish."},
    {EditTool::person, "Person", 'M', "Click the place where they will live."},
    {EditTool::paint, "Paint", 'C', "Drag over the cells of the grid."},
    {EditTool::day_plan, "Day plan", 'G', "Drag on the week to add a block. Click a person to give them the plan."},
}};

/// Draws a row of buttons, of which one is lit.
template <class Item>
void pick_one(EditWidgets& widgets, const char* label, Item& chosen,
              std::initializer_list<std::pair<const char*, Item>> all) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", label);
    ImGui::PushID(label);
    float left = widgets.label_width + ImGui::GetStyle().WindowPadding.x;
    for (const auto& [name, item] : all) {
        ImGui::SameLine(std::exchange(left, 0.0F), 2);
        if (widgets.button(name, item == chosen)) {
            chosen = item;
        }
    }
    ImGui::PopID();
}

/// Returns the kinds that the files declare, or that places have.
std::vector<std::string> kinds_of_places(const EditState& state) {
    const std::vector<std::string> declared = state.names_in("kinds")();
    std::set<std::string> kinds(declared.begin(), declared.end());
    const tools::Simulation& simulation = state.viewer.session.simulation;
    for (const populace_place place : simulation.places()) {
        if (const populace_place_info info = simulation.place(place); std::string_view(info.kind) != info.key) {
            kinds.insert(info.kind);
        }
    }
    return {kinds.begin(), kinds.end()};
}

void draw_paint_options(EditState& state) {
    EditOptions& options = state.options;
    const Chart& chart = state.viewer.scene().chart();
    if (chart.indoors) {
        inspector::note("Only the outdoors has a grid.");
    } else if (chart.cells.columns > 0) {
        pick_one(state.widgets, "Cells", options.paint,
                 {{"Wall", editor::Paint::wall}, {"Water", editor::Paint::low}, {"Open", editor::Paint::open}});
        pick_one(state.widgets, "Brush", options.brush, {{"1\u00d71", 1}, {"3\u00d73", 3}, {"5\u00d75", 5}});
        // A tile map's picture is laid on the grid cell for cell.
        if (!chart.art && state.widgets.button("Grow the grid", false, -1)) {
            state.edit("Grow the grid", [](editor::WorldFiles& files) { editor::grow_grid(files, 8); });
        }
    } else {
        pick_one(state.widgets, "Cell", options.cell, {{"1 m wide", 1.0F}, {"2 m wide", 2.0F}});
        if (state.widgets.button("Add a grid", false, -1)) {
            const Box box = chart.axes.under(chart.extent.grown(20));
            state.edit("Add a grid", [box, cell = options.cell](editor::WorldFiles& files) {
                editor::add_grid(files, point_at(box.low), point_at(box.high), cell);
            });
        }
        inspector::note("This world has no grid. With one, the map turns over, since y then runs down.");
    }
}

void draw_tool_options(EditState& state) {
    EditOptions& options = state.options;
    const auto choose = [&state](const char* label, std::string& name, const EditWidgets::Names& names,
                                 const char* none) {
        name = state.widgets.choose(label, name, names, none).value_or(name);
    };
    const auto kinds = [&state] { return kinds_of_places(state); };
    switch (options.tool) {
    case EditTool::place: choose("Of kind", options.place_kind, kinds, "its own"); break;
    case EditTool::building:
        choose("Of kind", options.building_kind, kinds, "its own");
        choose("Inside", options.plan, state.names_in("plans"), "as its kind");
        break;
    case EditTool::slot:
        options.slot_name = state.widgets.field("Called", options.slot_name, "ordinary").value_or(options.slot_name);
        break;
    case EditTool::door: choose("Into", options.door_to, state.names_in("areas"), "a new area"); break;
    case EditTool::lane:
        pick_one(state.widgets, "Wide", options.lane_width,
                 {{"1", 1.0F}, {"2", 2.0F}, {"3", 3.0F}, {"4", 4.0F}, {"6", 6.0F}});
        break;
    case EditTool::person:
        if (const std::vector<std::string> roles = state.names_in("roles")();
            std::ranges::count(roles, options.role) == 0) {
            options.role = roles.empty() ? "" : roles.front();
        }
        choose("As", options.role, state.names_in("roles"), "");
        break;
    case EditTool::paint: draw_paint_options(state); break;
    default: break;
    }
    if (options.tool < EditTool::person) {
        pick_one(state.widgets, "Snap", options.snap, {{"0.1", 0.1F}, {"0.5", 0.5F}, {"1 m", 1.0F}, {"2 m", 2.0F}});
    }
}

} // namespace

void read_tool_keys(EditOptions& options) {
    for (const ToolCard& card : tool_cards) {
        if (pressed(static_cast<SDL_Scancode>(SDL_SCANCODE_A + (card.key - 'A')))) {
            options.tool = card.tool;
        }
    }
}

void draw_palette(EditState& state) {
    const float width = (ImGui::GetContentRegionAvail().x - 8) / 3;
    for (std::size_t i = 0; i < tool_cards.size(); ++i) {
        const ToolCard& card = tool_cards.at(i);
        if (i % 3 > 0) {
            ImGui::SameLine(0, 4);
        }
        if (state.widgets.button(card.label, card.tool == state.options.tool, width)) {
            state.options.tool = card.tool;
        }
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("Key %c", card.key);
        }
    }
    ImGui::Separator();
    state.widgets.label_width = 56;
    draw_tool_options(state);
    inspector::note(std::ranges::find(tool_cards, state.options.tool, &ToolCard::tool)->help);
    // Until a world has people, the loader warns of each activity that nobody has it.
    if (!state.remarks.empty() && state.viewer.session.simulation.info().people > 0 &&
        ImGui::CollapsingHeader(fmt::format("Warnings ({})###warnings", state.remarks.size()).c_str())) {
        std::ranges::for_each(state.remarks, inspector::note);
    }
}

} // namespace populace::viewer
