// Puts a level's places, slots and people on the ground that people can reach, and adds stand-ins.
#pragma once

#include "import/level/parts.hpp"
#include "import/level/tags.hpp"

namespace populace::tools::level {

struct Placed {
    std::vector<NewPlace> places;
    std::map<std::size_t, std::string> areas; ///< The key of each building that has floors, by tag.
    std::string people;                       ///< The `[people]` entries, as TOML.
    std::size_t part = 0;                     ///< The part of the ground that the places are on.
    std::size_t buildings = 0;                ///< Those that people can walk into.
    std::size_t slots = 0;
    std::set<std::size_t> named_people; ///< The nodes of those in `people`.
    double span = 0;                    ///< As `Settlement::span`.
};

/// Chooses the part of the ground that most of the tagged places are on, or else the largest. Whatever is out of its
/// reach is added to `tags.left_out`.
Placed place_all(const Level& level, const Names& names, const Parts& parts, Tags& tags);

} // namespace populace::tools::level
