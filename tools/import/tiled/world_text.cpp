// Formats the grid, and where the places are, in metres.
#include "import/tiled/world_text.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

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

/// Moves the place's slots into its keys. A property that counts the slots adds ones that have no position.
void add_slot_keys(const Place& place, double tile_size, NewPlace& written) {
    std::map<std::string, std::vector<std::string>> lists;
    for (const Slot& slot : place.slots) {
        Keys keys{{"position", fmt::format("[{}]", metres(slot.position, tile_size))}};
        if (slot.facing) {
            keys["facing"] = fmt::format("{}", *slot.facing);
        }
        if (!slot.anchor.empty()) {
            keys["anchor"] = toml_text(slot.anchor);
        }
        lists[slot.name].push_back(toml_table(keys));
    }
    Keys table;
    const Property* stated = property_called(place.properties, "slots");
    if (const std::optional<double> count = stated != nullptr ? number_in(stated->value) : std::nullopt;
        count && *count >= 1) {
        if (const auto ordinary = lists.find("any"); ordinary != lists.end()) {
            const double room =
                std::min(*count, 1000 - static_cast<double>(place.slots.size() - ordinary->second.size()));
            ordinary->second.resize(std::max(ordinary->second.size(), static_cast<std::size_t>(room)), "{}");
        } else {
            table["any"] = fmt::format("{:.0f}", std::min(*count, 1e6));
        }
    }
    for (const auto& [name, list] : lists) {
        table[name] = fmt::format("[{}]", fmt::join(list, ", "));
    }
    std::erase_if(written.properties, [](const auto& each) { return letters_of(each.first) == "slots"; });
    written.keys["slots"] = toml_table(table);
}

std::string grid_text(const Grid& grid, double tile_size) {
    std::string text = fmt::format("\n[map]\ncell = {}\n", tile_size * grid.side());
    if (grid.count(Cell::water) > 0) {
        text += "low = \"~\"\n";
    }
    if (grid.corner().x != 0 || grid.corner().y != 0) {
        text += fmt::format("origin = [{}]\n", metres(grid.corner(), tile_size));
    }
    text += "rows = [\n";
    for (std::size_t first = 0; first < grid.size(); first += grid.columns()) {
        text += "  \"";
        for (std::size_t cell = first; cell < first + grid.columns(); ++cell) {
            text += std::string_view(".#~##")[static_cast<std::size_t>(grid.at(cell))];
        }
        text += "\",\n";
    }
    return text + "]\n";
}

} // namespace

std::string metres(Point tiles, double tile_size) {
    const auto tidy = [tile_size](double value) { return (std::round(value * tile_size * 1000) / 1000) + 0.0; };
    return fmt::format("{}, {}", tidy(tiles.x), tidy(tiles.y));
}

Settlement settlement_of(const Source& source, const Plan& plan, const Grid& grid, double tile_size) {
    Settlement settlement{source.file, {}, 0, grid_text(grid, tile_size), plan.people.size()};
    Outline used;
    for (const Place& place : plan.places) {
        NewPlace& written = settlement.places.emplace_back(static_cast<const NewPlace&>(place));
        written.where = place.bounds ? fmt::format("bounds = [{}, {}]", metres(place.bounds->low, tile_size),
                                                   metres(place.bounds->high, tile_size))
                                     : fmt::format("position = [{}]", metres(place.position, tile_size));
        if (!place.slots.empty()) {
            add_slot_keys(place, tile_size, written);
        } else if (const std::optional<double> room = standing_room(place)) {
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
