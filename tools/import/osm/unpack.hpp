// Unpacks gzip and bzip2 files piece by piece.
#pragma once

#include "common/files.hpp"

#include <functional>

namespace populace::tools {

bool is_packed(std::string_view bytes);
/// Passes the file's contents to `take` in pieces, or in one piece if the file is not packed. Throws Failure if the
/// packing is cut off or damaged.
void unpack(const File& file, const std::function<void(std::string_view)>& take);

} // namespace populace::tools
