#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// One person's first day of a run, pieced together from their events.
class Diary {
public:
    struct Line {
        double time;
        std::int32_t activity;
        std::string text;
    };
    struct Walk {
        double from;
        double to;
    };

    Diary(const Simulation& simulation, populace_person person);
    void read(const std::vector<populace_event>& events);
    void print() const;

    const std::string& title() const { return title_; }
    std::vector<Line> lines() const;
    const std::vector<Walk>& walks() const { return walks_; }
    /// When the day ends, or their life does.
    double until() const { return std::min(until_, died_); }

private:
    struct Note {
        std::string what;
        std::string item;
        double count = 0;
    };
    struct Entry {
        double time = 0;
        std::int32_t activity = -1;
        populace_place place{};
        std::string prefix{};
        std::string company{};
        std::string ending{};
        double walked = 0;
        std::vector<Note> notes{};

        /// Repeats add up.
        void note(const std::string& what, const std::string& item = {}, double count = 0);
    };

    void add(const populace_event& event);
    void add_walk(const populace_event& event);
    void add_outcome(const populace_event& event);

    const Simulation& simulation_;
    populace_person person_;
    std::string title_; ///< A script may remove them.
    double until_;
    double died_ = until_;
    std::vector<Entry> entries_;
    std::vector<Walk> walks_;
};

/// Someone whose day is worth reading: one with a workplace, if there is one.
populace_person typical_person(const Simulation& simulation);

} // namespace populace::tools
