// The window in which a day plan is drawn on a week's grid.
#pragma once

#include "editor/week.hpp"
#include "viewer/edit_state.hpp"

namespace populace::viewer {

/// Edits the schedule of a day plan, or a person's own.
class WeekWindow {
public:
    explicit WeekWindow(EditState& state) : state_(state) {}

    void draw();
    /// Deletes the selected block, if there is one.
    void erase_block();
    /// Drops the drag that is under way, or else the selection. Returns false if there is neither.
    bool cancel();

private:
    /// A point of the grid.
    struct Moment {
        int day = 0;
        int minutes = 0;
    };
    struct Drag {
        enum class Kind : std::uint8_t { add, move, start, end };

        Kind kind;
        Moment from;
        editor::Block block; ///< As it was at the press.
    };

    editor::Path schedule() const { return owner_ / "schedule"; }
    const editor::ScheduleEntry* selected_in(const editor::Week& week) const;
    void draw_plan_picker();
    void draw_plan_keys();
    void draw_block_keys(const editor::Week& week);
    void draw_day_buttons(const editor::Week& week, const editor::ScheduleEntry& entry);
    /// Replaces the selected block, or with none removes it.
    void change_block(const editor::Week& week, const std::optional<editor::Block>& block);

    // These are defined in edit_week_grid.cpp.
    void draw_grid(const editor::Week& week);
    void press(const editor::Week& week, Moment at, int reach);
    /// Returns the block as it would be if the drag ended here.
    editor::Block dragged_to(Moment to) const;
    void release(const editor::Week& week, Moment at);

    EditState& state_;
    editor::Path owner_; ///< The entry of `day_plans` or `people` whose schedule is shown.
    std::string hours_;  ///< The key of the selected entry of the schedule.
    std::size_t block_ = 0;
    std::string activity_; ///< `activity_` and `place_` are for the next block that is added.
    std::string place_;
    std::optional<Drag> drag_;
};

} // namespace populace::viewer
