// The window for the person whom the player has taken over: meters, keys and errands.
#include "common/wrapper.hpp"
#include "inspector/widgets.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

using inspector::note;

void draw_errands(Viewer& viewer) {
    World& world = *viewer.session.simulation;
    const populace_person own = viewer.player.person();
    note("WASD walks, E or a right click uses a place or a door, T talks, Esc lets go. Or click what they could do "
         "now:");
    const auto options = tools::require(world.get_options(own));
    for (const populace_option& option : tools::items_of<populace_option>(options.options)) {
        const std::string place = inspector::name_of(world, {{}, option.place});
        if (option.ruled_out == nullptr &&
            inspector::choice(inspector::name_in(world, POPULACE_ACTIVITIES, option.activity) +
                                  (place.empty() ? "" : fmt::format(" at {}, {:.0f} m", place, option.distance)),
                              0)) {
            viewer.player.send(option.activity, {});
        }
    }
}

/// Draws a meter for a need, from -1 to 1, or for a variable of the person or the world, from 0 to 1.
void draw_meter(const tools::Simulation& simulation, populace_person own, const std::string& name) {
    const std::vector<const char*> needs = simulation.names(POPULACE_NEEDS);
    const auto need = std::ranges::find(needs, name);
    std::optional<populace_var> var = simulation.var({own, {}}, name.c_str());
    var = var ? var : simulation.var({}, name.c_str());
    if (need == needs.end() && !var) {
        note(fmt::format(R"(There is no need or variable "{}" for a meter.)", name));
        return;
    }
    const double share =
        var ? var->number : (simulation.needs(own)[static_cast<std::size_t>(need - needs.begin())].level + 1) / 2;
    const bool dire = var ? share > 0.6 : share < 0.3;
    inspector::bar(0, static_cast<float>(std::clamp(share, 0.0, 1.0)), dire ? inspector::bad : inspector::good,
                   inspector::words(name), fmt::format("{:.0f}%", share * 100));
}

void draw_buttons(const Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    std::map<std::string, std::string> meanings;
    for (const auto& [key, activity] : viewer.player.buttons()) {
        std::string& line = meanings[static_cast<char>(std::toupper(key.front())) + key.substr(1)];
        line += (line.empty() ? "" : ", or ") + inspector::name_in(*simulation, POPULACE_ACTIVITIES, activity);
    }
    meanings["WASD"] = "walk";
    for (const auto& [key, meaning] : meanings) {
        ImGui::TextUnformatted(key.c_str());
        ImGui::SameLine(64);
        note(meaning);
    }
}

} // namespace

void draw_play_card(Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    const populace_person own = viewer.player.person();
    const Style style = viewer.player.style();
    inspector::text("You are " + holder_name(simulation, {own, {}}));
    for (const std::string& meter : style.meters) {
        draw_meter(simulation, own, meter);
    }
    if (viewer.player.is_wilful()) {
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(255, 200, 110, 255));
        inspector::text("A will of their own: " +
                        inspector::name_in(*simulation, POPULACE_ACTIVITIES, simulation.person(own).activity));
        ImGui::PopStyleColor();
    }
    if (style.player) {
        draw_buttons(viewer);
    } else if (!viewer.session.is_replaying()) {
        draw_errands(viewer);
    }
}

} // namespace populace::viewer
