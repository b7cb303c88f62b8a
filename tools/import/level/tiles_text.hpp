// Writes a level's ground as TOML.
#pragma once

#include "import/level/parts.hpp"

namespace populace::tools::level {

/// Parts of the ground with fewer square metres, such as the tops of tables, are left out.
constexpr double least_part = 4;

/// Returns the `[areas]` and `[tiles]` tables, with the triangles as occluders. `areas` are the buildings' keys, by
/// tag.
std::string tiles_text(const Parts& parts, std::span<const Triangle> triangles,
                       const std::map<std::size_t, std::string>& areas);

} // namespace populace::tools::level
