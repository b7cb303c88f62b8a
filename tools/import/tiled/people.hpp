// Turns a Tiled map's objects into people and the patrols that they walk.
#pragma once

#include "import/tiled/locks.hpp"

namespace populace::tools::tiled {

/// The most points of a patrol. With a halt at each end, they fill an activity's stages.
constexpr std::size_t most_waypoints = 30;

/// Says which role a person has, given the roles that the draft's files define.
class Roles {
public:
    explicit Roles(const Draft& draft) : draft_(&draft) {}

    bool is_defined(const std::string& name);
    /// Returns their stated role, or else their class if that is a role, or else the usual one.
    std::string of(const Person& person, const Plan& plan);
    /// Returns the role that their `role` property gives, or empty text.
    static std::string stated(const Person& person);
    /// Returns the role that their work suggests.
    static std::string usual(const Person& person, const Plan& plan);

private:
    const Draft* draft_;
    std::map<std::string, bool> defined_;
};

/// Adds the people, a guard for each patrol that nobody else walks, and a place for each start and waypoint. Throws
/// Failure if there are too many.
void add_people(const std::vector<Thing>& things, const Names& names, const Ground& ground, const Locks& locks,
                Roles& roles, Plan& plan);

} // namespace populace::tools::tiled
