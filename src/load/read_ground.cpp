// Reads the terrains, doors, links, lanes, roads, lights and the grid. Tiles and solids are read in read_tiles.cpp.

#include "load/read_ground.hpp"

#include <bitset>

namespace populace::load {
namespace {

/// Reads a door's or a terrain's `key` and `locked`, or returns nothing if it has no lock. `locked` is hours or a
/// boolean. Each name in `key` is an item that opens the door, or else people, a role or a family who may pass.
std::optional<Lock> read_lock(Reading& reading, toml::Fields& keys) {
    const toml::Field key = keys["key"];
    const toml::Field locked = keys["locked"];
    if (!key && (!locked || (locked.is(toml::Value::Type::boolean) && !locked.flag(true)))) {
        return std::nullopt;
    }
    Lock lock;
    if (!locked.is(toml::Value::Type::boolean)) {
        lock.hours = reading.hours(locked, any_time);
    } else if (!locked.flag(true)) {
        // A key with `locked = false` gives a lock whose hours never come.
        lock.hours = reading.intern({reading.out.climate.week(), {}}, locked.where());
    }
    for (const toml::Field& name : key.list(limits::archetypes)) {
        if (const auto item = name.is(toml::Value::Type::text) ? find_name(name.text(), reading.items) : std::nullopt) {
            lock.items.push_back(*item);
        } else {
            const std::vector<ArchetypeId> holders = reading.archetypes(name);
            lock.holders.insert(lock.holders.end(), holders.begin(), holders.end());
        }
    }
    std::ranges::sort(lock.holders);
    return lock;
}

void add_door(Map& map, const toml::Field& entry, Door door) {
    if (map.door_rows.find(door.name)) {
        entry.fail_at_key(cat("a door is called ", in_quotes(door.name), " too; rename one of them"));
        return;
    }
    map.has_locks = map.has_locks || door.lock || door.one_way;
    const std::size_t row = map.door_rows.add(door.name, map.doors);
    map.doors[row] = std::move(door);
}

void read_terrains(Reading& reading) {
    Map& map = reading.map;
    for (const toml::Field& entry : reading.root["terrains"].entries(limits::content)) {
        if (entry.key() == map.terrains[plain].name) {
            entry.fail_at_key("the terrain \"plain\" is always there; remove or rename this one");
        }
        toml::Fields keys(entry);
        Terrain terrain{entry.key(), static_cast<float>(keys["cost"].number(1, {1, 100})), keys["walkable"].flag(true),
                        keys["animation"].text()};
        terrain.lock = read_lock(reading, keys);
        map.has_locks = map.has_locks || terrain.lock;
        keys.finish();
        map.terrains.add(std::move(terrain));
    }
}

void read_links(Reading& reading, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    const std::vector<std::string> terrains = names_of(map.terrains);
    for (const toml::Field& entry : reading.root["links"].entries(limits::places)) {
        toml::Fields keys(entry);
        const AreaId area = read_area(keys["area"], areas);
        Door link{entry.key(), {area, area}, {}, entry.key_where()};
        link.sides = {keys.required("from", "[0, 0, 0]").point(map.areas[area].z),
                      keys.required("to", "[0, 1, 3]").point(map.areas[area].z)};
        link.is_link = true;
        link.one_way = keys["one_way"].flag(false);
        link.terrain = TerrainId(keys["terrain"].choice(terrains, "terrain").value_or(plain.index));
        link.lock = read_lock(reading, keys);
        keys.finish();
        add_door(map, entry, std::move(link));
    }
}

void read_doors(Reading& reading, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    for (const toml::Field& entry : reading.root["doors"].entries(limits::places)) {
        toml::Fields keys(entry);
        Door door{entry.key(), {outdoors, outdoors}, {}, entry.key_where()};
        door.areas = {read_area(keys["from"], areas), read_area(keys.required("to", R"("cellar")"), areas)};
        const toml::Field position = keys.required("position", "[0, 0]");
        door.sides = {position.point(map.areas[door.areas[0]].z),
                      keys["other_side"].otherwise(position).point(map.areas[door.areas[1]].z)};
        door.lock = read_lock(reading, keys);
        keys.finish();
        add_door(map, entry, std::move(door));
    }
}

void read_lanes(Reading& reading, const std::vector<std::string>& areas) {
    for (const toml::Field& entry : reading.root["lanes"].entries(limits::places)) {
        toml::Fields keys(entry);
        Lane lane;
        lane.area = read_area(keys["area"], areas);
        lane.width = static_cast<float>(keys["width"].number(lane.width, {0.1, 1000}));
        lane.frontage = keys["frontage"].flag(true);
        const toml::Field points = keys.required("points", "[[0, 0], [50, 0]]");
        for (const toml::Field& point : points.list(limits::values)) {
            lane.points.push_back(point.point(reading.map.areas[lane.area].z));
        }
        if (points && lane.points.size() < 2) {
            points.fail("a lane needs at least two points, like [[0, 0], [50, 0]]");
        }
        lane.length = static_cast<float>(keys["length"].number(0, {0, limits::coordinate}));
        keys.finish();
        reading.map.lane_rows.rows[entry.key()] = reading.map.lanes.size();
        reading.map.lanes.push_back(std::move(lane));
    }
}

void read_roads(Reading& reading) {
    for (const toml::Field& entry : reading.root["roads"].entries(limits::places)) {
        toml::Fields keys(entry);
        Road road{entry.key(), {}};
        const toml::Field points = keys.required("points", "[[0, 0], [50, 0]]");
        for (const toml::Field& point : points.list(limits::values)) {
            road.points.push_back(point.point());
        }
        if (points && road.points.size() < 2) {
            points.fail("a road needs at least two points, like [[0, 0], [50, 0]]");
        }
        road.width = static_cast<float>(keys["width"].number(road.width, {1, 100}));
        road.lanes = {static_cast<std::uint8_t>(keys["lanes_forward"].whole(1, {0, 20})),
                      static_cast<std::uint8_t>(keys["lanes_backward"].whole(1, {0, 20}))};
        road.speed = static_cast<float>(keys["speed"].number(road.speed, {0.1, 100}));
        road.shared = keys["shared"].flag(false);
        for (const toml::Field& point : keys["crossings"].list(limits::values)) {
            road.crossings.push_back(point.point());
        }
        keys.finish();
        reading.map.roads.push_back(std::move(road));
    }
}

void read_lights(Reading& reading, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    for (const toml::Field& entry : reading.root["lights"].entries(limits::places)) {
        toml::Fields keys(entry);
        const AreaId area = read_area(keys["area"], areas);
        map.lights.push_back({entry.key(), keys.required("position", "[0, 0]").point(map.areas[area].z), area,
                              static_cast<float>(keys["radius"].number(3, {1, 100})), read_signal(keys),
                              entry.key_where()});
        keys.finish();
    }
}

/// Reads `[map]`. Each character of its `rows` is a cell. `#` blocks walking and sight, and the characters in `low`
/// block only walking.
void read_grid(Reading& reading) {
    Grid& grid = reading.map.grid;
    toml::Fields keys(reading.root["map"]);
    grid.cell = static_cast<float>(keys["cell"].number(1, {0.05, 100}));
    reading.map.near = static_cast<float>(keys["near"].number(reading.map.near, {0, 1000}));
    grid.origin = keys["origin"].point();
    const std::string low = keys["low"].text();
    std::bitset<256> used;
    for (const toml::Field& row : keys["rows"].list(limits::grid_side)) {
        const std::size_t before = grid.blocked.size();
        for (const char c : row.text()) {
            // Skip UTF-8 continuation bytes, so that a character of several bytes is one cell.
            if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80U) {
                grid.low.resize(low.empty() ? 0 : grid.blocked.size() + 1, low.find(c) != std::string::npos);
                grid.blocked.push_back(c == '#' || low.find(c) != std::string::npos);
                used.set(static_cast<unsigned char>(c));
            }
        }
        const std::size_t cells = grid.blocked.size() - before;
        if (before == 0) {
            grid.columns = cells;
        }
        if (cells != grid.columns || cells == 0) {
            row.fail(
                cat("this row has ", cells, " cells but the first has ", grid.columns, "; make them equally long"));
        }
        if (grid.blocked.size() > limits::grid_cells || cells > limits::grid_side) {
            row.fail(cat("a grid has at most ", limits::grid_cells, " cells, ", limits::grid_side,
                         " to a side; use larger cells"));
            break;
        }
    }
    if (used.count() > 1 && !used.test('#') && low.empty()) {
        reading.report.warn(keys["rows"].where(), "nothing in this grid blocks; draw its walls with #");
    }
    keys.finish();
}

} // namespace

AreaId read_area(const toml::Field& field, const std::vector<std::string>& areas) {
    return AreaId(field.choice(areas, "area").value_or(outdoors.index));
}

Signal read_signal(toml::Fields& keys) {
    Signal signal{play_ticks(keys["red"], 20 * play_ticks_per_second),
                  play_ticks(keys["green"], 20 * play_ticks_per_second), play_ticks(keys["offset"], 0)};
    if (signal.green < play_ticks_per_second) {
        keys["green"].fail(R"(nobody gets across in that time; give at least "1s play")");
        signal.green = 1;
    }
    return signal;
}

void read_ground(Reading& reading, const std::vector<std::string>& areas) {
    read_terrains(reading);
    read_doors(reading, areas);
    read_links(reading, areas);
    reading.map.join_buildings();
    read_lanes(reading, areas);
    read_roads(reading);
    read_lights(reading, areas);
    read_grid(reading);
    read_tiles(reading, areas);
    read_solids(reading, areas);
}

} // namespace populace::load
