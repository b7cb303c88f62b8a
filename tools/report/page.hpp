// The HTML page of `run --report`, and its sections.
#pragma once

#include "report/comparison.hpp"
#include "report/recorder.hpp"

#include <functional>

namespace populace::tools::report {

/// What the page needs to know of the command line that started the run.
struct Invocation {
    std::string world; ///< The WORLD argument, as it was typed.
    /// Returns a `populace why` command that explains the sighting.
    std::function<std::string(const Sighting&)> why_line;
    bool has_unrecorded_observers = false;
    bool replaced_its_save = false; ///< The run was saved over the file that it was loaded from.
};

/// Everything that the page is written from, once the run has ended.
struct Evidence {
    const Invocation& invocation;
    const Simulation& simulation;
    const Summary& summary;
    const Recorder& recorder;
    const std::optional<Comparison>& comparison;

    /// Returns the length of the run in game seconds.
    double length() const { return simulation.time() - recorder.start.time; }
};

/// Returns the report as one self-contained HTML file.
std::string page_of(const Evidence& run);

// Each of these returns the body of a section, which is empty if there is nothing to show.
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
