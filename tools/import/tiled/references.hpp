// Loads the external files of a Tiled map.
#pragma once

#include "import/tiled/document.hpp"

#include <map>

namespace populace::tools::tiled {

/// A cache of the maps, tilesets and templates that files refer to, so that each is read once.
class References {
public:
    /// Returns the root of the file at a path that is relative to the file of `from`. Throws Failure unless that root
    /// is a `tag`. `mend` says what else to do about a missing file than to put it in place.
    const Node& open(const Node& from, const std::string& spelling, std::string_view tag, std::string_view mend);
    static bool is_there(const Node& from, const std::string& spelling);

private:
    std::map<std::pair<const File*, std::string>, const Document*> by_spelling_;
    std::map<std::string, Document> by_path_;
    std::size_t bytes_ = 0;
};

} // namespace populace::tools::tiled
