// Runs the stages of a Tiled import.
#include "import/tiled/import_tiled.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"
#include "import/tiled/doors.hpp"
#include "import/tiled/people.hpp"
#include "import/tiled/people_text.hpp"
#include "import/tiled/picture.hpp"
#include "import/tiled/places.hpp"
#include "import/tiled/stand_ins.hpp"
#include "import/tiled/summary.hpp"
#include "import/tiled/world_text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::tools {
namespace {

using namespace tiled;

constexpr std::string_view grid_name = "tiled.generated.toml";
constexpr std::string_view picture_name = "tiled.generated.picture";
constexpr double furthest = 1'000'000; // metres
constexpr double least_cell = 0.05;    // metres

/// Returns the options with what they keep of the last import's. Those that name collision are kept or dropped as one.
Options settled_options(const Options& given, KeptOptions& kept) {
    Options options{kept.settle("--tile-size", given.tile_size, least_cell, 100), {}, {}, {}};
    const std::map<std::string_view, std::vector<std::string> Options::*> lists{
        {"--collision-layer", &Options::layers},
        {"--collision-class", &Options::classes},
        {"--collision-property", &Options::properties}};
    std::vector<std::string_view> names{"--collision-shapes"};
    std::vector<KeptOptions::Option> collision;
    if (given.shapes) {
        collision.push_back({"--collision-shapes"});
    }
    for (const auto& [name, list] : lists) {
        names.push_back(name);
        for (const std::string& value : given.*list) {
            collision.push_back({std::string(name), value});
        }
    }
    for (const auto& [name, value] : kept.settle(names, collision)) {
        if (lists.contains(name)) {
            (options.*lists.at(name)).push_back(value.value_or(""));
        } else {
            options.shapes = true;
        }
    }
    return options;
}

void check_grid(const Source& source, const Grid& grid, const Collision& collision, double tile_size) {
    if (grid.count(Cell::open) == 0) {
        throw Failure(fmt::format("{}: each tile is blocked ({}); say what blocks with --collision-layer, "
                                  "--collision-class, --collision-property or --collision-shapes",
                                  source.file, fmt::join(lines_for(collision.sources), "; ")));
    }
    const Point last = grid.centre(grid.size() - 1);
    if (std::max({-grid.corner().x, -grid.corner().y, last.x + 0.5, last.y + 0.5}) * tile_size > furthest) {
        throw Failure(fmt::format("{}: this map reaches more than {:.0f} m from 0,0; move it, or lower --tile-size",
                                  source.file, furthest));
    }
    if (tile_size * grid.side() < least_cell) {
        throw Failure(fmt::format("{}: a hexagon is at least {} m wide; raise --tile-size", source.file,
                                  least_cell / grid.side()));
    }
}

/// Puts every place and person on one connected ground, with at least one place for each use.
Plan plan_for(const std::vector<Thing>& things, const Names& names, const Rules& rules, const Collision& collision,
              Roles& roles, Grid& grid) {
    Plan plan;
    std::vector<Candidate> candidates = find_places(things, open_doors(things, grid, plan), names, rules, plan);
    if (grid.count(Cell::open) == 0) {
        throw Failure(things.front().map->file + ": doors cover all the ground of this map; make them smaller");
    }
    std::vector<Point> sights;
    std::ranges::transform(candidates, std::back_inserter(sights),
                           [](const Candidate& each) { return each.box.middle(); });
    for (const Thing& thing : things) {
        if (thing.type == Thing::Type::person) {
            sights.push_back(thing.spot());
        }
    }
    // Stand-ins are for everyone, so none goes behind a lock.
    const Ground common(grid, sights);
    const Ground ground = common.through_doors();
    plan.ground = ground.size();
    settle_places(std::move(candidates), ground, grid, plan);
    add_slots(things, names, ground, plan);
    const Locks locks(grid, common, plan.links);
    set_aside_locked_places(locks, plan);
    add_stand_ins(names, common, grid, collision.cluttered, plan.places);
    add_people(things, names, ground, locks, roles, plan);
    return plan;
}

void add_credit(Draft& draft, const Source& source, const Names& names) {
    for (const Map& map : source.maps) {
        for (const auto& [name, property] : map.labels.properties) {
            if (std::ranges::count(names.tiled.credit_property, key_of(name)) > 0 && !trimmed(property.value).empty()) {
                draft.keys.emplace("credit", toml_text(property.value));
            }
        }
    }
}

std::string axes_remark(const Layout& layout) {
    return layout.has_diamonds() ? "# x runs down to the right in Tiled, and y down to the left.\n"
                                 : "# x runs right and y down, as in Tiled.\n";
}

} // namespace

bool looks_like_tiled(std::string_view bytes) {
    const std::string start = decode_text(bytes.substr(0, 4096)).text;
    const std::string_view text = trimmed(start);
    const auto has = [text](std::string_view tag) { return text.find(tag) != std::string_view::npos; };
    return text.starts_with('{') ||
           (text.starts_with('<') && !has("<osm") && (has("<map") || has("<tileset") || has("<template")));
}

std::string import_tiled(File file, const std::string& folder, std::uint32_t people, const Options& given,
                         bool forgets) {
    Draft draft = open_map_folder(folder, grid_name);
    if (forgets) {
        draft.options.forget();
    }
    const Options options = settled_options(given, draft.options);
    const double tile_size = options.tile_size.value_or(1);
    const Names names = names_for(draft);
    const Source source = read_source(std::move(file), !options.layers.empty());
    Grid grid(source);
    check_options(source, options,
                  given.name_collision() ? "" : ". The last import gave it, and --forget-options drops it");
    const Rules rules(names, options);
    std::vector<Thing> things = find_things(source, names, rules);
    const Collision collision = add_collision(source, names, rules, things, grid);
    check_grid(source, grid, collision, tile_size);
    Roles roles(draft);
    Plan plan = plan_for(things, names, rules, collision, roles, grid);

    const Settlement settlement = settlement_of(source, plan, grid, tile_size);
    const std::vector<std::string> defined = write_people(plan, settlement.places, tile_size, roles, draft);
    const Picture picture = picture_for(source, names, plan, grid, tile_size, !collision.lacks_floor);
    draft.attachments.push_back({std::string(picture_name), artwork_bytes(picture.artwork)});
    draft.entries.push_back({"scenery.tiled", fmt::format("look = \"none\"\nuser.picture = \"{}\"\n", picture_name)});
    add_credit(draft, source, names);

    std::string summary = describe(source, grid, collision, plan, tile_size);
    draft.remarks = axes_remark(source.layout);
    for (const Listing& listing : listings_of(source, collision, plan)) {
        summary += under_heading(listing.heading, listing.lines);
        draft.remarks += listing.label.empty() ? "" : remarked(listing.label, listing.lines);
    }
    summary += under_heading("The viewer draws plain ground, water and walls in place of", picture.undrawn) +
               under_heading("Defined, until you move them to a file of your own", defined);
    return fmt::format("Imported {} into {}\n{}{}", source.file, folder, summary,
                       write_settlement(draft, settlement, people));
}

} // namespace populace::tools
