#pragma once

#include "common/simulation.hpp"

#include <map>

/// Runs of `frontier`, and what the benchmark and the tests read from them.
namespace populace::workloads {

/// One camp, unless `people` says otherwise.
tools::Setup frontier(std::uint64_t seed, const std::string& chooser, std::vector<std::string> settings = {},
                      std::uint32_t people = 15);

/// A world with the annals of its people. Animals are left out of them.
class Settlement : public tools::Simulation {
public:
    explicit Settlement(const tools::Setup& setup);

    void run_for(double seconds);
    /// Until all who live are of that generation or a later one, or nobody does.
    void run_to_generation(std::uint32_t generation);

    std::vector<populace_person> folk() const;
    populace_life life(populace_person id) const;
    std::int32_t index(populace_table table, std::string_view name) const;
    /// What the living hold, for each of them.
    double each_holds(const char* item) const;
    /// Over adults with at least ten: the share of their gathering trips that go to their chief trade.
    double specialisation() const;
    /// The share of the living who know of water, wood, berries, stone and gold.
    double share_who_know_every_source() const;
    std::size_t all_deaths() const;

    std::size_t founders = 0;
    std::size_t births = 0;
    std::size_t births_past_housing = 0;
    std::size_t buildings = 0;
    std::map<std::string, std::size_t> deaths; ///< By cause.
    double shortest_natural_life = 1e9;        ///< In years.

private:
    bool is_human(std::int32_t role) const { return role == settler_ || role == child_; }
    void note(const populace_event& event);

    std::int32_t settler_;
    std::int32_t child_;
    std::map<std::uint64_t, std::map<std::int32_t, int>> trips_; ///< By person and activity.
    std::vector<std::int32_t> trades_;
};

/// A mechanism, what it should change, and the settings for less and for more of it.
struct Experiment {
    const char* name;
    const char* outcome;
    bool raises; ///< Whether more of it should give a higher figure.
    std::vector<std::string> less;
    std::vector<std::string> more;
    double (*measure)(Settlement& world);
};

const std::vector<Experiment>& experiments();
/// The mean over seeds from 1.
double mean_of(const Experiment& experiment, bool more, const std::string& chooser, std::uint64_t seeds);

} // namespace populace::workloads
