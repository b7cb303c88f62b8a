// Observers for runs without a window, which give bodies to the people nearby.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// The longest skip, in game seconds, through which people keep their bodies.
constexpr double longest_watched_skip = 600;

/// Skips to `time` in parts short enough that any bodies walk all the way, as they would frame by frame.
void watch_until(const Simulation& simulation, double time);

/// Places an observer with the ranges that `--observer` uses.
void place_observer(const Simulation& simulation, std::uint32_t index, populace_point position);

/// The looping path of `--observer tour`, through the streets between some people's homes and workplaces.
class Tour {
public:
    explicit Tour(const Simulation& simulation);

    /// Returns a touring observer's position at a play time. `head_start` is the fraction of the loop where it began.
    populace_point at(double play_time, double head_start = 0) const;

private:
    std::vector<std::pair<double, populace_point>> points_; ///< Each point, with its distance along the loop in metres.
};

} // namespace populace::tools
