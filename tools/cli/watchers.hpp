// The observers of `run --observer` and `--bodies`, and the trace of `--trace`.
#pragma once

#include "cli/commands.hpp"
#include "common/watching.hpp"

namespace populace::tools {

/// Moves a run's observers and records its bodies. It acts once a beat, a tenth of a second of play, so that the frame
/// rate does not affect the result.
class Watchers {
public:
    static constexpr double beat = 0.1;

    /// Places the observers that the arguments ask for. Throws WrongUsage.
    Watchers(const Simulation& simulation, const Arguments& arguments);
    static bool are_wanted(const Arguments& arguments) {
        return !arguments.observers.empty() || !arguments.bodies.empty() || !arguments.trace.empty();
    }

    void trace_to(Output& output);
    /// Returns the seconds of play until the next beat.
    double until_beat() const;
    /// Call this after each step.
    void update();
    double mean_bodies() const { return bodies_ / std::max(beats_, 1.0); }

private:
    void move_tourists(double play_time) const;

    const Simulation& simulation_;
    std::vector<std::uint32_t> tourists_;
    std::optional<Tour> tour_;
    Output* trace_ = nullptr;
    double began_;
    std::int64_t last_beat_;
    double beats_ = 0;
    double bodies_ = 0;
};

} // namespace populace::tools
