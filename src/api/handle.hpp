#pragma once

#include "api/input_recorder.hpp"
#include "api/kept_explanation.hpp"
#include "core/text.hpp"
#include "world/world.hpp"

#include <cstring>
#include <populace/populace.h>

/// A world, and the buffers that the API's results point into.
struct populace_world {
    std::shared_ptr<const populace::Memory> memory; ///< Null unless the game gave an allocator. It goes last.
    std::unique_ptr<populace::world::World> world;

    std::array<std::vector<const char*>, POPULACE_CATEGORIES + 1> names; ///< By populace_table.
    std::string person_key;
    std::string person_name;
    std::vector<const char*> traits;
    populace::Array<populace_person> people;
    populace::Array<populace_person> extras;
    populace::Array<populace_place> places;
    std::vector<populace_need> needs;
    std::vector<populace_influence> influences;
    std::vector<populace_frame> frames;
    populace::Array<populace_point> points;
    std::vector<populace_tally> tallies;
    populace::Array<populace_event> events;
    /// Events from before a reload, which own their text: those for the next step, and those of the last.
    struct Carried {
        std::vector<populace_event> events;
        std::list<std::string> texts;
    };
    Carried awaited;
    Carried told;
    std::vector<populace_option> options;
    std::vector<std::string> reasons;
    /// By a person's id and the depth of a frame, for each decision whose cause is `before_reload`.
    std::map<std::pair<std::uint64_t, std::uint32_t>, populace::api::KeptExplanation> kept_explanations;
    std::vector<populace_order_info> orders;
    std::vector<populace_slot> slots;
    std::vector<populace_account> accounts;
    std::vector<const char*> tags;
    std::vector<populace_user_value> user;
    populace::Array<populace_request_info> requests;
    populace::Array<populace_body> bodies;
    populace::Array<populace_record> records;
    populace::Decision preview;
    populace::Array<const char*> areas;
    populace::Array<populace::nav::Corner> corners;
    populace::Array<populace_lane_info> lanes;
    std::vector<std::string> lane_keys;
    std::vector<populace_door_info> doors;
    std::vector<populace_light_info> lights;
    std::vector<populace_scenery> scenery;
    populace::Array<std::uint8_t> cells;
    std::vector<populace_region> regions;
    std::vector<populace_opening> openings;
    populace::Array<std::uint32_t> gathered;
    populace::Array<populace_person> neighbours;
    populace::Array<populace_stroke> strokes;
    std::vector<std::int32_t> offers;
    /// One for scenes, and one for groups.
    struct Cast {
        std::vector<populace_member> members;
        std::vector<std::string> texts;
        std::vector<const char*> tuples;
    };
    std::array<Cast, 2> casts;
    std::vector<populace::Point> view;
    std::string verdict;
    populace::Array<populace_thing_info> things;
    struct Relations {
        std::vector<populace_person> children;
        std::vector<populace_tie> ties;
        std::vector<populace_news> news;
    };
    Relations relations;
    std::vector<populace_recollection> recollections;
    std::vector<std::uint8_t> fog;
    std::vector<std::int32_t> plan;
    populace::api::InputRecorder recorder;
    std::string problem;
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

/// Runs the body of an API function under the world's allocator, so that any table that it makes is the game's.
populace_status guarded(const populace_world& handle, const auto& body) noexcept {
    const MemoryScope scope(handle.memory.get());
    return guarded_without_world(body);
}

/// What is wrong with a definition.
struct Problem {
    populace_status status;
    std::string text;
};

/// For a body that throws a Problem before it changes anything.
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

inline void demand(bool sound, const char* rule) {
    if (!sound) {
        throw Problem{POPULACE_BAD_ARGUMENT, rule};
    }
}

/// Null is allowed.
inline void check_name(const char* field, const char* text) {
    if (text != nullptr && std::string_view(text).size() > limits::name_bytes) {
        throw Problem{POPULACE_BAD_ARGUMENT,
                      cat("the ", field, " ", in_quotes(text), " is over ", limits::name_bytes, " bytes; shorten it")};
    }
}

/// The row that has the name.
std::size_t require_row(const char* noun, std::string_view name, const auto& rows) {
    const auto found = std::ranges::find_if(rows, [name](const auto& row) { return row.name == name; });
    if (found == rows.end()) {
        throw Problem{POPULACE_NOT_FOUND, cat("no ", noun, " ", in_quotes(name), suggest(name, names_of(rows)))};
    }
    return static_cast<std::size_t>(found - rows.begin());
}

constexpr const char* lacks_size = "a definition is null or lacks its size; begin with POPULACE_INIT";

template <class Struct> bool has_size(const Struct* pointer) {
    return pointer != nullptr && pointer->size > sizeof(pointer->size);
}

/// As much of the caller's struct as both of us know, and zeros for the rest.
template <class Struct> Struct receive(const Struct* in) {
    Struct known{};
    std::memcpy(&known, in, std::min<std::size_t>(in->size, sizeof(Struct)));
    return known;
}

/// Calls `use` with each struct of the caller's array, until it gives a status other than POPULACE_OK.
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

/// Fills as much of the caller's struct as both of us know.
template <class Struct> populace_status deliver(Struct* out, Struct value) {
    value.size = out->size;
    std::memcpy(out, &value, std::min<std::size_t>(out->size, sizeof(Struct)));
    return POPULACE_OK;
}

template <class Items> populace_array array_of(const Items& items) {
    return {static_cast<const void*>(items.data()), items.size(), sizeof(typename Items::value_type)};
}

inline populace_person outer(const world::World& world, PersonId id) {
    return {id ? world.state.person_serials.number_of(id) + std::uint64_t{1} : 0};
}
inline populace_place outer(const world::World& world, PlaceId id) {
    return {id && !world.map.admissions[id].gone ? world.state.place_serials.number_of(id) + std::uint64_t{1} : 0};
}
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

/// Someone who walks in a stage that is no walk is on their way back to it.
inline const char* walking_animation(const Stage& stage) { return stage.walks() ? stage.animation.c_str() : "walk"; }

inline const char* word_of(const goods::Var& var, double value) {
    return var.words ? (*var.words)[static_cast<std::size_t>(value)].c_str() : nullptr;
}

/// None if the id is not one of this world's.
inline PersonId inner(const world::World& world, populace_person person) {
    const PersonId id = world.state.person_serials.row_of(person.value - 1, world.state.people.size());
    return id && !world.state.people[id].flags.has(PersonFlag::gone) ? id : PersonId{};
}
inline PlaceId inner(const world::World& world, populace_place place) {
    const PlaceId id = world.state.place_serials.row_of(place.value - 1, world.map.places.size());
    return id && !world.map.admissions[id].gone ? id : PlaceId{};
}
/// Nothing if an id is stale, or both are given.
inline std::optional<Holder> inner(const world::World& world, populace_holder holder) {
    const Holder found{inner(world, holder.person), inner(world, holder.place)};
    const bool sound = static_cast<bool>(found.person) == (holder.person.value != 0) &&
                       static_cast<bool>(found.place) == (holder.place.value != 0) && !(found.person && found.place);
    return sound ? std::optional(found) : std::nullopt;
}
/// Nothing if it is out of range or not a number. Adding zero turns -0 into 0, which would hash differently.
inline std::optional<Point> inner(populace_point point) {
    const auto in_range = [](float value) { return std::abs(value) <= limits::coordinate; };
    return in_range(point.x) && in_range(point.y) && in_range(point.z)
               ? std::optional(Point{point.x + 0.0F, point.y + 0.0F, point.z + 0.0F})
               : std::nullopt;
}
/// Null means outdoors.
inline AreaId area_named(const world::World& world, const char* name) {
    return name == nullptr ? outdoors : world.map.find_area(name);
}
inline AreaId require_area(const world::World& world, const char* name) {
    return name == nullptr ? outdoors : AreaId(require_row("area", name, world.map.areas));
}
/// With `or_nobody`, an id of zero gives none.
inline PersonId require_person(const world::World& world, populace_person person, bool or_nobody = false) {
    const PersonId id = inner(world, person);
    if (!id && (!or_nobody || person.value != 0)) {
        throw Problem{POPULACE_NOT_FOUND, cat("person ", person.value, " is not in this world")};
    }
    return id;
}
inline const char* look_name(const Content& content, std::int16_t look) {
    return look < 0 ? nullptr : content.looks[static_cast<std::size_t>(look)].c_str();
}
/// What to call someone in a sentence.
std::string title_of(const world::World& world, PersonId id);
std::string shortage_text(const Content& content, deeds::Shortage shortage, const std::string& places);

inline bool is_recording(const populace_world* world) { return world != nullptr && world->recorder.recording; }

/// Each function that changes a world begins by handing itself to this while that is being recorded.
template <class... Params>
populace_status record(std::string_view name, populace_status (*function)(populace_world*, Params...),
                       populace_world* world, std::type_identity_t<Params>... args) {
    world->recorder.recording = false;
    const populace_status status = function(world, args...);
    world->recorder.recording = true;
    const std::array<const void*, sizeof...(Params)> values{static_cast<const void*>(&args)...};
    // Finding that it must be refused may have drawn a number, or settled someone's needs.
    return status != POPULACE_OK && status != POPULACE_REFUSED ? status : guarded(*world, [&] {
        write_call(*world, name, values, status == POPULACE_REFUSED);
        return status;
    });
}

/// A request is known by its person's id and its own.
inline populace_request request_of(populace_person person, std::uint32_t id) { return {(person.value << 32U) | id}; }

/// Hands the events that wait for the next step to the world that replaces this one.
void carry_events(populace_world& from, populace_world& to);
/// Likewise the decisions of those who are watched, who must be watched in the new world already.
void carry_explanations(populace_world& from, populace_world& to);
/// The index that an activity has in the world that replaces its own, by name or `renamed_from`; -1 if it has gone.
std::int32_t activity_after_reload(const world::World& from, const world::World& to, std::int32_t activity);

/// Checks the arguments that every question about a person has, then calls `body(world, id)`.
populace_status about_person(populace_world* handle, populace_person person, bool arguments_good, const auto& body) {
    if (handle == nullptr || !arguments_good) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PersonId id = inner(*handle->world, person);
    return id ? guarded(*handle, [&]() -> populace_status { return body(*handle->world, id); }) : POPULACE_NOT_FOUND;
}

/// The id of each row of a table that is there and `lasts`.
populace_status list_ids(const populace_world& handle, const auto& table, const auto& lasts, auto& ids,
                         populace_array* out) {
    if (out == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(handle, [&] {
        const world::World& world = *handle.world;
        ids.clear();
        ids.reserve(table.size());
        for (const auto id : table.ids()) {
            if (const auto known = outer(world, id); inner(world, known) && lasts(id)) {
                ids.push_back(known);
            }
        }
        *out = array_of(ids);
        return POPULACE_OK;
    });
}

} // namespace populace::api
