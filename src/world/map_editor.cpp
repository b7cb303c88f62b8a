// Applies the game's edits to the map of a running world: places, lanes, doors, locks and grid cells. The API calls it
// between steps. Each edit is also merged by name into `State::edits`, so that loading a save can make it again.
// `change_places` and `change_ways` wrap an edit and look after the people whom it affects, and `invalidate` then
// renews the caches. The file also keeps footprints, the grid cells that finished buildings block, up to date.

#include "world/map_editor.hpp"

#include "core/text.hpp"
#include "features/society/queries.hpp"
#include "generate/tables.hpp"
#include "sim/activity_stack.hpp"
#include "sim/movement.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"
#include "world/world.hpp"

#include <tuple>
#include <unordered_map>

namespace populace::world {
namespace {

/// Finds the rows of a table by name. Nothing iterates over the hash map, so its order cannot affect results.
class Names {
public:
    explicit Names(const auto& rows) {
        for (const auto& row : rows) {
            rows_.emplace(row.name, rows_.size());
        }
    }
    std::optional<std::size_t> find(const std::string& name) const {
        const auto found = rows_.find(name);
        return found == rows_.end() ? std::nullopt : std::optional(found->second);
    }
    /// Returns the edit that has the name, and appends a blank one if there is none. `edits` must be the indexed table.
    template <class Edit> Edit& edit_in(std::vector<Edit>& edits, const std::string& name) {
        const auto [row, fresh] = rows_.emplace(name, edits.size());
        return fresh ? edits.emplace_back(Edit{name}) : edits[row->second];
    }

private:
    std::unordered_map<std::string, std::size_t> rows_;
};

/// Merges `wish`, the game's latest request for a place, into `edit`, the record of all that has been done to that
/// place. `place` is null if it does not exist yet.
void merge(const Place* place, const PlaceEdit& wish, PlaceEdit& edit) {
    const Point to = wish.position;
    // Only places that the game added have a kind in their edit. One that is being added, or reuses a row, starts
    // afresh.
    if (!edit.kind.empty() && (place == nullptr || edit.gone != 0)) {
        edit = {wish.name, edit.kind, edit.area};
        edit.moved = 1;
        edit.position = to;
        edit.bounds = {to.x, to.y, to.x, to.y};
    } else if (place->position != to) {
        const auto [x0, y0, x1, y1] = place->bounds;
        const Point by{to.x - place->position.x, to.y - place->position.y};
        edit.moved = 1;
        edit.position = to;
        edit.bounds = {x0 + by.x, y0 + by.y, x1 + by.x, y1 + by.y};
    }
    if (!wish.title.empty()) {
        edit.title = wish.title;
    }
    if (wish.resized != 0) {
        edit.slots = wish.slots;
    }
    edit.resized |= wish.resized;
    edit.gone = 0;
}

/// Returns the row of a place that the game added and then removed, with the same kind and area as `wish`, or none.
PlaceId vacant_row(const Map& map, const PlaceEdit& wish) {
    for (const PlaceId row : map.kinds[map.find_kind(wish.kind)].places) {
        if (row.index >= map.written_places && map.admissions[row].gone &&
            map.kinds[map.places[row].kind].name == wish.kind && map.areas[map.places[row].area].name == wish.area) {
            return row;
        }
    }
    return {};
}

/// Whether `more` places would fit the limits on places and on the table of the nearest places of each kind.
bool has_room_for(const Map& map, std::size_t more) {
    const std::size_t places = map.places.size() + more;
    const auto sought = static_cast<std::uint64_t>(std::ranges::count_if(map.kinds, &Kind::sought));
    return places <= limits::places && places * sought <= limits::nearby_entries;
}

/// Whether the navigator needs the tables that speed up choices, such as the nearest places of each kind. It does
/// unless everyone chooses only among the places that they remember, and the world has no extras or smart objects.
bool needs_nearest(const Content& content) {
    return !content.spawning.kinds.empty() || !content.objects.empty() ||
           std::ranges::any_of(content.archetypes,
                               [](const Archetype& archetype) { return !archetype.character.explores; });
}

} // namespace

void MapEditor::change_places(std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk, const auto& change) {
    Simulation& sim = world_.simulation();
    const auto is_displaced = [displaced](PlaceId place) { return std::ranges::binary_search(displaced, place); };
    std::vector<std::pair<PersonId, std::vector<SuspendedFrame>>> evicted;
    const std::size_t people = displaced.empty() && shrunk.empty() ? 0 : world_.state.people.size();
    for (PersonId id(0); id.index < people; ++id.index) {
        const Person& person = world_.state.people[id];
        if (is_displaced(person.at.place) || is_displaced(person.top.place) ||
            std::ranges::binary_search(shrunk, person.top.place)) {
            sim.turns.catch_up(id);
            sim.stack.suspend(id, 0, evicted.emplace_back(id, std::vector<SuspendedFrame>{}).second);
            if (is_displaced(person.at.place)) {
                sim.movement.put_at(id, navigator_.nav_point(person.at));
            }
        } else if (!person.flags.has(PersonFlag::walking)) {
            // The length of the last trip doubles as the way back, so forget it if the trip's start is moving or going.
            if (is_displaced(world_.state.trips[id].from.place)) {
                world_.state.trips[id].way = 0;
            }
        } else if (is_displaced(world_.state.trips[id].from.place) &&
                   !sim.movement.reroute(id, locate(world_.view(), id))) {
            sim.movement.reroute(id, goal_of(navigator_, world_.state, id));
        }
    }

    // Free every footprint while the places are still where they were. `invalidate` blocks them again.
    std::ranges::fill(world_.state.society.standing, 0);
    mark_footprints();
    std::vector<PlaceId> arrivals;
    change(arrivals);
    map_.index_places();
    call_modules(world_.content.modules, &Module::mark_places, world_.content, map_);
    generate::size_place_tables(world_.content, map_, world_.state);
    for (const PlaceId place : arrivals) {
        call_modules(world_.content.modules, &Module::place_added, world_.content, map_, world_.state, place);
        if (place.index < map_.written_places) {
            generate::readdress(world_.content, map_, world_.state, place);
        }
    }
    invalidate(Change::places);
    for (const auto& [id, frames] : evicted) {
        world_.simulation().turns.catch_up(id);
        sim.stack.resume_suspended(id, frames, true);
        sim.turns.update_now(id);
    }
}

std::string MapEditor::put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows) {
    const Names known(map_.places);
    std::vector<PlaceId> displaced;
    std::vector<PlaceId> shrunk;
    for (const PlaceEdit& wish : places) {
        const PlaceId row = rows.emplace_back(known.find(wish.name).value_or(PlaceId::none));
        if (!row) {
            continue;
        }
        const Place& place = map_.places[row];
        if (map_.kinds[place.kind].name != wish.kind || map_.areas[place.area].name != wish.area) {
            return cat(in_quotes(wish.name), " is of kind ", in_quotes(map_.kinds[place.kind].name), " in area ",
                       in_quotes(map_.areas[place.area].name),
                       ", and a place keeps those; give them, or use another key");
        }
        if (place.position != wish.position) {
            displaced.push_back(row);
        } else if (wish.resized != 0 && wish.slots < world_.state.occupancy[row].taken) {
            shrunk.push_back(row);
        }
    }
    if (!has_room_for(map_, static_cast<std::size_t>(std::ranges::count(rows, PlaceId{})))) {
        return "the world would have too many places; remove some";
    }
    std::ranges::sort(displaced);
    std::ranges::sort(shrunk);
    change_places(displaced, shrunk, [&](std::vector<PlaceId>& arrivals) {
        Names edited(world_.state.edits.places);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const PlaceId row = rows[i] ? rows[i] : vacant_row(map_, places[i]);
            const bool arrives = !row || map_.admissions[row].gone;
            PlaceEdit& edit = edited.edit_in(world_.state.edits.places, row ? map_.places[row].name : places[i].name);
            if (!row) {
                edit = places[i];
            }
            merge(row ? &map_.places[row] : nullptr, places[i], edit);
            rows[i] = apply_edit(map_, edit, row);
            if (arrives) {
                world_.state.place_serials.issue(arrivals.emplace_back(rows[i]), map_.places.size(), !row);
            }
        }
    });
    return {};
}

void MapEditor::remove_place(PlaceId place) {
    change_places({&place, 1}, {}, [&](std::vector<PlaceId>& /*arrivals*/) {
        call_modules(world_.content.modules, &Module::place_removed, world_.simulation(), place);
        PlaceEdit& edit = Names(world_.state.edits.places).edit_in(world_.state.edits.places, map_.places[place].name);
        edit.gone = 1;
        // A place that the game added is renamed, which frees its key for a place of any kind. Its row can be reused by
        // another place of the same kind.
        if (!edit.kind.empty()) {
            edit.name = cat("#", world_.state.place_serials.number_of(place));
        }
        apply_edit(map_, edit, place);
        generate::readdress(world_.content, map_, world_.state, place);
    });
}

/// Makes a change to lanes, doors, locks or cells. A walker whose route has changed in length is rerouted from the
/// point that they have reached. If no route is left, the walk fails there.
void MapEditor::change_ways(const auto& may_be_affected, const auto& change) {
    Simulation& sim = world_.simulation();
    std::vector<std::pair<PersonId, NavPoint>> walkers;
    for (const PersonId id : world_.state.people.ids()) {
        const Person& person = world_.state.people[id];
        if (person.flags.has(PersonFlag::walking) && !person.flags.has(PersonFlag::embodied) && may_be_affected(id)) {
            walkers.emplace_back(id, locate(world_.view(), id));
        }
    }
    const std::optional<Change> made = change();
    if (!made) {
        return;
    }
    invalidate(*made);
    for (const auto& [id, was] : walkers) {
        const NavPoint goal = goal_of(navigator_, world_.state, id);
        const NavPoint here = navigator_.surface().snap(was.point, was.area);
        if (sim.movement.measure(id, nav_point_of(navigator_, world_.state, id, world_.state.trips[id].from), goal) !=
                world_.state.trips[id].way &&
            !sim.movement.reroute(id, here)) {
            // Leave the person at the point that they reached. A trip that has yet to begin is broken off at its start.
            sim.turns.catch_up(id);
            world_.state.cold_row(id).free_position = {
                here, {world_.state.people[id].at.place, world_.state.trips[id].from.place}};
            world_.state.trips[id] = {{}, world_.state.clock.play_ceiling(), 0};
            sim.stages.end_stage(id, Progress::failed);
            sim.turns.update_now(id);
        }
    }
}

std::string MapEditor::edit_ground(std::span<const LaneEdit> lanes, std::span<const DoorEdit> doors,
                                   std::span<const CellEdit> cells) {
    std::string refusal;
    change_ways([](PersonId /*id*/) { return true; },
                [&]() -> std::optional<Change> {
                    auto now = std::tie(map_.lanes, map_.lane_rows, map_.doors, map_.lockable_doors, map_.grid,
                                        world_.state.edits);
                    auto before = std::tuple(map_.lanes, map_.lane_rows, map_.doors, map_.lockable_doors, map_.grid,
                                             world_.state.edits);
                    Names edited_lanes(world_.state.edits.lanes);
                    for (const LaneEdit& lane : lanes) {
                        apply_edit(map_, edited_lanes.edit_in(world_.state.edits.lanes, lane.name) = lane);
                    }
                    Names edited_doors(world_.state.edits.doors);
                    for (const DoorEdit& door : doors) {
                        DoorEdit& edit = edited_doors.edit_in(world_.state.edits.doors, door.name);
                        if (door.gone == 0) {
                            edit = DoorEdit{door.name, door.from, door.to, door.sides, edit.bolt, edit.bolted};
                        }
                        edit.gone = door.gone;
                        apply_edit(map_, edit);
                    }
                    apply_edits(map_.grid, cells, world_.state.edits.cells);
                    forget_removed(map_, world_.state.edits);
                    // Build a navigator for the edited map. If that finds an error, roll the whole edit back.
                    Report report;
                    nav::Navigator changed(map_, needs_nearest(world_.content), report);
                    if (report.failed()) {
                        now = std::move(before);
                        const std::vector<Message> messages = report.messages();
                        refusal = std::ranges::find(messages, Severity::error, &Message::severity)->text;
                        return std::nullopt;
                    }
                    map_.join_buildings();
                    navigator_ = std::move(changed);
                    return Change::ground;
                });
    return refusal;
}

void MapEditor::bolt_door(std::size_t door, Bolt bolt) {
    const Point point = map_.doors[door].sides[0];
    // The door matters only to a walk that is at least as long as the straight lines to the door and on to the goal,
    // with a margin of 2% and 1 m.
    const auto may_pass_it = [&](PersonId id) {
        return distance(nav_point_of(navigator_, world_.state, id, world_.state.trips[id].from).point, point) +
                   distance(point, goal_of(navigator_, world_.state, id).point) <=
               (metres(world_.state.trips[id].way) * 1.02) + 1;
    };
    change_ways(may_pass_it, [&] {
        DoorEdit& edit = Names(world_.state.edits.doors).edit_in(world_.state.edits.doors, map_.doors[door].name);
        edit.bolt = bolt;
        edit.bolted = 1;
        const bool first_lock = map_.lockable_doors.empty();
        apply_edit(map_, edit);
        return std::optional(first_lock ? Change::first_lock : Change::locks);
    });
}

void MapEditor::mark_footprints() {
    if (world_.state.society.standing.empty()) {
        return;
    }
    Grid& grid = map_.grid;
    grid.built.resize(grid.blocked.size());
    // Free first and block second, so that cells where footprints overlap end up blocked.
    for (const std::uint8_t stands : {std::uint8_t{0}, std::uint8_t{1}}) {
        for (const PlaceId place : world_.state.society.standing.ids()) {
            if (const std::optional<Bounds> box = map_.footprint_of(place);
                box && world_.state.society.standing[place] == stands) {
                grid.build_over(*box, stands != 0);
                navigator_.close_off(*box, stands != 0);
            }
        }
    }
    invalidate(Change::footprints);
}

bool MapEditor::should_stand(PlaceId place) const {
    return map_.footprint_of(place) && !map_.admissions[place].gone &&
           society::progress_at(world_.content, world_.state, place) >= 1;
}

void MapEditor::review_footprints() {
    for (const PlaceId place : world_.state.society.standing.ids()) {
        world_.state.society.standing[place] = should_stand(place) ? 1 : 0;
    }
}

void MapEditor::follow_footprints() {
    bool fallen = false;
    for (const PlaceId place : world_.state.society.standing.ids()) {
        const bool stands = should_stand(place);
        const bool stood = std::exchange(world_.state.society.standing[place], stands ? 1 : 0) != 0;
        fallen = fallen || (stood && !stands);
        if (stands && !stood) {
            const Bounds box = *map_.footprint_of(place);
            map_.grid.build_over(box, true);
            navigator_.close_off(box, true);
            invalidate(Change::footprints);
        }
    }
    // Footprints may overlap, so one cannot be cleared alone.
    if (fallen) {
        mark_footprints();
    }
}

void MapEditor::snap_free_points() {
    for (MoveTarget& move_target : world_.state.move_targets) {
        move_target.nav_point = navigator_.surface().snap(move_target.nav_point.point, move_target.nav_point.area);
    }
    for (const PersonId id : world_.state.people.ids()) {
        const bool walking = world_.state.people[id].flags.has(PersonFlag::walking);
        if (!(walking ? world_.state.trips[id].from : world_.state.people[id].at).place) {
            NavPoint& nav_point = world_.state.cold_row(id).free_position.nav_point;
            nav_point = navigator_.surface().snap(nav_point.point, nav_point.area);
        }
        if (!walking) {
            world_.state.trips[id].way = 0;
        }
    }
}

void MapEditor::invalidate(Change change) {
    switch (change) {
    case Change::footprints: std::ranges::for_each(world_.queries_, &nav::Query::forget_lengths); return;
    case Change::places: {
        Report unheard;
        navigator_.find_places(unheard);
        world_.availability_ = AvailabilityCache(world_.content, map_);
        review_footprints();
        world_.restart_systems();
        world_.simulation().systems.call(&System::reconsider);
        call_modules(world_.content.modules, &Module::conditions_changed, world_.state);
        return;
    }
    case Change::ground:
        std::ranges::generate(world_.queries_, [this] { return navigator_.make_query(); });
        mark_footprints();
        snap_free_points();
        break;
    case Change::first_lock:
        // Drop what was worked out for a world without locks, since a world loaded from a save would not have it.
        generate::size_people_tables(world_.content, map_, world_.state);
        world_.availability_ = AvailabilityCache(world_.content, map_);
        world_.restart_systems();
        break;
    case Change::locks: break;
    }
    call_modules(world_.content.modules, &Module::map_changed, navigator_, world_.state);
    world_.clear_queries();
}

MapEditor::MapEditor(World& world, Map map, Report& report)
    : world_(world), map_(std::move(map)), navigator_(map_, needs_nearest(world.content), report) {}

} // namespace populace::world
