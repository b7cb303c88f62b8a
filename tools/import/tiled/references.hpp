#pragma once

#include "import/tiled/document.hpp"

#include <map>

namespace populace::tools::tiled {

/// The tilesets and templates that a map names, each read once.
class References {
public:
    /// The root of the file that an attribute names, relative to the file that it stands in. It must be a `tag`.
    const Node& follow(const Node& from, std::string_view attribute, std::string_view tag);

private:
    std::map<std::pair<const File*, std::string>, const Document*> by_spelling_;
    std::map<std::string, Document> by_path_;
    std::size_t bytes_ = 0;
};

} // namespace populace::tools::tiled
