// Reads the settings of extras, the ambient NPCs who fill the streets round an observer. `[spawning]` gives the size of
// a tile and the overall cap, and each `[extras.NAME]` gives one kind of extra. The loader calls `read_spawning` after
// it has read `[people]`, since each kind names one of those entries.

#include "features/extras/module.hpp"

#include <numeric>

namespace populace::extras {
namespace {

ExtraKind read_extra_kind(load::Reading& reading, const toml::Field& entry,
                          const std::vector<std::string>& archetypes) {
    toml::Fields keys(entry);
    ExtraKind kind;
    kind.name = entry.key();
    kind.archetype = ArchetypeId(
        keys.required("entry", R"("NAME", one of [people])").choice(archetypes, "entry of people").value_or(0));
    kind.becomes = ArchetypeId(keys["becomes"].choice(archetypes, "entry of people").value_or(kind.archetype.index));
    kind.per_tile = keys["per_tile"].expression(
        0, reading.vocabulary,
        {Type::number, load::world_sources, "this is for a tile, so it may read world., cycles. and the world's vars."},
        {0, 1e4});
    kind.bounds = load::read_bounds(keys["bounds"]);
    kind.most = static_cast<std::size_t>(keys["most"].whole(limits::extras, {0, limits::extras}));
    kind.from = load::read_kinds(reading, keys["from"]);
    kind.to = load::read_kinds(reading, keys["to"]);
    for (const toml::Field& name : keys["names"].list(limits::content)) {
        kind.names.push_back(name.text());
    }
    const toml::Field groups = keys["groups"];
    kind.groups = groups.numbers(2, limits::group_members, {0, 1e6}, "[54, 32, 8, 4, 2]");
    const double whole = std::accumulate(kind.groups.begin(), kind.groups.end(), 0.0);
    if (!kind.groups.empty() && whole == 0) {
        groups.fail("these are the shares of people who walk alone, in pairs and so on; make one of them over 0");
    }
    for (double& share : kind.groups) {
        share /= std::max(whole, 1e-9);
    }
    reading.out.has_groups = reading.out.has_groups || !kind.groups.empty();
    keys.finish();
    return kind;
}

} // namespace

void read_spawning(load::Reading& reading) {
    SpawnSettings& out = reading.out.spawning;
    toml::Fields keys(reading.root["spawning"]);
    out.cell = static_cast<float>(keys["cell"].number(out.cell, {5, 10'000}));
    out.view = static_cast<float>(keys["view"].number(out.view, {0, 10'000}));
    if (out.cell <= out.view) {
        keys["cell"]
            .otherwise(keys["view"])
            .fail(cat("empty tiles would be in view; make the cell larger than the view of ", out.view, " m"));
    }
    out.most = static_cast<std::size_t>(keys["most"].whole(static_cast<std::int64_t>(out.most), {0, limits::extras}));
    keys.finish();
    const std::vector<toml::Field> entries = reading.root["extras"].entries(limits::options);
    const std::vector<std::string> archetypes =
        entries.empty() ? std::vector<std::string>{} : names_of(reading.out.archetypes);
    for (const toml::Field& entry : entries) {
        out.kinds.push_back(read_extra_kind(reading, entry, archetypes));
    }
}

} // namespace populace::extras
