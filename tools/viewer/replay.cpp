// Hands recorded inputs to the library just ahead of the clock, so that a rewind parses only what it needs.
#include "viewer/replay.hpp"

#include "common/script.hpp"

#include <fmt/core.h>

namespace populace::viewer {

Replay::Replay(const tools::Simulation& simulation, Excerpt excerpt)
    : simulation_(simulation), excerpt_(std::move(excerpt)) {
    feed_until(simulation.time());
    tools::require(simulation->step(0));
}

void Replay::feed_until(double time) {
    // The library rounds a time to a microsecond, which may be just past a checkpoint.
    const auto is_due = [&] {
        return next_ < excerpt_.checkpoints.size() && excerpt_.checkpoints[next_].time <= time + 1e-3;
    };
    if (!is_due()) {
        return;
    }
    fed_.erase(0, tools::length_until(fed_, simulation_.time()));
    while (is_due()) {
        fed_ += excerpt_.checkpoints[next_++].inputs.unpack();
    }
    strayed_before_ = has_strayed();
    // The last line is never reached. While a line is left, the library begins and ends no long skip of its own.
    const std::string script = fmt::format("{}@{:.0f} begin\n", fed_, excerpt_.ends + 2);
    tools::require(simulation_->play_inputs(script.data(), script.size()));
}

void Replay::step(double play_seconds) {
    const populace_environment now = simulation_.environment();
    const double time = now.time + (play_seconds * now.scale);
    if (time + 1e-3 >= excerpt_.ends) {
        skip_toward(excerpt_.ends, UINT32_MAX);
        return;
    }
    feed_until(time);
    tools::require(simulation_->step(play_seconds));
}

bool Replay::skip_toward(double time, std::uint32_t budget) {
    const double goal = std::min(time, excerpt_.ends);
    // Stopping at each checkpoint keeps the script short, however many have been thinned.
    feed_until(simulation_.time());
    const double stop = next_ < excerpt_.checkpoints.size() ? std::min(goal, excerpt_.checkpoints[next_].time) : goal;
    feed_until(stop);
    const bool reached = tools::require(simulation_->skip_toward(stop, budget)) && stop == goal;
    if (reached && goal == excerpt_.ends && !is_over()) {
        // On a clock whose scale is not a whole number, the end may lie between two microseconds.
        tools::require(simulation_->skip(1e-6));
    }
    return reached && goal == time;
}

bool Replay::has_strayed() const {
    return strayed_before_ || tools::require(simulation_->get_replay()).hashes_missed > 0;
}

} // namespace populace::viewer
