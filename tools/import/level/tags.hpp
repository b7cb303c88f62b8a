// Tells from the names and extras of a level's nodes which are places, slots, doors, links and people.
#pragma once

#include "import/level/level.hpp"

namespace populace::tools::level {

/// A node that means something, or several that are the parts of one thing.
struct Tag {
    enum class Type : std::uint8_t { place, slot, door, link, person };

    Type type = Type::place;
    std::size_t node = 0;
    std::string key;
    Box box; ///< Round its triangles, or else just its position.
    bool has_mesh = false;
    std::vector<std::string> kinds{}; ///< Of a place. For a slot, its name if it has one.
    const Names::Use* use = nullptr;
    std::optional<std::size_t> within{}; ///< The tag of the nearest place among the node's ancestors.
    /// The outline of a door, or of the walls of an indoor place. It is empty for any other tag.
    std::vector<Vec> outline{};
    std::string title{}; ///< The node's name, or the key if the node is named as a part, like "inn_walls".
};

struct Tags {
    std::vector<Tag> all;
    std::vector<Triangle> solid;       ///< The triangles that stop feet and sight, each once.
    std::vector<std::string> left_out; ///< For the summary.
};

Tags find_tags(const Level& level, const Names& names);

/// Returns the value of the extra that has those letters in any case, or null.
const Property* extra_of(const Node& node, std::string_view letters);

/// Returns the `Tag::key` that a name gives: "house_01" for "House01".
std::string key_for(std::string_view name);

} // namespace populace::tools::level
