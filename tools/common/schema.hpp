#pragma once

#include "common/worlds.hpp"

namespace populace::tools {

/// Adds the JSON Schema of world files to those that are to be written, unless the folder has a file of that name. If
/// that file differs, returns a line that says so.
std::string add_schema(const std::string& folder, std::vector<File>& files);
/// With a first line that leads editors to that file.
File naming_schema(File file);

} // namespace populace::tools
