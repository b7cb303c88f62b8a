// The picture of a tile map, which an import writes into a world's folder and the viewer draws.
#pragma once

#include "common/files.hpp"

#include <array>
#include <cstdint>

namespace populace::tools {

/// A map's images and where their parts go. Lengths are metres of the drawing, whose y runs down the screen.
struct Artwork {
    static constexpr std::size_t most_mib = 512;

    struct Image {
        std::string bytes;      ///< A PNG, JPEG, BMP or GIF file.
        std::uint32_t mask = 0; ///< 0xFFRRGGBB for the colour that stands for transparency, or 0 for none.
    };

    /// A part of an image, as it is scaled, flipped and turned.
    struct Tile {
        std::uint32_t image = 0;
        std::array<float, 4> source{}; ///< Its x, y, width and height in pixels. A width of 0 means the whole image.
        std::array<float, 2> across{}; ///< Where its top edge runs.
        std::array<float, 2> down{};   ///< Where its left edge runs.
        std::uint32_t tint = 0;        ///< 0xAARRGGBB
        std::uint32_t overhead = 0;    ///< 1 if it is drawn over people.
    };

    struct Sprite {
        std::uint32_t tile = 0;
        std::array<float, 2> at{}; ///< Where the tile's top left corner goes.
    };

    enum class Material : std::uint8_t { outside, plain, grass, earth, sand, paving, planks, forest, building };
    static constexpr std::array<std::string_view, 9> material_names{"outside", "plain",  "grass",  "earth",   "sand",
                                                                    "paving",  "planks", "forest", "building"};

    /// How to draw a cell of the world's grid without images.
    struct Cell {
        Material material = Material::outside;
        std::uint8_t shade = 0; ///< The same for cells that show the same tile.
        std::uint8_t drawn = 0; ///< 1 if sprites show the cell.
    };

    /// Where a metre along the world's x goes, and then one along its y.
    std::array<float, 4> axes{1, 0, 0, 1};
    std::uint32_t background = 0; ///< 0xAARRGGBB
    std::vector<Image> images;
    std::vector<Tile> tiles;
    std::vector<Sprite> sprites; ///< In drawing order.
    std::vector<Cell> cells;     ///< Row by row.
};

std::string artwork_bytes(const Artwork& artwork);
/// Throws Failure if the file is damaged. Every index in the result is valid, and every length finite.
Artwork read_artwork(const File& file);

} // namespace populace::tools
