#pragma once

#include "import/tiled/document.hpp"

namespace populace::tools::tiled {

/// The `count` tiles in the text of `holder`, which is `data` or one of its chunks. It never unpacks more than that.
std::vector<std::uint32_t> decode_tiles(const Node& data, const Node& holder, std::size_t count,
                                        const std::string& layer_name);

} // namespace populace::tools::tiled
