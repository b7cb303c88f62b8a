// Finds a world's picture file, and decodes its images with stb.
#include "viewer/map_art.hpp"

#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "viewer/looks.hpp"

#include <fmt/core.h>
#include <stb_image.h>

namespace populace::viewer {
namespace {

using tools::Artwork;

/// `budget` is the number of pixels that may still be decoded.
MapArt::Pixels decoded(const Artwork::Image& image, std::int64_t& budget) {
    const auto* file = static_cast<const stbi_uc*>(static_cast<const void*>(image.bytes.data()));
    const auto size = static_cast<int>(image.bytes.size());
    MapArt::Pixels pixels;
    int channels = 0;
    if (stbi_info_from_memory(file, size, &pixels.width, &pixels.height, &channels) == 0 ||
        std::int64_t{pixels.width} * pixels.height > budget) {
        return {};
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load_from_memory(file, size, &pixels.width, &pixels.height, &channels, 4), stbi_image_free);
    if (!bytes) {
        return {};
    }
    const std::int64_t count = std::int64_t{pixels.width} * pixels.height;
    budget -= count;
    pixels.bytes.assign(bytes.get(), bytes.get() + (4 * count));
    for (std::size_t at = 0; image.mask != 0 && at < pixels.bytes.size(); at += 4) {
        const auto part = [&](std::size_t i) { return std::uint32_t{pixels.bytes[at + i]}; };
        if (((part(0) << 16U) | (part(1) << 8U) | part(2)) == (image.mask & 0xFF'FFFFU)) {
            pixels.bytes[at + 3] = 0;
        }
    }
    return pixels;
}

MapArt prepared(Artwork artwork, float cell) {
    const auto [xx, xy, yx, yy] = artwork.axes;
    MapArt art{{{xx, xy}, {yx, yy}},
               artwork.background,
               {},
               std::move(artwork.tiles),
               BoxIndex<Artwork::Sprite>(16 * cell),
               {},
               std::move(artwork.cells)};
    std::int64_t budget = std::int64_t{16'384} * 16'384;
    for (const Artwork::Image& image : artwork.images) {
        art.images.push_back(decoded(image, budget));
    }
    for (const Artwork::Sprite& sprite : artwork.sprites) {
        const Artwork::Tile& tile = art.tiles[sprite.tile];
        const Axes sides{{tile.across[0], tile.across[1]}, {tile.down[0], tile.down[1]}};
        const Box own = Box::of(sides.corners_of({{}, {1, 1}}));
        const Vec at{sprite.at[0], sprite.at[1]};
        art.sprites.add(sprite, {at + own.low, at + own.high});
        art.box.add(at + own.low);
        art.box.add(at + own.high);
    }
    return art;
}

tools::File picture_file(const std::string& name, std::span<const std::string> paths) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    for (const fs::path path : paths) {
        const fs::path file = (fs::is_directory(path, ignored) ? path : path.parent_path()) / name;
        if (fs::is_regular_file(file, ignored)) {
            return {file.string(), tools::read_file(file.string(), Artwork::most_mib, "import the map again")};
        }
    }
    throw tools::Failure(name + " is not beside the world's files; copy it there, or import the map again");
}

} // namespace

std::shared_ptr<const MapArt> load_map_art(const tools::Simulation& simulation, std::span<const std::string> paths,
                                           std::vector<std::string>& mistakes) {
    const auto grid = tools::require(simulation->get_grid());
    if (grid.columns == 0) {
        return nullptr;
    }
    for (const populace_scenery& piece : tools::require(simulation->get_scenery())) {
        const std::string name = piece.points.count == 0 ? style_of(simulation, "scenery", piece.key).picture : "";
        if (name.empty()) {
            continue;
        }
        const auto tell = [&](std::string_view what) {
            mistakes.push_back(fmt::format("scenery.{}.user.picture: {}", piece.key, what));
        };
        try {
            auto art = std::make_shared<MapArt>(prepared(tools::read_artwork(picture_file(name, paths)), grid.cell));
            if (art->cells.size() != grid.blocked.count) {
                throw tools::Failure(name + " was made for a grid of another size; import the map again");
            }
            if (std::ranges::count(art->images, 0, &MapArt::Pixels::width) > 0) {
                tell("an image is damaged or too large, and its tiles are not drawn; mend it and import the map again");
            }
            return art;
        } catch (const tools::Failure& failure) {
            tell(failure.what());
        }
    }
    return nullptr;
}

} // namespace populace::viewer
