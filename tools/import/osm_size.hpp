#pragma once

#include "common/files.hpp"

namespace populace::tools {

/// Throws Failure if a map has too many objects or unpacks to too much, having kept none of it.
/// `format` is as libosmium names it. A damaged map may throw what libosmium does.
void check_osm_size(const File& file, std::string_view format);

} // namespace populace::tools
