// The Tiled importer.
#pragma once

#include "common/files.hpp"
#include "import/tiled/options.hpp"

#include <cstdint>

namespace populace::tools {

/// Returns whether the file starts like a Tiled map, world, tileset or template.
bool looks_like_tiled(std::string_view bytes);

/// Does what `import_file` does, for a Tiled map or world. With `forgets`, no earlier option is kept.
std::string import_tiled(File file, const std::string& folder, std::uint32_t people, const tiled::Options& given,
                         bool forgets = false);

} // namespace populace::tools
