#pragma once

#include "common/simulation.hpp"

#include <memory>

/// Crowd scenes, built through the public API with the default settings. The tests and the benchmark share them.
namespace populace::workloads {

struct Walker {
    populace_point start;
    populace_point goal;
    float speed; ///< 1.2 to 1.5, in fiftieths.
};

/// A square in which everyone crosses half of it, along x or y.
std::vector<Walker> crossing(std::size_t count, double density, std::uint64_t seed = 1);

/// A world in which each walker has a body and is about to set out. They vanish at their goal. `rows` is a grid of
/// one-metre cells, if there is one.
std::unique_ptr<tools::Simulation> stage(const std::vector<Walker>& walkers, const std::vector<std::string>& rows = {},
                                         std::uint32_t threads = 1);

/// Watches a crossing, whoever moves it.
class Judge {
public:
    explicit Judge(const std::vector<Walker>& walkers);
    /// After each step, with everyone who has not left. Tells if they now do.
    bool sees(std::size_t walker, populace_point position);
    void end_step();
    /// Everyone has left, or is too late.
    bool is_over() const { return left_ == walkers_.size() || steps_ > last_step_; }

    double share_in_time() const { return static_cast<double>(in_time_) / static_cast<double>(walkers_.size()); }
    /// Pairs more than 5 cm inside each other for each 100 agents, over samples a second apart.
    double overlap() const { return overlap_ / std::max(samples_, 1.0); }
    /// The longest walk that ended, over its free walking time.
    double worst_delay() const { return worst_; }

private:
    const std::vector<Walker>& walkers_;
    std::vector<bool> gone_;
    std::vector<populace_point> present_;
    std::size_t steps_ = 0;
    std::size_t last_step_ = 0;
    std::size_t left_ = 0;
    std::size_t in_time_ = 0;
    double overlap_ = 0;
    double samples_ = 0;
    double worst_ = 0;
};

struct Cost {
    double cpu = 0;
    double wall = 0;
};

/// Steps the world until the judge has seen enough. Gives the seconds that the steps took.
Cost play(const tools::Simulation& world, Judge& judge);

struct Flow {
    double density;
    double speed;
};

/// Measured in the middle of a corridor 3 m wide, which starts evenly filled.
Flow corridor(double density);
/// People a second through a door 1 m wide.
double door_flow();

} // namespace populace::workloads
