#pragma once

#include "common/files.hpp"

#include <cstdint>
#include <deque>
#include <map>

/// A Tiled map as it was drawn: lengths are pixels, and y runs down.
namespace populace::tools::tiled {

/// The world format's limits on a grid.
constexpr std::int64_t most_cells = 1'100'000;
constexpr std::int64_t most_side = 10'000;

struct Point {
    double x = 0;
    double y = 0;
};

struct Property {
    enum class Type : std::uint8_t { text, number, boolean };

    Type type = Type::text;
    std::string value; ///< Numbers and booleans are spelt as in TOML.
};

/// By name. The members of a class are named `outer.inner`.
using Properties = std::map<std::string, Property>;

/// What objects, tiles and layers all have.
struct Labels {
    std::string name;
    std::string type; ///< Tiled calls it the class.
    Properties properties;
};

struct Tileset;

/// A tile as it is laid down.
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
    Shape shape = Shape::rectangle; ///< A point is one without a size.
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
    Point anchor{0, 1}; ///< Where a tile object's position lies in it, as shares of its size.
    bool fits_grid = false;
    std::map<std::uint32_t, Tile> tiles; ///< Only those of which the file says something.
};

struct Chunk {
    std::int64_t x = 0; ///< In tiles.
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::vector<std::uint32_t> gids;
};

struct Layer {
    Labels labels;
    const Layer* group = nullptr;
    Point offset; ///< With those of its groups.
    std::vector<Chunk> chunks;
    std::vector<Object> objects;
};

/// By the first gid of each.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

/// Its parts point to each other, so it is moved and never copied.
struct Map {
    std::string file;
    bool infinite = false;
    std::int64_t width = 0;
    std::int64_t height = 0;
    Point tile_size;
    Properties properties;
    std::deque<Tileset> owned_tilesets;
    Tilesets tilesets;
    std::deque<Layer> layers; ///< Each group comes before what it holds.
};

/// Reads the tilesets and templates that it names too. Throws Failure.
Map read_map(File file);

/// Its tileset is null if none holds the gid.
Stamp stamp_of(std::uint32_t gid, const Tilesets& tilesets);
/// Null for a tile of which its tileset says nothing.
const Tile* tile_of(const Stamp& stamp);
Point image_size(const Stamp& stamp);
/// Whether a gid shows a tile, and is more than flags.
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
