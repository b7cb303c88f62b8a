#pragma once

#include "borrowed_world.hpp"

#include <deque>
#include <imgui.h>
#include <string>
#include <unordered_map>

namespace populace::inspector {

/// What has happened lately: a log, and the last day of each person who is followed.
class History {
public:
    struct Stretch {
        double from = 0;
        std::string activity;
        populace_place place{};
        bool walking = false;
    };

    History(populace_world* world, std::uint32_t most_followed);

    /// After a reload. It forgets everything if the clock has jumped.
    void restart();
    /// Listens to them, and has their decisions recorded.
    void follow(populace_person person);
    void read_events();

    /// Oldest first. Null if they are not followed.
    const std::deque<Stretch>* day_of(populace_person person) const;
    /// Gives the person whose line has been clicked, if any.
    populace_holder draw_log(populace_holder selected);

private:
    struct Line {
        populace_holder about;
        std::string text;
    };

    void extend_day(const populace_event& event);
    std::string describe(const populace_event& event);

    BorrowedWorld world_;
    std::uint32_t most_followed_;
    bool follows_all_ = false;
    double time_ = 0;
    std::unordered_map<std::uint64_t, std::deque<Stretch>> days_;
    std::deque<Line> lines_;
    ImGuiTextFilter filter_;
    bool only_selected_ = false;
};

} // namespace populace::inspector
