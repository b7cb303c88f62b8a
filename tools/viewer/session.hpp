// The world that the viewer shows, apart from its drawing.
#pragma once

#include "common/script.hpp"
#include "viewer/chronicle.hpp"
#include "viewer/day_changes.hpp"
#include "viewer/notices.hpp"
#include "viewer/scene.hpp"
#include "viewer/witness.hpp"

#include <functional>

namespace populace::viewer {

/// The files that a session reads and writes.
struct Source {
    std::function<tools::Setup()> read; ///< Reads the world's files, or throws Failure.
    std::vector<std::string> paths;     ///< Files and folders to watch for hot reload.
    std::string save_path;
    std::string inputs_path{}; ///< `inputs_path` and `record_path` may be empty.
    std::string record_path{};
    std::size_t rewind_bytes = 512U << 20U; ///< The most memory for checkpoints and inputs.
};

struct Bubble {
    /// A mark is "!" or "?", and a caption tells what a cue looks like. Neither takes the place of speech.
    enum class Kind : std::uint8_t { speech, mark, caption };

    populace_person person;
    std::string text;
    double until; ///< The play time at which the bubble disappears.
    Kind kind = Kind::speech;
};

/// A running world, with time controls, rewinding, hot reload and quick saves.
class Session {
public:
    static constexpr int fastest = 256;
    /// The speed after `fastest`. It skips through days, and nobody has a body meanwhile.
    static constexpr int time_lapse = 4 * fastest;

    explicit Session(Source source);

    /// Advances by `seconds` of real time. If the machine cannot keep up with `speed`, the world runs slower.
    void advance(double seconds);
    void step(double play_seconds);
    /// Pauses, and advances by one step of the bodies.
    void step_once() {
        paused = true;
        step(0.1);
    }
    /// Starts a skip to any time, which is spread over the next calls of `advance`. An earlier time rewinds and pauses.
    void skip_to(double time);
    /// Stops a skip where it has come to.
    void cancel_skip();
    /// Returns the share of the skip that is done, from 0 to 1.
    float skip_progress() const;
    std::optional<double> skip_goal() const { return skip_goal_; }
    bool is_lapsing() const { return speed == time_lapse && !paused; }
    /// Forces a weather. An empty name lets the world choose again. Throws Failure.
    void set_weather(const std::string& name);
    /// Call this before giving the world an input. In the past it makes this moment the present, and forgets what
    /// followed. Otherwise it does nothing.
    void start_new_future();
    /// Drops the script that is playing, if there is one.
    void stop_script();
    /// Shows one person's change under the new files. The first call replaces that day of the timeline with its
    /// replay.
    void watch(const DayChange& change);
    const Bubble* bubble_of(populace_person person) const;
    /// Removes the person's bubble.
    void hush(populace_person person);

    /// These two return true if the world was replaced. On a failure the old world keeps running, and `error` says why.
    bool reload_if_changed(double seconds);
    bool quick_load();
    /// Replaces the world with a new one of the files as they are now. Returns false on a failure, as those two do.
    bool begin_again();
    void quick_save();
    /// Writes the recording, if one is being made, and ends it. Throws Failure.
    void end_recording();
    /// Returns whether the world is in its past or a script is playing. The viewer gives it no input meanwhile.
    bool is_replaying() const { return rewinder.is_in_past() || (script_ && script_->status().left > 0); }
    /// Returns the files and folders that the world is read from.
    const std::vector<std::string>& paths() const { return source_.paths; }
    /// Shows a notice for a few seconds.
    void tell(std::string text);

    /// Is called when a rewind has replaced the world, and when the world leaves its past.
    std::function<void()> on_rewind = [] {};

private:
    /// The world's files, and their fingerprint from just before they were read.
    struct Opening {
        std::string stamp;
        tools::Setup setup;
    };

    Session(Source& source, Opening opening);

    /// Runs `work`, and turns a Failure into an error that pauses the world.
    void guarded(const std::function<void()>& work);
    /// Goes back to recording if a replay has come to the present.
    void leave_past_if_caught_up();
    /// Loads a checkpoint if that is the way to the goal of the skip.
    void load_for_skip();
    void skip_a_little();
    void give_bodies_back();
    /// Runs the time-lapse for `seconds` of real time, or as far as it gets by the deadline.
    void lapse(double seconds, std::chrono::steady_clock::time_point deadline);
    void after_advance();
    /// Clears what was shown of the world that has just been replaced.
    void clear_effects();
    void compare_days(std::shared_ptr<const tools::Setup> old_files);
    void take_events();
    void say(populace_person person, std::string text, Bubble::Kind kind);
    void show(const populace_event& event, double play_time);
    void follow_script();
    /// Writes the inputs up to a cut, and ends the recording. Throws Failure.
    void write_recording(const Rewinder::Cut& cut);
    bool reload(const std::function<tools::Setup()>& read, const std::string& done);

    Source source_;
    std::string stamp_;
    double since_look_ = 0;
    std::optional<double> skip_goal_;
    double skip_from_ = 0;
    bool is_goal_new_ = false;
    bool was_lapsing_ = false;
    double since_edit_ = 0;
    bool is_watching_changes_ = false; ///< The timeline has the day that `comparison` ran under the new files.
    std::optional<tools::Script> script_;
    std::unique_ptr<tools::Output> recording_;

public:
    tools::Simulation simulation;
    inspector::Inspector inspector;
    inspector::Costs costs;
    Rewinder rewinder;
    Witness witness;
    std::optional<DayComparison> comparison; ///< Of the last edit.
    Notices notices{simulation};
    Chronicle chronicle{simulation};
    bool has_new_places = false; ///< Set when places are staked or cleared, until the picture has caught up.
    bool paused = false;
    int speed = 1;
    std::vector<Bubble> bubbles;
    std::vector<Ripple> ripples;
    std::string error;
    std::vector<std::string> remarks; ///< The warnings and repairs of the last load.
    std::string notice;
    double notice_left = 0;
};

} // namespace populace::viewer
