// Applies the game's run-time edits to the map: to places, lanes, doors and cells of the grid. `MapEditor` calls
// `apply_edit` during play, and a load calls `replay_edits` with the edits of a save. Edits name things rather than
// number them, so a replay can follow renames in the world files and drop the edits that do not fit. Here "written"
// means that a thing comes from the world files, and not from the game.

#include "map/edits.hpp"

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
    Kind keys;
    keys.admission = kind.admission;
    keys.admission.shelters = kind.admission.shelters || map.areas[place.area].indoors;
    keys.residents = kind.residents;
    keys.workers = kind.workers;
    keys.fitting = kind.fitting;
    return map.add_place(place, keys, {place.kind});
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

/// Returns the half-open range of columns or rows that overlap the `length` metres starting at `from`. A cell that only
/// touches an end of that stretch is left out.
std::pair<std::size_t, std::size_t> cells_under(float from, float length, float cell, std::size_t count) {
    const double slack = std::min(length, cell) / 64;
    const auto within = [count](double cells) {
        return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(count)));
    };
    return {within(std::floor((from + slack) / cell)), within(std::ceil((double{from} + length - slack) / cell))};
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

} // namespace

std::size_t apply_edits(Grid& grid, std::span<const CellEdit> cells, std::vector<CellEdit>& edits) {
    std::map<std::size_t, std::uint8_t> by_cell;
    std::size_t off = 0;
    // Edits made on this grid cover one cell each. Far more visits than a change of grid can explain mean damage.
    std::size_t budget = 4 * (grid.blocked.size() + edits.size() + cells.size());
    for (const std::span<const CellEdit> some : {std::span<const CellEdit>(edits), cells}) {
        for (const CellEdit& edit : some) {
            const std::size_t before = budget;
            each_cell_under(grid, edit, [&](std::size_t cell) {
                if (budget-- == 0) {
                    throw TextError{"this save is damaged, in its cells; use another copy of it"};
                }
                by_cell[cell] = edit.blocked;
            });
            off += budget == before ? 1U : 0U;
        }
    }
    edits.clear();
    for (const auto& [cell, blocked] : by_cell) {
        grid.blocked[cell] = blocked != 0;
        edits.push_back(edit_of_cell(grid, cell, blocked));
    }
    return off;
}

void forget_removed(Map& map, Edits& edits, bool keeps_locks) {
    std::erase_if(edits.lanes, [&map](const LaneEdit& edit) {
        return edit.points.empty() && *map.find_lane(edit.name) >= map.written_lanes;
    });
    const auto added_lanes = map.lanes.begin() + static_cast<std::ptrdiff_t>(map.written_lanes);
    // The row that each added lane will have after the erasure, or SIZE_MAX if the lane is erased.
    std::vector<std::size_t> rows;
    for (std::size_t row = map.written_lanes, next = row; row < map.lanes.size(); ++row) {
        rows.push_back(map.lanes[row].points.empty() ? SIZE_MAX : next++);
    }
    if (std::ranges::count(rows, SIZE_MAX) > 0) {
        map.lanes.erase(
            std::remove_if(added_lanes, map.lanes.end(), [](const Lane& lane) { return lane.points.empty(); }),
            map.lanes.end());
        for (auto& [name, row] : map.lane_rows) {
            if (row >= map.written_lanes) {
                row = rows[row - map.written_lanes];
            }
        }
        std::erase_if(map.lane_rows, [](const auto& named) { return named.second == SIZE_MAX; });
    }
    for (std::size_t row = map.doors.size(); row-- > map.written_doors;) {
        // Whether a world has any lock decides which tables it has, so the last door with a lock always stays.
        if (!map.doors[row].gone ||
            (std::ranges::binary_search(map.lockable_doors, row) && (keeps_locks || map.lockable_doors.size() == 1))) {
            continue;
        }
        std::erase_if(edits.doors, [&](const DoorEdit& edit) { return edit.name == map.doors[row].name; });
        map.doors.erase(map.doors.begin() + static_cast<std::ptrdiff_t>(row));
        std::erase(map.lockable_doors, row);
        for (std::size_t& locked : map.lockable_doors) {
            locked -= locked > row ? 1U : 0U;
        }
    }
}

PlaceId apply_edit(Map& map, const PlaceEdit& edit, PlaceId row) {
    if (!row) {
        row = add_place(map, edit);
    }
    Place& place = map.places[row];
    Admission& admission = map.admissions[row];
    if (row.index >= map.written_places) {
        place.title.clear();
        admission.slots = map.kinds[place.kind].admission.slots;
    }
    place.name = edit.name;
    if (!edit.title.empty()) {
        place.title = edit.title;
    }
    if (edit.moved != 0) {
        place.position = edit.position;
        place.bounds = {edit.bounds[0], edit.bounds[1], edit.bounds[2], edit.bounds[3]};
    }
    if (edit.resized != 0) {
        admission.slots = edit.slots;
    }
    admission.gone = edit.gone != 0;
    return row;
}

void apply_edit(Map& map, const LaneEdit& edit) {
    const std::optional<std::size_t> row = map.find_lane(edit.name);
    if (!row) {
        map.lane_rows.emplace(edit.name, map.lanes.size());
    }
    Lane& lane = row ? map.lanes[*row] : map.lanes.emplace_back();
    lane = {map.find_area(edit.area), edit.width, edit.points, lane.frontage, edit.length};
}

void apply_edit(Map& map, const DoorEdit& edit) {
    const std::size_t row = map.find_door(edit.name).value_or(map.doors.size());
    Door& door = row < map.doors.size() ? map.doors[row] : map.doors.emplace_back();
    door.name = edit.name;
    if (!edit.to.empty()) {
        door.areas = {map.find_area(edit.from), map.find_area(edit.to)};
        door.sides = edit.sides;
    }
    door.bolt = edit.bolt;
    door.gone = edit.gone != 0;
    if (edit.bolted != 0 && !std::ranges::binary_search(map.lockable_doors, row)) {
        map.lockable_doors.insert(std::ranges::upper_bound(map.lockable_doors, row), row);
    }
}

Edits replay_edits(const Renames& renames, Map& map, Edits saved, Report& report) {
    map.written_places = map.places.size();
    map.written_lanes = map.lanes.size();
    map.written_doors = map.doors.size();
    replay_places(renames, map, saved.places, report);
    Edits kept{saved.added_rows, std::move(saved.places), {}, {}, {}, saved.keeps_society};
    replay_cells(map.grid, std::move(saved.cells), kept.cells, report);
    for (LaneEdit& edit : saved.lanes) {
        const bool written = follow(renames, "lanes", edit.name,
                                    [&](const std::string& name) { return map.find_lane(name).has_value(); });
        if ((written || !edit.name.starts_with(street_prefix)) && follow_area(renames, map, edit.area)) {
            apply_edit(map, kept.lanes.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the game's lane ", in_quotes(edit.name), " has gone"));
        }
    }
    for (DoorEdit& edit : saved.doors) {
        const bool written = follow(renames, "doors", edit.name,
                                    [&](const std::string& name) { return map.find_door(name).has_value(); });
        if (edit.to.empty() ? written : follow_area(renames, map, edit.from) && follow_area(renames, map, edit.to)) {
            apply_edit(map, kept.doors.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the door ", in_quotes(edit.name), " has gone"));
        }
    }
    // Removed doors with locks stay. The saving world may have locked another door since the removal, but would forget
    // the removed door only at its next edit, and the loaded world must match it.
    forget_removed(map, kept, true);
    map.join_buildings();
    return kept;
}

} // namespace populace::inline map
