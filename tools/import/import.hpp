// The entry point of `populace import`.
#pragma once

#include "import/level/import_level.hpp"
#include "import/tiled/options.hpp"

#include <cstdint>
#include <string>

namespace populace::tools {

struct ImportOptions {
    std::uint32_t people = 0; ///< If 0, the folder's earlier population is kept, or a new one is chosen.
    std::string encoding{};   ///< That of a task table.
    tiled::Options tiled{};
    LevelOptions level{};
    bool forgets = false; ///< The options of the folder's last import are dropped, rather than kept.
};

/// Creates or updates a world from an OpenStreetMap file, a Tiled map, a level or a task table. Returns a summary of
/// what was chosen and skipped. Throws Failure or WrongUsage, in which case nothing is written.
std::string import_file(const std::string& path, const std::string& folder, const ImportOptions& options);

} // namespace populace::tools
