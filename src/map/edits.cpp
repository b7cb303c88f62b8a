// Applies the game's run-time edits to the map: to areas, places, lanes, doors, tiles and cells. `MapEditor` calls
// `apply_edit` during play, and a load calls `replay_edits` with the edits of a save. Edits name things rather than
// number them, so a replay can follow renames in the world files and drop the edits that do not fit. Here "written"
// means that a thing comes from the world files, and not from the game.

#include "map/edits.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <unordered_map>

namespace populace::inline map {
namespace {

/// Adds a place with the defaults of the edit's kind. `apply_edit` then gives it its name and position.
PlaceId add_place(Map& map, const PlaceEdit& edit) {
    Place place;
    place.kind = map.find_kind(edit.kind);
    place.area = map.find_area(edit.area);
    Kind& kind = map.kinds[place.kind];
    kind.has_gained_hours = kind.has_gained_hours || map.all_differ_in_hours(place.kind);
    return map.add_place(place, kind.defaults(), {place.kind});
}

/// If nothing has the name but `renames` lists it, replaces it with the present name. Returns whether something has the
/// resulting name.
bool follow(const Renames& renames, const char* section, std::string& name, const auto& exists) {
    const auto renamed = renames.find(cat(section, ".", name));
    if (!exists(name) && renamed != renames.end()) {
        name = renamed->second;
    }
    return exists(name);
}

bool follow_area(const Renames& renames, const Map& map, std::string& name) {
    return follow(renames, "areas", name,
                  [&](const std::string& each) { return static_cast<bool>(map.find_area(each)); });
}

/// Applies the saved edits of places, and leaves in `edits` only those that still apply. If the world files have a
/// place with the name of one that the game added, the files' place wins.
void replay_places(const Renames& renames, Map& map, std::vector<PlaceEdit>& edits, Report& report) {
    // Nothing iterates over this table, so its order cannot affect determinism.
    std::unordered_map<std::string, PlaceId> written;
    for (std::size_t row = 0; !edits.empty() && row < map.places.size(); ++row) {
        written.emplace(map.places[PlaceId(row)].name, PlaceId(row));
    }
    const auto is_written = [&](const std::string& name) { return written.contains(name); };
    const auto is_kind = [&](const std::string& name) { return static_cast<bool>(map.find_kind(name)); };
    std::vector<PlaceEdit> kept;
    for (PlaceEdit& edit : edits) {
        if (edit.kind.empty() ? follow(renames, "places", edit.name, is_written) : is_written(edit.name)) {
            const PlaceId row = written[edit.name];
            if (!edit.kind.empty()) {
                report.repair(
                    cat("the place ", in_quotes(edit.name), ", which the game added, is now that of the files"));
                continue;
            }
            apply_edit(map, kept.emplace_back(std::move(edit)), row);
        } else if (!edit.kind.empty() && follow(renames, "kinds", edit.kind, is_kind) &&
                   follow_area(renames, map, edit.area)) {
            apply_edit(map, kept.emplace_back(std::move(edit)), {});
        }
    }
    // Dropped edits are not reported here, because matching the save reports each place that has gone.
    edits = std::move(kept);
}

/// Calls `visit` with each cell that the edit's square overlaps, so that a wall has no holes whatever the cell size.
void each_cell_under(const Grid& grid, const CellEdit& edit, const auto& visit) {
    if (grid.columns == 0) {
        return;
    }
    if (edit.side == 0) {
        if (const std::optional<std::size_t> cell = grid.cell_at(edit.point)) {
            visit(*cell);
        }
        return;
    }
    const auto [left, right] = cells_under(edit.corner.x - grid.origin.x, edit.side, grid.cell, grid.columns);
    const auto [top, bottom] =
        cells_under(edit.corner.y - grid.origin.y, edit.side, grid.cell, grid.blocked.size() / grid.columns);
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x) {
            visit((y * grid.columns) + x);
        }
    }
}

/// Returns the edit that covers exactly that cell.
CellEdit edit_of_cell(const Grid& grid, std::size_t cell, std::uint8_t blocked) {
    const std::size_t row = cell / grid.columns;
    const Point corner =
        grid.origin + Vector{static_cast<float>(cell % grid.columns), static_cast<float>(row)} * grid.cell;
    return {corner + Vector{0.5F, 0.5F} * grid.cell, blocked, corner - Point{}, grid.cell};
}

/// Blocks or frees the grid's cells under each of `cells`, and fills `edits` with one edit for each cell. Returns how
/// many of `cells` lie off the grid. Throws `TextError` if they overlap so much that the save must be damaged.
std::size_t apply_edits(Grid& grid, std::span<const CellEdit> cells, std::vector<CellEdit>& edits) {
    std::map<std::size_t, std::uint8_t> by_cell;
    std::size_t off = 0;
    // Edits made on this grid cover one cell each. Far more visits than a change of grid can explain mean damage.
    std::size_t budget = 4 * (grid.blocked.size() + cells.size());
    for (const CellEdit& edit : cells) {
        const std::size_t before = budget;
        each_cell_under(grid, edit, [&](std::size_t cell) {
            if (budget-- == 0) {
                throw TextError{"this save is damaged, in its cells; use another copy of it"};
            }
            by_cell[cell] = edit.blocked;
        });
        off += budget == before ? 1U : 0U;
    }
    for (const auto& [cell, blocked] : by_cell) {
        grid.blocked[cell] = blocked != 0;
        edits.push_back(edit_of_cell(grid, cell, blocked));
    }
    return off;
}

/// Applies the saved edits of cells and puts them in `kept`. Reports those that a change of the grid has affected.
void replay_cells(Grid& grid, std::vector<CellEdit> saved, std::vector<CellEdit>& kept, Report& report) {
    // Blocking edits go last. If a larger cell covers both a blocked and a freed square, it ends up blocked.
    std::ranges::stable_sort(saved, {}, &CellEdit::blocked);
    if (const std::size_t off = apply_edits(grid, saved, kept); off > 0) {
        report.repair(cat(off, " of the cells that the game blocked or freed are off the grid now"));
    }
    const auto is_resized = [&grid](const CellEdit& edit) { return edit.side != 0 && edit.side != grid.cell; };
    if (!kept.empty() && std::ranges::any_of(saved, is_resized)) {
        report.repair(cat("the grid's cells have another size, and the ground that the game blocked or freed is now ",
                          kept.size(), " of them"));
    }
}

/// Applies the saved edits of tiles, and returns those that still apply. A polygon whose area or terrain has gone is
/// taken to be outdoors or plain.
std::vector<TileEdit> replay_tiles(const Renames& renames, Map& map, std::vector<TileEdit> saved, Report& report) {
    const auto is_tile = [&map](const std::string& name) { return map.tile_rows.find(name).has_value(); };
    const auto is_terrain = [&map](const std::string& name) { return static_cast<bool>(map.find_terrain(name)); };
    std::set<std::string> losses;
    std::vector<TileEdit> kept;
    for (TileEdit& edit : saved) {
        if (!fault_in(edit.shape).empty()) {
            throw TextError{"this save is damaged, in its tiles; use another copy of it"};
        }
        for (std::string& name : edit.shape.areas) {
            if (!follow_area(renames, map, name)) {
                losses.insert(cat("the game's polygons in area ", in_quotes(name), " are outdoors now"));
                name = map.areas[outdoors].name;
            }
        }
        for (std::string& name : edit.shape.terrains) {
            if (!follow(renames, "terrains", name, is_terrain)) {
                losses.insert(cat("the game's polygons of terrain ", in_quotes(name), " are plain ground now"));
                name = map.terrains[plain].name;
            }
        }
        if (follow(renames, "tiles", edit.name, is_tile) || edit.reshaped != 0) {
            apply_edit(map, kept.emplace_back(std::move(edit)));
        }
    }
    for (const std::string& loss : losses) {
        report.repair(loss);
    }
    return kept;
}

/// Applies the saved edits of lanes and doors, and puts those that still apply in `kept`.
void replay_ways(const Renames& renames, Map& map, Edits& saved, Edits& kept, Report& report) {
    for (LaneEdit& edit : saved.lanes) {
        const bool written = follow(renames, "lanes", edit.name,
                                    [&](const std::string& name) { return map.find_lane(name).has_value(); });
        if (!written && edit.points.empty()) {
            continue;
        }
        if ((written || !edit.name.starts_with(street_prefix)) && follow_area(renames, map, edit.area)) {
            apply_edit(map, kept.lanes.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the game's lane ", in_quotes(edit.name), " has gone"));
        }
    }
    const auto is_door = [&map](const std::string& name) { return map.door_rows.find(name).has_value(); };
    for (DoorEdit& edit : saved.doors) {
        const bool written =
            follow(renames, "doors", edit.name, is_door) || follow(renames, "links", edit.name, is_door);
        kept.has_locks |= edit.bolted;
        if (!written && edit.gone != 0 && !edit.to.empty()) {
            continue;
        }
        if (edit.to.empty() ? written : follow_area(renames, map, edit.from) && follow_area(renames, map, edit.to)) {
            apply_edit(map, kept.doors.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the door ", in_quotes(edit.name), " has gone"));
        }
    }
}

} // namespace

PlaceId apply_edit(Map& map, const PlaceEdit& edit, PlaceId row) {
    if (!row) {
        row = add_place(map, edit);
    }
    Place& place = map.places[row];
    Admission& admission = map.admissions[row];
    if (row.index >= map.written_places) {
        place.title.clear();
        admission.slots = map.kinds[place.kind].admission.slots;
        admission.shelters = map.kinds[place.kind].admission.shelters || map.areas[place.area].indoors;
    }
    map.rename_place(row, edit.name);
    place.reach = edit.reach;
    if (!edit.title.empty()) {
        place.title = edit.title;
    }
    if (edit.moved != 0) {
        place.position = edit.position;
        place.bounds = {edit.bounds[0], edit.bounds[1], edit.bounds[2], edit.bounds[3]};
    }
    if (row.index >= map.written_places) {
        admission.bounded =
            place.bounds.x1 > place.bounds.x0 ||
            std::ranges::any_of(map.fitting_of(row).slots, [](const Slot& slot) { return slot.offset.has_value(); });
    }
    if (edit.resized != 0) {
        admission.slots = edit.slots;
    }
    admission.gone = edit.gone != 0;
    return row;
}

AreaId apply_edit(Map& map, const AreaEdit& edit) {
    AreaId row = map.find_area(edit.name);
    if (!row) {
        row = map.areas.add({edit.name});
    }
    Area& area = map.areas[row];
    area.indoors = edit.indoors != 0;
    area.z = edit.z;
    area.building = row;
    area.gone = edit.gone != 0;
    return row;
}

std::size_t apply_edit(Map& map, const LaneEdit& edit) {
    const std::optional<std::size_t> known = map.find_lane(edit.name);
    const std::size_t row = known ? *known : map.lane_rows.add(edit.name, map.lanes);
    map.lanes[row] = {map.find_area(edit.area), edit.width, edit.points, map.lanes[row].frontage, edit.length};
    return row;
}

std::size_t apply_edit(Map& map, const DoorEdit& edit) {
    const std::optional<std::size_t> known = map.door_rows.find(edit.name);
    const std::size_t row = known ? *known : map.door_rows.add(edit.name, map.doors);
    Door& door = map.doors[row];
    door.name = edit.name;
    if (!edit.to.empty()) {
        const TerrainId terrain = map.find_terrain(edit.terrain);
        door.areas = {map.find_area(edit.from), map.find_area(edit.to)};
        door.sides = edit.sides;
        door.is_link = edit.is_link != 0;
        door.one_way = edit.one_way != 0;
        door.terrain = terrain ? terrain : plain;
    }
    door.bolt = edit.bolt;
    door.gone = edit.gone != 0;
    map.has_locks = map.has_locks || edit.bolted != 0 || door.one_way;
    return row;
}

std::size_t apply_edit(Map& map, const TileEdit& edit) {
    const std::optional<std::size_t> known = map.tile_rows.find(edit.name);
    const std::size_t row = known ? *known : map.tile_rows.add(edit.name, map.tiles);
    GroundTile& tile = map.tiles[row];
    tile.name = edit.name;
    tile.loaded = edit.loaded != 0;
    if (edit.reshaped != 0) {
        tile.shape = edit.shape;
    }
    return row;
}

void set_cells(Grid& grid, std::span<const std::size_t> cells, bool blocked, std::vector<CellEdit>& edits) {
    const auto order_of = [](const CellEdit& edit) { return std::pair(edit.corner.y, edit.corner.x); };
    const auto known = std::ssize(edits);
    for (const std::size_t cell : cells) {
        grid.blocked[cell] = blocked;
        const CellEdit edit = edit_of_cell(grid, cell, blocked ? 1 : 0);
        const auto same = std::ranges::equal_range(edits.begin(), edits.begin() + known, order_of(edit), {}, order_of);
        (same.empty() ? edits.emplace_back() : same.front()) = edit;
    }
    std::ranges::inplace_merge(edits, edits.begin() + known, {}, order_of);
}

Edits replay_edits(const Renames& renames, Map& map, Edits saved, Report& report) {
    map.written_places = map.places.size();
    map.written_lanes = map.lanes.size();
    map.written_doors = map.doors.size();
    map.written_tiles = map.tiles.size();
    for (AreaEdit& edit : saved.areas) {
        if (edit.name.empty()) {
            throw TextError{"this save is damaged, in its areas; use another copy of it"};
        }
        follow_area(renames, map, edit.name);
        if (map.areas.size() == limits::areas && !map.find_area(edit.name)) {
            throw TextError{cat("this save and these files have over ", limits::areas, " areas; remove some")};
        }
        apply_edit(map, edit);
    }
    replay_places(renames, map, saved.places, report);
    Edits kept{saved.added_rows,
               std::move(saved.places),
               {},
               {},
               {},
               saved.keeps_society,
               std::move(saved.areas),
               replay_tiles(renames, map, std::move(saved.tiles), report),
               saved.has_locks};
    replay_cells(map.grid, std::move(saved.cells), kept.cells, report);
    replay_ways(renames, map, saved, kept, report);
    map.has_locks = map.has_locks || kept.has_locks != 0;
    map.join_buildings();
    return kept;
}

} // namespace populace::inline map
