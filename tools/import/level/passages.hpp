// Turns a level's door and link nodes into the doors and links of a world.
#pragma once

#include "import/level/parts.hpp"
#include "import/level/tags.hpp"

namespace populace::tools::level {

/// Returns the ground to set apart: the buildings, and each doorway that does not lead into one.
std::vector<Mark> marks_of(const Tags& tags);

/// A door between two areas, or a link.
struct Passage {
    const Tag* tag = nullptr;
    std::array<Parts::Spot, 2> ends; ///< A door's first end is its outer side.
    bool is_link = false;
};

/// Finds the ends of each door and link, and joins the parts that they lead between. One that has no ground at an end
/// is added to `tags.left_out`.
std::vector<Passage> find_passages(const Level& level, Tags& tags, Parts& parts);

/// Returns the `[doors]` and `[links]` tables. `areas` are the keys of the buildings, by tag.
std::string passages_text(const Level& level, std::span<const Passage> passages, const Baked& ground,
                          const std::map<std::size_t, std::string>& areas);

/// Returns the terrain of a link, which is empty for plain ground.
std::string terrain_of(const Node& node, const Tag& tag);
/// Returns the names in the node's extra `key`.
std::vector<std::string> key_names(const Node& node);

} // namespace populace::tools::level
