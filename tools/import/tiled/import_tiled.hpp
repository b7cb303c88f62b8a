#pragma once

#include "common/files.hpp"
#include "import/tiled/options.hpp"

#include <cstdint>

namespace populace::tools {

/// Whether the file starts as a Tiled map, tileset or template does.
bool looks_like_tiled(std::string_view bytes);

/// `import_file` for a Tiled map.
std::string import_tiled(File file, const std::string& folder, std::uint32_t people, const tiled::Options& options);

} // namespace populace::tools
