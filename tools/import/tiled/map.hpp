// A Tiled map as it was drawn. Lengths are in pixels, and y runs down.
#pragma once

#include "common/files.hpp"
#include "import/shared/new_places.hpp"

#include <cstdint>
#include <deque>
#include <map>

namespace populace::tools::tiled {

/// The world format's limits on a grid.
constexpr std::int64_t most_cells = std::int64_t{4096} * 4096;
constexpr std::int64_t most_side = 10'000;

struct Point {
    double x = 0;
    double y = 0;
};

/// The name, class and properties that objects, tiles and layers all have.
struct Labels {
    std::string name;
    std::string type; ///< Tiled calls this the class.
    Properties properties;
};

struct Tileset;

/// A tile as it is placed, with its flips.
struct Stamp {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool transposed = false; ///< Applied before the flips.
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
};

struct Tile {
    Labels labels;
    Point size;
    std::vector<Object> shapes;
};

struct Tileset {
    Point tile_size;
    Point offset;
    Point anchor{0, 1}; ///< A tile object's origin, as fractions of its size.
    bool fits_grid = false;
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
    Point offset; ///< Includes the offsets of the enclosing groups.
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
    Point tile_size;
    Properties properties;
    std::deque<Tileset> owned_tilesets;
    Tilesets tilesets;
    std::deque<Layer> layers; ///< Each group comes before the layers in it.
};

/// Reads a map, with the tilesets and templates that it refers to. Throws Failure.
Map read_map(File file);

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
