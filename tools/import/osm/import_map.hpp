// The OpenStreetMap importer.
#pragma once

#include "common/files.hpp"

#include <cstdint>

namespace populace::tools {

/// Does what `import_file` does, for an OpenStreetMap file.
std::string import_map(File map, const std::string& folder, std::uint32_t people);

} // namespace populace::tools
