#pragma once

#include "import/tiled/options.hpp"

#include <cstdint>
#include <string>

namespace populace::tools {

/// Makes or renews a world from an OpenStreetMap file, a Tiled map or a task table, and gives an account of what it
/// chose and skipped. With `people` 0 it keeps the folder's earlier number, or picks one. Throws Failure or WrongUsage,
/// having written nothing. `encoding` is that of a task table, or empty.
std::string import_file(const std::string& path, const std::string& folder, std::uint32_t people,
                        const tiled::Options& options, const std::string& encoding);

} // namespace populace::tools
