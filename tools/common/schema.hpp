#pragma once

#include "common/worlds.hpp"

namespace populace::tools {

/// The JSON Schema of world files, to be written beside them.
File schema_file();
/// With a first line that leads editors to that file.
File naming_schema(File file);

} // namespace populace::tools
