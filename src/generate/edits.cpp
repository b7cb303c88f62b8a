#include "generate/edits.hpp"

#include "core/text.hpp"

#include <unordered_map>

namespace populace {
namespace {

/// An option is not looked at while every place for it is shut, so a place with other hours widens its window.
void widen_windows(Definitions& definitions, KindId id) {
    const Kind& kind = definitions.map.kinds[id];
    const auto has_its_hours = [&](PlaceId place) {
        return definitions.map.admissions[place].hours == kind.admission.hours;
    };
    if (kind.places.empty() || std::ranges::any_of(kind.places, has_its_hours)) {
        return;
    }
    Table<ScheduleId, Schedule>& schedules = definitions.schedules;
    std::map<std::array<ScheduleId, 3>, ScheduleId> widened;
    for (Cohort& cohort : definitions.cohorts) {
        for (Option& option : cohort.options) {
            const Target& target = definitions.activities[option.activity].target;
            if (target.goal != Goal::kind || target.kind != id || option.only_called) {
                continue;
            }
            ScheduleId& wider = widened[{option.hours, option.period, option.window}];
            if (!wider && schedules.size() < ScheduleId::none) {
                wider = schedules.add(schedules[option.hours]
                                          .both(schedules[option.period])
                                          .both(schedules[kind.admission.hours])
                                          .either(schedules[option.window]));
            }
            option.window = wider ? wider : option.hours;
        }
    }
}

PlaceId add_place(Definitions& definitions, const PlaceEdit& edit) {
    Map& map = definitions.map;
    Place place;
    place.kind = map.find_kind(edit.kind);
    place.area = map.find_area(edit.area);
    widen_windows(definitions, place.kind);
    const Kind& kind = map.kinds[place.kind];
    Kind keys;
    keys.admission = kind.admission;
    keys.admission.shelters = kind.admission.shelters || map.areas[place.area].indoors;
    keys.residents = kind.residents;
    keys.workers = kind.workers;
    keys.fitting = kind.fitting;
    return map.add_place(place, keys, {place.kind});
}

/// Brings a name up to date, if it has to be. False if nothing has it.
bool follow(const Definitions& definitions, const char* section, std::string& name, const auto& exists) {
    const auto renamed = definitions.renamed.find(cat(section, ".", name));
    if (!exists(name) && renamed != definitions.renamed.end()) {
        name = renamed->second;
    }
    return exists(name);
}

bool follow_area(const Definitions& definitions, std::string& name) {
    return follow(definitions, "areas", name,
                  [&](const std::string& each) { return static_cast<bool>(definitions.map.find_area(each)); });
}

void replay_places(Definitions& definitions, std::vector<PlaceEdit>& edits, Report& report) {
    const Map& map = definitions.map;
    // Nothing iterates over this, so its order cannot matter.
    std::unordered_map<std::string, PlaceId> written;
    for (std::size_t row = 0; !edits.empty() && row < map.places.size(); ++row) {
        written.emplace(map.places[PlaceId(row)].name, PlaceId(row));
    }
    const auto is_written = [&](const std::string& name) { return written.contains(name); };
    const auto is_kind = [&](const std::string& name) { return static_cast<bool>(map.find_kind(name)); };
    std::vector<PlaceEdit> kept;
    for (PlaceEdit& edit : edits) {
        if (edit.kind.empty() ? follow(definitions, "places", edit.name, is_written) : is_written(edit.name)) {
            const PlaceId row = written[edit.name];
            if (!edit.kind.empty()) {
                report.repair(
                    cat("the place ", in_quotes(edit.name), ", which the game added, is now that of the files"));
                continue;
            }
            apply_edit(definitions, kept.emplace_back(std::move(edit)), row);
        } else if (!edit.kind.empty() && follow(definitions, "kinds", edit.kind, is_kind) &&
                   follow_area(definitions, edit.area)) {
            apply_edit(definitions, kept.emplace_back(std::move(edit)), {});
        }
    }
    // Matching the save reports each place that has gone.
    edits = std::move(kept);
}

} // namespace

PlaceId apply_edit(Definitions& definitions, const PlaceEdit& edit, PlaceId row) {
    Map& map = definitions.map;
    row = row ? row : add_place(definitions, edit);
    Place& place = map.places[row];
    Admission& admission = map.admissions[row];
    if (row.index >= map.written_places) {
        place.title.clear();
        admission.slots = map.kinds[place.kind].admission.slots;
    }
    place.name = edit.name;
    place.title = edit.title.empty() ? place.title : edit.title;
    if (edit.moved != 0) {
        place.position = edit.position;
        place.bounds = {edit.bounds[0], edit.bounds[1], edit.bounds[2], edit.bounds[3]};
    }
    admission.slots = edit.resized != 0 ? edit.slots : admission.slots;
    admission.gone = edit.gone != 0;
    return row;
}

void apply_edit(Definitions& definitions, const LaneEdit& edit) {
    Map& map = definitions.map;
    const std::optional<std::size_t> row = map.find_lane(edit.name);
    if (!row) {
        map.lane_rows.emplace(edit.name, map.lanes.size());
    }
    Lane& lane = row ? map.lanes[*row] : map.lanes.emplace_back();
    lane = {map.find_area(edit.area), edit.width, edit.points, lane.frontage, edit.length};
}

void apply_edit(Definitions& definitions, const DoorEdit& edit) {
    Map& map = definitions.map;
    const std::size_t row = map.find_door(edit.name).value_or(map.doors.size());
    Door& door = row < map.doors.size() ? map.doors[row] : map.doors.emplace_back();
    door.name = edit.name;
    if (!edit.to.empty()) {
        door.areas = {map.find_area(edit.from), map.find_area(edit.to)};
        door.sides = edit.sides;
    }
    door.bolt = edit.bolt;
    door.gone = edit.gone != 0;
    if (edit.bolted != 0 && !std::ranges::binary_search(map.locked_doors, row)) {
        map.locked_doors.insert(std::ranges::upper_bound(map.locked_doors, row), row);
        for (Activity& activity : definitions.activities) {
            activity.plain = false;
        }
    }
}

Edits replay_edits(Definitions& definitions, Edits saved, Report& report) {
    Map& map = definitions.map;
    map.written_places = map.places.size();
    replay_places(definitions, saved.places, report);
    Edits kept{saved.added_rows, std::move(saved.places), {}, {}, {}};
    for (const CellEdit& edit : saved.cells) {
        if (const std::optional<std::size_t> cell = map.grid.cell_at(edit.point)) {
            map.grid.blocked[*cell] = kept.cells.emplace_back(edit).blocked != 0;
        }
    }
    for (LaneEdit& edit : saved.lanes) {
        const bool written = follow(definitions, "lanes", edit.name,
                                    [&](const std::string& name) { return map.find_lane(name).has_value(); });
        if ((written || !edit.name.starts_with(street_prefix)) && follow_area(definitions, edit.area)) {
            apply_edit(definitions, kept.lanes.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the game's lane ", in_quotes(edit.name), " has gone"));
        }
    }
    for (DoorEdit& edit : saved.doors) {
        const bool written = follow(definitions, "doors", edit.name,
                                    [&](const std::string& name) { return map.find_door(name).has_value(); });
        if (edit.to.empty() ? written : follow_area(definitions, edit.from) && follow_area(definitions, edit.to)) {
            apply_edit(definitions, kept.doors.emplace_back(std::move(edit)));
        } else {
            report.repair(cat("the door ", in_quotes(edit.name), " has gone"));
        }
    }
    map.join_buildings();
    return kept;
}

} // namespace populace
