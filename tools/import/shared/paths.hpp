// Finds the files that a map or a level refers to.
#pragma once

#include "common/files.hpp"

namespace populace::tools {

/// Returns the path that `spelling` means within the file, with either kind of slash and in any letter case.
std::filesystem::path locate(const File& from, std::string spelling);

} // namespace populace::tools
