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

/// Returns the lines under a heading, or empty text if there are none. A long list is cut short.
std::string under_heading(std::string_view heading, const std::vector<std::string>& lines) {
    constexpr std::size_t most = 25;
    std::string text = lines.empty() ? "" : fmt::format("{}\n", heading);
    for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) {
        text += fmt::format("  {}\n", lines[i]);
    }
    return text + (lines.size() > most ? fmt::format("  and {} more\n", lines.size() - most) : "");
}

/// Returns the full list as TOML comments for the generated file, since the summary's list may be cut short.
std::string remarked(std::string_view what, const std::vector<std::string>& objects) {
    std::string text;
    for (const std::string& object : objects) {
        text += fmt::format("# {}: {}\n", what, object);
    }
    return text;
}

std::string tallied(const std::map<std::string, std::size_t>& counts) {
    constexpr std::size_t most = 14;
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.second; });
    std::string text;
    for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i) {
        text += fmt::format("{}{} {}", i > 0 ? ", " : "", ranked[i].first, ranked[i].second);
    }
    return text + (ranked.size() > most ? fmt::format(", and {} more kinds", ranked.size() - most) : "");
}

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

std::map<std::string, std::size_t> count_kinds(const Places& places, bool stand_ins) {
    std::map<std::string, std::size_t> counts;
    for (const Place& place : places.all) {
        for (const std::string& kind : place.kinds) {
            if ((place.object == nullptr) == stand_ins) {
                ++counts[kind];
            }
        }
    }
    return counts;
}

/// Makes a class such as "inn" extend the known kind "tavern". A place takes its defaults from its first kind, which is
/// the class.
void add_kinds(Draft& draft, const Places& places) {
    std::map<std::string, std::string> parents;
    for (const Place& place : places.all) {
        if (place.use != nullptr && place.kinds.front() != place.use->kind) {
            parents.emplace(place.kinds.front(), place.use->kind);
        }
    }
    for (const auto& [kind, parent] : parents) {
        if (!draft.fresh.empty() || designer_has(draft, fmt::format("[kinds.{}]\n", parent))) {
            draft.entries.push_back({"kinds." + toml_key(kind), fmt::format("extends = {}\n", toml_text(parent))});
        }
    }
}

void add_credit(Draft& draft, const Map& map, const Names& names) {
    for (const auto& [name, property] : map.properties) {
        if (std::ranges::count(names.credit_properties, key_of(name)) > 0 && !trimmed(property.value).empty()) {
            draft.keys.emplace("credit", toml_text(property.value));
        }
    }
}

/// Returns the fastest clock scale at which a walk across the used part of the map takes under half a game hour.
double choose_scale(const Places& places, double tile_size) {
    constexpr double speed = 1.35;        // the format's default, in metres per second of play
    constexpr double longest_walk = 1800; // game seconds
    constexpr std::array scales{30.0, 20.0, 15.0, 10.0, 7.0, 5.0, 3.0, 2.0, 1.0, 0.5, 0.1};
    Outline used;
    for (const Place& place : places.all) {
        if (place.use != nullptr) {
            used.points.push_back(place.position);
        }
    }
    const auto [low, high] = used.box();
    const double walk = (high.x - low.x + high.y - low.y) * tile_size / speed;
    return *std::find_if(scales.begin(), scales.end() - 1,
                         [walk](double scale) { return walk * scale < longest_walk; });
}

std::string describe(const Map& map, const Grid& grid, const Collision& collision, const Places& places,
                     double tile_size) {
    const std::size_t blocked = count_blocked(grid);
    const auto drawn = std::ranges::count_if(places.all, [](const Place& place) { return place.object != nullptr; });
    std::string text =
        fmt::format("  {} by {} tiles of {} m: {} blocked, {} to walk on and {} sealed off\n", grid.columns(),
                    grid.rows(), tile_size, blocked, places.ground, grid.size() - blocked - places.ground);
    if (map.tile_size.x != map.tile_size.y) {
        text +=
            fmt::format("  the tiles are {} by {} pixels, and are taken as square\n", map.tile_size.x, map.tile_size.y);
    }
    text += fmt::format("  places from objects: {}{}\n", drawn,
                        drawn > 0 ? fmt::format(" ({})", tallied(count_kinds(places, false))) : "");
    if (const auto added = count_kinds(places, true); !added.empty()) {
        text += fmt::format("  stand-ins, until objects have these classes: {}\n", tallied(added));
    }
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
    const Names names(template_file("tiled", "names.txt").bytes);
    const double tile_size = options.tile_size.value_or(1);
    const Map map = read_map(std::move(file));
    Grid grid(map);
    const Collision collision = add_collision(map, options, names, grid);
    check_grid(map, grid, collision, tile_size);
    const Places places = plan_places(map, names, collision, grid);

    Draft draft = open_folder(folder, grid_name, {template_file("tiled", "life.toml")});
    const PlacesText text = places_text(places.all, tile_size, draft);
    const std::uint32_t asked_for = people;
    people = people > 0 ? people : draft.earlier_people;
    people = people > 0 ? people : static_cast<std::uint32_t>(std::clamp(text.residents, 1.0, 1e6));
    const std::string name = std::filesystem::path(map.file).filename().string();
    draft.remarks = "# x runs right and y down, as in Tiled.\n" + remarked("Moved", places.moved) +
                    remarked("Out of reach", places.out_of_reach);
    draft.keys = {{"name", toml_text(name.substr(0, name.find('.', 1)))},
                  {"population", std::to_string(people)},
                  {"clock.scale", fmt::format("{}", choose_scale(places, tile_size))}};
    add_credit(draft, map, names);
    add_kinds(draft, places);
    draft.rest = text.toml + grid_text(grid, tile_size);
    yield_to_designer(draft);
    people = check_draft(draft, asked_for);
    const std::string clock =
        draft.keys.contains("clock.scale") ? fmt::format("  clock scale {}\n", draft.keys["clock.scale"]) : "";
    const std::string ending = write_draft(draft);

    return fmt::format("Imported {} into {}\n{}{}Chose\n  a population of {}; the homes have room for {:.0f}\n{}{}",
                       map.file, folder, describe(map, grid, collision, places, tile_size),
                       under_heading("Kept in `user`, as they do not fit the key of that name", text.misfits), people,
                       text.residents, clock, ending);
}

} // namespace populace::tools
