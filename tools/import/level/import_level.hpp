// Imports a level from OBJ, glTF or GLB.
#pragma once

#include "common/files.hpp"

#include <cstdint>
#include <optional>

namespace populace::tools {

/// The command-line options of a level's import, in metres. One that is not given is as in the folder's last import.
struct LevelOptions {
    std::optional<double> unit; ///< One of the file's units.
    std::optional<double> step; ///< The highest step that people take.
};

bool looks_like_a_level(const File& file);
/// As `import_file`, for a level. With `forgets`, no earlier option is kept.
std::string import_level(const File& file, const std::string& folder, std::uint32_t people, const LevelOptions& options,
                         bool forgets = false);

} // namespace populace::tools
