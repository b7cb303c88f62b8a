// A Tiled map as it was drawn. Lengths are in pixels, and y runs down.
#pragma once

#include "common/files.hpp"
#include "import/tiled/labels.hpp"
#include "import/tiled/layout.hpp"
#include "import/tiled/references.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <set>

namespace populace::tools::tiled {

/// The world format's limits on a grid.
constexpr std::int64_t most_cells = std::int64_t{4096} * 4096;
constexpr std::int64_t most_side = 10'000;
/// The bits of a gid that are not flags.
constexpr std::uint32_t id_bits = 0x0FFF'FFFF;

struct Tileset;

/// A tile as it is placed, with its flips.
struct Stamp {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool transposed = false; ///< Applied before the flips. On a hexagonal map it is a turn of 60 degrees instead.
    bool turned_120 = false; ///< Counts only on a hexagonal map.
};

struct Object {
    enum class Shape : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline, text };

    std::int64_t id = 0;
    Labels labels;
    Shape shape = Shape::rectangle; ///< A point is a rectangle without a size.
    Point position;
    Point size;
    double rotation = 0; ///< Degrees clockwise about `position`.
    std::vector<Point> points;
    Stamp stamp;
    bool visible = true;
    double opacity = 1;
};

struct Image {
    std::string named_in; ///< The file that `path` is relative to.
    std::string path;
    Point size;
    std::uint32_t mask = 0; ///< The colour that stands for transparency, or 0.
};

/// The terrain at each corner of a tile, or null where it has none.
using Corners = std::array<const Labels*, 4>;

struct Tile {
    Labels labels;
    Image image; ///< `image`, `corner` and `size` are set only in a collection of images.
    Point corner;
    Point size;
    std::vector<Object> shapes;
    std::vector<Corners> terrains;
};

struct Tileset {
    std::string name;
    Point tile_size;
    Point offset;
    Point anchor{0, 1}; ///< A tile object's origin, as fractions of its size.
    bool fits_grid = false;
    bool keeps_aspect = false;
    Layout shape_layout; ///< How the tiles' collision shapes are projected.
    Image image;
    double columns = 0;
    double margin = 0;
    double spacing = 0;
    std::deque<Labels> terrains;
    std::map<std::uint32_t, Tile> tiles; ///< Only the tiles that the file describes.
};

struct Chunk {
    std::int64_t x = 0; ///< `x`, `y` and `width` are in tiles.
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::vector<std::uint32_t> gids;
};

struct Layer {
    Labels labels;
    const Layer* group = nullptr;
    // These five include the effect of the enclosing groups.
    Point offset;
    bool visible = true;
    bool parallax = false;
    double opacity = 1;
    std::array<double, 3> tint{1, 1, 1};

    bool in_file_order = false; ///< Its objects are not drawn from the top down.
    Image image;
    bool repeats_x = false;
    bool repeats_y = false;
    std::vector<Chunk> chunks;
    std::vector<Object> objects;
};

/// Tilesets by their first gid.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

/// A whole map. Its parts point to each other, so it may be moved but never copied.
struct Map {
    std::string file;
    bool infinite = false;
    std::int64_t width = 0;
    std::int64_t height = 0;
    Layout layout;
    Affine to_ground;  ///< From the screen to the ground, which all maps of a world share.
    std::string title; ///< What the summary calls it, if there are several.
    bool draws_leftward = false;
    bool draws_upward = false;
    std::uint32_t background = 0;
    Labels labels;
    std::deque<Tileset> owned_tilesets;
    Tilesets tilesets;
    std::deque<Layer> layers; ///< Each group comes before the layers in it.
};

/// What the maps of one import share as they are read: the files that they refer to, and the counts that are limited.
struct Reading {
    bool spares_tilesets = false;
    References references{};
    std::set<std::string> missing_tilesets{};
    std::int64_t tiles = 0;
    std::size_t objects = 0;
    std::size_t object_bytes = 0;
};

/// Reads a map, with the tilesets and templates that it refers to. Throws Failure.
Map read_map(const Node& root, Reading& reading);

/// Decodes a gid. The stamp's tileset is null if no tileset holds the gid.
Stamp stamp_of(std::uint32_t gid, const Tilesets& tilesets);
/// Returns null for a tile that its tileset does not describe.
const Tile* tile_of(const Stamp& stamp);
Point image_size(const Stamp& stamp);
/// Returns whether a gid shows a tile, rather than holding only flip flags.
constexpr bool is_painted(std::uint32_t gid) { return (gid << 4U) != 0; }

/// Calls `visit(gid, column, row)` for each painted cell.
template <class Visit> void for_each_tile(const Layer& layer, Visit visit) {
    for (const Chunk& chunk : layer.chunks) {
        std::int64_t i = 0;
        for (const std::uint32_t gid : chunk.gids) {
            if (is_painted(gid)) {
                visit(gid, chunk.x + (i % chunk.width), chunk.y + (i / chunk.width));
            }
            ++i;
        }
    }
}

} // namespace populace::tools::tiled
