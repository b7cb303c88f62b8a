// The diary that `run` prints and the report draws.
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

    /// The diary covers the day that begins at `from`, or at present if that is later.
    Diary(const Simulation& simulation, populace_person person, double from = 0);
    void read(const std::vector<populace_event>& events);
    void print() const;

    const std::string& title() const { return title_; }
    std::vector<Line> lines() const;
    const std::vector<Walk>& walks() const { return walks_; }
    /// Returns when the diary ends: after one day, or at the person's death.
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
        bool has_stayed = false;

        /// Adds a note. A repeated note adds to the count of the earlier one.
        void note(const std::string& what, const std::string& item = {}, double count = 0);
    };

    void add(const populace_event& event);
    /// Notes a walk, a stay, a pause or an early end of the activity of the last entry.
    void add_progress(const populace_event& event);
    void add_walk(const populace_event& event);
    void add_outcome(const populace_event& event);

    const Simulation& simulation_;
    populace_person person_;
    std::string title_; ///< Stored at the start, since a script may remove the person.
    double until_;
    double died_ = until_;
    std::vector<Entry> entries_;
    std::vector<Walk> walks_;
};

/// Returns a person whose day is worth reading, preferring one with a workplace.
populace_person typical_person(const Simulation& simulation);

} // namespace populace::tools
