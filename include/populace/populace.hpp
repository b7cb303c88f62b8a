// Populace for C++17 and later. It needs neither exceptions nor RTTI, and allocates nothing.
//
// Each C function is here without its `populace_` prefix, as a method of World if it takes one. What it would write
// through a pointer comes back as a Result. The structs, the constants and the rules are those of the C headers.
#ifndef POPULACE_POPULACE_HPP
#define POPULACE_POPULACE_HPP

#include "populace.h"

#include <cstddef>
#include <functional>
#include <iterator>
#include <type_traits>
#include <utility>

namespace populace { // NOLINT(modernize-concat-nested-namespaces): C++17 cannot, as one is inline
// The static library has a populace::World of its own. This namespace keeps the two apart for the linker.
inline namespace wrapper {

/// True if the call succeeded.
class Status {
public:
    explicit Status(populace_status code) : code_(code) {}

    explicit operator bool() const { return code_ == POPULACE_OK; }
    populace_status code() const { return code_; }
    const char* text() const { return populace_status_text(code_); }

private:
    populace_status code_;
};

/// A status and a value. The value can always be read: after a failure it is empty or zero.
template <class Value> class Result : public Status {
public:
    Result(populace_status status, Value value) : Status(status), value_(std::move(value)) {}

    Value& operator*() & { return value_; }
    const Value& operator*() const& { return value_; }
    /// By value, so that `for (auto& body : *world.get_bodies())` does not dangle.
    Value operator*() && { return std::move(value_); }
    Value* operator->() { return &value_; }
    const Value* operator->() const { return &value_; }

private:
    Value value_;
};

/// The items of a populace_array, where they lie. It is valid for as long as the array is.
template <class Item> class View {
public:
    class iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using pointer = const Item*;
        using reference = const Item&;

        iterator() = default;
        iterator(const populace_array& array, size_t index) : array_(array), index_(index) {}

        reference operator*() const { return POPULACE_AT(Item, array_, index_); }
        pointer operator->() const { return &**this; }
        iterator& operator++() {
            ++index_;
            return *this;
        }
        iterator operator++(int) { return {array_, index_++}; }
        bool operator==(const iterator& other) const { return index_ == other.index_; }
        bool operator!=(const iterator& other) const { return index_ != other.index_; }

    private:
        populace_array array_{};
        size_t index_ = 0;
    };

    View() = default;
    explicit View(const populace_array& array) : array_(array) {}

    size_t size() const { return array_.count; }
    bool empty() const { return array_.count == 0; }
    const Item& operator[](size_t index) const { return POPULACE_AT(Item, array_, index); }
    iterator begin() const { return {array_, 0}; }
    iterator end() const { return {array_, array_.count}; }

private:
    populace_array array_{};
};

/// A struct of zeros that knows its size and, for a world's definition, this header's version.
template <class Struct> Struct sized() {
    static_assert(offsetof(Struct, size) == 0, "this struct does not start with its own size");
    Struct made{};
    made.size = sizeof(Struct);
    if constexpr (std::is_same_v<Struct, populace_world_def>) {
        made.version = POPULACE_VERSION;
    }
    return made;
}

struct Location {
    populace_point position;
    const char* area;
};

/// Owns a populace_world. On one that is empty, each call gives POPULACE_BAD_ARGUMENT.
class World {
    /// The three shapes of a C function: it fills nothing, its last argument, or an array.
    template <class Function, class... Args> Status call(Function function, Args... args) const {
        return Status(function(handle_, args...));
    }
    template <class Value, class Function, class... Args>
    Result<Value> fill(Value value, Function function, Args... args) const {
        const populace_status status = function(handle_, args..., &value);
        return {status, value};
    }
    template <class Item, class Function, class... Args>
    Result<View<Item>> list(Function function, Args... args) const {
        const Result<populace_array> array = fill(populace_array{}, function, args...);
        return {array.code(), View<Item>(*array)};
    }

public:
    World() = default;
    /// Takes over a world that was made with the C API.
    explicit World(populace_world* handle) : handle_(handle) {}
    World(const World&) = delete;
    World(World&& other) noexcept : handle_(other.release()) {}
    World& operator=(const World&) = delete;
    World& operator=(World&& other) noexcept {
        populace_destroy_world(std::exchange(handle_, other.release()));
        return *this;
    }
    ~World() { populace_destroy_world(handle_); }

    explicit operator bool() const { return handle_ != nullptr; }
    populace_world* handle() const { return handle_; }
    /// The caller must destroy it.
    populace_world* release() { return std::exchange(handle_, nullptr); }

    // ---- world.h ----

    Status reload(const populace_world_def& def) { return call(populace_reload, &def); }
    Result<populace_world_info> get_world() const { return fill(sized<populace_world_info>(), populace_get_world); }
    Result<View<const char*>> get_names(populace_table table) const {
        return list<const char*>(populace_get_names, table);
    }
    Result<populace_labels> get_labels(const char* section, const char* key) {
        return fill(sized<populace_labels>(), populace_get_labels, section, key);
    }
    Status step(double play_seconds) { return call(populace_step, play_seconds); }
    Status skip(double game_seconds) { return call(populace_skip, game_seconds); }
    Status skip_to(double game_time) { return call(populace_skip_to, game_time); }
    /// The value tells whether the time was reached.
    Result<bool> skip_toward(double game_time, uint32_t budget) {
        return fill(false, populace_skip_toward, game_time, budget);
    }
    Status set_scale(double scale) { return call(populace_set_scale, scale); }
    Status set_weather(const char* weather) { return call(populace_set_weather, weather); }
    Result<populace_environment> get_environment() const {
        return fill(sized<populace_environment>(), populace_get_environment);
    }
    Result<double> parse_date(const char* text, populace_log_hook log = nullptr, void* context = nullptr) const {
        double game_time = 0;
        const populace_status status = populace_parse_date(handle_, text, &game_time, log, context);
        return {status, game_time};
    }
    Result<uint64_t> get_hash() const { return fill(uint64_t{}, populace_get_hash); }
    /// The value is the size of the save, with POPULACE_TOO_SMALL too.
    Result<size_t> save(void* buffer, size_t capacity) const { return fill(size_t{}, populace_save, buffer, capacity); }

    // ---- people.h ----

    Result<populace_person> find_person(const char* name) const {
        return fill(populace_person{}, populace_find_person, name);
    }
    Result<populace_place> find_place(const char* key) const {
        return fill(populace_place{}, populace_find_place, key);
    }
    Result<View<populace_person>> get_people() { return list<populace_person>(populace_get_people); }
    Result<View<populace_person>> get_extras() { return list<populace_person>(populace_get_extras); }
    Result<View<populace_place>> get_places() { return list<populace_place>(populace_get_places); }
    Result<populace_person_info> get_person(populace_person person) {
        return fill(sized<populace_person_info>(), populace_get_person, person);
    }
    Result<Location> get_position(populace_person person) {
        Location at{};
        const populace_status status = populace_get_position(handle_, person, &at.position, &at.area);
        return {status, at};
    }
    Result<View<populace_need>> get_needs(populace_person person) {
        return list<populace_need>(populace_get_needs, person);
    }
    Result<View<populace_influence>> get_influences(populace_person person) {
        return list<populace_influence>(populace_get_influences, person);
    }
    Result<View<populace_frame>> get_stack(populace_person person) {
        return list<populace_frame>(populace_get_stack, person);
    }
    Result<populace_place_info> get_place(populace_place place) const {
        return fill(sized<populace_place_info>(), populace_get_place, place);
    }
    Result<View<populace_slot>> get_slots(populace_place place) {
        return list<populace_slot>(populace_get_slots, place);
    }
    Result<View<populace_person>> get_queue(populace_place place) {
        return list<populace_person>(populace_get_queue, place);
    }
    Result<populace_route> find_route(populace_point from, const char* from_area, populace_point to,
                                      const char* to_area) {
        return fill(sized<populace_route>(), populace_find_route, from, from_area, to, to_area);
    }
    Result<populace_route> find_route_for(const populace_route_def& def) {
        return fill(sized<populace_route>(), populace_find_route_for, &def);
    }
    Result<populace_route> get_walk(populace_person person) {
        return fill(sized<populace_route>(), populace_get_walk, person);
    }
    Result<View<populace_light_info>> get_lights() { return list<populace_light_info>(populace_get_lights); }
    Result<View<populace_scenery>> get_scenery() { return list<populace_scenery>(populace_get_scenery); }
    Result<populace_grid> get_grid() { return fill(sized<populace_grid>(), populace_get_grid); }
    Result<View<populace_region>> get_regions() { return list<populace_region>(populace_get_regions); }
    Result<View<populace_opening>> get_hours(populace_place place, double from, double to) {
        return list<populace_opening>(populace_get_hours, place, from, to);
    }
    Result<View<populace_person>> get_people_near(populace_point point, float radius) {
        return list<populace_person>(populace_get_people_near, point, radius);
    }
    Result<View<populace_person>> get_people_at(populace_place place) {
        return list<populace_person>(populace_get_people_at, place);
    }
    Result<View<populace_stroke>> get_overlay(const populace_overlay_def& def) {
        return list<populace_stroke>(populace_get_overlay, &def);
    }
    Result<View<int32_t>> get_offers(populace_place place, populace_person person = {}) {
        return list<int32_t>(populace_get_offers, place, person);
    }
    Result<populace_scene> get_scene(populace_holder holder) {
        return fill(sized<populace_scene>(), populace_get_scene, holder);
    }
    Result<populace_scene> get_group(populace_person person) {
        return fill(sized<populace_scene>(), populace_get_group, person);
    }
    Status raise_stimulus(const populace_stimulus_def& def) { return call(populace_raise_stimulus, &def); }
    Result<populace_perception> get_perception(populace_person person) {
        return fill(sized<populace_perception>(), populace_get_perception, person);
    }
    Result<View<populace_thing_info>> get_things() { return list<populace_thing_info>(populace_get_things); }
    Result<populace_thing> drop(const populace_drop_def& def) { return fill(populace_thing{}, populace_drop, &def); }
    Status pick_up(populace_person person, populace_thing thing) { return call(populace_pick_up, person, thing); }
    Status perform(populace_person person, int32_t activity) { return call(populace_perform, person, activity); }
    Status perform_with(populace_person person, const char* activity, populace_person partner = {}) {
        return call(populace_perform_with, person, activity, partner);
    }
    Result<populace_person> add_player(const populace_player_def& def) {
        return fill(populace_person{}, populace_add_player, &def);
    }
    Status release_player(populace_person person) { return call(populace_release_player, person); }
    Result<View<populace_person>> get_players() { return list<populace_person>(populace_get_players); }
    Status aim_order(populace_order order, populace_point position, const char* area = nullptr) {
        return call(populace_aim_order, order, position, area);
    }
    Status say(const populace_say_def& def) { return call(populace_say, &def); }
    Result<View<populace_line>> get_lines() { return list<populace_line>(populace_get_lines); }
    Result<double> get_standing(populace_person person, const char* faction) {
        return fill(0.0, populace_get_standing, person, faction);
    }
    Status change_standing(populace_person person, const char* faction, double change) {
        return call(populace_change_standing, person, faction, change);
    }
    Result<populace_price> get_price(populace_person person, populace_holder trader, int32_t item) {
        return fill(sized<populace_price>(), populace_get_price, person, trader, item);
    }
    Result<populace_life> get_life(populace_person person) {
        return fill(sized<populace_life>(), populace_get_life, person);
    }
    Result<populace_forecast> get_forecast(populace_person person, double time) {
        return fill(sized<populace_forecast>(), populace_get_forecast, person, time);
    }
    Result<populace_profile> get_profile(populace_person person) {
        return fill(sized<populace_profile>(), populace_get_profile, person);
    }
    Result<populace_household> get_household(populace_person person) {
        return fill(sized<populace_household>(), populace_get_household, person);
    }
    Status set_opinion(populace_person person, populace_person other, double opinion) {
        return call(populace_set_opinion, person, other, opinion);
    }
    Status set_spouse(populace_person person, populace_person spouse) {
        return call(populace_set_spouse, person, spouse);
    }
    Status set_news(populace_person person, const char* stimulus, populace_person culprit, bool known = true) {
        return call(populace_set_news, person, stimulus, culprit, known);
    }
    Result<populace_memory> get_memory(populace_person person) {
        return fill(sized<populace_memory>(), populace_get_memory, person);
    }
    Status set_memory(populace_person person, populace_place place, bool known = true) {
        return call(populace_set_memory, person, place, known);
    }
    Result<View<populace_village>> get_villages() { return list<populace_village>(populace_get_villages); }
    Result<double> get_relation(populace_place one, populace_place other) {
        return fill(0.0, populace_get_relation, one, other);
    }
    /// Gives POPULACE_REFUSED unless they accept. `asked` then has their counter-offer, or 0.
    Status make_offer(populace_person person, populace_person other, int32_t item, int32_t count, int32_t payment,
                      int32_t paid, int32_t* asked = nullptr) {
        return call(populace_make_offer, person, other, item, count, payment, paid, asked);
    }
    Result<View<populace_worn_cell>> get_paths(populace_point middle, float radius, float least = 0) {
        return list<populace_worn_cell>(populace_get_paths, middle, radius, least);
    }
    Status record_inputs(bool recording) { return call(populace_record_inputs, recording); }
    Result<const char*> get_inputs() { return fill<const char*>("", populace_get_inputs); }
    Status play_inputs(const char* script, size_t size, populace_log_hook log = nullptr, void* context = nullptr) {
        return call(populace_play_inputs, script, size, log, context);
    }
    Result<populace_replay> get_replay() { return fill(sized<populace_replay>(), populace_get_replay); }
    Status set_profiler(populace_phase_hook hook, void* context) { return call(populace_set_profiler, hook, context); }
    Result<View<populace_lane_info>> get_lanes() { return list<populace_lane_info>(populace_get_lanes); }
    Result<View<populace_polygon_info>> get_polygons(populace_point low, populace_point high) {
        return list<populace_polygon_info>(populace_get_polygons, low, high);
    }
    Result<View<populace_building>> get_buildings(populace_point low, populace_point high) {
        return list<populace_building>(populace_get_buildings, low, high);
    }
    Result<populace_floor> get_floor(populace_place place, std::uint32_t floor) {
        return fill(sized<populace_floor>(), populace_get_floor, place, floor);
    }
    Result<View<populace_road>> get_roads() { return list<populace_road>(populace_get_roads); }
    Result<View<populace_solid>> get_solids() { return list<populace_solid>(populace_get_solids); }
    Result<View<populace_door_info>> get_doors() { return list<populace_door_info>(populace_get_doors); }
    Result<View<populace_tally>> get_tallies() { return list<populace_tally>(populace_get_tallies); }
    Result<View<int32_t>> get_items(populace_holder holder) { return list<int32_t>(populace_get_items, holder); }
    Result<int32_t> change_items(populace_holder holder, int32_t item, int32_t change) {
        return fill(int32_t{}, populace_change_items, holder, item, change);
    }
    Result<View<populace_account>> get_accounts() { return list<populace_account>(populace_get_accounts); }
    Result<populace_var> get_var(populace_holder holder, const char* name) const {
        return fill(sized<populace_var>(), populace_get_var, holder, name);
    }
    Status set_var(populace_holder holder, const char* name, double number, const char* word = nullptr) {
        return call(populace_set_var, holder, name, number, word);
    }
    Status watch(populace_person person, bool watched) { return call(populace_watch, person, watched); }
    Result<populace_explanation> explain(populace_person person, uint32_t frame) {
        return fill(sized<populace_explanation>(), populace_explain, person, frame);
    }
    Result<populace_explanation> get_options(populace_person person) {
        return fill(sized<populace_explanation>(), populace_get_options, person);
    }

    // ---- why.h ----

    Result<View<populace_failure>> get_failures(populace_person person) {
        return list<populace_failure>(populace_get_failures, person);
    }
    Result<View<populace_day_plan_info>> explain_day_plans(populace_person person) {
        return list<populace_day_plan_info>(populace_explain_day_plans, person);
    }
    Result<View<populace_call_info>> explain_calls(populace_person person) {
        return list<populace_call_info>(populace_explain_calls, person);
    }
    Result<View<populace_rule_info>> explain_rules(const char* rule, populace_holder holder = {}) {
        return list<populace_rule_info>(populace_explain_rules, rule, holder);
    }

    // ---- events.h ----

    Status listen(populace_event_kind kind, populace_person person = {}, bool once = false) {
        return call(populace_listen, kind, person, once);
    }
    Status stop_listening(populace_event_kind kind, populace_person person = {}) {
        return call(populace_stop_listening, kind, person);
    }
    Result<View<populace_event>> get_events() { return list<populace_event>(populace_get_events); }

    // ---- host.h ----

    Status set_owned(uint32_t owned) { return call(populace_set_owned, owned); }
    Result<View<populace_request_info>> get_requests() { return list<populace_request_info>(populace_get_requests); }
    Result<populace_request_info> get_request(populace_request request) {
        return fill(sized<populace_request_info>(), populace_get_request, request);
    }
    Status answer(populace_request request, populace_outcome outcome) {
        return call(populace_answer, request, outcome);
    }
    Status extend(populace_request request, double game_seconds) {
        return call(populace_extend, request, game_seconds);
    }
    Status choose(populace_request request, int32_t activity) { return call(populace_choose, request, activity); }
    Status set_observer(uint32_t index, const populace_observer_def& def) {
        return call(populace_set_observer, index, &def);
    }
    Status remove_observer(uint32_t index) { return call(populace_set_observer, index, nullptr); }
    Status fill_scene() { return call(populace_fill_scene); }
    Status report_seen(const populace_person* people, size_t count) {
        return call(populace_report_seen, people, count);
    }
    Status set_mover(populace_person person, populace_mover mover) { return call(populace_set_mover, person, mover); }
    Status set_obstacle(uint32_t key, const populace_obstacle_def& def) {
        return call(populace_set_obstacle, key, &def);
    }
    Status remove_obstacle(uint32_t key) { return call(populace_set_obstacle, key, nullptr); }
    Status set_streamed(const char* area, bool streamed) { return call(populace_set_streamed, area, streamed); }
    Result<View<populace_body>> get_bodies() { return list<populace_body>(populace_get_bodies); }
    Status release_body(populace_person person) { return call(populace_release_body, person); }
    Status report_poses(const populace_pose* poses, size_t count) { return call(populace_report_poses, poses, count); }
    Result<View<populace_record>> get_records(const populace_person* people, size_t count) {
        return list<populace_record>(populace_get_records, people, count);
    }

    // ---- control.h ----

    Result<populace_order> give_order(const populace_order_def& def) {
        return fill(populace_order{}, populace_give_order, &def);
    }
    Status release_order(populace_order order) { return call(populace_release_order, order); }
    Result<View<populace_order_info>> get_orders(populace_person person = {}) {
        return list<populace_order_info>(populace_get_orders, person);
    }
    const char* get_problem() const { return populace_get_problem(handle_); }
    Result<populace_person> add_person(const populace_person_def& def) {
        return fill(populace_person{}, populace_add_person, &def);
    }
    Status change_person(populace_person person, const populace_person_def& def) {
        return call(populace_change_person, person, &def);
    }
    Result<populace_person> call_extra(const char* kind, populace_point point) {
        return fill(populace_person{}, populace_call_extra, kind, point);
    }
    Status remove_person(populace_person person) { return call(populace_remove_person, person); }
    Status kill(populace_person person, const char* cause = nullptr) { return call(populace_kill, person, cause); }
    Status revive(populace_person person) { return call(populace_revive, person); }
    Status set_need(populace_person person, int32_t need, double level) {
        return call(populace_set_need, person, need, level);
    }
    Status teleport(populace_person person, populace_point position, const char* area = nullptr) {
        return call(populace_teleport, person, position, area);
    }
    Status set_value(populace_holder holder, int32_t slot, uint64_t value) {
        return call(populace_set_value, holder, slot, value);
    }
    Result<uint64_t> get_value(populace_holder holder, int32_t slot) const {
        return fill(uint64_t{}, populace_get_value, holder, slot);
    }
    Status put_places(const populace_place_def* defs, size_t count, populace_place* places = nullptr) {
        return call(populace_put_places, defs, count, places);
    }
    Status remove_place(populace_place place) { return call(populace_remove_place, place); }
    Status put_lanes(const populace_lane_def* defs, size_t count) { return call(populace_put_lanes, defs, count); }
    Status remove_lane(const char* key) { return call(populace_remove_lane, key); }
    Status set_cells(const populace_point* points, size_t count, bool blocked) {
        return call(populace_set_cells, points, count, blocked);
    }
    Status put_doors(const populace_door_def* defs, size_t count) { return call(populace_put_doors, defs, count); }
    Status put_links(const populace_link_def* defs, size_t count) { return call(populace_put_links, defs, count); }
    Status put_tiles(const populace_tile_def* defs, size_t count) { return call(populace_put_tiles, defs, count); }
    Status remove_tile(const char* key) { return call(populace_remove_tile, key); }
    Status put_areas(const populace_area_def* defs, size_t count) { return call(populace_put_areas, defs, count); }
    Status remove_area(const char* key) { return call(populace_remove_area, key); }
    Status set_sight(populace_sight_hook hook, void* context) { return call(populace_set_sight, hook, context); }
    Status remove_door(const char* key) { return call(populace_remove_door, key); }
    Status lock_door(const char* key, populace_lock lock) { return call(populace_lock_door, key, lock); }

private:
    populace_world* handle_ = nullptr;
};

inline Result<World> create_world(const populace_world_def& def) {
    populace_world* handle = nullptr;
    const populace_status status = populace_create_world(&def, &handle);
    return {status, World(handle)};
}

inline uint32_t version() { return populace_version(); }
inline const char* event_name(populace_event_kind kind) { return populace_event_name(kind); }

inline Result<double> parse_duration(const char* text, populace_log_hook log = nullptr, void* context = nullptr) {
    double game_seconds = 0;
    const populace_status status = populace_parse_duration(text, &game_seconds, log, context);
    return {status, game_seconds};
}

inline Result<double> parse_time(const char* text, populace_log_hook log = nullptr, void* context = nullptr) {
    double game_time = 0;
    const populace_status status = populace_parse_time(text, &game_time, log, context);
    return {status, game_time};
}

} // namespace wrapper
} // namespace populace

// The ids are global types, so their operators must be global too for lookup to find them.
#define POPULACE_COMPARE_AND_HASH(Id)                                                                                  \
    constexpr bool operator==(Id a, Id b) { return a.value == b.value; }                                               \
    constexpr bool operator!=(Id a, Id b) { return a.value != b.value; }                                               \
    constexpr bool operator<(Id a, Id b) { return a.value < b.value; }                                                 \
    template <> struct std::hash<Id> {                                                                                 \
        size_t operator()(Id id) const noexcept { return std::hash<uint64_t>()(id.value); }                            \
    };
POPULACE_COMPARE_AND_HASH(populace_person)
POPULACE_COMPARE_AND_HASH(populace_place)
POPULACE_COMPARE_AND_HASH(populace_order)
POPULACE_COMPARE_AND_HASH(populace_request)
#undef POPULACE_COMPARE_AND_HASH

#endif
