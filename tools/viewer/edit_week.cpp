// The controls round the week's grid: which plan is shown, when it applies, and what the selected block is for.
#include "viewer/edit_week.hpp"

#include "inspector/widgets.hpp"

#include <fmt/core.h>

namespace populace::viewer {

using editor::Path;
using editor::Value;
using editor::WorldFiles;

const editor::ScheduleEntry* WeekWindow::selected_in(const editor::Week& week) const {
    const auto found = std::ranges::find(week.entries(), hours_, &editor::ScheduleEntry::hours);
    return found == week.entries().end() ? nullptr : &*found;
}

bool WeekWindow::cancel() {
    return std::exchange(drag_, std::nullopt).has_value() || !std::exchange(hours_, {}).empty();
}

void WeekWindow::erase_block() {
    if (!owner_.empty()) {
        change_block({state_.files(), schedule()}, std::nullopt);
    }
}

void WeekWindow::change_block(const editor::Week& week, const std::optional<editor::Block>& block) {
    const editor::ScheduleEntry* entry = selected_in(week);
    if (entry == nullptr) {
        return;
    }
    std::vector<editor::Block> blocks = entry->blocks;
    if (block_ < blocks.size() && block) {
        blocks[block_] = *block;
    } else if (block_ < blocks.size()) {
        blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(block_));
    }
    if (block && blocks == entry->blocks) {
        return;
    }
    state_.edit(block ? "Move a block" : "Delete a block",
                [week, hours = hours_, blocks](WorldFiles& files) { week.set_blocks(files, hours, blocks); });
    hours_ = block ? week.hours_of(blocks) : "";
}

void WeekWindow::draw_plan_picker() {
    EditWidgets& widgets = state_.widgets;
    const Path person = !state_.selected.empty() && state_.selected[0] == "people" ? state_.selected : Path{};
    const bool is_own = !owner_.empty() && owner_[0] == "people";
    const Path before = owner_;
    const std::string shown = owner_.empty() ? "none yet" : owner_[1] + (is_own ? "'s own" : "");
    if (const auto picked = widgets.choose("Showing", shown, state_.names_in("day_plans"))) {
        owner_ = {"day_plans", *picked};
    }
    ImGui::SameLine();
    if (widgets.button("New plan")) {
        owner_ = {"day_plans", state_.files().free_key("day_plans", "plan")};
        state_.edit("Add a day plan", [plan = owner_](WorldFiles& files) { files.set(plan, Value::table()); });
    }
    if (!owner_.empty() && !is_own) {
        ImGui::SameLine();
        if (widgets.button("Delete plan")) {
            state_.edit("Delete " + owner_[1],
                        [plan = owner_](WorldFiles& files) { editor::erase_day_plan(files, plan[1]); });
        }
    }
    if (!person.empty()) {
        ImGui::SameLine();
        if (widgets.button("Own schedule", owner_ == person)) {
            owner_ = person;
        }
    }
    if (!person.empty() && !owner_.empty() && owner_[0] == "day_plans") {
        const std::vector<std::string> plans = editor::split(state_.files().text(person / "day_plans"), ',');
        ImGui::SameLine(0, 12);
        if (const auto given = widgets.check(("For " + person[1]).c_str(), std::ranges::count(plans, owner_[1]) > 0)) {
            state_.edit("Change the plans of " + person[1], [person, given, plan = owner_[1]](WorldFiles& files) {
                editor::list_name(files, person / "day_plans", plan, *given);
            });
        }
    }
    if (owner_ != before) {
        hours_.clear();
    }
}

void WeekWindow::draw_plan_keys() {
    EditWidgets& widgets = state_.widgets;
    const Path plan = owner_;
    ImGui::PushID(plan[1].c_str());
    if (const auto key = widgets.field("Plan's key", plan[1])) {
        state_.edit("Rename " + plan[1], [plan, key](WorldFiles& files) { editor::rename_entry(files, plan, *key); });
        owner_[1] = *key;
    }
    for (const auto& [label, key, hint] : {std::tuple{"On", "days", "any day"}, {"When", "when", "always"}}) {
        ImGui::SameLine(0, 12);
        widgets.label_width = 0;
        widgets.control_width = std::string_view(key) == "when" ? -1 : 130;
        if (const auto typed = widgets.field(label, state_.files().text(plan / key), hint)) {
            state_.put(plan / key, typed->empty() ? std::nullopt : std::optional(Value::of(*typed)));
        }
    }
    ImGui::PopID();
}

void WeekWindow::draw_day_buttons(const editor::Week& week, const editor::ScheduleEntry& entry) {
    for (std::size_t day = 0; day < week.weekdays().size() && block_ < entry.blocks.size(); ++day) {
        editor::Block block = entry.blocks[block_];
        ImGui::SameLine(0, day == 0 ? 12 : 2);
        if (state_.widgets.button(week.short_name(day), block.days[day])) {
            block.days[day].flip();
            change_block(week, std::ranges::count(block.days, true) > 0 ? std::optional(block) : std::nullopt);
        }
    }
}

void WeekWindow::draw_block_keys(const editor::Week& week) {
    EditWidgets& widgets = state_.widgets;
    const editor::ScheduleEntry* entry = selected_in(week);
    if (entry != nullptr) {
        activity_ = entry->activity;
        place_ = entry->place;
    } else if (const auto all = state_.names_in("activities")(); std::ranges::count(all, activity_) == 0) {
        activity_ = all.empty() ? "" : all.front();
    }
    widgets.label_width = 78;
    widgets.control_width = 150;
    const auto activity =
        widgets.choose(entry != nullptr ? "Does" : "Next does", activity_, state_.names_in("activities"));
    ImGui::SameLine(0, 12);
    widgets.label_width = 0;
    const auto places = [this] {
        std::vector<std::string> names{"home", "work"};
        std::ranges::copy(state_.names_in("kinds")(), std::back_inserter(names));
        std::ranges::copy(state_.names_in("places")(), std::back_inserter(names));
        return names;
    };
    const auto place = widgets.choose("At", place_, places, "its usual place");
    activity_ = activity.value_or(activity_);
    place_ = place.value_or(place_);
    if (entry == nullptr) {
        return;
    }
    if (activity || place) {
        state_.edit("Change a block", [week, hours = hours_, does = activity_, at = place_](WorldFiles& files) {
            week.set_activity(files, hours, does, at);
        });
    }
    ImGui::SameLine(0, 12);
    if (widgets.button("Delete block")) {
        change_block(week, std::nullopt);
    }
    widgets.label_width = 78;
    ImGui::PushID(entry->hours.c_str());
    if (const auto hours = widgets.field("Its hours", entry->hours)) {
        state_.edit("Move a block",
                    [path = schedule() / entry->hours, hours](WorldFiles& files) { files.rename(path, *hours); });
        hours_ = *hours;
    }
    ImGui::PopID();
    draw_day_buttons(week, *entry);
    if (entry->variants > 1) {
        inspector::note(
            fmt::format("This is the first of {} variants. The others are kept as they are.", entry->variants));
    }
}

void WeekWindow::draw() {
    EditWidgets& widgets = state_.widgets;
    if (owner_.empty() || !state_.files().get(owner_)) {
        const std::vector<std::string> plans = state_.names_in("day_plans")();
        owner_ = plans.empty() ? Path{} : Path{"day_plans", plans.front()};
        if (const Path entry = state_.selected_entry();
            plans.empty() && !entry.empty() && state_.files().get(entry / "schedule")) {
            owner_ = entry;
        }
    }
    widgets.label_width = 78;
    widgets.control_width = 150;
    const bool had_plan = !owner_.empty();
    draw_plan_picker();
    if (!had_plan || owner_.empty()) {
        inspector::note("A day plan says what someone does at which hours. Make one, or select a person to see their "
                        "own schedule.");
    } else {
        const editor::Week week(state_.files(), schedule());
        if (owner_[0] == "day_plans") {
            draw_plan_keys();
        }
        draw_grid(week);
        draw_block_keys(week);
        for (const editor::ScheduleEntry& entry : week.entries()) {
            if (entry.blocks.empty() &&
                widgets.row(fmt::format("Not on the grid: {} at {}", entry.activity, entry.hours))) {
                hours_ = entry.hours;
            }
        }
    }
    widgets.control_width = -1;
}

} // namespace populace::viewer
