// Guards against maps that are too large to import.
#pragma once

#include "common/files.hpp"

namespace populace::tools {

/// Throws Failure if this is more objects than a map may have.
void check_osm_count(const std::string& path, std::size_t objects);
/// Throws Failure if a PBF map has too many objects or unpacks to too many bytes, without holding the map's objects in
/// memory. For a damaged map, libosmium's exceptions may pass through.
void check_pbf_size(const File& file);
/// Does the same for XML or JSON, packed or not, and returns its size when unpacked.
std::size_t check_text_size(const File& file);

} // namespace populace::tools
