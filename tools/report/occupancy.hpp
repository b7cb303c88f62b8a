// The data behind the report's section on places.
#pragma once

#include "common/simulation.hpp"

#include <array>
#include <map>

namespace populace::tools::report {

/// Records how full a sample of each kind of place is through the day.
class Occupancy {
public:
    struct Use {
        std::string name{};
        double places = 0;
        double slots = 0;                ///< Summed over the places, and infinite if any has no limit.
        std::array<double, 24> people{}; ///< Person-seconds, by the hour of the day.
        double open = 0;                 ///< Seconds open, summed over the places.
        double full = 0;
        double peak = 0; ///< The most people in one place.

        double person_seconds() const;
    };
    struct Site {
        populace_place id;
        std::size_t kind;
        double weight;
        populace_point position;
        Use use;
    };

    explicit Occupancy(const Simulation& simulation);
    /// Samples the places, and credits the result to the `seconds` that have just passed.
    void look(double seconds);
    /// Marks the place's kind as visited. The place need not be in the sample.
    void note_visit(populace_place place);

    const std::vector<Site>& sites() const { return sites_; }
    /// Returns the use of each kind of place, estimated from the sample.
    std::vector<Use> kinds() const;
    bool was_visited(std::size_t kind) const { return visited_[kind]; }
    /// Returns how many seconds of the run fell in each hour of the day.
    const std::array<double, 24>& seconds() const { return seconds_; }

private:
    const Simulation& simulation_;
    std::map<std::string, std::size_t, std::less<>> kinds_;
    std::vector<bool> visited_;
    std::vector<Site> sites_;
    std::array<double, 24> seconds_{};
};

} // namespace populace::tools::report
