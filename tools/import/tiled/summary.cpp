// Counts and lists what a Tiled import made, moved and left out.
#include "import/tiled/summary.hpp"

#include "common/wording.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

std::string size_of(const Source& source, const Grid& grid) {
    constexpr std::array<std::string_view, 5> names{"", "oblique ", "isometric ", "staggered ", "hexagonal "};
    const std::string_view orientation = names.at(static_cast<std::size_t>(source.layout.orientation));
    const Map& map = source.maps.front();
    const std::string maps = source.maps.size() > 1 ? fmt::format("{} maps, ", source.maps.size()) : "";
    if (source.layout.orientation < Layout::Orientation::staggered) {
        return fmt::format("{}{} by {} {}tiles", maps, grid.columns(), grid.rows(), orientation);
    }
    return map.infinite || !maps.empty() ? fmt::format("{}{}tiles", maps, orientation)
                                         : fmt::format("{} by {} {}tiles", map.width, map.height, orientation);
}

} // namespace

std::vector<std::string> lines_for(const Tally& tally) {
    std::vector<std::string> lines;
    lines.reserve(tally.size());
    for (const auto& [what, count] : tally) {
        lines.push_back(fmt::format("{}, {}", what, count == 1 ? "once" : fmt::format("{} times", count)));
    }
    return lines;
}

std::string describe(const Source& source, const Grid& grid, const Collision& collision, const Plan& plan,
                     double tile_size) {
    const auto tiles = [&grid](std::size_t cells) { return std::llround(grid.tiles_in(cells)); };
    const std::size_t water = grid.count(Cell::water);
    std::string text =
        fmt::format("  {} of {} m: {} blocked{}, {} to walk on and {} sealed off\n", size_of(source, grid), tile_size,
                    tiles(grid.count(Cell::wall) + water), water > 0 ? fmt::format(" ({} by water)", tiles(water)) : "",
                    tiles(plan.ground), tiles(grid.count(Cell::open) - plan.ground));
    const Layout& layout = source.layout;
    if (layout.orientation == Layout::Orientation::orthogonal && layout.tile.x != layout.tile.y) {
        text += fmt::format("  the tiles are {} by {} pixels, and are taken as square\n", layout.tile.x, layout.tile.y);
    }
    if (collision.lacks_floor) {
        text += "  no floor is drawn, so people also walk where there are no tiles\n";
    } else if (grid.count(Cell::outside) > 0) {
        text += "  nobody walks where there are no tiles\n";
    }
    std::vector<NewPlace> places;
    std::ranges::copy_if(plan.places, std::back_inserter(places),
                         [](const Place& place) { return place.thing != nullptr || place.use != nullptr; });
    text += count_places(places, "objects", "classes");
    if (plan.people.size() + plan.doors + plan.slots > 0) {
        text += fmt::format("  also from objects: {}, {}, {} and {}\n", counted(plan.people.size(), "person", "people"),
                            counted(plan.patrols.size(), "patrol", "patrols"), counted(plan.doors, "door", "doors"),
                            counted(plan.slots, "slot", "slots"));
    }
    if (collision.sources.empty()) {
        text += "Found no collision. To name it, see: populace import --help\n";
    }
    return text;
}

std::vector<Listing> listings_of(const Source& source, const Collision& collision, const Plan& plan) {
    std::vector<std::string> passed_over = source.passed_over;
    if (!collision.open_layers.empty()) {
        passed_over.push_back(
            fmt::format("tile layers in which nothing blocks: {}", fmt::join(collision.open_layers, ", ")));
    }
    std::ranges::copy(lines_for(collision.passed_over), std::back_inserter(passed_over));
    std::ranges::copy(plan.passed_over, std::back_inserter(passed_over));
    return {{"Took collision from", "", lines_for(collision.sources)},
            {"Opened what lies beneath", "", lines_for(collision.openings)},
            {"Passed over, though it could change where people walk", "Passed over", passed_over},
            {"Behind a lock, so the home or workplace of nobody without a key", "Behind a lock", plan.locked},
            {"Triggers taken as the door of a building", "Taken as a door", plan.ways_in},
            {"Moved to the nearest tile that people can reach", "Moved", plan.moved},
            {"Left out, as people can reach no tile near them", "Out of reach", plan.out_of_reach},
            {"Left out, as the game's own triggers and markers", "Left to the game", plan.triggers},
            {"Not made places, as they are text or have no name or class", "No place", plan.unlabelled}};
}

} // namespace populace::tools::tiled
