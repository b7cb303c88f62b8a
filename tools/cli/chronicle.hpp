// The tables of goods and notable events at the end of a run.
#pragma once

#include "cli/json.hpp"
#include "common/simulation.hpp"

#include <map>

namespace populace::tools {

/// Records what a run changed in the world: goods made, sold and lost, stories, stimuli, buildings, births and deaths.
class Chronicle {
public:
    explicit Chronicle(const Simulation& simulation);
    void read(const std::vector<populace_event>& events);

    /// Returns the figures for each item.
    Json goods() const;
    /// Adds the counts of stories, births, deaths and buildings to `result`.
    void add_counts(Json& result) const;
    void print() const;

private:
    struct Story {
        std::uint64_t count = 0;
        double first = 0;
        std::string who;
    };

    /// How often a kind of stimulus was raised, how often someone sensed it, and how often someone was told of it.
    struct Reach {
        std::uint64_t raised = 0;
        std::uint64_t noticed = 0;
        std::uint64_t told = 0;
    };

    const Simulation& simulation_;
    std::vector<populace_account> before_;
    std::map<std::string, Story> stories_;
    std::map<std::string, Story> deaths_;    ///< By cause.
    std::map<std::string, Story> births_;    ///< By role.
    std::map<std::string, Story> buildings_; ///< By kind.
    std::map<std::string, Story> stakings_;  ///< By kind.
    std::map<std::string, Story> clearings_; ///< By kind.
    std::map<std::string, Reach> stimuli_;
};

} // namespace populace::tools
