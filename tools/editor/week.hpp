// A schedule as blocks on a week's grid.
#pragma once

#include "editor/world_files.hpp"

namespace populace::editor {

constexpr int minutes_a_day = 24 * 60;

/// The same hours on some days of the week.
struct Block {
    std::vector<bool> days; ///< There is one for each weekday.
    int from = 0;           ///< In minutes since midnight.
    int to = 0;             ///< It is over `minutes_a_day` if the block runs past midnight.

    bool operator==(const Block&) const = default;
};

/// One key of a schedule.
struct ScheduleEntry {
    std::string hours;
    std::string activity;
    std::string place;
    std::size_t variants = 1;  ///< If there are several, `activity` and `place` are those of the first.
    std::vector<Block> blocks; ///< There are none if the hours cannot be drawn, as "sunset" cannot.
};

/// Reads and changes the schedule at one path, such as `day_plans.market.schedule`.
class Week {
public:
    Week(const WorldFiles& files, Path schedule);

    const std::vector<std::string>& weekdays() const { return weekdays_; }
    const std::vector<ScheduleEntry>& entries() const { return entries_; }
    /// Returns the first three letters of a weekday, or all of it if another day begins with them.
    std::string short_name(std::size_t day) const;
    /// Returns the key for some blocks, such as "mon-fri 09:00-12:00".
    std::string hours_of(const std::vector<Block>& blocks) const;

    /// These throw Failure. `hours` is the key of an entry.
    void add(WorldFiles& files, const Block& block, const std::string& activity, const std::string& place) const;
    /// Gives an entry other blocks, or with none removes it.
    void set_blocks(WorldFiles& files, const std::string& hours, const std::vector<Block>& blocks) const;
    /// An empty `place` leaves it to the activity.
    void set_activity(WorldFiles& files, const std::string& hours, const std::string& activity,
                      const std::string& place) const;

private:
    std::vector<Block> blocks_of(const std::string& hours) const;
    /// Marks the days that a word such as "mon-fri" stands for. Returns false if it stands for none.
    bool mark_days(const std::string& word, std::vector<bool>& days) const;
    std::string days_text(const std::vector<bool>& days) const;

    Path path_;
    std::vector<std::string> weekdays_;
    std::vector<ScheduleEntry> entries_;
};

/// Returns text such as "09:15". The end of the day is "24:00".
std::string time_text(int minutes);

} // namespace populace::editor
