// The game's edits to the places of a running world. Each is merged by name into `State::edits`, so that loading a save
// can make it again, and each index then takes in just the places that have changed.

#include "core/text.hpp"
#include "generate/buildings.hpp"
#include "generate/tables.hpp"
#include "sim/system.hpp"
#include "world/edit_sweeper.hpp"
#include "world/world.hpp"

namespace populace::world {
namespace {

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
        edit.bounds = wish.bounds[2] > wish.bounds[0] ? wish.bounds : std::array{to.x, to.y, to.x, to.y};
    } else if (place != nullptr && place->position != to) {
        const auto [x0, y0, x1, y1] = place->bounds;
        const Point by{to.x - place->position.x, to.y - place->position.y};
        edit.moved = 1;
        edit.reach = 0;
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

/// Whether `more` places would fit the limits on places and on the table of the nearest places of each kind.
bool has_room_for(const Map& map, std::size_t more) {
    const std::size_t places = map.places.size() + more;
    const auto sought = static_cast<std::uint64_t>(std::ranges::count_if(map.kinds, &Kind::sought));
    return places <= limits::places && places * sought <= limits::nearby_entries;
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

/// Returns the row of the place that each edit names, or none.
std::vector<PlaceId> rows_named(const Map& map, std::span<const PlaceEdit> edits) {
    constexpr std::size_t few = 64;
    // Nothing iterates over this table, so its order cannot affect results.
    std::unordered_map<std::string_view, PlaceId> known;
    for (PlaceId place(0); edits.size() > few && place.index < map.places.size(); ++place.index) {
        known.emplace(map.places[place].name, place);
    }
    std::vector<PlaceId> rows;
    for (const PlaceEdit& edit : edits) {
        rows.push_back(edits.size() > few ? known[edit.name] : map.find_place(edit.name));
    }
    return rows;
}

} // namespace

void MapEditor::change_places(const nav::Patches& patches, std::span<const PlaceId> displaced,
                              std::span<const PlaceId> shrunk, const auto& change) {
    const Content& content = world_.content;
    State& state = world_.state;
    Simulation& sim = world_.simulation();
    EditSweeper sweeper(sim);
    // Places that are only added, renamed or enlarged affect nobody, unless one of the files' has come back.
    const bool affects_people = !patches.boxes.empty() || !shrunk.empty();
    if (affects_people) {
        sweeper.prepare(patches, true, displaced, shrunk);
    }
    std::vector<nav::PlacePoints::Moved> moved;
    for (const PlaceId place : displaced) {
        moved.push_back({place, navigator_.nav_point(place)});
    }
    const std::size_t known = map_.places.size();
    std::vector<PlaceId> arrivals;
    std::vector<PlaceId> places = change(arrivals);
    std::ranges::sort(places);
    map_.survey();
    bool has_new_buildings = false;
    for (const PlaceId place : places) {
        has_new_buildings = generate::raise_added_building(map_, place) || has_new_buildings;
    }
    if (!arrivals.empty()) {
        call_modules(content.modules, &Module::mark_places, content, map_);
        generate::size_place_tables(content, map_, state);
    }
    for (const PlaceId place : arrivals) {
        call_modules(content.modules, &Module::place_added, content, map_, state, place);
    }
    navigator_.edit_places(places);
    renew_caches(moved);
    if (map_.places.size() > known) {
        world_.availability_ = AvailabilityCache(content, map_);
        world_.availability_.refresh_hours(state.now());
    }
    const auto follows = [&places](const std::unique_ptr<System>& system) { return system->follow_places(places); };
    if (has_new_buildings || !std::ranges::all_of(sim.systems.all(), follows)) {
        world_.restart_systems();
    }
    review_footprints();
    nav::Patches changed = mark_footprints();
    changed.add(patches);
    call_modules(content.modules, &Module::map_changed, navigator_, state, changed.boxes);
    sim.systems.call(&System::reconsider);
    call_modules(content.modules, &Module::conditions_changed, state);
    if (affects_people) {
        sweeper.finish();
    }
}

PlaceId MapEditor::put_place(const PlaceEdit& wish, PlaceId row, std::vector<PlaceId>& arrivals) {
    const bool arrives = !row || map_.admissions[row].gone;
    PlaceEdit& edit = lists().places[row ? map_.places[row].name : wish.name];
    if (row) {
        lists().places.rename(edit, wish.name);
        map_.unindex_place(row);
    } else {
        edit = wish;
    }
    merge(row ? &map_.places[row] : nullptr, wish, edit);
    const PlaceId place = apply_edit(map_, edit, row);
    if (arrives) {
        world_.state.place_serials.issue(arrivals.emplace_back(place), map_.places.size(), !row);
    }
    return place;
}

std::string MapEditor::put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows) {
    std::vector<PlaceId> displaced;
    std::vector<PlaceId> shrunk;
    nav::Patches patches;
    rows = rows_named(map_, places);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const PlaceEdit& wish = places[i];
        if (!rows[i]) {
            continue;
        }
        const Place& place = map_.places[rows[i]];
        if (map_.kinds[place.kind].name != wish.kind || map_.areas[place.area].name != wish.area) {
            return cat(in_quotes(wish.name), " is of kind ", in_quotes(map_.kinds[place.kind].name), " in area ",
                       in_quotes(map_.areas[place.area].name),
                       ", and a place keeps those; give them, or use another key");
        }
        if (place.position != wish.position || map_.admissions[rows[i]].gone) {
            displaced.push_back(rows[i]);
            patches.add(widened(bounds_at(place.position), map_.radius_of(rows[i])));
            patches.add(widened(bounds_at(wish.position), map_.radius_of(rows[i])));
        } else if (wish.resized != 0 && wish.slots < world_.state.occupancy[rows[i]].taken) {
            shrunk.push_back(rows[i]);
        }
    }
    if (!has_room_for(map_, static_cast<std::size_t>(std::ranges::count(rows, PlaceId{})))) {
        return "the world would have too many places; remove some";
    }
    std::ranges::sort(displaced);
    std::ranges::sort(shrunk);
    // A row is not used again until the sweep has moved everyone out of the place that had it.
    const bool may_reuse = world_.state.edit_sweep.for_places == 0;
    const bool is_bulk = 16 * places.size() > map_.places.size();
    change_places(patches, displaced, shrunk, [&](std::vector<PlaceId>& arrivals) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            rows[i] = put_place(places[i], rows[i] || !may_reuse ? rows[i] : vacant_row(map_, places[i]), arrivals);
            if (!is_bulk) {
                map_.index_place(rows[i]);
            }
        }
        if (is_bulk) {
            map_.index_places();
        }
        return rows;
    });
    return {};
}

void MapEditor::remove_places(std::vector<PlaceId> places) {
    std::ranges::sort(places);
    nav::Patches patches;
    for (const PlaceId place : places) {
        patches.add(widened(bounds_at(map_.places[place].position), map_.radius_of(place)));
    }
    change_places(patches, places, {}, [&](std::vector<PlaceId>& /*arrivals*/) {
        for (const PlaceId place : places) {
            call_modules(world_.content.modules, &Module::place_removed, world_.simulation(), place);
            PlaceEdit& edit = lists().places[map_.places[place].name];
            edit.gone = 1;
            // A place that was added in play is renamed, which frees its key for a place of any kind. Its row can be
            // reused by another place of the same kind.
            if (!edit.kind.empty()) {
                lists().places.rename(edit, cat("#", world_.state.place_serials.number_of(place)));
            }
            map_.unindex_place(place);
            map_.index_place(apply_edit(map_, edit, place));
        }
        return places;
    });
}

void MapEditor::strand(std::span<const nav::PlacePoints::Moved> moved) {
    // Metres by which the ground may draw back from a place before the place is out of reach.
    constexpr double most_retreat = 20;
    std::vector<PlaceId> stranded;
    for (const auto& [place, before] : moved) {
        const auto gap_of = [position = map_.places[place].position](const NavPoint& own) {
            return distance(position, own.point) + metres(own.spur);
        };
        if ((before.has_lane() || before.is_on_surface()) &&
            gap_of(navigator_.nav_point(place)) > gap_of(before) + most_retreat) {
            PlaceEdit& edit = lists().places[map_.places[place].name];
            edit.reach = map_.places[place].reach = static_cast<float>(gap_of(before) + most_retreat);
            stranded.push_back(place);
        }
    }
    navigator_.edit_places(stranded);
}

} // namespace populace::world
