// Runs of `frontier`, and what the benchmark and the tests read from them.
#pragma once

#include "common/simulation.hpp"

#include <map>
#include <set>

namespace populace::workloads {

constexpr double frontier_year = 12 * tools::day;

/// With `people` at 0, it has the world's own count.
tools::Setup frontier(std::uint64_t seed, const std::string& chooser, std::vector<std::string> settings = {},
                      std::uint32_t people = 0);

/// How often the settlers have taken up one activity, and for how long.
struct Effort {
    std::size_t ended = 0;
    std::size_t failed = 0;
    std::size_t samples = 0; ///< How many times a settler was found at it, or on the way to it.
};

/// A world with the annals of its people. Animals are left out of them.
class Settlement : public tools::Simulation {
public:
    explicit Settlement(const tools::Setup& setup);

    void run_for(double seconds);

    std::vector<populace_person> folk() const;
    populace_life life(populace_person id) const;
    std::int32_t index(populace_table table, std::string_view name) const;
    /// Returns the share of the settlers' gold that the richest tenth of them hold, rounding the tenth up.
    double share_of_the_richest() const;
    /// Returns how many villages have people.
    std::size_t living_villages() const;
    std::size_t all_deaths() const;

    std::size_t founders = 0;
    std::size_t births = 0;
    std::size_t foundings = 0;
    std::map<int, std::size_t> buildings;       ///< Those finished for the first time, by the year, counted from 1.
    std::map<int, std::size_t> fields;          ///< Those among them that are fields.
    std::map<std::string, std::size_t> deaths;  ///< By cause.
    std::map<std::string, std::size_t> stories; ///< By name.
    std::map<std::string, Effort> efforts;      ///< By activity. Having nothing to do is "(nothing)".

private:
    void note(const populace_event& event);
    void sample();

    std::int32_t settler_;
    std::set<std::int32_t> humans_; ///< Roles.
    std::set<std::uint64_t> plots_; ///< Places that have been staked and not yet finished.
};

} // namespace populace::workloads
