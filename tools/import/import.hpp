// The entry point of `populace import`.
#pragma once

#include "import/tiled/options.hpp"

#include <cstdint>
#include <string>

namespace populace::tools {

/// Creates or updates a world from an OpenStreetMap file, a Tiled map or a task table. Returns a summary of what was
/// chosen and skipped. If `people` is 0, the folder's earlier population is kept, or a new one is chosen. `encoding` is
/// that of a task table, or empty. Throws Failure or WrongUsage, in which case nothing is written.
std::string import_file(const std::string& path, const std::string& folder, std::uint32_t people,
                        const tiled::Options& options, const std::string& encoding);

} // namespace populace::tools
