#include "unruly_game.hpp"

#include "c_calls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace populace::testing {
namespace {

/// The library gives one of these statuses for whatever it throws, a position past an array's end included.
void expect_known(populace_status status) {
    if (status == POPULACE_OUT_OF_MEMORY || status == POPULACE_EXCEPTION) {
        throw std::logic_error("a call threw within the library");
    }
}

template <class Info, class... Arguments> void read(auto* function, Arguments... arguments) {
    Info info{};
    if constexpr (!std::is_same_v<Info, populace_array>) {
        info.size = sizeof(Info);
    }
    expect_known(function(arguments..., &info));
}

void read_holder(const tools::Simulation& town, populace_holder holder) {
    read<populace_array>(populace_get_items, town.world(), holder);
    read<populace_scene>(populace_get_scene, town.world(), holder);
    for (const char* name : town.names(POPULACE_VARS)) {
        read<populace_var>(populace_get_var, town.world(), holder, name);
    }
}

void read_person(populace_world* world, populace_person id) {
    for (auto* list : {populace_get_needs, populace_get_influences, populace_get_stack, populace_get_orders,
                       populace_get_failures, populace_explain_day_plans, populace_explain_calls}) {
        read<populace_array>(list, world, id);
    }
    read<populace_array>(populace_get_records, world, &id, std::size_t{1});
    read<populace_person_info>(populace_get_person, world, id);
    read<populace_route>(populace_get_walk, world, id);
    read<populace_explanation>(populace_explain, world, id, 0U);
    read<populace_explanation>(populace_explain, world, id, 1U);
    read<populace_scene>(populace_get_group, world, id);
    read<populace_perception>(populace_get_perception, world, id);
    read<populace_life>(populace_get_life, world, id);
    read<populace_profile>(populace_get_profile, world, id);
    // A forecast plays many runs, so only some people are asked for one.
    if (auto now = POPULACE_INIT(populace_environment);
        id.value % 8 == 1 && populace_get_environment(world, &now) == POPULACE_OK) {
        read<populace_forecast>(populace_get_forecast, world, id, now.time + (3 * tools::hour));
    }
    read<populace_memory>(populace_get_memory, world, id);
}

} // namespace

UnrulyGame::UnrulyGame(const tools::Simulation& town, std::uint64_t seed)
    : town_(town), random_(seed, Purpose::choice, 4) {
    for (const populace_person id : town.people()) {
        entries_.emplace_back(town.person(id).entry);
    }
    for (const populace_place id : town.places()) {
        kinds_.emplace_back(town.place(id).kind);
        landmarks_.push_back(town.place(id).position);
    }
    for (const populace_door_info& door : tools::ask<populace_door_info>(populace_get_doors, town.world())) {
        doors_.emplace_back(door.key);
    }
}

void UnrulyGame::act() {
    for (const populace_request_info& request : requests_of(town_)) {
        requests_.push_back(request.request);
        if (one_in(3)) {
            answer(request.request);
        }
    }
    if (!requests_.empty()) {
        answer(requests_[random_.below(requests_.size())]);
    }
    for (const populace_body& body : town_.bodies()) {
        const populace_pose pose{sizeof(pose), 0, body.person, point(), area(), {one_in(2) ? 1.0F : 0.0F, 0, 0}};
        expect_known(populace_report_poses(town_.world(), &pose, random_.below(2)));
    }
    expect_known(change_sight());
    expect_known(change_people());
    expect_known(change_belongings());
    expect_known(change_senses());
    expect_known(change_players());
    expect_known(one_in(3) ? change_map() : POPULACE_OK);
    expect_known(one_in(8) ? change_tiles() : POPULACE_OK);
}

const char* UnrulyGame::pick(const std::vector<std::string>& names) {
    return names.empty() ? nullptr : names[random_.below(names.size())].c_str();
}

const char* UnrulyGame::name_in(populace_table table) {
    const std::vector<const char*> names = town_.names(table);
    return names.empty() ? nullptr : names[random_.below(names.size())];
}

std::int32_t UnrulyGame::row_in(populace_table table) {
    return static_cast<std::int32_t>(random_.below(town_.names(table).size() + 1));
}

const char* UnrulyGame::area() { return one_in(2) ? name_in(POPULACE_AREAS) : nullptr; }

populace_point UnrulyGame::point() {
    const populace_point near = landmarks_[random_.below(landmarks_.size())];
    return {near.x + static_cast<float>(10 * random_.around(1)), near.y + static_cast<float>(10 * random_.around(1)),
            0};
}

populace_person UnrulyGame::person() {
    std::vector<populace_person> people = town_.people();
    std::ranges::transform(town_.bodies(), std::back_inserter(people), &populace_body::person);
    return people.empty() || one_in(9) ? populace_person{random_.below(20)} : people[random_.below(people.size())];
}

populace_place UnrulyGame::place() {
    const std::vector<populace_place> places = town_.places();
    return places.empty() || one_in(4) ? populace_place{} : places[random_.below(places.size())];
}

populace_holder UnrulyGame::holder() {
    return one_in(2) ? populace_holder{person(), {}} : populace_holder{{}, place()};
}

void UnrulyGame::answer(populace_request request) {
    const std::uint64_t how = random_.below(7);
    if (how == 5) {
        expect_known(populace_extend(town_.world(), request, random_.between(0, 600)));
    } else if (how == 6) {
        expect_known(populace_choose(town_.world(), request, row_in(POPULACE_ACTIVITIES)));
    } else {
        expect_known(populace_answer(town_.world(), request, static_cast<populace_outcome>(how < 3 ? how : 0)));
        if (populace_answer(town_.world(), request, POPULACE_DONE) != POPULACE_NOT_FOUND) {
            throw std::logic_error("a request took two answers");
        }
    }
}

// The order of a call's arguments is the compiler's choice, so each of these draws them first.

populace_status UnrulyGame::change_sight() {
    populace_world* world = town_.world();
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.position = point();
    eye.area = area();
    eye.radius = static_cast<float>(random_.between(5, 90));
    eye.view = eye.near_radius = eye.radius / 3;
    eye.reports_seen = one_in(4);
    const populace_obstacle_def cart{sizeof(cart), point(), nullptr, 0.5, {}};
    const populace_person who = person();
    const auto index = static_cast<std::uint32_t>(random_.below(2));
    switch (random_.below(16)) {
    case 0: return populace_set_owned(world, static_cast<std::uint32_t>(random_.below(16)));
    case 1: return populace_set_observer(world, index, nullptr);
    case 2: return populace_set_streamed(world, eye.area, index == 0 || eye.area == nullptr);
    case 3: return populace_release_body(world, who);
    case 4: return populace_set_scale(world, random_.between(1, 20));
    case 8: return populace_set_mover(world, who, static_cast<populace_mover>(random_.below(4)));
    case 9: return populace_set_obstacle(world, 0, index == 0 ? &cart : nullptr);
    case 10: return populace_fill_scene(world);
    case 11: return populace_report_seen(world, &who, 1);
    case 12: return populace_set_weather(world, index == 0 ? name_in(POPULACE_WEATHERS) : nullptr);
    case 13: return populace_call_extra(world, "crowd", eye.position, nullptr);
    case 5:
    case 6:
    case 7: return populace_set_observer(world, index, &eye);
    default: return POPULACE_OK;
    }
}

populace_status UnrulyGame::change_people() {
    populace_world* world = town_.world();
    const populace_person who = person();
    const populace_person_def def{sizeof(def), pick(entries_), nullptr, place(), place(), one_in(9), one_in(9)};
    const populace_point to = point();
    const std::int32_t need = row_in(POPULACE_NEEDS);
    auto order = POPULACE_INIT(populace_order_def);
    order.person = who;
    order.kind = static_cast<populace_order_kind>(random_.below(POPULACE_JAIL + 1));
    const bool has_place = order.kind == POPULACE_GO || order.kind == POPULACE_DO || order.kind == POPULACE_ESCORT;
    order.place = has_place ? place() : populace_place{};
    order.has_position = order.kind >= POPULACE_FOLLOW && one_in(4);
    order.position = to;
    order.leader = order.kind >= POPULACE_FOLLOW && !order.has_position ? person() : populace_person{};
    order.distance = static_cast<float>(random_.below(3));
    order.activity = row_in(POPULACE_ACTIVITIES);
    order.priority = static_cast<std::int32_t>(random_.below(2));
    order.interrupts = static_cast<std::uint32_t>(random_.below(8));
    order.until = town_.time() + random_.between(0, 2 * tools::hour);
    switch (random_.below(18)) {
    case 0: return populace_add_person(world, &def, nullptr);
    case 1: return populace_change_person(world, who, &def);
    case 2: return populace_remove_person(world, who);
    case 3: return populace_kill(world, who, nullptr);
    case 4:
    case 5:
    case 6: return populace_revive(world, who);
    case 7: return populace_teleport(world, who, to, area());
    case 8: return populace_set_need(world, who, need, random_.between(-1, 1));
    case 9:
    case 10: return populace_give_order(world, &order, &last_order_);
    case 11: return populace_release_order(world, {last_order_.value - random_.below(3)});
    case 12: return populace_aim_order(world, last_order_, to, area());
    default: return POPULACE_OK;
    }
}

populace_status UnrulyGame::change_belongings() {
    constexpr std::array changes{1, 5, -1, -5, INT32_MAX, INT32_MIN};
    populace_world* world = town_.world();
    const populace_holder own = holder();
    const populace_person other = person();
    const std::int32_t item = row_in(POPULACE_ITEMS);
    const bool known = !one_in(3);
    const auto number = static_cast<double>(random_.below(4));
    switch (random_.below(14)) {
    case 0: return populace_change_items(world, own, item, changes.at(random_.below(changes.size())), nullptr);
    case 1:
    case 2: return populace_set_var(world, own, name_in(POPULACE_VARS), number, "calm");
    case 3: return populace_set_value(world, own, item, random_.below(3));
    case 4: return populace_set_opinion(world, own.person, other, random_.between(-100, 100));
    case 5: return populace_set_spouse(world, own.person, other);
    case 6: return populace_set_news(world, own.person, name_in(POPULACE_STIMULI), other, known);
    case 7: return populace_set_memory(world, other, own.place, known);
    case 8: {
        const std::int32_t count = changes.at(random_.below(changes.size()));
        const std::int32_t payment = row_in(POPULACE_ITEMS);
        const std::int32_t paid = changes.at(random_.below(changes.size()));
        return populace_make_offer(world, own.person, other, item, count, payment, paid, nullptr);
    }
    default: return POPULACE_OK;
    }
}

populace_status UnrulyGame::change_senses() {
    populace_world* world = town_.world();
    const populace_person who = person();
    const populace_stimulus_def stimulus{sizeof(stimulus),
                                         name_in(POPULACE_STIMULI),
                                         point(),
                                         area(),
                                         0,
                                         one_in(3) ? populace_person{} : who,
                                         {},
                                         false,
                                         one_in(2) ? populace_person{} : person()};
    const populace_drop_def drop{sizeof(drop), stimulus.source, row_in(POPULACE_ITEMS), 0, point(), area(), one_in(2)};
    const auto things = tools::ask<populace_thing_info>(populace_get_things, world);
    switch (random_.below(12)) {
    case 0:
    case 1: return populace_raise_stimulus(world, &stimulus);
    case 2: return populace_drop(world, &drop, nullptr);
    case 3:
        return things.empty() ? POPULACE_OK
                              : populace_pick_up(world, stimulus.source, things[random_.below(things.size())].thing);
    case 4: return populace_perform(world, who, row_in(POPULACE_ACTIVITIES));
    default: return POPULACE_OK;
    }
}

populace_status UnrulyGame::change_players() {
    populace_world* world = town_.world();
    const std::vector<populace_person> players = tools::ask<populace_person>(populace_get_players, world);
    const populace_person who = players.empty() || one_in(4) ? person() : players[random_.below(players.size())];
    const populace_person other = one_in(2) ? populace_person{} : person();
    auto player = POPULACE_INIT(populace_player_def);
    player.person = other;
    player.entry = pick(entries_);
    player.interrupts = static_cast<std::uint32_t>(random_.below(8));
    const populace_say_def line{sizeof(line), person(), name_in(POPULACE_TOPICS), other, person()};
    const char* faction = name_in(POPULACE_FACTIONS);
    switch (random_.below(14)) {
    case 0: return players.size() < 2 ? populace_add_player(world, &player, nullptr) : POPULACE_OK;
    case 1: return one_in(3) ? populace_release_player(world, who) : POPULACE_OK;
    case 2:
    case 3: return populace_perform_with(world, who, name_in(POPULACE_ACTIVITIES), other);
    case 4: return populace_say(world, &line);
    case 5: return populace_change_standing(world, who, faction, random_.between(-200, 200));
    default: return POPULACE_OK;
    }
}

populace_status UnrulyGame::change_map() {
    populace_world* world = town_.world();
    const char* kind = pick(kinds_);
    const std::string key = std::string(kind != nullptr ? kind : "") + pick({"", "", "2", "3"});
    const populace_place_def put{
        sizeof(put), key.c_str(), kind, nullptr, nullptr, point(), static_cast<std::uint32_t>(random_.below(4)),
        one_in(2)};
    const std::array points{point(), point(), point()};
    const populace_lane_def lane{
        sizeof(lane), one_in(2) ? "a" : "b", nullptr, points.data(), 3, 0, static_cast<float>(random_.below(200))};
    const populace_door_def door{sizeof(door), pick(doors_), nullptr, town_.names(POPULACE_AREAS).back(),
                                 point(),      point()};
    switch (random_.below(11)) {
    case 0: return populace_remove_place(world, place());
    case 1: return populace_put_lanes(world, &lane, 1);
    case 2:
    case 3: return populace_remove_lane(world, lane.key);
    case 4: return populace_put_doors(world, &door, 1);
    case 5: return populace_remove_door(world, door.key);
    case 6: return populace_lock_door(world, door.key, static_cast<populace_lock>(random_.below(3)));
    case 7: return populace_set_cells(world, points.data(), 1, one_in(2));
    default: return populace_put_places(world, &put, 1, nullptr);
    }
}

populace_status UnrulyGame::change_tiles() {
    populace_world* world = town_.world();
    const populace_point near = point();
    const float x = std::floor(near.x / 16) * 16;
    const float y = std::floor(near.y / 16) * 16;
    const std::string key = "tile" + std::to_string(static_cast<int>(x + (9 * y)));
    const std::array<populace_point, 5> vertices{
        {{x, y, 0}, {x + 16, y, 0}, {x + 16, y + 16, 0}, {x, y + 16, 0}, {x + 8, y + 8, 2}}};
    const std::array<std::uint32_t, 12> corners{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const std::array<populace_polygon, 4> polygons{
        {{3, 0, 0, 0}, {3, 0, 0, 0}, {3, 0, row_in(POPULACE_AREAS), 0}, {3, 0, 0, row_in(POPULACE_TERRAINS)}}};
    const std::size_t count = random_.below(5);
    const populace_tile_def tile{sizeof(tile),
                                 key.c_str(),
                                 vertices.data(),
                                 vertices.size(),
                                 polygons.data(),
                                 count,
                                 corners.data(),
                                 3 * count,
                                 nullptr,
                                 0,
                                 corners.data(),
                                 3 * random_.below(2),
                                 0,
                                 vertices[0],
                                 vertices.at(2 * random_.below(2))};
    const populace_link_def link{sizeof(link), "ladder", nullptr, near, point(), name_in(POPULACE_TERRAINS), one_in(2)};
    const populace_area_def shed{sizeof(shed), "shed", 1, one_in(2)};
    switch (random_.below(9)) {
    case 0: return populace_remove_tile(world, tile.key);
    case 1: return populace_put_links(world, &link, 1);
    case 2: return populace_remove_door(world, link.key);
    case 3: return populace_put_areas(world, &shed, 1);
    case 4: return populace_remove_area(world, shed.key);
    default: return populace_put_tiles(world, &tile, 1);
    }
}

void read_everything(const tools::Simulation& town) {
    populace_world* world = town.world();
    for (auto* list : {populace_get_requests, populace_get_bodies, populace_get_tallies, populace_get_accounts,
                       populace_get_things, populace_get_lights, populace_get_lanes, populace_get_doors,
                       populace_get_solids, populace_get_roads, populace_get_lines, populace_get_villages}) {
        read<populace_array>(list, world);
    }
    const populace_overlay_def overlay{sizeof(overlay), 31, nullptr, {-99, -99, 0}, {99, 99, 0}};
    read<populace_array>(populace_get_overlay, world, &overlay);
    read<populace_array>(populace_get_people_near, world, populace_point{}, 50.0F);
    read<populace_array>(populace_get_paths, world, populace_point{}, 2000.0F, 0.0F);
    read<populace_environment>(populace_get_environment, world);
    read<populace_world_info>(populace_get_world, world);
    read<populace_array>(populace_get_polygons, world, overlay.low, overlay.high);
    read<populace_grid>(populace_get_grid, world);
    read_holder(town, {});
    for (const auto& people : {town.people(), tools::ask<populace_person>(populace_get_extras, world)}) {
        for (const populace_person id : people) {
            read_person(world, id);
            read_holder(town, {id, {}});
        }
    }
    for (const populace_place id : town.places()) {
        read<populace_place_info>(populace_get_place, world, id);
        read<populace_array>(populace_get_people_at, world, id);
        read<populace_array>(populace_get_slots, world, id);
        read<populace_array>(populace_get_queue, world, id);
        read_holder(town, {{}, id});
    }
}

} // namespace populace::testing
