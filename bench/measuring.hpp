#pragma once

#include "common/simulation.hpp"

#include <functional>

/// What the parts of the benchmark share. docs/performance.md gives the method of each.
namespace populace::bench {

constexpr std::uint32_t million = 1'000'000;

double cpu_seconds();
double wall_seconds();
tools::Setup city_of(std::uint32_t people, std::vector<std::string> settings = {});

/// Returns the path of a file of the reference data. If it is absent, says so and returns nothing.
std::string reference_path(const std::string& name);
/// A grid of 1,024 by 1,024 cells from the reference data, or no files.
tools::Setup sydney();

/// Runs `work` in a process of its own, and gives its figures with that process's peak bytes after them.
std::vector<double> apart(const std::function<std::vector<double>()>& work);

/// The most that a second thread could give here: the gain from doing `work` twice at once, with nothing shared.
/// It returns the seconds that it took, which were `alone` by itself.
double gain_of_a_second_core(double alone, const std::function<double()>& work);

/// Figures by name, of which each round gives one.
class Rounds {
public:
    void add(const std::string& name, double value);
    void print() const;

private:
    std::vector<std::pair<std::string, std::vector<double>>> rows_;
};

/// The mean CPU seconds of an update of DetourCrowd, while all of 1,000 agents at 0.3 a square metre are walking.
double detour_update();

/// Adds the mean, the 99th percentile and the worst of the frames' seconds, and each as a share of the update's.
void add_frames(Rounds& figures, const std::string& prefix, std::vector<double> frames, double update);

/// Each of these takes one round.
void measure_frames(Rounds& figures);
void measure_towns(Rounds& figures);
void measure_doors(Rounds& figures);
void measure_cliffs(Rounds& figures);
void measure_skips(Rounds& figures);
void measure_day(Rounds& figures);
void measure_ten_million(Rounds& figures);
void measure_saves(Rounds& figures);
void measure_crossings(Rounds& figures, std::uint64_t seed);
void measure_crowd_threads(Rounds& figures, std::uint64_t seed);
void measure_street(Rounds& figures, std::uint64_t seed);
void measure_stimuli(Rounds& figures);
void measure_flows(Rounds& figures);
void measure_levels(Rounds& figures);
void measure_level_routes(Rounds& figures);
void measure_grid(Rounds& figures);
void measure_edits(Rounds& figures);

} // namespace populace::bench
