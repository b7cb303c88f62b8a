// The game's edits to the ground of a running world: areas, lanes, doors, locks, tiles and cells. Each is recorded by
// name in `State::edits`, so that loading a save can make it again. What the game adds and then removes leaves no edit
// behind, and its row in the map is used again.

#include "core/text.hpp"
#include "generate/tables.hpp"
#include "map/outline.hpp"
#include "world/edit_sweeper.hpp"
#include "world/world.hpp"

namespace populace::world {
namespace {

/// Adds the stretches of the first line that the second does not have.
void add_differences(std::span<const Point> line, std::span<const Point> other, nav::Patches& patches) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(line, other).in1 - line.begin());
    for (std::size_t i = std::max<std::size_t>(same, 1); i < line.size(); ++i) {
        patches.add(bounds_of(line.subspan(i - 1, 2)));
    }
}

/// Applies the edits to the map, and returns their rows. `before` gets what each row held, if anything.
template <class Row>
std::vector<std::size_t> apply_all(Map& map, const auto& edits, const auto& find, const auto& table,
                                   std::vector<std::optional<Row>>& before) {
    std::vector<std::size_t> rows;
    for (const auto& edit : edits) {
        const std::optional<std::size_t> known = find(edit.name);
        before.push_back(known ? std::optional(table[*known]) : std::nullopt);
        rows.push_back(apply_edit(map, edit));
    }
    return rows;
}

/// Undoes `apply_all`. A row that was new becomes `blank` and is forgotten.
template <class Row>
void put_back(const auto& edits, std::span<const std::size_t> rows, std::vector<std::optional<Row>>& before,
              const Row& blank, auto& table, RowNames& names) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!before[i]) {
            names.forget(edits[i].name);
        }
        table[rows[i]] = std::move(before[i]).value_or(blank);
    }
}

Door no_door() {
    Door door{};
    door.areas = {outdoors, outdoors};
    door.gone = true;
    return door;
}

} // namespace

void MapEditor::follow_locks(bool had_locks) {
    if (map_.has_locks && !had_locks) {
        world_.state.edits.has_locks = 1;
        generate::size_people_tables(world_.content, map_, world_.state);
        navigator_.edit_locks();
        world_.updater_.copy_systems();
    }
}

std::string MapEditor::change_ground(const nav::Patches& patches, bool moves_walls, const auto& change,
                                     const auto& undo, const auto& keep) {
    const bool had_locks = map_.has_locks;
    const EditSweep sweep = world_.state.edit_sweep;
    EditSweeper sweeper(world_.simulation());
    sweeper.prepare(patches, false);
    sweeper.note_footholds(patches, moves_walls);
    const nav::GroundEdit edit = change();
    const nav::Navigator::Edited edited = navigator_.edit_ground(edit);
    if (!edited.changes.fault.empty()) {
        std::string fault = edited.changes.fault;
        undo();
        map_.has_locks = had_locks;
        world_.state.edit_sweep = sweep;
        renew_caches(navigator_.edit_ground(edit).moved);
        return fault;
    }
    keep();
    strand(edited.moved);
    follow_locks(had_locks);
    renew_caches(edited.moved);
    call_modules(world_.content.modules, &Module::map_changed, navigator_, world_.state, patches.boxes);
    sweeper.finish();
    return {};
}

std::string MapEditor::put_areas(std::span<const AreaEdit> areas) {
    const auto is_new = [this](const AreaEdit& edit) { return !map_.find_area(edit.name); };
    if (map_.areas.size() + static_cast<std::size_t>(std::ranges::count_if(areas, is_new)) > limits::areas) {
        return cat("a world has at most ", limits::areas,
                   " areas, with those that have been removed; use their keys again");
    }
    bool changes_any = false;
    for (const AreaEdit& edit : areas) {
        const AreaId row = map_.find_area(edit.name);
        const bool changes =
            row && (edit.gone != 0 || map_.areas[row].indoors != (edit.indoors != 0) || map_.areas[row].z != edit.z);
        if (changes && is_in_use(row)) {
            return cat(in_quotes(edit.name), " still has places, lanes, doors, polygons or solids; remove those first");
        }
        changes_any = changes_any || changes;
    }
    // People may be standing in an area that has nothing else in it.
    EditSweeper sweeper(world_.simulation());
    if (changes_any) {
        sweeper.prepare({}, true);
    }
    std::vector<AreaEdit>& edits = world_.state.edits.areas;
    for (const AreaEdit& area : areas) {
        const auto known = std::ranges::find(edits, area.name, &AreaEdit::name);
        apply_edit(map_, (known != edits.end() ? *known : edits.emplace_back()) = area);
    }
    map_.join_buildings();
    renew_caches(navigator_.edit_ground({}).moved);
    sweeper.finish();
    return {};
}

bool MapEditor::is_in_use(AreaId area) const {
    const auto leads_there = [area](const Door& door) {
        return !door.gone && std::ranges::count(door.areas, area) > 0;
    };
    const nav::Ground::Sources has = navigator_.ground().sources[area];
    bool is_used = has.lanes || has.has_walls() || std::ranges::any_of(map_.doors, leads_there);
    for (PlaceId place(0); !is_used && place.index < map_.places.size(); ++place.index) {
        is_used = navigator_.nav_point(place).area == area && !map_.admissions[place].gone;
    }
    return is_used;
}

std::string MapEditor::remove_area(AreaId area) {
    const AreaEdit edit{map_.areas[area].name, 0, map_.areas[area].z, 1};
    return put_areas({&edit, 1});
}

std::string MapEditor::put_lanes(std::span<const LaneEdit> lanes) {
    const auto find = [this](const std::string& name) { return map_.find_lane(name); };
    nav::Patches patches;
    for (const LaneEdit& edit : lanes) {
        const std::optional<std::size_t> row = find(edit.name);
        const Lane none;
        const Lane& old = row ? map_.lanes[*row] : none;
        const bool is_alike =
            old.length == 0 && edit.length == 0 && old.width == edit.width && map_.areas[old.area].name == edit.area;
        add_differences(old.points, is_alike ? edit.points : none.points, patches);
        add_differences(edit.points, is_alike ? old.points : none.points, patches);
    }
    std::vector<std::optional<Lane>> before;
    std::vector<std::size_t> rows;
    const auto change = [&] {
        return nav::GroundEdit{.lanes = rows = apply_all(map_, lanes, find, map_.lanes, before)};
    };
    const auto undo = [&] { put_back(lanes, rows, before, Lane{}, map_.lanes, map_.lane_rows); };
    return change_ground(patches, false, change, undo, [&] {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            lists().lanes[lanes[i].name] = lanes[i];
            if (lanes[i].points.empty() && rows[i] >= map_.written_lanes) {
                lists().lanes.erase(lanes[i].name);
                map_.lane_rows.forget(lanes[i].name);
            }
        }
    });
}

std::string MapEditor::put_doors(std::span<const DoorEdit> doors) {
    const auto find = [this](const std::string& name) { return map_.door_rows.find(name); };
    nav::Patches patches;
    std::vector<DoorEdit> merged;
    for (const DoorEdit& door : doors) {
        const DoorEdit* known = lists().doors.find(door.name);
        const DoorEdit old = known != nullptr ? *known : DoorEdit{door.name};
        DoorEdit& edit = merged.emplace_back(door.gone != 0 ? old : door);
        edit.gone = door.gone;
        edit.bolt = old.bolt;
        edit.bolted = old.bolted;
        if (const std::optional<std::size_t> row = find(door.name)) {
            patches.add(widened(bounds_of(map_.doors[*row].sides), 2));
        }
        patches.add(door.gone != 0 ? no_bounds : widened(bounds_of(door.sides), 2));
    }
    std::vector<std::optional<Door>> before;
    std::vector<std::size_t> rows;
    const auto change = [&] {
        return nav::GroundEdit{.doors = rows = apply_all(map_, merged, find, map_.doors, before)};
    };
    const auto undo = [&] { put_back(merged, rows, before, no_door(), map_.doors, map_.door_rows); };
    return change_ground(patches, false, change, undo, [&] {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            lists().doors[merged[i].name] = merged[i];
            if (merged[i].gone != 0 && rows[i] >= map_.written_doors) {
                lists().doors.erase(merged[i].name);
                map_.door_rows.forget(merged[i].name);
            }
        }
        map_.join_buildings();
    });
}

std::string MapEditor::put_tiles(std::span<const TileEdit> tiles) {
    const auto find = [this](const std::string& name) { return map_.tile_rows.find(name); };
    nav::Patches patches;
    std::vector<TileEdit> changed;
    std::vector<std::size_t> same;
    for (const TileEdit& edit : tiles) {
        const std::optional<std::size_t> row = find(edit.name);
        if (row && map_.tiles[*row].shape == edit.shape) {
            same.push_back(*row);
        } else if (row || edit.shape != TileShape{}) {
            changed.push_back(edit);
            patches.add(row ? bounds_of(map_.tiles[*row].shape) : no_bounds);
            patches.add(bounds_of(edit.shape));
        }
    }
    if (map_.tile_rows.rows.size() + changed.size() > limits::tiles) {
        return cat("a world has at most ", limits::tiles, " tiles; make them larger");
    }
    std::vector<std::optional<GroundTile>> before;
    std::vector<std::size_t> rows;
    const auto change = [&] {
        return nav::GroundEdit{.tiles = rows = apply_all(map_, changed, find, map_.tiles, before)};
    };
    const auto undo = [&] { put_back(changed, rows, before, GroundTile{}, map_.tiles, map_.tile_rows); };
    const auto keep = [&] {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::string name = changed[i].name;
            const bool is_erased = changed[i].shape == TileShape{};
            lists().tiles[name] = std::move(changed[i]);
            if (is_erased && rows[i] >= map_.written_tiles) {
                lists().tiles.erase(name);
                map_.tile_rows.forget(name);
            }
        }
    };
    std::string refusal = changed.empty() ? "" : change_ground(patches, true, change, undo, keep);
    // A tile that is streamed in again just as it was changes no route.
    for (const std::size_t row : refusal.empty() ? same : std::span<const std::size_t>{}) {
        map_.tiles[row].loaded = true;
        if (TileEdit* edit = lists().tiles.find(map_.tiles[row].name)) {
            edit->loaded = 1;
        }
    }
    return refusal;
}

void MapEditor::unload_tile(std::size_t row) {
    map_.tiles[row].loaded = false;
    lists().tiles[map_.tiles[row].name].loaded = 0;
}

void MapEditor::set_cells(std::vector<std::size_t> cells, bool blocked) {
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    nav::GroundEdit edit;
    for (const std::size_t cell : cells) {
        if (map_.grid.blocked[cell] != blocked) {
            edit.cells.add(widened(map_.grid.square_of(cell), -map_.grid.cell / 4));
        }
    }
    nav::Patches patches;
    for (const Bounds& box : edit.cells.boxes) {
        patches.add(widened(box, map_.grid.cell + 1));
    }
    const auto change = [&] {
        map::set_cells(map_.grid, cells, blocked, world_.state.edits.cells);
        return edit;
    };
    // No change to cells can break a limit.
    change_ground(
        patches, true, change, [] {}, [] {});
}

void MapEditor::bolt_door(std::size_t door, Bolt bolt) {
    const bool had_locks = map_.has_locks;
    nav::Patches patches;
    patches.add(widened(bounds_of(map_.doors[door].sides), 2));
    EditSweeper sweeper(world_.simulation());
    sweeper.prepare(patches, false);
    DoorEdit& edit = lists().doors[map_.doors[door].name];
    edit.bolt = bolt;
    edit.bolted = 1;
    apply_edit(map_, edit);
    follow_locks(had_locks);
    world_.state.edits.has_locks = 1;
    renew_caches({});
    call_modules(world_.content.modules, &Module::map_changed, navigator_, world_.state, patches.boxes);
    sweeper.finish();
}

} // namespace populace::world
