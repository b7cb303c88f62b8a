// The struct behind the C API's opaque `populace_world`, and the helpers that the API's functions share. No exception
// may cross the C boundary, so function bodies run inside `guarded` or `explained`. `inner` converts a public id or
// point to the library's own and checks it, and `outer` converts back. A public id is a serial number plus one, so 0
// means none and a stale id never finds whoever reuses its row. Public structs begin with their `size`, so that a game
// built with another version of the header still works: see `receive` and `deliver`.

#pragma once

#include "api/input_recorder.hpp"
#include "api/kept_explanation.hpp"
#include "core/text.hpp"
#include "model/census.hpp"
#include "world/world.hpp"

#include <cstring>
#include <populace/populace.h>

/// A world, and the buffers that the API's results point into. A result lasts until a later call refills its buffer.
struct populace_world {
    /// The game's allocator, or null if it gave none. It is declared first so that it is destroyed last.
    std::shared_ptr<const populace::Memory> memory;
    std::unique_ptr<populace::world::World> world;

    std::array<std::vector<const char*>, POPULACE_TOPICS + 1> names; ///< By populace_table.
    std::string person_key;
    std::string person_name;
    std::vector<const char*> traits;
    populace::Array<populace_person> people;
    populace::Array<populace_person> extras;
    std::vector<populace_person> players;
    std::vector<populace_line> lines;
    std::list<std::string> spoken; ///< The texts of the `said` events in `events`.
    populace::Array<populace_place> places;
    std::vector<populace_need> needs;
    std::vector<populace_influence> influences;
    std::vector<populace_frame> frames;
    populace::Array<populace_point> points;
    std::vector<populace_tally> tallies;
    populace::Array<populace_event> events;
    /// Events that were raised before a reload. They own their text, since the old content has gone.
    struct Carried {
        std::vector<populace_event> events;
        std::list<std::string> texts;
    };
    Carried pending_events; ///< To be reported with the next step.
    Carried told;           ///< Reported with the last step.
    std::vector<populace_option> options;
    std::vector<std::string> reasons; ///< An explanation's own reason, and then why each option is ruled out.
    populace::api::ClauseLists option_clauses;
    populace::api::ClauseLists stimulus_clauses;
    std::vector<populace_failure> failures;
    populace::api::ClauseLists failure_clauses; ///< Also owns the reasons of `failures`.
    std::vector<populace_rule_info> rules;
    populace::api::ClauseLists rule_clauses; ///< Also owns the reasons of `rules`.
    std::vector<populace_day_plan_info> day_plans;
    populace::api::ClauseLists day_plan_clauses; ///< Also owns the reasons of `day_plans`.
    std::vector<populace_call_info> calls;
    populace::api::ClauseLists call_clauses; ///< Also owns the texts of `calls`.
    /// The explanation of each decision whose cause is `before_reload`, by the person's public id and the depth of the
    /// frame in their stack of activities.
    std::map<std::pair<std::uint64_t, std::uint32_t>, populace::api::KeptExplanation> kept_explanations;
    std::vector<populace_order_info> orders;
    std::vector<populace_slot> slots;
    std::vector<populace_person> queue;
    std::vector<populace_account> accounts;
    std::vector<const char*> tags;
    std::vector<populace_user_value> user;
    populace::Array<populace_request_info> requests;
    populace::Array<populace_body> bodies;
    populace::Array<populace_record> records;
    populace::Decision preview; ///< For `populace_get_options`.
    populace::Array<const char*> areas;
    populace::Array<populace::nav::Corner> corners;
    populace::Array<populace_lane_info> lanes;
    std::vector<std::string> lane_keys;
    std::vector<populace_door_info> doors;
    populace::Array<populace_polygon_info> polygons;
    std::vector<populace_solid> solids;
    std::vector<populace_road> roads;
    std::vector<populace_building> buildings;
    std::vector<populace_tenant> tenants;
    struct FloorLists {
        std::vector<populace_room> rooms;
        std::vector<populace_wall> walls;
        std::vector<populace_doorway> doorways;
        std::vector<populace_furniture> furniture;
        std::vector<populace_spot> spots;
    };
    FloorLists floor;
    std::vector<populace_light_info> lights;
    std::vector<populace_scenery> scenery;
    populace::Array<std::uint8_t> cells;
    std::vector<populace_region> regions;
    std::vector<populace_opening> openings;
    populace::Array<std::uint32_t> gathered; ///< A scratch list for searches of the map.
    populace::Array<populace_person> neighbours;
    populace::Array<populace_stroke> strokes;
    std::vector<std::int32_t> offers;
    /// The members and the facts of a scene or a group, as the API reports them.
    struct Cast {
        std::vector<populace_member> members;
        std::vector<std::string> texts;
        std::vector<const char*> tuples;
    };
    std::array<Cast, 2> casts;         ///< The first for scenes, and the second for groups.
    std::vector<populace::Point> view; ///< The outline of a person's field of view.
    std::string verdict;               ///< Why a person did or did not react to a stimulus.
    populace::Array<populace_thing_info> things;
    struct Relations {
        std::vector<populace_person> children;
        std::vector<populace_tie> ties;
        std::vector<populace_news> news;
    };
    Relations relations;
    std::array<std::string, 2> parent_names;
    std::vector<populace_person> housemates;
    std::vector<populace_recollection> recollections;
    std::vector<std::uint8_t> fog;
    std::vector<populace_village> villages;
    std::vector<populace_worn_cell> worn_cells;
    std::vector<std::int32_t> plan;
    /// The results of the forecast, the profile and `populace_get_people_at`.
    struct Queries {
        std::string reason;
        std::string name;
        std::string text;
        std::vector<std::string> tie_names;
        std::vector<populace_profile_tie> ties;
        std::vector<populace_news> news;
        std::vector<populace_daily_count> done_today;
        populace::Array<populace_person> people_at;
    };
    Queries queries;
    populace::api::InputRecorder recorder;
    std::string problem; ///< For `populace_get_problem`.
};

namespace populace::api {

/// Runs the body of an API function that is given no world, and turns any exception into a status.
populace_status guarded_without_world(const auto& body) noexcept {
    try {
        return body();
    } catch (const std::bad_alloc&) {
        return POPULACE_OUT_OF_MEMORY;
    } catch (...) {
        return POPULACE_EXCEPTION;
    }
}

/// As `guarded_without_world`, but any table that the body makes uses the world's allocator.
populace_status guarded(const populace_world& handle, const auto& body) noexcept {
    const MemoryScope scope(handle.memory.get());
    return guarded_without_world(body);
}

/// Thrown inside `explained` to fail an API call with a status and a message for the game's programmer.
struct Problem {
    populace_status status;
    std::string text;
};

/// Runs `body(world)` under `guarded`. If the body throws a Problem, returns its status and keeps its text for
/// `populace_get_problem`. The body must throw before it changes anything.
populace_status explained(populace_world* handle, const auto& body) noexcept {
    return handle == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*handle, [&]() -> populace_status {
        handle->problem.clear();
        try {
            body(*handle->world);
            return POPULACE_OK;
        } catch (Problem& problem) {
            handle->problem = std::move(problem.text);
            return problem.status;
        }
    });
}

/// Throws a Problem whose text is `rule` unless `sound` is true.
inline void demand(bool sound, const char* rule) {
    if (!sound) {
        throw Problem{POPULACE_BAD_ARGUMENT, rule};
    }
}

/// Throws a Problem if `text` is too long for a name. Null is allowed. `field` names the text in the message.
inline void check_name(const char* field, const char* text) {
    if (text != nullptr && std::string_view(text).size() > limits::name_bytes) {
        throw Problem{POPULACE_BAD_ARGUMENT,
                      cat("the ", field, " ", in_quotes(text), " is over ", limits::name_bytes, " bytes; shorten it")};
    }
}

/// Returns the index of the row that has the name, or throws a Problem that suggests a similar name.
std::size_t require_row(const char* noun, std::string_view name, const auto& rows) {
    const auto found = std::ranges::find_if(rows, [name](const auto& row) { return row.name == name; });
    if (found == rows.end()) {
        throw Problem{POPULACE_NOT_FOUND, cat("no ", noun, " ", in_quotes(name), suggest(name, names_of(rows)))};
    }
    return static_cast<std::size_t>(found - rows.begin());
}

constexpr const char* lacks_size = "a definition is null or lacks its size; begin with POPULACE_INIT";

/// Whether the caller gave a struct and set its `size`, as POPULACE_INIT does.
template <class Struct> bool has_size(const Struct* pointer) {
    return pointer != nullptr && pointer->size > sizeof(pointer->size);
}

/// Copies the caller's struct. Fields that the caller's header lacks are zero, and fields that ours lacks are ignored.
template <class Struct> Struct receive(const Struct* in) {
    Struct known{};
    std::memcpy(&known, in, std::min<std::size_t>(in->size, sizeof(Struct)));
    return known;
}

/// Calls `use` with a copy of each struct of the caller's array, and stops at the first status other than POPULACE_OK.
/// The stride is the first struct's `size`, which every struct must share.
template <class Struct> populace_status receive_each(const Struct* first, std::size_t count, const auto& use) {
    if (count > 0 && (!has_size(first) || first->size % alignof(Struct) != 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const populace_array array{first, count, first->size};
        const Struct* each = &POPULACE_AT(Struct, array, i);
        if (const populace_status status = each->size == first->size ? use(receive(each)) : POPULACE_BAD_ARGUMENT;
            status != POPULACE_OK) {
            return status;
        }
    }
    return POPULACE_OK;
}

/// Copies a result into the caller's struct, as far as both sides' versions of the struct go. Returns POPULACE_OK.
template <class Struct> populace_status deliver(Struct* out, Struct value) {
    value.size = out->size;
    std::memcpy(out, &value, std::min<std::size_t>(out->size, sizeof(Struct)));
    return POPULACE_OK;
}

/// Returns a view of `items` for the caller. Nothing is copied, so `items` must outlive the API call.
template <class Items> populace_array array_of(const Items& items) {
    return {static_cast<const void*>(items.data()), items.size(), sizeof(typename Items::value_type)};
}

inline populace_person outer(const world::World& world, PersonId id) {
    return {id ? world.state.person_serials.number_of(id) + std::uint64_t{1} : 0};
}
inline populace_place outer(const world::World& world, PlaceId id) {
    return {id && !world.map.admissions[id].gone ? world.state.place_serials.number_of(id) + std::uint64_t{1} : 0};
}
/// Returns the index in POPULACE_ACTIVITIES, or -1 for none. A variant of an activity gives the index of its base.
inline std::int32_t outer(const Content& content, ActivityId id) { return id ? content.activities[id].base.index : -1; }
inline populace_holder outer(const world::World& world, Holder holder) {
    return {outer(world, holder.person), outer(world, holder.place)};
}
inline populace_value_type outer(Type type) {
    const populace_value_type plain = type == Type::condition ? POPULACE_BOOLEAN : POPULACE_NUMBER;
    return type == Type::word ? POPULACE_TEXT : plain;
}
inline const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }
inline populace_point outer(Point point) { return {point.x, point.y, point.z}; }

/// Returns the animation of a person who is walking in this stage. If the stage is not itself a walk, the person is on
/// the way back to it, and uses the plain "walk".
inline const char* walking_animation(const Stage& stage) { return stage.walks() ? stage.animation.c_str() : "walk"; }

/// Returns the word that `value` stands for, or null if the variable does not hold words.
inline const char* word_of(const goods::Var& var, double value) {
    return var.words ? (*var.words)[static_cast<std::size_t>(value)].c_str() : nullptr;
}

/// Returns the person's row, or none if the id is not of this world or the person has been removed.
inline PersonId inner(const world::World& world, populace_person person) {
    const PersonId id = world.state.person_serials.row_of(person.value - 1, world.state.people.size());
    return id && !world.state.people[id].flags.has(PersonFlag::gone) ? id : PersonId{};
}
inline PlaceId inner(const world::World& world, populace_place place) {
    const PlaceId id = world.state.place_serials.row_of(place.value - 1, world.map.places.size());
    return id && !world.map.admissions[id].gone ? id : PlaceId{};
}
/// Converts a holder: a person, a place or, with both ids zero, the world. Returns nothing if an id is stale, or if
/// both are given.
inline std::optional<Holder> inner(const world::World& world, populace_holder holder) {
    const Holder found{inner(world, holder.person), inner(world, holder.place)};
    const bool sound = static_cast<bool>(found.person) == (holder.person.value != 0) &&
                       static_cast<bool>(found.place) == (holder.place.value != 0) && !(found.person && found.place);
    return sound ? std::optional(found) : std::nullopt;
}
/// Returns nothing if a coordinate is out of range or NaN. Adding zero turns -0, which would hash differently, into 0.
inline std::optional<Point> inner(populace_point point) {
    const auto in_range = [](float value) { return std::abs(value) <= limits::coordinate; };
    return in_range(point.x) && in_range(point.y) && in_range(point.z)
               ? std::optional(Point{point.x + 0.0F, point.y + 0.0F, point.z + 0.0F})
               : std::nullopt;
}
/// Whether the name is that of a place with a building, which is given as the area of those inside it.
inline bool names_a_building(const Map& map, std::string_view name) {
    const PlaceId place = map.buildings.rows.empty() || map.find_area(name) ? PlaceId{} : map.find_place(name);
    return place.index < map.buildings.of_place.size() && map.buildings.of_place[place];
}
/// Returns the area that has the name, or none. A null name means outdoors, and so does that of a building.
inline AreaId area_named(const world::World& world, const char* name) {
    const AreaId area = name == nullptr || names_a_building(world.map, name) ? outdoors : world.map.find_area(name);
    return area && !world.map.areas[area].gone ? area : AreaId{};
}
/// As `area_named`, but throws a Problem if there is no such area.
inline AreaId require_area(const world::World& world, const char* name) {
    const AreaId area = name == nullptr || names_a_building(world.map, name)
                            ? outdoors
                            : AreaId(require_row("area", name, world.map.areas));
    if (world.map.areas[area].gone) {
        throw Problem{POPULACE_NOT_FOUND,
                      cat("the area ", in_quotes(world.map.areas[area].name), " has been removed; put it again")};
    }
    return area;
}
/// Returns the person's row, or throws a Problem. With `or_nobody`, an id of zero is allowed and gives none.
inline PersonId require_person(const world::World& world, populace_person person, bool or_nobody = false) {
    const PersonId id = inner(world, person);
    if (!id && (!or_nobody || person.value != 0)) {
        throw Problem{POPULACE_NOT_FOUND, cat("person ", person.value, " is not in this world")};
    }
    return id;
}
/// As `require_person`, but also throws a Problem for someone who is dead.
inline PersonId require_living(const world::World& world, populace_person person, bool or_nobody) {
    const PersonId id = require_person(world, person, or_nobody);
    if (id && world.state.people[id].flags.has(PersonFlag::dead)) {
        throw Problem{POPULACE_REFUSED,
                      is_away(world.state, id) ? "they are a visitor, and are away" : "they are dead"};
    }
    return id;
}

/// Returns the words of a `said` event, with their blanks filled in.
std::string spoken_text(const world::World& world, const Event& event);

/// Returns the name of a look (an animation or a held item), or null for -1.
inline const char* look_name(const Content& content, std::int16_t look) {
    return look < 0 ? nullptr : content.looks[static_cast<std::size_t>(look)].c_str();
}
/// Where someone is shown, and the name of their area. In a building that is the key of the place.
struct Shown {
    Point position;
    const char* area;
};
Shown shown_position(const world::World& world, PersonId id);
/// Returns the person's name for use in a sentence, or their key if they have no name.
std::string title_of(const world::World& world, PersonId id);
/// Returns a phrase that says what is lacking, such as "they cannot pay for bread". `places` is how the phrase refers
/// to the other party.
std::string shortage_text(const Content& content, deeds::Shortage shortage, const std::string& places);

inline bool is_recording(const populace_world* world) { return world != nullptr && world->recorder.recording; }

/// Makes an API call and adds it to the input recording, unless it fails with a status other than POPULACE_REFUSED.
/// While inputs are being recorded, each function that changes a world begins by handing itself to this. Recording is
/// off during the call, so that the function does not come back here.
template <class... Params>
populace_status record(std::string_view name, populace_status (*function)(populace_world*, Params...),
                       populace_world* world, std::type_identity_t<Params>... args) {
    world->recorder.recording = false;
    const populace_status status = function(world, args...);
    world->recorder.recording = true;
    const std::array<const void*, sizeof...(Params)> values{static_cast<const void*>(&args)...};
    // A refused call is recorded too, since it may have drawn a random number or brought someone's needs up to date.
    return status != POPULACE_OK && status != POPULACE_REFUSED ? status : guarded(*world, [&] {
        write_call(*world, name, values, status == POPULACE_REFUSED);
        return status;
    });
}

/// Returns a request's public id, which has the person's public id in its high 32 bits and `id` in the low 32.
inline populace_request request_of(populace_person person, std::uint32_t id) { return {(person.value << 32U) | id}; }

/// Has the world ask the game's hook about sight. While a script is playing, its recorded answers come first.
void set_sight_hook(populace_world& handle, populace_sight_hook hook, void* context);

/// For a reload: hands the events that wait for the next step to `to`, the world that replaces `from`.
void carry_events(populace_world& from, populace_world& to);
/// For a reload: copies the explanations of watched people's decisions. Those people must already be watched in `to`.
void carry_explanations(populace_world& from, populace_world& to);
/// Returns the index in `to` of an activity of `from`, matched by name or `renamed_from`, or -1 if it has gone.
std::int32_t activity_after_reload(const world::World& from, const world::World& to, std::int32_t activity);

/// Checks the handle and the person, and then runs `body(world, id)` under `guarded`. `arguments_good` is the result of
/// the caller's checks on its other arguments; false gives POPULACE_BAD_ARGUMENT.
populace_status about_person(populace_world* handle, populace_person person, bool arguments_good, const auto& body) {
    if (handle == nullptr || !arguments_good) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PersonId id = inner(*handle->world, person);
    return id ? guarded(*handle, [&]() -> populace_status { return body(*handle->world, id); }) : POPULACE_NOT_FOUND;
}

/// Fills `ids` with the public id of each row of `table` that has not been removed and for which `lasts(id)` is true,
/// and points `out` at them.
populace_status list_ids(const populace_world& handle, const auto& table, const auto& is_listed, auto& ids,
                         populace_array* out) {
    if (out == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(handle, [&] {
        const world::World& world = *handle.world;
        ids.clear();
        ids.reserve(table.size());
        for (const auto id : table.ids()) {
            if (const auto known = outer(world, id); inner(world, known) && is_listed(id)) {
                ids.push_back(known);
            }
        }
        *out = array_of(ids);
        return POPULACE_OK;
    });
}

} // namespace populace::api
