#pragma once

#include "cli/commands.hpp"
#include "report/comparison.hpp"
#include "report/recorder.hpp"

namespace populace::tools::report {

/// A run that has ended.
struct Evidence {
    const Arguments& arguments;
    const Simulation& simulation;
    const Summary& summary;
    const Recorder& recorder;
    const std::optional<Comparison>& comparison;

    /// In game seconds.
    double length() const { return simulation.time() - recorder.start.time; }
};

/// One HTML file that needs no other.
std::string page_of(const Evidence& run);

// The inside of each section, which is empty if there is nothing to show.
std::string findings_section(const Evidence& run);
std::string hours_section(const Evidence& run);
std::string survey_section(const Evidence& run);
std::string diaries_section(const Evidence& run);
std::string needs_section(const Evidence& run);
std::string occupancy_section(const Evidence& run);
std::string traffic_section(const Evidence& run);
std::string goods_section(const Evidence& run);
std::string population_section(const Evidence& run);
std::string change_section(const Evidence& run);

} // namespace populace::tools::report
