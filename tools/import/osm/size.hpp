// Guards against maps that are too large to import.
#pragma once

#include "common/files.hpp"

namespace populace::tools {

/// Throws Failure if a map has too many objects or decompresses to too many bytes, without holding the map's objects in
/// memory. `format` is libosmium's name for the format. For a damaged map, libosmium's exceptions may pass through.
void check_osm_size(const File& file, std::string_view format);

} // namespace populace::tools
