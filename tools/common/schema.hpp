// Puts the JSON Schema of world files beside a new world, for completion in editors.
#pragma once

#include "common/worlds.hpp"

namespace populace::tools {

/// Appends the schema to `files`, unless the folder already has a file of that name. Returns a line for the user if
/// that existing file differs from the schema.
std::string add_schema(const std::string& folder, std::vector<File>& files);
/// Returns the file with a first line that points editors to the schema, if it is a .toml file.
File naming_schema(File file);

} // namespace populace::tools
