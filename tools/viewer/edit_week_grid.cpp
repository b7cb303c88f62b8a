// The week's grid, which has a row for each day, and the drags that add, move and stretch its blocks.
#include "inspector/widgets.hpp"
#include "viewer/edit_week.hpp"

#include <fmt/core.h>

namespace populace::viewer {

using editor::Block;
using editor::minutes_a_day;

namespace {

constexpr int quarter_hour = 15;
constexpr float day_height = 25;

int to_quarter(int minutes) { return static_cast<int>(std::lround(minutes / double{quarter_hour})) * quarter_hour; }

/// Returns a moment as minutes since the midnight before the block began, or nothing if it is outside the block.
std::optional<int> within_block(const Block& block, int day, int minutes) {
    const auto days = static_cast<int>(block.days.size());
    for (const int back : {0, 1}) {
        const int at = minutes + (back * minutes_a_day);
        if (block.days[static_cast<std::size_t>((day - back + days) % days)] && at >= block.from && at <= block.to &&
            (back == 0 || block.to > minutes_a_day)) {
            return at;
        }
    }
    return std::nullopt;
}

/// Draws the lines of the grid, and blocks on it.
class WeekPainter {
public:
    explicit WeekPainter(const Box& box) : box_(box) {}

    void draw_lines(const editor::Week& week) const {
        for (std::size_t day = 0; day < week.weekdays().size(); ++day) {
            const float top = y_at(day);
            canvas_.AddRectFilled({box_.low.x, top}, {box_.high.x, top + day_height - 1}, IM_COL32(46, 51, 62, 255));
            canvas_.AddText({box_.low.x - 38, top + 4}, dim_, week.short_name(day).c_str());
        }
        for (int hour = 0; hour < 24; ++hour) {
            const float x = std::round(x_at(hour * 60));
            canvas_.AddRectFilled({x, box_.low.y}, {x + 1, box_.high.y},
                                  IM_COL32(255, 255, 255, hour % 3 == 0 ? 44 : 16));
            if (hour % 3 == 0) {
                canvas_.AddText({x, box_.low.y - 18}, dim_, editor::time_text(hour * 60).c_str());
            }
        }
    }

    void draw_block(const Block& block, const std::string& activity, const std::string& label, bool lit) const {
        const std::size_t days = block.days.size();
        for (std::size_t day = 0; day < days; ++day) {
            if (block.days[day]) {
                draw_bar(day, block.from, std::min(block.to, minutes_a_day), activity, label, lit);
            }
            if (block.days[day] && block.to > minutes_a_day) {
                draw_bar((day + 1) % days, 0, block.to - minutes_a_day, activity, label, lit);
            }
        }
    }

private:
    float x_at(int minutes) const { return box_.low.x + (box_.size().x * static_cast<float>(minutes) / minutes_a_day); }
    float y_at(std::size_t day) const { return box_.low.y + (day_height * static_cast<float>(day)); }

    void draw_bar(std::size_t day, int from, int to, const std::string& activity, const std::string& label,
                  bool lit) const {
        const ImVec2 low{std::round(x_at(from)) + 1, y_at(day) + 1};
        const ImVec2 high{std::round(x_at(to)), y_at(day) + day_height - 2};
        canvas_.AddRectFilled(low, high, inspector::colour_of(activity), 3);
        if (lit) {
            canvas_.AddRect(low, high, IM_COL32(255, 214, 92, 255), 3, 0, 2);
        }
        canvas_.PushClipRect(low, {high.x - 2, high.y}, true);
        canvas_.AddText({low.x + 4, low.y + 3}, IM_COL32_WHITE, label.c_str());
        canvas_.PopClipRect();
    }

    Box box_;
    ImU32 dim_ = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
};

} // namespace

void WeekWindow::press(const editor::Week& week, Moment at, int reach) {
    drag_ = Drag{Drag::Kind::add, at, {std::vector<bool>(week.weekdays().size())}};
    hours_.clear();
    // The shortest block is drawn on top, and so is the one that is taken. Shift adds a block over the others.
    int shortest = ImGui::GetIO().KeyShift ? 0 : 2 * minutes_a_day;
    for (const editor::ScheduleEntry& entry : week.entries()) {
        for (std::size_t i = 0; i < entry.blocks.size(); ++i) {
            const Block& block = entry.blocks[i];
            const std::optional<int> minutes = within_block(block, at.day, at.minutes);
            if (!minutes || block.to - block.from >= shortest) {
                continue;
            }
            shortest = block.to - block.from;
            hours_ = entry.hours;
            block_ = i;
            drag_ = Drag{Drag::Kind::move, at, block};
            if (const int edge = std::min(reach, shortest / 3); *minutes >= block.to - edge) {
                drag_->kind = Drag::Kind::end;
            } else if (*minutes <= block.from + edge) {
                drag_->kind = Drag::Kind::start;
            }
        }
    }
}

Block WeekWindow::dragged_to(Moment to) const {
    Block block = drag_->block;
    const Moment from = drag_->from;
    const int by = to_quarter(to.minutes - from.minutes);
    const int span = block.to - block.from;
    const auto days = static_cast<int>(block.days.size());
    switch (drag_->kind) {
    case Drag::Kind::add:
        block.from = std::min(to_quarter(std::min(from.minutes, to.minutes)), minutes_a_day - quarter_hour);
        block.to = std::max(to_quarter(std::max(from.minutes, to.minutes)), block.from + quarter_hour);
        std::fill(block.days.begin() + std::min(from.day, to.day), block.days.begin() + std::max(from.day, to.day) + 1,
                  true);
        block.to = std::min(block.to, block.from + minutes_a_day);
        break;
    case Drag::Kind::move:
        block.from = std::clamp(block.from + by, 0, std::max(block.from, minutes_a_day - quarter_hour));
        block.to = block.from + span;
        std::rotate(block.days.begin(), block.days.begin() + ((from.day - to.day + days) % days), block.days.end());
        break;
    case Drag::Kind::start:
        block.from = std::max({std::min({block.from + by, block.to - quarter_hour, minutes_a_day - quarter_hour}),
                               block.to - minutes_a_day, 0});
        break;
    default: block.to = std::clamp(block.to + by, block.from + quarter_hour, block.from + minutes_a_day);
    }
    return block;
}

void WeekWindow::release(const editor::Week& week, Moment at) {
    const Block block = dragged_to(at);
    const Drag drag = *std::exchange(drag_, std::nullopt);
    if (drag.kind != Drag::Kind::add) {
        change_block(week, block);
    } else if (to_quarter(at.minutes - drag.from.minutes) != 0) {
        state_.edit("Add a block", [week, block, activity = activity_, place = place_](editor::WorldFiles& files) {
            week.add(files, block, activity, place);
        });
        hours_ = week.hours_of({block});
        block_ = 0;
    }
}

void WeekWindow::draw_grid(const editor::Week& week) {
    const auto days = static_cast<float>(week.weekdays().size());
    ImGui::Dummy({0, 20});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 38);
    ImGui::InvisibleButton("week", {std::max(ImGui::GetContentRegionAvail().x, 24.0F), days * day_height});
    state_.widgets.mark("Week");
    const Box box = *state_.widgets.where("Week");
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const float minutes_a_point = minutes_a_day / box.size().x;
    // A drag may run off the right edge, for a block that ends after midnight.
    const Moment at{static_cast<int>(std::clamp((mouse.y - box.low.y) / day_height, 0.0F, days - 1)),
                    static_cast<int>(std::clamp((mouse.x - box.low.x) * minutes_a_point, 0.0F, 2.0F * minutes_a_day))};
    if (ImGui::IsItemActivated()) {
        press(week, at, static_cast<int>(7 * minutes_a_point));
    }
    const WeekPainter painter(box);
    painter.draw_lines(week);
    std::vector<std::pair<const editor::ScheduleEntry*, const Block*>> all;
    for (const editor::ScheduleEntry& entry : week.entries()) {
        std::ranges::transform(entry.blocks, std::back_inserter(all),
                               [&entry](const Block& block) { return std::pair(&entry, &block); });
    }
    std::ranges::stable_sort(all, {}, [](const auto& each) { return each.second->from - each.second->to; });
    for (const auto& [entry, block] : all) {
        const bool lit = entry->hours == hours_ && block_ == static_cast<std::size_t>(block - entry->blocks.data());
        if (!lit || !drag_) {
            painter.draw_block(*block, entry->activity,
                               entry->activity + (entry->place.empty() ? "" : " at " + entry->place), lit);
        }
    }
    if (drag_) {
        painter.draw_block(dragged_to(at), activity_, activity_, true);
        ImGui::SetTooltip("%s", week.hours_of({dragged_to(at)}).c_str());
    }
    if (drag_ && ImGui::IsMouseReleased(0)) {
        release(week, at);
    } else if (!ImGui::IsMouseDown(0)) {
        drag_.reset();
    }
    ImGui::Dummy({0, 2});
}

} // namespace populace::viewer
