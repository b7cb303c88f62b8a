#pragma once

#include "common/files.hpp"

#include <cstdint>

namespace populace::tools {

/// `import_file` for a task table.
std::string import_tasks(const File& table, const std::string& folder, std::uint32_t people,
                         const std::string& encoding = {});

} // namespace populace::tools
