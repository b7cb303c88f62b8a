// The picture of an imported tile map, decoded and indexed for drawing.
#pragma once

#include "common/artwork.hpp"
#include "common/simulation.hpp"
#include "viewer/box_index.hpp"
#include "viewer/cells.hpp"

#include <span>

namespace populace::viewer {

struct MapArt {
    /// An image as bytes of red, green, blue and alpha. It is empty if it could not be decoded.
    struct Pixels {
        int width = 0;
        int height = 0;
        std::vector<std::uint8_t> bytes;
    };

    Axes axes;
    std::uint32_t background = 0;
    std::vector<Pixels> images;
    std::vector<tools::Artwork::Tile> tiles;
    BoxIndex<tools::Artwork::Sprite> sprites;
    Box box; ///< Holds all the sprites.
    std::vector<tools::Artwork::Cell> cells;
};

/// Loads the file that a piece of scenery names in `user.picture`, from the first of the world's `paths` that has it.
/// Returns null if none is named or it cannot be used. Adds whatever went wrong to `mistakes`.
std::shared_ptr<const MapArt> load_map_art(const tools::Simulation& simulation, std::span<const std::string> paths,
                                           std::vector<std::string>& mistakes);

} // namespace populace::viewer
