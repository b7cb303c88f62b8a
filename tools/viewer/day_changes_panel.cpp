// Lists those whose day an edit changed, each with the first difference and both days.
#include "common/wording.hpp"
#include "inspector/widgets.hpp"
#include "viewer/timeline.hpp"

#include <cmath>
#include <fmt/core.h>

namespace populace::viewer {
namespace {

constexpr float spell_height = 10;

std::string activity_of(const Spell& spell) { return spell.activity.empty() ? "no activity" : spell.activity; }

std::string spell_text(const Spell& spell) {
    return activity_of(spell) + (spell.place.empty() ? "" : " at " + spell.place);
}

/// Returns the first difference in words, such as "rest, not eat" or "eat, 20min later".
std::string difference_text(const DayChange& change) {
    const auto [old_next, new_next] = std::ranges::mismatch(change.before, change.after);
    const bool has_old = old_next != change.before.end();
    const bool has_new = new_next != change.after.end();
    if (has_old && has_new && spell_text(*old_next) == spell_text(*new_next)) {
        const double shift = std::abs(new_next->from - old_next->from);
        return fmt::format("{}, {} {}", activity_of(*new_next),
                           tools::duration_text(shift < 60 ? shift : std::round(shift / 60) * 60),
                           new_next->from > old_next->from ? "later" : "earlier");
    }
    const auto old_later = std::ranges::upper_bound(change.before, change.time, {}, &Spell::from);
    const auto new_later = std::ranges::upper_bound(change.after, change.time, {}, &Spell::from);
    if (old_later == change.before.begin()) {
        return "is here only under the new files";
    }
    if (new_later == change.after.begin()) {
        return "was here only under the old files";
    }
    const Spell& before = *(old_later - 1);
    const Spell& after = *(new_later - 1);
    return before.activity == after.activity ? fmt::format("{}, not at {}", spell_text(after), before.place)
                                             : fmt::format("{}, not {}", activity_of(after), activity_of(before));
}

/// Draws one run's day as a thin strip, with a mark at the first difference.
void draw_spells(const char* label, const DayChange::Spells& spells, double differs, const DayComparison& day) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - 36;
    const float top = corner.y + ((ImGui::GetTextLineHeight() - spell_height) / 2);
    const auto x_at = [&](double time) {
        const double share = std::clamp((time - day.begins()) / (day.ends() - day.begins()), 0.0, 1.0);
        return corner.x + 36 + (width * static_cast<float>(share));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText(corner, ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
    for (std::size_t i = 0; i < spells.size(); ++i) {
        const ImVec2 low{x_at(spells[i].from), top};
        const ImVec2 high{x_at(i + 1 < spells.size() ? spells[i + 1].from : day.ends()), top + spell_height};
        canvas.AddRectFilled(low, high, inspector::colour_of_activity(spells[i].activity));
        if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high)) {
            ImGui::SetTooltip("%s %s", inspector::clock_text(spells[i].from).c_str(), spell_text(spells[i]).c_str());
        }
    }
    canvas.AddRectFilled({x_at(differs) - 1, top - 2}, {x_at(differs) + 1, top + spell_height + 2}, IM_COL32_WHITE);
    ImGui::Dummy({width, spell_height + 1});
}

/// Draws one person's row, and returns true if it was clicked.
bool draw_day_change(const DayChange& change, const DayComparison& day, bool is_selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetTextLineHeightWithSpacing() + (2 * spell_height) + 14;
    const bool clicked = ImGui::Selectable("##change", is_selected, 0, {0, height});
    if (!ImGui::IsItemVisible()) {
        return false;
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::TextUnformatted(fmt::format("{}  {}", inspector::clock_text(change.time), change.name).c_str());
    ImGui::SameLine();
    ImGui::TextDisabled("%s", difference_text(change).c_str());
    draw_spells("old", change.before, change.time, day);
    draw_spells("new", change.after, change.time, day);
    ImGui::SetCursorScreenPos({corner.x, corner.y + height});
    ImGui::Dummy({0, 0});
    return clicked;
}

} // namespace

void draw_day_changes(Session& session) {
    if (!session.comparison) {
        return;
    }
    DayComparison& day = *session.comparison;
    day.start();
    const DayChanges* changes = day.changes();
    if (changes == nullptr) {
        inspector::note("Running the day under the old files, and then under the new.");
        ImGui::ProgressBar(day.progress());
        return;
    }
    if (!changes->error.empty()) {
        inspector::text("The day could not be replayed: " + changes->error);
        return;
    }
    inspector::text(fmt::format("From {} to midnight, {} of {} differ.", tools::moment_text(day.begins()),
                                changes->changed, tools::counted(changes->people, "person", "people")));
    if (changes->changed > 0) {
        inspector::note("A click replays it, in place of that day on the timeline.");
    }
    int row = 0;
    for (const DayChange& change : changes->listed) {
        ImGui::PushID(row++);
        ImGui::Separator();
        const std::uint64_t selected = session.inspector.selected().person.value;
        if (draw_day_change(change, day, selected != 0 && selected == change.person.value)) {
            session.watch(change);
        }
        ImGui::PopID();
    }
    if (changes->changed > changes->listed.size()) {
        inspector::note(fmt::format("The days of {} more change later.", changes->changed - changes->listed.size()));
    }
}

} // namespace populace::viewer
