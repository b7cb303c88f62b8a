// Runs one day under the files from before an edit and under those from after it, and finds whose day changed.
#pragma once

#include "viewer/rewinder.hpp"

#include <atomic>

namespace populace::viewer {

/// A part of someone's day that is spent on one activity.
struct Spell {
    double from = 0;
    std::string activity; ///< In words. It is empty while they idle, and once they have died.
    std::string place;

    bool operator==(const Spell&) const = default;
};

/// One person's day under the old files and under the new. A day is empty if those files lack the person.
struct DayChange {
    using Spells = std::vector<Spell>;

    populace_person person{}; ///< Their id under the new files, or 0.
    std::string name;
    double time = 0; ///< When the two days first differ.
    Spells before;
    Spells after;
};

struct DayChanges {
    static constexpr std::size_t most_listed = 200;

    std::size_t people = 0;
    std::size_t changed = 0;
    std::vector<DayChange> listed; ///< Those whose day differs earliest, in that order.
    Checkpoint opening;            ///< The start of the day, with the new files.
    std::string inputs;            ///< The day's inputs, less any that name something that the new files lack.
    std::string error;             ///< Why the day could not be run, if it could not.
};

/// Compares the day of the last edit, from midnight to midnight, on a thread of its own. Both runs have the inputs that
/// were given up to the edit. After that nobody watches them.
class DayComparison {
public:
    /// Call this just after the edit, when it is the newest of the checkpoints.
    DayComparison(const Checkpoints& checkpoints, std::shared_ptr<const tools::Setup> old_files);
    DayComparison(const DayComparison&) = delete;
    DayComparison(DayComparison&&) = delete;
    DayComparison& operator=(const DayComparison&) = delete;
    DayComparison& operator=(DayComparison&&) = delete;
    ~DayComparison() { cancelled_ = true; }

    void start();
    bool is_started() const { return result_.valid(); }
    /// Returns the share of the work that is done, from 0 to 1.
    float progress() const { return progress_; }
    /// Returns null until the comparison is done.
    const DayChanges* changes() const;

    const std::shared_ptr<const tools::Setup>& old_files() const { return old_files_; }
    /// The day begins at midnight, or with the timeline if that is later.
    double begins() const { return begins_; }
    double ends() const { return ends_; }

private:
    struct Run;

    DayChanges compare();
    /// Finds the world at the start of the day, and the inputs from then on.
    void open_day(DayChanges& changes) const;
    /// `done` is the progress that was made before this run.
    Run run_day(const Checkpoint& opening, const std::string& inputs, float done);

    std::shared_ptr<const tools::Setup> old_files_;
    std::vector<Checkpoint> checkpoints_; ///< From the last save before the day to the edit.
    Excerpt eve_;                         ///< What leads up to the start of the day.
    double begins_;
    double ends_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<float> progress_ = 0;
    std::shared_future<DayChanges> result_; ///< It is last, so that its thread ends before the other fields go.
};

} // namespace populace::viewer
