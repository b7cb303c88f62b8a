// Loads the external files of a Tiled map.
#pragma once

#include "import/tiled/document.hpp"

#include <map>

namespace populace::tools::tiled {

/// A cache of the tilesets and templates that a map refers to, so that each is read once.
class References {
public:
    /// Returns the root of the file that an attribute names, by a path relative to the file of `from`. Throws Failure
    /// unless that root is a `tag`.
    const Node& follow(const Node& from, std::string_view attribute, std::string_view tag);

private:
    std::map<std::pair<const File*, std::string>, const Document*> by_spelling_;
    std::map<std::string, Document> by_path_;
    std::size_t bytes_ = 0;
};

} // namespace populace::tools::tiled
