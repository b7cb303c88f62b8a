// Runs the stages of a Tiled import, and writes its summary.
#include "import/tiled/import_tiled.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/tiled/document.hpp"
#include "import/tiled/world_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>

namespace populace::tools {
namespace {

using namespace tiled;

constexpr std::string_view grid_name = "tiled.generated.toml";
constexpr double furthest = 1'000'000; // metres

std::size_t count_blocked(const Grid& grid) {
    std::size_t blocked = 0;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        blocked += grid.blocked(cell) ? 1U : 0U;
    }
    return blocked;
}

std::vector<std::string> sources_of(const Collision& collision) {
    std::vector<std::string> lines;
    lines.reserve(collision.sources.size());
    for (const auto& [source, count] : collision.sources) {
        lines.push_back(fmt::format("{}, {}", source, count == 1 ? "once" : fmt::format("{} times", count)));
    }
    return lines;
}

void check_grid(const Map& map, const Grid& grid, const Collision& collision, double tile_size) {
    if (count_blocked(grid) == grid.size()) {
        throw Failure(fmt::format("{}: each tile is blocked ({}); say what blocks with --collision-layer, "
                                  "--collision-class, --collision-property or --collision-shapes",
                                  map.file, fmt::join(sources_of(collision), "; ")));
    }
    const Point last = grid.centre(grid.size() - 1);
    if (std::max({-grid.corner().x, -grid.corner().y, last.x + 0.5, last.y + 0.5}) * tile_size > furthest) {
        throw Failure(fmt::format("{}: this map reaches more than {:.0f} m from 0,0; move it, or lower --tile-size",
                                  map.file, furthest));
    }
}

void add_credit(Draft& draft, const Map& map, const Names& names) {
    for (const auto& [name, property] : map.properties) {
        if (std::ranges::count(names.credit_properties, key_of(name)) > 0 && !trimmed(property.value).empty()) {
            draft.keys.emplace("credit", toml_text(property.value));
        }
    }
}

std::string describe(const Map& map, const Grid& grid, const Collision& collision, const Places& places,
                     const Settlement& settlement, double tile_size) {
    const std::size_t blocked = count_blocked(grid);
    std::string text =
        fmt::format("  {} by {} tiles of {} m: {} blocked, {} to walk on and {} sealed off\n", grid.columns(),
                    grid.rows(), tile_size, blocked, places.ground, grid.size() - blocked - places.ground);
    if (map.tile_size.x != map.tile_size.y) {
        text +=
            fmt::format("  the tiles are {} by {} pixels, and are taken as square\n", map.tile_size.x, map.tile_size.y);
    }
    text += count_places(settlement.places, "objects", "classes");
    if (places.unlabelled > 0) {
        text += fmt::format("  objects skipped as text, or as having no name or class: {}\n", places.unlabelled);
    }
    if (collision.sources.empty()) {
        text += "Found no collision, so people walk everywhere. To name it, see: populace import --help\n";
    }
    return text + under_heading("Took collision from", sources_of(collision)) +
           under_heading("Moved to the nearest tile that people can reach", places.moved) +
           under_heading("Left out, as people can reach no tile near them", places.out_of_reach);
}

} // namespace

bool looks_like_tiled(std::string_view bytes) {
    const std::string start = decode_text(bytes.substr(0, 4096)).text;
    const std::string_view text = trimmed(start);
    const auto has = [text](std::string_view tag) { return text.find(tag) != std::string_view::npos; };
    return text.starts_with('{') ||
           (text.starts_with('<') && !has("<osm") && (has("<map") || has("<tileset") || has("<template")));
}

std::string import_tiled(File file, const std::string& folder, std::uint32_t people, const Options& options) {
    const Names names(template_file("map", "names.txt").bytes);
    const double tile_size = options.tile_size.value_or(1);
    const Map map = read_map(std::move(file));
    Grid grid(map);
    const Collision collision = add_collision(map, options, names, grid);
    check_grid(map, grid, collision, tile_size);
    const Places places = plan_places(map, names, collision, grid);

    const Settlement settlement = settlement_of(map, places.all, grid, tile_size);

    Draft draft = open_map_folder(folder, grid_name);
    draft.remarks = "# x runs right and y down, as in Tiled.\n" + remarked("Moved", places.moved) +
                    remarked("Out of reach", places.out_of_reach);
    add_credit(draft, map, names);
    const std::string ending = write_settlement(draft, settlement, people);
    return fmt::format("Imported {} into {}\n{}{}", map.file, folder,
                       describe(map, grid, collision, places, settlement, tile_size), ending);
}

} // namespace populace::tools
