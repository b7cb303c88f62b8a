// The world that the viewer shows, apart from its drawing.
#pragma once

#include "common/script.hpp"
#include "inspector/inspector.hpp"
#include "viewer/notices.hpp"
#include "viewer/scene.hpp"

#include <functional>

namespace populace::viewer {

/// The files that a session reads and writes.
struct Source {
    std::function<tools::Setup()> read; ///< Reads the world's files, or throws Failure.
    std::vector<std::string> paths;     ///< Files and folders to watch for hot reload.
    std::string save_path;
    std::string inputs_path{}; ///< `inputs_path` and `record_path` may be empty.
    std::string record_path{};
};

struct Bubble {
    /// A mark is "!" or "?", and a caption tells what a cue looks like. Neither takes the place of speech.
    enum class Kind : std::uint8_t { speech, mark, caption };

    populace_person person;
    std::string text;
    double until; ///< The play time at which the bubble disappears.
    Kind kind = Kind::speech;
};

/// A running world, with time controls, hot reload and quick saves.
class Session {
public:
    static constexpr int fastest = 256;

    explicit Session(Source source);

    /// Advances by `seconds` of real time. If the machine cannot keep up with `speed`, the world runs slower.
    void advance(double seconds);
    void step(double play_seconds);
    /// Pauses, and advances by one step of the bodies.
    void step_once() {
        paused = true;
        step(0.1);
    }
    /// Starts a skip, which is spread over the next calls of `advance`.
    void skip_to(double time) { skip_goal_ = time; }
    std::optional<double> skip_goal() const { return skip_goal_; }
    /// Forces a weather. An empty name lets the world choose again. Throws Failure.
    void set_weather(const std::string& name) const;
    const Bubble* bubble_of(populace_person person) const;
    /// Removes the person's bubble.
    void hush(populace_person person);

    /// These two return true if the world was replaced. On a failure the old world keeps running, and `error` says why.
    bool reload_if_changed(double seconds);
    bool quick_load();
    void quick_save();
    /// Writes the recording, if one is being made, and ends it. Throws Failure.
    void end_recording();
    /// Returns whether a script is playing. The viewer gives the world no input until the script is over.
    bool is_replaying() const { return script_ && script_->status().left > 0; }
    /// Returns the files and folders that the world is read from.
    const std::vector<std::string>& paths() const { return source_.paths; }
    /// Shows a notice for a few seconds.
    void tell(std::string text);

private:
    void take_events();
    void say(populace_person person, std::string text, Bubble::Kind kind);
    void show(const populace_event& event, double play_time);
    void follow_script();
    bool reload(const std::function<tools::Setup()>& read, const std::string& done);
    std::string stamp() const;

    Source source_;
    std::string stamp_;
    double since_look_ = 0;
    std::optional<double> skip_goal_;
    std::optional<tools::Script> script_;
    std::optional<tools::Output> recording_;

public:
    tools::Simulation simulation;
    inspector::Inspector inspector;
    inspector::Costs costs;
    Notices notices{simulation};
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
