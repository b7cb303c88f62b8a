#pragma once

#include "common/files.hpp"

#include <cstdint>

namespace populace::tools {

/// `import_file` for an OpenStreetMap file.
std::string import_map(File map, const std::string& folder, std::uint32_t people);

} // namespace populace::tools
