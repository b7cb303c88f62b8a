// Decodes the tile data of a layer.
#pragma once

#include "import/tiled/document.hpp"

namespace populace::tools::tiled {

/// Decodes `count` tiles from the text of `holder`, which is `data` or one of its chunks. It never decompresses more
/// than that count needs.
std::vector<std::uint32_t> decode_tiles(const Node& data, const Node& holder, std::size_t count,
                                        const std::string& layer_name);

} // namespace populace::tools::tiled
