#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// Game seconds. During any longer skip the library takes the bodies back.
constexpr double longest_watched_skip = 600;

/// Skips to a time in parts so short that the bodies, if there are any, walk all the way as they would frame by frame.
void watch_until(const Simulation& simulation, double time);

/// Sets the observer of `--observer`.
void place_observer(const Simulation& simulation, std::uint32_t index, populace_point position);

/// The loop of `--observer tour`, through the streets between some people's homes and workplaces.
class Tour {
public:
    explicit Tour(const Simulation& simulation);

    /// Where someone is at a time of play who began at that share of the way round.
    populace_point at(double play_time, double head_start = 0) const;

private:
    std::vector<std::pair<double, populace_point>> points_; ///< With the metres to each.
};

} // namespace populace::tools
