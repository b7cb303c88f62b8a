// Reads a world's declarations from the `user` tables of its files.
#include "report/intent.hpp"

#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::tools::report {
namespace {

std::vector<populace_user_value> user_values_of(const Simulation& simulation, const char* section, const char* key) {
    const auto labels = simulation->get_labels(section, key);
    return labels ? items_of<populace_user_value>(labels->user) : std::vector<populace_user_value>{};
}

} // namespace

Intent::Intent(const Simulation& simulation)
    : simulation_(simulation), world_shows_within_(shows_within("world", "", day)) {
    // Read every value now, so that a mistake stops the run before it begins.
    for (const char* activity : simulation.names(POPULACE_ACTIVITIES)) {
        activity_shows_within(activity);
    }
    for (const populace_place place : simulation.places()) {
        kind_shows_within(simulation.place(place).kind);
    }
}

bool Intent::expects_death(std::int32_t role, std::string_view cause) const {
    const auto names_it = [cause](const populace_user_value& value) {
        const std::string_view key = value.key;
        return key.substr(0, key.find('.')) == "dies_of" && value.text != nullptr && value.text == cause;
    };
    return cause == "old_age" ||
           std::ranges::any_of(user_values_of(simulation_, "roles", simulation_.name(POPULACE_ROLES, role)), names_it);
}

double Intent::activity_shows_within(const std::string& activity) const {
    return shows_within("activities", activity, world_shows_within_);
}

double Intent::kind_shows_within(const std::string& kind) const {
    // A place that names no kind is of the kind of its own name.
    return shows_within("kinds", kind, shows_within("places", kind, world_shows_within_));
}

double Intent::shows_within(const char* section, const std::string& key, double otherwise) const {
    for (const populace_user_value& value : user_values_of(simulation_, section, key.c_str())) {
        if (std::string_view(value.key) == "shows_within") {
            const auto seconds = parse_duration(value.text != nullptr ? value.text : "");
            if (!seconds) {
                throw Failure(fmt::format(R"({}user.shows_within: this is not a duration; write it like "28d")",
                                          key.empty() ? "" : fmt::format("{}.{}.", section, key)));
            }
            return *seconds;
        }
    }
    return otherwise;
}

} // namespace populace::tools::report
