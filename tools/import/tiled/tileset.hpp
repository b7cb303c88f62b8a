// Reads the parts of a tileset that say how its tiles look and which terrain they show.
#pragma once

#include "import/tiled/document.hpp"
#include "import/tiled/map.hpp"

namespace populace::tools::tiled {

/// Fills in everything but the tiles' collision shapes. `layout` is that of the map.
void read_tileset(const Node& node, const Layout& layout, Tileset& into);
/// Returns the image of a tileset, a tile or an image layer. Its path is empty if the node has none.
Image image_of(const Node& owner);
/// Reads a colour such as "#RRGGBB" as 0xAARRGGBB.
std::optional<std::uint32_t> colour_in(const Node& node, std::string_view attribute);

} // namespace populace::tools::tiled
