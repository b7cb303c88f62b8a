#include "content/reading.hpp"
#include "core/text.hpp"

#include <numeric>

namespace populace {
namespace {

ExtraKind read_extra_kind(Reading& reading, const Field& entry, const std::vector<std::string>& cohorts) {
    Fields keys(entry);
    ExtraKind kind;
    kind.name = entry.key();
    kind.cohort =
        CohortId(keys.required("entry", R"("NAME", one of [people])").choice(cohorts, "entry of people").value_or(0));
    kind.becomes = CohortId(keys["becomes"].choice(cohorts, "entry of people").value_or(kind.cohort.index));
    kind.per_tile = keys["per_tile"].expression(
        0, reading.vocabulary,
        {Type::number, world_sources, "this is for a tile, so it may read world., cycles. and the world's vars."},
        {0, 1e4});
    kind.bounds = read_bounds(keys["bounds"]);
    kind.most = static_cast<std::size_t>(keys["most"].whole(limits::extras, {0, limits::extras}));
    kind.from = read_kinds(reading, keys["from"]);
    kind.to = read_kinds(reading, keys["to"]);
    for (const Field& name : keys["names"].list(limits::definitions)) {
        kind.names.push_back(name.text());
    }
    const Field groups = keys["groups"];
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

void read_spawning(Reading& reading) {
    SpawnSettings& out = reading.out.spawning;
    Fields keys(reading.root["spawning"]);
    out.cell = static_cast<float>(keys["cell"].number(out.cell, {5, 10'000}));
    out.view = static_cast<float>(keys["view"].number(out.view, {0, 10'000}));
    if (out.cell <= out.view) {
        keys["cell"]
            .otherwise(keys["view"])
            .fail(cat("empty tiles would be in view; make the cell larger than the view of ", out.view, " m"));
    }
    out.most = static_cast<std::size_t>(keys["most"].whole(static_cast<std::int64_t>(out.most), {0, limits::extras}));
    keys.finish();
    const std::vector<Field> entries = reading.root["extras"].entries(limits::options);
    const std::vector<std::string> cohorts =
        entries.empty() ? std::vector<std::string>{} : names_of(reading.out.cohorts);
    for (const Field& entry : entries) {
        out.kinds.push_back(read_extra_kind(reading, entry, cohorts));
    }
}

/// Calls `visit` with each animation, gesture and held item, and with where its number is kept.
void each_look(Definitions& out, const std::function<void(const std::string&, std::int16_t&)>& visit) {
    for (Activity& activity : out.activities) {
        for (Stage& stage : activity.stages) {
            visit(stage.animation, stage.animation_look);
            visit(stage.held, stage.held_look);
            visit(stage.exit, stage.exit_look);
        }
    }
    for (Script& script : out.scripts) {
        for (SceneRule& rule : script.rules) {
            visit(rule.gesture, rule.look);
        }
    }
    for (Item& item : out.items) {
        visit(item.in_hand ? item.name : "", item.look);
    }
    visit(out.has_groups ? "talk" : "", out.groups.talk_look);
    visit(out.has_groups ? "listen" : "", out.groups.listen_look);
}

/// Numbers them, for records that carry no text.
void list_looks(Reading& reading) {
    std::vector<std::string>& looks = reading.out.looks;
    looks = {"walk"};
    each_look(reading.out, [&looks](const std::string& name, std::int16_t /*look*/) { looks.push_back(name); });
    std::erase(looks, "");
    std::ranges::sort(looks);
    looks.erase(std::unique(looks.begin(), looks.end()), looks.end());
    if (looks.size() > limits::looks) {
        reading.root["activities"].fail(
            cat("a world has at most ", limits::looks, " different animations and held items; share some"));
    }
    reading.out.walk_look = static_cast<std::int16_t>(std::ranges::lower_bound(looks, "walk") - looks.begin());
    each_look(reading.out, [&looks](const std::string& name, std::int16_t& look) {
        look = static_cast<std::int16_t>(name.empty() ? -1 : std::ranges::lower_bound(looks, name) - looks.begin());
    });
}

void read_groups(Reading& reading) {
    GroupSettings& out = reading.out.groups;
    Fields keys(reading.root["groups"]);
    out.widest = static_cast<float>(keys["widest"].number(out.widest, {0, 10}));
    out.turn = std::max<std::int64_t>(play_ticks(keys["turn"], out.turn), 1);
    keys.finish();
    reading.out.has_scenes = reading.out.has_scenes || reading.out.has_groups;
}

} // namespace

void read_host(Reading& reading) {
    HostSettings& out = reading.out.host;
    Fields host(reading.root["host"]);
    out.wait = play_ticks(host["wait"], out.wait);
    out.patience = play_ticks(host["patience"], out.patience);
    host.finish();

    Fields bodies(reading.root["bodies"]);
    out.most_bodies =
        static_cast<std::size_t>(bodies["most"].whole(static_cast<std::int64_t>(out.most_bodies), {0, limits::people}));
    out.margin = bodies["margin"].number(out.margin, {0, limits::coordinate});
    out.linger = play_ticks(bodies["linger"], out.linger);
    out.most_near = static_cast<std::size_t>(
        bodies["most_near"].whole(static_cast<std::int64_t>(out.most_near), {0, limits::people}));
    out.acceleration = static_cast<float>(bodies["acceleration"].number(out.acceleration, {0.5, 100}));
    out.turning = static_cast<float>(bodies["turning"].number(out.turning, {10, 1800}));
    bodies.finish();
    read_spawning(reading);
    read_groups(reading);
    list_looks(reading);
}

} // namespace populace
