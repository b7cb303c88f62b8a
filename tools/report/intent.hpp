// What a world declares to be part of its design, so that the report does not take it for a fault.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools::report {

/// Reads `user.dies_of` and `user.shows_within`, which docs/reports.md describes.
class Intent {
public:
    /// Throws Failure if a `shows_within` is not a duration.
    explicit Intent(const Simulation& simulation);

    /// Returns whether people of the role are meant to die of the cause. Everyone is meant to die of old age.
    bool expects_death(std::int32_t role, std::string_view cause) const;
    /// These two return the game seconds within which the activity should be chosen, or the kind of place be used.
    double activity_shows_within(const std::string& activity) const;
    double kind_shows_within(const std::string& kind) const;

private:
    /// Returns the definition's own `shows_within`, or `otherwise` if it has none.
    double shows_within(const char* section, const std::string& key, double otherwise) const;

    const Simulation& simulation_;
    double world_shows_within_;
};

} // namespace populace::tools::report
