// Formats the grid, and where the places are, in metres.
#include "import/tiled/world_text.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

/// Formats a point in metres, to the millimetre and never as -0.
std::string metres(Point tiles, double tile_size) {
    const auto tidy = [tile_size](double value) { return (std::round(value * tile_size * 1000) / 1000) + 0.0; };
    return fmt::format("{}, {}", tidy(tiles.x), tidy(tiles.y));
}

/// Returns a slot limit for a small outdoor place. Without one, the whole town could crowd onto the nearest patch.
std::optional<double> standing_room(const Place& place) {
    constexpr double patch = 9; // tiles
    if (place.use == nullptr || place.use->indoors || !place.bounds) {
        return std::nullopt;
    }
    const auto [low, high] = *place.bounds;
    const double tiles = std::ceil((high.x - low.x) * (high.y - low.y));
    return tiles < patch ? std::optional(tiles) : std::nullopt;
}

std::string grid_text(const Grid& grid, double tile_size) {
    std::string text = fmt::format("\n[map]\ncell = {}\n", tile_size);
    if (grid.corner().x != 0 || grid.corner().y != 0) {
        text += fmt::format("origin = [{}]\n", metres(grid.corner(), tile_size));
    }
    text += "rows = [\n";
    for (std::size_t first = 0; first < grid.size(); first += grid.columns()) {
        text += "  \"";
        for (std::size_t cell = first; cell < first + grid.columns(); ++cell) {
            text += grid.blocked(cell) ? '#' : '.';
        }
        text += "\",\n";
    }
    return text + "]\n";
}

} // namespace

Settlement settlement_of(const Map& map, const std::vector<Place>& places, const Grid& grid, double tile_size) {
    Settlement settlement{map.file, {}, 0, grid_text(grid, tile_size)};
    Outline used;
    for (const Place& place : places) {
        NewPlace& written = settlement.places.emplace_back(static_cast<const NewPlace&>(place));
        written.where = place.bounds ? fmt::format("bounds = [{}, {}]", metres(place.bounds->low, tile_size),
                                                   metres(place.bounds->high, tile_size))
                                     : fmt::format("position = [{}]", metres(place.position, tile_size));
        if (const std::optional<double> room = standing_room(place)) {
            written.keys.emplace("slots", fmt::format("{}", *room));
        }
        if (place.use != nullptr) {
            used.points.push_back(place.position);
        }
    }
    settle_keys(settlement.places);
    const auto [low, high] = used.points.empty() ? Box{} : used.box();
    settlement.span = (high.x - low.x + high.y - low.y) * tile_size;
    return settlement;
}

} // namespace populace::tools::tiled
