// Reads `[wilds]`, the settings from which `generate_wilds` later makes open country. Each camp gets a tract with
// patches such as lakes and woods, and a patch has places of given kinds inside it or around it.

#include "load/reading.hpp"

#include <numbers>

namespace populace::load {
namespace {

/// Reads `{ KIND = count }` or `{ KIND = { count, size } }`. The scarcer kinds are sorted first, and so lie nearer the
/// middle of the patch.
std::vector<Patch::Site> read_sites(const Reading& reading, const toml::Field& table) {
    std::vector<Patch::Site> sites;
    for (const toml::Field& entry : table.entries(limits::options)) {
        const bool detailed = entry.is(toml::Value::Type::table);
        toml::Fields keys(detailed ? entry : toml::Field(nullptr, reading.report));
        const auto count = static_cast<std::size_t>((detailed ? keys["count"] : entry).whole(1, {0, 200}));
        const auto size = static_cast<float>(keys["size"].number(0, {0, 100}));
        keys.finish();
        if (const auto kind = entry.key_choice(reading.kinds, "entry in [kinds] called")) {
            sites.push_back({KindId(*kind), count, size});
        }
    }
    std::ranges::stable_sort(sites, {}, &Patch::Site::count);
    return sites;
}

/// Reads the keys that the coast and the rivers share.
Water read_water(const Reading& reading, toml::Fields& keys, double width, double widest) {
    Water water;
    water.look = keys["look"].text("water");
    water.width = keys["width"].number(width, {4, widest});
    for (const toml::Field& entry : keys["along"].entries(limits::options)) {
        const auto apart = static_cast<float>(entry.number(50, {10, 10'000}));
        if (const auto kind = entry.key_choice(reading.kinds, "entry in [kinds] called")) {
            water.along.emplace_back(KindId(*kind), apart);
        }
    }
    return water;
}

/// Reads what lies outside the tracts.
void read_country(const Reading& reading, toml::Fields& keys, Wilds& wilds) {
    wilds.between = keys["between"].number(0, {0, 2000});
    wilds.margin = keys["margin"].number(0, {0, 4000});
    if (const toml::Field table = keys["coast"]) {
        toml::Fields own(table);
        wilds.coast = read_water(reading, own, 200, 2000);
        if (wilds.coast->width > wilds.margin) {
            table.fail_at_key(cat("the sea is up to ", wilds.coast->width,
                                  R"( m wide, and would flood a camp; set "margin" to at least that)"));
        }
        own.finish();
    }
    if (const toml::Field table = keys["rivers"]) {
        toml::Fields own(table);
        Water& river = wilds.rivers.emplace(read_water(reading, own, 8, 500));
        river.apart = own["apart"].number(river.apart, {20, 10'000});
        river.fords = own["fords"].number(river.fords, {16, 1000});
        if (river.width + 12 > wilds.between) {
            table.fail_at_key(
                cat(R"(rivers run between the camps' tracts; set "between" to at least )", river.width + 12));
        }
        own.finish();
    }
    for (const toml::Field& entry : keys["regions"].entries(limits::regions)) {
        toml::Fields own(entry);
        Wilds::Region& region = wilds.regions.emplace_back();
        region.name = entry.key();
        region.look = own["look"].text();
        region.share = own["share"].number(region.share, {0, 1});
        region.radius = own["radius"].interval(region.radius, {20, 2000});
        own.finish();
    }
}

Patch read_patch(const Reading& reading, const toml::Field& entry, const std::vector<std::string>& regions) {
    toml::Fields keys(entry);
    Patch patch;
    patch.name = entry.key();
    patch.count = static_cast<std::size_t>(keys["count"].whole(1, {0, 20}));
    patch.radius = keys["radius"].interval(patch.radius, {1, 200});
    patch.distance = keys["distance"].interval(patch.distance, {0, 1000});
    patch.region = keys["in"].choice(regions, "entry in [wilds.regions] called");
    if (keys["in"] && keys["distance"]) {
        keys["distance"].fail_at_key(
            R"(a patch lies in a region or at a distance from each camp; remove "in" or "distance")");
    }
    patch.look = keys["look"].text();
    const auto blocks = keys["blocks"].choice(std::array<std::string, 2>{"way", "view"}, "thing to block called");
    patch.blocks = blocks.has_value();
    patch.low = blocks == 0U;
    patch.apart = static_cast<float>(keys["apart"].number(patch.apart, {1, 100}));
    patch.inside = read_sites(reading, keys["inside"]);
    patch.around = read_sites(reading, keys["around"]);
    if (patch.blocks && !patch.inside.empty()) {
        keys["inside"].fail_at_key(R"(nobody can get inside a patch that "blocks"; put these "around" it)");
    }
    keys.finish();
    return patch;
}

} // namespace

void read_wilds(Reading& reading) {
    const toml::Field table = reading.root["wilds"];
    if (!table) {
        return;
    }
    Map& map = reading.map;
    if (map.town || map.grid.columns > 0) {
        table.fail_at_key(
            cat("[wilds] makes its own ground; remove it, or remove ", map.town ? "[town]" : "the rows of [map]"));
    }
    toml::Fields keys(table);
    Wilds wilds;
    wilds.where = table.key_where();
    wilds.people_per_camp = keys["people_per_camp"].number(wilds.people_per_camp, {1, 1e9});
    wilds.size = keys["size"].number(wilds.size, {20, 2000});
    wilds.cell = static_cast<float>(keys["cell"].number(wilds.cell, {0.5, 10}));
    read_country(reading, keys, wilds);
    for (const toml::Field& entry : keys["patches"].entries(limits::stages)) {
        const Patch& patch = wilds.patches.emplace_back(read_patch(reading, entry, names_of(wilds.regions)));
        // There is most room towards a corner of the tract.
        if (!patch.region && (patch.distance[0] / std::numbers::sqrt2) + patch.radius[0] > wilds.size / 2) {
            reading.report.warn(entry.key_where(),
                                cat(in_quotes(patch.name), " does not fit into a tract of ", wilds.size,
                                    R"( m; lower its "radius" or "distance", or raise the "size" of [wilds])"));
        }
    }
    keys.finish();
    // Patches that must lie at the camp are placed first, and then the large before the small.
    std::ranges::stable_sort(wilds.patches, {},
                             [](const Patch& patch) { return std::pair(patch.distance[1] > 0, -patch.radius[1]); });
    map.wilds = std::move(wilds);
}

} // namespace populace::load
