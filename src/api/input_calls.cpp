// The table of API functions that an input script (a text recording of the game's calls) can contain. Each entry of
// `calls` pairs a function with the names of its arguments. Templates work out the rest from the function's parameter
// types, so that one entry serves both to record the call and to play it back. A `Codec` either writes values as text
// or reads them from a line. To make a function recordable, add it to `calls`, give any struct that it takes a `fields`
// overload, and have the function begin with `record`.

#include "api/input_calls.hpp"

#include <iterator>
#include <tuple>

namespace populace::api {
namespace {

// Each struct of the API lists its fields once, for both writing and reading.

void fields(Codec& codec, populace_order_def& def) {
    codec("kind", def.kind);
    codec("person", def.person);
    codec("place", def.place);
    codec("leader", def.leader);
    codec("priority", def.priority);
    codec("interrupts", def.interrupts);
    codec("by", def.by);
    codec("until", def.until);
    codec("position", def.position);
    codec("has_position", def.has_position);
    codec("area", def.area);
    codec("distance", def.distance);
    codec("pace", def.pace);
    if (def.kind == POPULACE_DO) {
        codec("activity", def.activity);
    }
}

void fields(Codec& codec, populace_person_def& def) {
    codec("entry", def.entry);
    codec("name", def.name);
    codec("home", def.home);
    codec("work", def.work);
    codec("homeless", def.homeless);
    codec("jobless", def.jobless);
}

void fields(Codec& codec, populace_place_def& def) {
    codec("key", def.key);
    codec("kind", def.kind);
    codec("name", def.name);
    codec("area", def.area);
    codec("position", def.position);
    codec("slots", def.slots);
    codec("has_slots", def.has_slots);
}

void fields(Codec& codec, populace_lane_def& def) {
    codec("key", def.key);
    codec("area", def.area);
    codec("width", def.width);
    codec("length", def.length);
    codec("points", def.points, def.point_count);
}

void fields(Codec& codec, populace_door_def& def) {
    codec("key", def.key);
    codec("from", def.from);
    codec("to", def.to);
    codec("position", def.position);
    codec("other_side", def.other_side);
}

void fields(Codec& codec, populace_link_def& def) {
    codec("key", def.key);
    codec("area", def.area);
    codec("from", def.from);
    codec("to", def.to);
    codec("terrain", def.terrain);
    codec("one_way", def.one_way);
}

void fields(Codec& codec, populace_area_def& def) {
    codec("key", def.key);
    codec("z", def.z);
    codec("open", def.open);
}

void fields(Codec& codec, populace_tile_def& def) {
    codec("key", def.key);
    codec("vertices", def.vertices, def.vertex_count);
    codec("polygons", def.polygons, def.polygon_count);
    codec("corners", def.corners, def.corner_count);
    codec("heights", def.heights, def.height_count);
    codec("occluders", def.occluders, def.occluder_count);
    codec("clearance", def.clearance);
    codec("low", def.low);
    codec("high", def.high);
}

void fields(Codec& codec, populace_observer_def& def) {
    codec("position", def.position);
    codec("area", def.area);
    codec("radius", def.radius);
    codec("view", def.view);
    codec("facing", def.facing);
    codec("field_of_view", def.field_of_view);
    codec("near_radius", def.near_radius);
    codec("middle_radius", def.middle_radius);
    codec("reports_seen", def.reports_seen);
    codec("everyone", def.everyone);
    codec("indoor_radius", def.indoor_radius);
}

void fields(Codec& codec, populace_obstacle_def& def) {
    codec("position", def.position);
    codec("area", def.area);
    codec("radius", def.radius);
    codec("velocity", def.velocity);
}

void fields(Codec& codec, populace_pose& def) {
    codec("person", def.person);
    codec("position", def.position);
    codec("area", def.area);
    codec("facing", def.facing);
    codec("velocity", def.velocity);
}

void fields(Codec& codec, populace_stimulus_def& def) {
    codec("kind", def.kind);
    codec("position", def.position);
    codec("area", def.area);
    codec("range", def.range);
    codec("source", def.source);
    codec("source_position", def.source_position);
    codec("has_source_position", def.has_source_position);
    codec("target", def.target);
}

void fields(Codec& codec, populace_drop_def& def) {
    codec("person", def.person);
    codec("item", def.item);
    codec("count", def.count);
    codec("position", def.position);
    codec("area", def.area);
    codec("thrown", def.thrown);
}

void fields(Codec& codec, populace_player_def& def) {
    codec("person", def.person);
    codec("entry", def.entry);
    codec("name", def.name);
    codec("area", def.area);
    codec("position", def.position);
    codec("has_position", def.has_position);
    codec("radius", def.radius);
    codec("interrupts", def.interrupts);
}

void fields(Codec& codec, populace_say_def& def) {
    codec("person", def.person);
    codec("topic", def.topic);
    codec("partner", def.partner);
    codec("subject", def.subject);
}

void fields(Codec& codec, populace_point& point) { codec("position", point); }
void fields(Codec& codec, populace_person& person) { codec("person", person); }

/// Holds one parameter's value on its way between the text and the call. `take` copies it from a call that is being
/// recorded, `visit` writes or reads it, and `pass` gives it to a call that is being played. A `size_t` with an empty
/// name is the length of the array before it, which is handed on through `count`.
template <class Value> struct Held {
    Value value{};

    void take(const void* given, const void* /*next*/) { value = *static_cast<const Value*>(given); }
    void visit(Codec& codec, const char* name, std::size_t& count) {
        if constexpr (std::is_same_v<Value, std::size_t>) {
            if (*name == 0) {
                value = count;
                return;
            }
        }
        if constexpr (std::is_same_v<Value, populace_holder>) {
            codec("person", value.person);
            codec("place", value.place);
        } else if constexpr (requires { codec(name, value); }) {
            codec(name, value);
        } else {
            codec(name, value.value);
        }
    }
    Value pass() { return value; }
};

/// Holds an output parameter, whose value a script ignores. An output of places is an array, so null is passed for it.
template <class Value>
requires(!std::is_const_v<Value>) struct Held<Value*> {
    Value value{};

    void take(const void* /*given*/, const void* /*next*/) {}
    void visit(Codec& /*codec*/, const char* /*name*/, std::size_t& /*count*/) {}
    Value* pass() { return std::is_same_v<Value, populace_place> ? nullptr : &value; }
};

/// Holds a pointer to one struct or, if the parameter is named "many", to an array whose length is the next parameter.
/// A parameter named "or_none" may be null.
template <class Item>
requires(!std::is_same_v<Item, char>) struct Held<const Item*> {
    static constexpr bool sized = requires(Item item) { item.size; };
    std::vector<Item> items;

    void take(const void* given, const void* count) {
        const Item* first = *static_cast<const Item* const*>(given);
        const std::size_t wanted = count != nullptr ? *static_cast<const std::size_t*>(count) : 1;
        if constexpr (sized) {
            receive_each(first, first == nullptr ? 0 : wanted, [this](const Item& item) {
                items.push_back(item);
                return POPULACE_OK;
            });
            // `receive_each` refuses a size that is not a multiple of the alignment, but a single struct may have one.
            if (first != nullptr && wanted == 1 && items.empty()) {
                items.push_back(receive(first));
            }
        } else {
            items.assign(first, first + wanted);
        }
    }
    void visit(Codec& codec, std::string_view name, std::size_t& count) {
        if (codec.reads()) {
            const std::size_t single = name == "or_none" && !codec.has_more() ? 0 : 1;
            items.resize(name == "many" ? codec.parts() : single);
        }
        for (Item& item : items) {
            if (&item != items.data()) {
                codec.next_part();
            }
            if constexpr (sized) {
                item.size = sizeof(Item);
            }
            fields(codec, item);
        }
        count = name == "many" ? items.size() : 1;
    }
    const Item* pass() { return items.empty() ? nullptr : items.data(); }
};

/// Handles one call. If the codec writes, this writes out the `given` arguments, and returns POPULACE_TOO_SMALL for an
/// empty array. If the codec reads, this reads the arguments and makes the call, unless `world` is null.
struct Handling {
    Codec& codec;
    std::span<const void* const> given;
    populace_world* world;

    template <class... Params>
    populace_status operator()(populace_status (*function)(populace_world*, Params...),
                               const std::array<const char*, sizeof...(Params)>& names) const {
        std::tuple<Held<Params>...> held; // NOLINT(misc-const-correctness): true only of a call without arguments
        std::size_t count = 1;
        std::size_t i = 0;
        const auto one = [&](auto& each) {
            if (!codec.reads()) {
                each.take(given[i], std::string_view(names.at(i)) == "many" ? given[i + 1] : nullptr);
            }
            each.visit(codec, names.at(i++), count);
        };
        std::apply([&one](auto&... each) { (one(each), ...); }, held);
        if (!codec.reads()) {
            return count > 0 ? POPULACE_OK : POPULACE_TOO_SMALL;
        }
        codec.finish();
        return world == nullptr ? POPULACE_OK
                                : std::apply([&](auto&... each) { return function(world, each.pass()...); }, held);
    }
};

struct Call {
    std::string_view name;
    populace_status (*handle)(const Handling&);
};

/// Every API function that a script can call, with the name that each parameter has in the script. Lengths and outputs
/// have empty names. The size is written out because, with a deduced size, GCC 12 would make this a writable global.
constexpr std::array<Call, 55> calls{
    Call{"add_person",
         [](const Handling& with) {
             return with(populace_add_person, {"def", ""});
         }},
    Call{"add_player",
         [](const Handling& with) {
             return with(populace_add_player, {"def", ""});
         }},
    Call{"aim_order",
         [](const Handling& with) {
             return with(populace_aim_order, {"order", "position", "area"});
         }},
    Call{"answer",
         [](const Handling& with) {
             return with(populace_answer, {"request", "outcome"});
         }},
    Call{"call_extra",
         [](const Handling& with) {
             return with(populace_call_extra, {"kind", "position", ""});
         }},
    Call{"change_items",
         [](const Handling& with) {
             return with(populace_change_items, {"holder", "item", "change", ""});
         }},
    Call{"change_person",
         [](const Handling& with) {
             return with(populace_change_person, {"person", "def"});
         }},
    Call{"change_standing",
         [](const Handling& with) {
             return with(populace_change_standing, {"person", "faction", "change"});
         }},
    Call{"choose",
         [](const Handling& with) {
             return with(populace_choose, {"request", "activity"});
         }},
    Call{"drop",
         [](const Handling& with) {
             return with(populace_drop, {"def", ""});
         }},
    Call{"extend",
         [](const Handling& with) {
             return with(populace_extend, {"request", "seconds"});
         }},
    Call{"fill_scene", [](const Handling& with) { return with(populace_fill_scene, {}); }},
    Call{"give_order",
         [](const Handling& with) {
             return with(populace_give_order, {"def", ""});
         }},
    Call{"kill",
         [](const Handling& with) {
             return with(populace_kill, {"person", "cause"});
         }},
    Call{"lock_door",
         [](const Handling& with) {
             return with(populace_lock_door, {"key", "lock"});
         }},
    Call{"perform",
         [](const Handling& with) {
             return with(populace_perform, {"person", "activity"});
         }},
    Call{"perform_with",
         [](const Handling& with) {
             return with(populace_perform_with, {"person", "activity", "partner"});
         }},
    Call{"pick_up",
         [](const Handling& with) {
             return with(populace_pick_up, {"person", "thing"});
         }},
    Call{"put_areas",
         [](const Handling& with) {
             return with(populace_put_areas, {"many", ""});
         }},
    Call{"put_doors",
         [](const Handling& with) {
             return with(populace_put_doors, {"many", ""});
         }},
    Call{"put_lanes",
         [](const Handling& with) {
             return with(populace_put_lanes, {"many", ""});
         }},
    Call{"put_links",
         [](const Handling& with) {
             return with(populace_put_links, {"many", ""});
         }},
    Call{"put_places",
         [](const Handling& with) {
             return with(populace_put_places, {"many", "", ""});
         }},
    Call{"put_tiles",
         [](const Handling& with) {
             return with(populace_put_tiles, {"many", ""});
         }},
    Call{"raise_stimulus", [](const Handling& with) { return with(populace_raise_stimulus, {"def"}); }},
    Call{"release_body", [](const Handling& with) { return with(populace_release_body, {"person"}); }},
    Call{"release_order", [](const Handling& with) { return with(populace_release_order, {"order"}); }},
    Call{"release_player", [](const Handling& with) { return with(populace_release_player, {"person"}); }},
    Call{"remove_area", [](const Handling& with) { return with(populace_remove_area, {"key"}); }},
    Call{"remove_door", [](const Handling& with) { return with(populace_remove_door, {"key"}); }},
    Call{"remove_lane", [](const Handling& with) { return with(populace_remove_lane, {"key"}); }},
    Call{"remove_person", [](const Handling& with) { return with(populace_remove_person, {"person"}); }},
    Call{"remove_place", [](const Handling& with) { return with(populace_remove_place, {"place"}); }},
    Call{"remove_tile", [](const Handling& with) { return with(populace_remove_tile, {"key"}); }},
    Call{"report_poses",
         [](const Handling& with) {
             return with(populace_report_poses, {"many", ""});
         }},
    Call{"report_seen",
         [](const Handling& with) {
             return with(populace_report_seen, {"many", ""});
         }},
    Call{"revive", [](const Handling& with) { return with(populace_revive, {"person"}); }},
    Call{"say", [](const Handling& with) { return with(populace_say, {"def"}); }},
    Call{"set_cells",
         [](const Handling& with) {
             return with(populace_set_cells, {"many", "", "blocked"});
         }},
    Call{"set_memory",
         [](const Handling& with) {
             return with(populace_set_memory, {"person", "place", "known"});
         }},
    Call{"set_mover",
         [](const Handling& with) {
             return with(populace_set_mover, {"person", "mover"});
         }},
    Call{"set_need",
         [](const Handling& with) {
             return with(populace_set_need, {"person", "need", "level"});
         }},
    Call{"set_news",
         [](const Handling& with) {
             return with(populace_set_news, {"person", "stimulus", "culprit", "known"});
         }},
    Call{"set_observer",
         [](const Handling& with) {
             return with(populace_set_observer, {"index", "or_none"});
         }},
    Call{"set_obstacle",
         [](const Handling& with) {
             return with(populace_set_obstacle, {"key", "or_none"});
         }},
    Call{"make_offer",
         [](const Handling& with) {
             return with(populace_make_offer, {"person", "other", "item", "count", "payment", "paid", ""});
         }},
    Call{"set_opinion",
         [](const Handling& with) {
             return with(populace_set_opinion, {"person", "other", "opinion"});
         }},
    Call{"set_owned", [](const Handling& with) { return with(populace_set_owned, {"owned"}); }},
    Call{"set_scale", [](const Handling& with) { return with(populace_set_scale, {"scale"}); }},
    Call{"set_spouse",
         [](const Handling& with) {
             return with(populace_set_spouse, {"person", "spouse"});
         }},
    Call{"set_streamed",
         [](const Handling& with) {
             return with(populace_set_streamed, {"area", "streamed"});
         }},
    Call{"set_value",
         [](const Handling& with) {
             return with(populace_set_value, {"holder", "slot", "value"});
         }},
    Call{"set_var",
         [](const Handling& with) {
             return with(populace_set_var, {"holder", "name", "number", "word"});
         }},
    Call{"set_weather", [](const Handling& with) { return with(populace_set_weather, {"weather"}); }},
    Call{"teleport",
         [](const Handling& with) {
             return with(populace_teleport, {"person", "position", "area"});
         }},
};

} // namespace

std::vector<std::string> call_names() {
    std::vector<std::string> names{"begin", "check", "sight", "skip"};
    std::ranges::transform(calls, std::back_inserter(names), [](const Call& call) { return std::string(call.name); });
    return names;
}

bool write_arguments(std::string_view call, Codec& codec, std::span<const void* const> values) {
    return std::ranges::find(calls, call, &Call::name)->handle({codec, values, nullptr}) == POPULACE_OK;
}

std::optional<populace_status> make_call(std::string_view call, Codec& codec, populace_world* world) {
    const auto found = std::ranges::find(calls, call, &Call::name);
    return found == calls.end() ? std::nullopt : std::optional(found->handle({codec, {}, world}));
}

} // namespace populace::api
