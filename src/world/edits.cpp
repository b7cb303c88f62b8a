#include "generate/edits.hpp"

#include "bodies/bodies.hpp"
#include "calls/calls.hpp"
#include "calls/orders.hpp"
#include "core/text.hpp"
#include "economy/deeds.hpp"
#include "generate/tables.hpp"
#include "host/lives.hpp"
#include "rules/rules.hpp"
#include "scenes/scenes.hpp"
#include "spawning/extras.hpp"
#include "world/world.hpp"

#include <unordered_map>

/// The part of `World` that changes people and the map while it runs.
namespace populace {
namespace {

/// Finds the rows of a table by name. Nothing iterates over it, so its order cannot matter.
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
    /// The edit that has the name, which is added if there is none.
    template <class Edit> Edit& edit_in(std::vector<Edit>& edits, const std::string& name) {
        const auto [row, fresh] = rows_.emplace(name, edits.size());
        return fresh ? edits.emplace_back(Edit{name}) : edits[row->second];
    }

private:
    std::unordered_map<std::string, std::size_t> rows_;
};

/// Adds a wish for a place, which may be new, to all that has been done to it.
void merge(const Place* place, const PlaceEdit& wish, PlaceEdit& edit) {
    const Point to = wish.position;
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
    edit.title = wish.title.empty() ? edit.title : wish.title;
    edit.slots = wish.resized != 0 ? wish.slots : edit.slots;
    edit.resized |= wish.resized;
    edit.gone = 0;
}

/// A row that a place of the game's has left, and that suits another.
PlaceId vacant_row(const Map& map, const PlaceEdit& wish) {
    for (const PlaceId row : map.kinds[map.find_kind(wish.kind)].places) {
        if (row.index >= map.written_places && map.admissions[row].gone &&
            map.kinds[map.places[row].kind].name == wish.kind && map.areas[map.places[row].area].name == wish.area) {
            return row;
        }
    }
    return {};
}

bool has_room_for(const Map& map, std::size_t more) {
    const std::size_t places = map.places.size() + more;
    const auto sought = static_cast<std::size_t>(std::ranges::count_if(map.kinds, &Kind::sought));
    return places <= limits::places && places * sought <= limits::nearby_entries;
}

} // namespace

PersonId World::add_person(const Newcomer& newcomer) {
    const PersonId id = generate_newcomer(definitions, space, state, newcomer);
    executor_.enrol(id);
    if (executor_.lookout) {
        executor_.lookout->fill(id);
    }
    executor_.list_person(id);
    return id;
}

void World::change_person(PersonId id, const Newcomer& change) {
    Executor& run = executor();
    run.unlist_person(id);
    populace::change_person(run, id,
                            state.people[id].flags.has(PersonFlag::extra) ? keep_extra(run, id, change) : change);
    run.list_person(id);
}

void World::remove_person(PersonId id) {
    executor().unlist_person(id);
    populace::remove_person(executor_, id);
}

void World::change_places(std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk, const auto& change) {
    Executor& run = executor();
    const auto is_displaced = [displaced](PlaceId place) { return std::ranges::binary_search(displaced, place); };
    std::vector<std::pair<PersonId, std::vector<Shelved>>> evicted;
    const std::size_t people = displaced.empty() && shrunk.empty() ? 0 : state.people.size();
    for (PersonId id(0); id.index < people; ++id.index) {
        const Person& person = state.people[id];
        if (is_displaced(person.at.place) || is_displaced(person.top.place) ||
            std::ranges::binary_search(shrunk, person.top.place)) {
            run.catch_up(id);
            run.shelve(id, 0, evicted.emplace_back(id, std::vector<Shelved>{}).second);
            if (is_displaced(person.at.place)) {
                run.put_at(id, space.spot(person.at));
            }
        } else if (!person.flags.has(PersonFlag::walking)) {
            // It is no longer the way back.
            state.trips[id].way = is_displaced(state.trips[id].from.place) ? 0 : state.trips[id].way;
        } else if (is_displaced(state.trips[id].from.place) &&
                   !run.reroute(id, locate(definitions, space, state, id, search()))) {
            run.reroute(id, goal_of(space, state, id));
        }
    }

    std::ranges::fill(state.society.standing, 0);
    mark_footprints();
    const std::vector<Site> posts = post_sites(definitions);
    const std::vector<Site> rules = rule_sites(definitions);
    std::vector<PlaceId> arrivals;
    change(arrivals);
    definitions.map.index_places();
    mark_social_places(definitions);
    size_tables(definitions, state);
    size_posts(definitions, posts, state);
    size_rules(definitions, rules, state.rules);
    for (const PlaceId place : arrivals) {
        stock_up(definitions, state, {{}, place});
        if (place.index < definitions.map.written_places) {
            readdress(definitions, state, place);
        }
    }
    Report unheard;
    space.find_places(unheard);
    agenda_ = Agenda(definitions);
    review_footprints();
    add_features();
    std::ranges::for_each(executor_.features(), &Feature::reconsider);
    stir_rules(state.rules);

    for (const auto& [id, frames] : evicted) {
        executor().catch_up(id);
        run.unshelve(id, frames, true);
        run.attend_now(id);
    }
}

std::string World::put_places(std::span<const PlaceEdit> places, std::vector<PlaceId>& rows) {
    const Map& map = definitions.map;
    const Names known(map.places);
    std::vector<PlaceId> displaced;
    std::vector<PlaceId> shrunk;
    for (const PlaceEdit& wish : places) {
        const PlaceId row = rows.emplace_back(known.find(wish.name).value_or(PlaceId::none));
        if (!row) {
            continue;
        }
        const Place& place = map.places[row];
        if (map.kinds[place.kind].name != wish.kind || map.areas[place.area].name != wish.area) {
            return cat(in_quotes(wish.name), " is of kind ", in_quotes(map.kinds[place.kind].name), " in area ",
                       in_quotes(map.areas[place.area].name),
                       ", and a place keeps those; give them, or use another key");
        }
        if (place.position != wish.position) {
            displaced.push_back(row);
        } else if (wish.resized != 0 && wish.slots < state.occupancy[row].taken) {
            shrunk.push_back(row);
        }
    }
    if (!has_room_for(map, static_cast<std::size_t>(std::ranges::count(rows, PlaceId{})))) {
        return "the world would have too many places; remove some";
    }
    std::ranges::sort(displaced);
    std::ranges::sort(shrunk);
    change_places(displaced, shrunk, [&](std::vector<PlaceId>& arrivals) {
        Names edited(state.edits.places);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const PlaceId row = rows[i] ? rows[i] : vacant_row(map, places[i]);
            const bool arrives = !row || map.admissions[row].gone;
            PlaceEdit& edit = edited.edit_in(state.edits.places, row ? map.places[row].name : places[i].name);
            if (!row) {
                edit = places[i];
            }
            merge(row ? &map.places[row] : nullptr, places[i], edit);
            rows[i] = apply_edit(definitions, edit, row);
            if (arrives) {
                state.place_serials.issue(arrivals.emplace_back(rows[i]), map.places.size(), !row);
            }
        }
    });
    return {};
}

void World::remove_place(PlaceId place) {
    change_places({&place, 1}, {}, [&](std::vector<PlaceId>& /*arrivals*/) {
        lose_everything(executor_, {{}, place});
        forget_keepsakes(state, {{}, place});
        fail_orders(executor_, [place](const Order& order) { return order.place == place; });
        PlaceEdit& edit = Names(state.edits.places).edit_in(state.edits.places, definitions.map.places[place].name);
        edit.gone = 1;
        // Its key is free for a place of any kind, and its row for another of this kind.
        edit.name = edit.kind.empty() ? edit.name : cat("#", state.place_serials.number_of(place));
        apply_edit(definitions, edit, place);
        readdress(definitions, state, place);
    });
}

/// Whoever's walk is no longer as long as it was goes on from where they have got to, or fails there.
void World::change_ways(const auto& may_be_affected, const auto& change) {
    Executor& run = executor();
    std::vector<std::pair<PersonId, Spot>> walkers;
    for (const PersonId id : state.people.ids()) {
        const Person& person = state.people[id];
        if (person.flags.has(PersonFlag::walking) && !person.flags.has(PersonFlag::embodied) && may_be_affected(id)) {
            walkers.emplace_back(id, locate(definitions, space, state, id, search()));
        }
    }
    if (!change()) {
        return;
    }
    forget_routes(space, state.sight);
    clear_searches();
    for (const auto& [id, was] : walkers) {
        const Spot goal = goal_of(space, state, id);
        const Spot here = space.graph().attach(was.point, was.area);
        if (run.measure(id, spot_of(space, state, id, state.trips[id].from), goal) != state.trips[id].way &&
            !run.reroute(id, here)) {
            // A trip that has yet to begin is broken off at its start.
            run.catch_up(id);
            state.annex(id).stray = {here, {state.people[id].at.place, state.trips[id].from.place}};
            state.trips[id] = {{}, state.clock.play_ceiling(), 0};
            run.end_stage(id, Progress::failed);
            run.attend_now(id);
        }
    }
}

std::string World::edit_ground(std::span<const LaneEdit> lanes, std::span<const DoorEdit> doors,
                               std::span<const CellEdit> cells) {
    std::string refusal;
    change_ways([](PersonId /*id*/) { return true; },
                [&] {
                    Map& map = definitions.map;
                    auto now = std::tie(map.lanes, map.lane_rows, map.doors, map.locked_doors, map.grid, state.edits);
                    auto before =
                        std::tuple(map.lanes, map.lane_rows, map.doors, map.locked_doors, map.grid, state.edits);
                    Names edited_lanes(state.edits.lanes);
                    for (const LaneEdit& lane : lanes) {
                        apply_edit(definitions, edited_lanes.edit_in(state.edits.lanes, lane.name) = lane);
                    }
                    Names edited_doors(state.edits.doors);
                    for (const DoorEdit& door : doors) {
                        DoorEdit& edit = edited_doors.edit_in(state.edits.doors, door.name);
                        edit = door.gone != 0 ? edit : DoorEdit{door.name,  door.from, door.to,
                                                                door.sides, edit.bolt, edit.bolted};
                        edit.gone = door.gone;
                        apply_edit(definitions, edit);
                    }
                    apply_edits(map.grid, cells, state.edits.cells);
                    forget_removed(map, state.edits);
                    Report report;
                    Space changed(map, needs_nearest(definitions), report);
                    if (report.failed()) {
                        now = std::move(before);
                        const std::vector<Message> messages = report.messages();
                        refusal = std::ranges::find(messages, Severity::error, &Message::severity)->text;
                        return false;
                    }
                    map.join_buildings();
                    space = std::move(changed);
                    for (Search& each : searches_) {
                        each = Search(space.graph());
                    }
                    mark_footprints();
                    for (Aim& aim : state.aims) {
                        aim.spot = space.graph().attach(aim.spot.point, aim.spot.area);
                    }
                    for (const PersonId id : state.people.ids()) {
                        const bool walking = state.people[id].flags.has(PersonFlag::walking);
                        if (!(walking ? state.trips[id].from : state.people[id].at).place) {
                            Spot& spot = state.annex(id).stray.spot;
                            spot = space.graph().attach(spot.point, spot.area);
                        }
                        state.trips[id].way = walking ? state.trips[id].way : 0;
                    }
                    return true;
                });
    return refusal;
}

void World::bolt_door(std::size_t door, Bolt bolt) {
    const Point point = definitions.map.doors[door].sides[0];
    const auto may_pass_it = [&](PersonId id) {
        return distance(spot_of(space, state, id, state.trips[id].from).point, point) +
                   distance(point, goal_of(space, state, id).point) <=
               (metres(state.trips[id].way) * 1.02) + 1;
    };
    change_ways(may_pass_it, [&] {
        DoorEdit& edit = Names(state.edits.doors).edit_in(state.edits.doors, definitions.map.doors[door].name);
        edit.bolt = bolt;
        edit.bolted = 1;
        const bool first_lock = definitions.map.locked_doors.empty();
        apply_edit(definitions, edit);
        if (first_lock) {
            // What was worked out for a world without locks must go, as a loaded world would not have it.
            size_tables(definitions, state);
            agenda_ = Agenda(definitions);
            add_features();
        }
        return true;
    });
}

} // namespace populace
