#pragma once

#include "common/script.hpp"
#include "inspector/inspector.hpp"
#include "viewer/scene.hpp"

#include <functional>

namespace populace::viewer {

/// Where a world comes from.
struct Source {
    std::function<tools::Setup()> read; ///< Throws Failure.
    std::vector<std::string> paths;     ///< Files and folders to watch.
    std::string save_path;
    std::string inputs_path{}; ///< These two may be empty.
    std::string record_path{};
};

struct Bubble {
    populace_person person;
    std::string text;
    double until; ///< In play time.
};

/// A running world: its clock's controls, live reloads and quick saves.
class Session {
public:
    static constexpr int fastest = 256;

    explicit Session(Source source);

    /// Lets that much real time pass. If the machine cannot keep up with the speed, the world goes slower.
    void advance(double seconds);
    void step(double play_seconds);
    /// Pauses, and takes one step of the bodies.
    void step_once() {
        paused = true;
        step(0.1);
    }
    /// It is spread over the next calls of `advance`.
    void skip_to(double time) { skip_goal_ = time; }
    std::optional<double> skip_goal() const { return skip_goal_; }
    /// Empty hands it back to the world. Throws Failure.
    void set_weather(const std::string& name) const;
    void say(populace_person person, std::string text, double seconds = 5);

    /// These two are true if the world has been replaced. If they fail, it runs on and `error` says why.
    bool reload_if_changed(double seconds);
    bool quick_load();
    void quick_save();
    /// Writes the recording, if one is being made, and ends it. Throws Failure.
    void end_recording();
    /// A script has the world to itself until it is over.
    bool is_replaying() const { return script_ && script_->status().left > 0; }
    /// Shown for a few seconds.
    void tell(std::string text);

private:
    void take_events();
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
