// The Tiled importer.
#pragma once

#include "common/files.hpp"
#include "import/tiled/options.hpp"

#include <cstdint>

namespace populace::tools {

/// Returns whether the file starts like a Tiled map, tileset or template.
bool looks_like_tiled(std::string_view bytes);

/// Does what `import_file` does, for a Tiled map.
std::string import_tiled(File file, const std::string& folder, std::uint32_t people, const tiled::Options& options);

} // namespace populace::tools
