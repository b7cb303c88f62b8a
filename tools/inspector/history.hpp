// The event log and each person's timeline.
#pragma once

#include "borrowed_world.hpp"

#include <deque>
#include <imgui.h>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace populace::inspector {

/// Records recent events: a log, and the last day of each followed person.
class History {
public:
    struct Stretch {
        double from = 0;
        std::string activity;
        populace_place place{};
        bool walking = false;
        std::optional<double> chosen; ///< When the activity was chosen, if the person was followed by then.
    };

    History(populace_world* world, std::uint32_t most_followed);

    /// Call this after a reload. It clears the history if the clock has jumped.
    void restart();
    /// Listens to the person's events, and has the library record the person's decisions.
    void follow(populace_person person);
    void read_events();
    /// Returns the log and the days as bytes, which only `restore` in the same run of the program can read.
    std::string snapshot() const;
    /// Call this in place of `restart` after loading the save that was made with the snapshot.
    void restore(const std::string& snapshot);

    /// Returns the person's last day, oldest first, or null if the person is not followed.
    const std::deque<Stretch>* day_of(populace_person person) const;
    /// Returns the last line that the person was heard to say, with its time, or empty text.
    std::string last_line_of(populace_person person) const;
    /// Returns the text of the log's lines, oldest first.
    std::vector<std::string> log() const;
    /// Draws the log, and returns the person whose line was clicked, if any.
    populace_holder draw_log(populace_holder selected);

private:
    struct Line {
        populace_holder about;
        std::string text;
    };

    void listen_to(populace_person person);
    void keep_line(const populace_event& event);
    void extend_day(const populace_event& event);
    std::string describe(const populace_event& event);

    BorrowedWorld world_;
    std::uint32_t most_followed_;
    bool follows_all_ = false;
    double time_ = 0;
    std::unordered_map<std::uint64_t, std::deque<Stretch>> days_;
    std::unordered_map<std::uint64_t, std::string> last_lines_;
    std::deque<Line> lines_;
    ImGuiTextFilter filter_;
    bool only_selected_ = false;
};

} // namespace populace::inspector
