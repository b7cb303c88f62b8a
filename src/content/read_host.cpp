#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

std::vector<KindId> read_kinds(const Reading& reading, const Field& field) {
    std::vector<KindId> kinds;
    for (const Field& item : field.list(limits::options)) {
        if (const auto kind = item.choice(reading.kinds, "kind of place")) {
            kinds.emplace_back(*kind);
        }
    }
    return kinds;
}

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

/// Numbers the animations and held items, for records that carry no text.
void list_looks(Reading& reading) {
    std::vector<std::string>& looks = reading.out.looks;
    looks = {"walk"};
    for (const Activity& activity : reading.out.activities) {
        for (const Stage& stage : activity.stages) {
            looks.insert(looks.end(), {stage.animation, stage.held});
        }
    }
    std::erase(looks, "");
    std::ranges::sort(looks);
    looks.erase(std::unique(looks.begin(), looks.end()), looks.end());
    if (looks.size() > limits::looks) {
        reading.root["activities"].fail(
            cat("a world has at most ", limits::looks, " different animations and held items; share some"));
    }
    const auto look_of = [&looks](const std::string& name) {
        return static_cast<std::int16_t>(name.empty() ? -1 : std::ranges::lower_bound(looks, name) - looks.begin());
    };
    for (Activity& activity : reading.out.activities) {
        for (Stage& stage : activity.stages) {
            stage.animation_look = look_of(stage.animation);
            stage.held_look = look_of(stage.held);
        }
    }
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
    list_looks(reading);
}

} // namespace populace
