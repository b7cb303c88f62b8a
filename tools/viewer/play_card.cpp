// The windows for the player: their card, their to-do list and the ending.
#include "common/wrapper.hpp"
#include "inspector/widgets.hpp"
#include "viewer/phrases.hpp"
#include "viewer/viewer.hpp"

#include <fmt/format.h>

namespace populace::viewer {
namespace {

using inspector::note;

constexpr ImU32 amber = IM_COL32(255, 200, 110, 255);
constexpr ImU32 alarm_red = IM_COL32(255, 140, 120, 255);
constexpr ImU32 pale_green = IM_COL32(160, 222, 160, 255);

void tinted(ImU32 colour, const std::string& line) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    inspector::text(line);
    ImGui::PopStyleColor();
}

void draw_errands(Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    std::vector<populace_option> options =
        tools::items_of<populace_option>(tools::require(simulation->get_options(viewer.player.person())).options);
    std::erase_if(options, [](const populace_option& option) { return option.ruled_out != nullptr; });
    if (options.empty() || !inspector::section("Things to do")) {
        return;
    }
    for (const populace_option& option : options) {
        std::string line = capitalised(label_of_activity(simulation, option.activity));
        if (option.place.value != 0) {
            line += fmt::format(" at {}, {:.0f} m", title_of(simulation, {{}, option.place}), option.distance);
        }
        if (inspector::choice(line, 0)) {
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
        return;
    }
    const double share =
        var ? var->number : (simulation.needs(own)[static_cast<std::size_t>(need - needs.begin())].level + 1) / 2;
    const bool dire = var ? share >= 0.5 : share < 0.3;
    inspector::bar(0, static_cast<float>(std::clamp(share, 0.0, 1.0)), dire ? inspector::bad : inspector::good,
                   capitalised(inspector::words(name)), fmt::format("{:.0f}%", share * 100));
}

void draw_goods(const tools::Simulation& simulation, populace_person own) {
    std::vector<std::string> goods;
    const std::vector<std::int32_t> counts = simulation.items({own, {}});
    const std::vector<const char*> items = simulation.names(POPULACE_ITEMS);
    for (std::size_t item = 0; item < counts.size(); ++item) {
        if (counts[item] > 0) {
            goods.push_back(amount_of(simulation, items[item], counts[item]));
        }
    }
    if (!goods.empty()) {
        inspector::text(fmt::format("You have {}.", fmt::join(goods, ", ")));
    }
}

const char* word_for_standing(double standing) {
    for (const auto& [least, word] :
         {std::pair{50, "honoured"}, {10, "liked"}, {-10, "neutral"}, {-50, "distrusted"}}) {
        if (standing >= least) {
            return word;
        }
    }
    return "hated";
}

void draw_standing(const tools::Simulation& simulation, populace_person own) {
    for (const char* faction : simulation.names(POPULACE_FACTIONS)) {
        const double standing = *simulation->get_standing(own, faction);
        inspector::bar(0.5F, static_cast<float>(standing + 100) / 200, standing < 0 ? inspector::bad : inspector::good,
                       capitalised(label_of(simulation, "factions", faction)), word_for_standing(standing));
    }
}

void draw_keys_of_player(const Viewer& viewer, const Style& style) {
    const tools::Simulation& simulation = viewer.session.simulation;
    std::map<std::string, std::string> meanings;
    const auto add = [&meanings](const std::string& key, const std::string& meaning) {
        std::string& line = meanings[capitalised(key)];
        line += (line.empty() ? "" : " / ") + meaning;
    };
    for (const auto& [key, activity] : viewer.player.buttons()) {
        const std::string needs =
            style_of(simulation, "activities", simulation.name(POPULACE_ACTIVITIES, activity)).needs;
        add(key, label_of_activity(simulation, activity) + (needs.empty() ? "" : " (needs " + needs + ")"));
    }
    if (!style.player) {
        add("e", "use a place or a door");
    }
    if (!style.player || !style.asks.empty() || !style.trades.empty()) {
        add("t", style.trades.empty() ? "talk" : "talk and trade");
    }
    add("WASD", "walk");
    meanings.try_emplace("Shift", "run");
    ImGui::Separator();
    std::vector<std::pair<std::string, std::string>> rows(meanings.begin(), meanings.end());
    std::ranges::stable_partition(rows, [](const auto& row) { return row.first.size() > 1; });
    for (const auto& [key, meaning] : rows) {
        ImGui::TextUnformatted(key.c_str());
        ImGui::SameLine(64);
        note(meaning);
    }
}

/// Draws the talk or the offer, and returns false if there is neither.
bool draw_conversation(Viewer& viewer) {
    Conversation& conversation = viewer.player.conversation;
    const std::vector<Reply> replies = conversation.replies();
    if (replies.empty()) {
        return false;
    }
    ImGui::Separator();
    if (!conversation.offer()) {
        note("Talking to " + title_of(viewer.session.simulation, {conversation.partner(), {}}));
    }
    if (const std::string prompt = conversation.prompt(); !prompt.empty()) {
        tinted(amber, prompt);
    }
    for (std::size_t i = 0; i < replies.size(); ++i) {
        if (inspector::choice(fmt::format("{}   {}", i + 1, replies[i].text), i) && !viewer.session.is_replaying()) {
            replies[i].take();
            break;
        }
    }
    return true;
}

void draw_tick_box(bool ticked) {
    const float side = ImGui::GetTextLineHeight();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const auto at = [&](float x, float y) { return ImVec2{low.x + (x * side), low.y + (y * side)}; };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRect(at(0.1F, 0.1F), at(0.9F, 0.9F), ImGui::GetColorU32(ImGuiCol_TextDisabled), 2);
    if (ticked) {
        canvas.AddLine(at(0.2F, 0.45F), at(0.45F, 0.72F), pale_green, 2.5F);
        canvas.AddLine(at(0.42F, 0.72F), at(1, 0), pale_green, 2.5F);
    }
    ImGui::Dummy({side, side});
    ImGui::SameLine();
}

} // namespace

void draw_play_card(Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    const populace_person own = viewer.player.person();
    const populace_person_info info = simulation.person(own);
    const Style style = played_style(simulation);
    const bool is_nameless = std::string_view(info.entry) == "player" && std::string_view(info.name) == info.key;
    inspector::text("You are " + (is_nameless ? "a newcomer" : title_of(simulation, {own, {}})));
    if (info.jailed || info.wanted) {
        ImGui::SameLine(0, 18);
        tinted(alarm_red, info.jailed ? "In jail" : "Wanted");
    }
    for (const std::string& meter : style.meters) {
        draw_meter(simulation, own, meter);
    }
    draw_standing(simulation, own);
    draw_goods(simulation, own);
    for (const std::string& line :
         {viewer.player.progress_of_home(), viewer.player.prices_here(viewer.scene().chart())}) {
        if (!line.empty()) {
            note(line);
        }
    }
    if (viewer.player.is_wilful()) {
        tinted(amber, "A will of their own: " + label_of_activity(simulation, info.activity));
    }
    const bool is_talking = draw_conversation(viewer);
    draw_keys_of_player(viewer, style);
    if (!viewer.session.notices.all().empty()) {
        ImGui::Separator();
    }
    for (const Notice& notice : viewer.session.notices.all()) {
        tinted(notice.is_bad ? alarm_red : pale_green, notice.text);
    }
    if (!is_talking && !style.player && !info.jailed && !viewer.session.is_replaying()) {
        draw_errands(viewer);
    }
}

void draw_todo(const Viewer& viewer) {
    const tools::Simulation& simulation = viewer.session.simulation;
    const std::vector<Task> todo = played_style(simulation).todo;
    const auto is_ticked = [&simulation](const Task& task) { return is_done(simulation, task).value_or(false); };
    inspector::text(fmt::format("To do: {} of {} done", std::ranges::count_if(todo, is_ticked), todo.size()));
    ImGui::Separator();
    for (const Task& task : todo) {
        draw_tick_box(is_ticked(task));
        (is_ticked(task) ? note : inspector::text)(task.text);
    }
}

void draw_ending(Viewer& viewer) {
    tinted(amber, "The end");
    ImGui::Separator();
    inspector::text(viewer.session.notices.ending);
    if (ImGui::Button("Play on")) {
        viewer.session.notices.ending.clear();
    }
}

} // namespace populace::viewer
