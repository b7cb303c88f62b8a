// The importer for tables of tasks and the needs that they change.
#pragma once

#include "common/files.hpp"

#include <cstdint>

namespace populace::tools {

/// Does what `import_file` does, for a task table. With `forgets`, no earlier option is kept.
std::string import_tasks(const File& table, const std::string& folder, std::uint32_t people,
                         const std::string& encoding = {}, bool forgets = false);

} // namespace populace::tools
